// The text of a cost table, and the values that its keys stand for in a layer.
import { describe, invalidArgument, isRecord } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { listOf } from "./choose.js";
import { EMPTY, type MapLayer } from "./types.js";
import { colourName } from "./value-names.js";

/** Values and their costs, as text such as `"0-3=5,30=1,*=2"` or as an object such as `{ "0-3": 5, 30: 1, "*": 2 }`. */
export type CostTable = string | Readonly<Record<string, number>>;

export interface Entry {
  key: string;
  cost: number;
}

/** The values from `low` to `high`. Where several rules hold, the one of least `breadth` wins. */
export interface Rule extends Entry {
  low: number;
  high: number;
  breadth: number;
}

export const MAX_COST = 255;
export const REST = "*";
const MAX_ENTRIES = 4096;

export const tableError = (problem: string): TilesimError => new TilesimError("INVALID_ARGUMENT", `In the costs, ${problem}`);

function splitEntries(table: string): [string, unknown][] {
  // A quoted letter may be a comma or an equals sign.
  const entries = table.match(/(?:'.'|[^,\n])+/g)?.filter((entry) => entry.trim() !== "") ?? [];
  return entries.map((entry) => {
    const equals = entry.lastIndexOf("=");
    if (equals < 0) throw tableError(`${describe(entry.trim())} has no cost. Write each as value=cost, as in "0-3=5,30=1,*=2".`);
    const cost = entry.slice(equals + 1).trim();
    return [entry.slice(0, equals), /^\d+$/.test(cost) ? Number(cost) : cost];
  });
}

export function parseCostTable(table: CostTable): Entry[] {
  const isPlainObject = isRecord(table) && !(table instanceof Map);
  if (typeof table !== "string" && !isPlainObject) throw invalidArgument("costs", 'text such as "0-3=5,*=2", or an object', table);
  const pairs = typeof table === "string" ? splitEntries(table) : Object.entries(table);
  if (pairs.length === 0 || pairs.length > MAX_ENTRIES) throw tableError(`there are ${pairs.length} entries. Give 1 to ${MAX_ENTRIES}.`);
  const entries = pairs.map(([key, cost]) => {
    if (typeof cost === "number" && Number.isInteger(cost) && cost >= 0 && cost <= MAX_COST) return { key: key.trim(), cost };
    throw tableError(`${describe(key.trim())} must cost 0 (blocked) or a whole number up to ${MAX_COST}, but costs ${describe(cost)}.`);
  });
  if (entries.filter(({ key }) => key === REST).length > 1) throw tableError(`"${REST}" is given twice. Keep one.`);
  return entries;
}

type Span = [low: number, high: number, handicap?: number];

/** A letter also stands for its other case, unless that has an entry of its own. */
function letterSpans(key: string): Span[] {
  const [, first, last = first] = /^'(.)'$/s.exec(key) ?? /^(.)(?:\s*-\s*(.))?$/s.exec(key) ?? [];
  if (first === undefined) throw tableError(`${describe(key)} is not a letter or a range such as A-F, and this map holds letters.`);
  const ends = first + last;
  const other = ends === ends.toLowerCase() ? ends.toUpperCase() : ends.toLowerCase();
  const span: Span = [ends.charCodeAt(0), ends.charCodeAt(1)];
  return /^([a-z]{2}|[A-Z]{2})$/.test(ends) ? [span, [other.charCodeAt(0), other.charCodeAt(1), 2 ** 16]] : [span];
}

const valuesNamed = ({ names }: MapLayer, wanted: string): Span[] =>
  [...names].flatMap(([value, name]) => (name.toLowerCase() === wanted.toLowerCase() ? [[value, value] as Span] : []));

function colourSpans(digits: string, layer: MapLayer): Span[] {
  const colour = Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
  if (layer.kind === "colours") return [[colour, colour]];
  if (layer.kind === "palette") return valuesNamed(layer, colourName(colour));
  if (layer.kind !== "grey" && layer.kind !== "grey16") throw tableError(`#${digits} is a colour, and this map is not a picture.`);
  const level = colour & 0xff;
  if (colour !== level * 0x010101) return [];
  return [layer.kind === "grey" ? [level, level] : [level << 8, (level << 8) + 0xff]];
}

function spansOf(key: string, layer: MapLayer): Span[] {
  if (layer.kind === "letters") return letterSpans(key);
  const [, low, high = low] = /^(-?\d+)(?:\s*[-–]\s*(-?\d+))?$/.exec(key) ?? [];
  if (low !== undefined && layer.kind === "colours")
    throw tableError(`${key} is a number, and this picture holds colours such as #2e8b57.`);
  if (low !== undefined) return [[Number(low), Number(high)]];
  const digits = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(key)?.[1];
  if (digits !== undefined) return colourSpans(digits, layer);
  const spans = valuesNamed(layer, key);
  if (spans.length > 0) return spans;
  if (/^(empty|transparent)$/i.test(key)) return [layer.kind === "ids" ? [0, 0] : [EMPTY, EMPTY]];
  const names = layer.names.size > 0 ? ` The names are ${listOf([...new Set(layer.names.values())])}.` : "";
  throw tableError(`${describe(key)} is not a value, a range, a colour, a share or a name that this map uses.${names}`);
}

/** The narrowest first. */
export function rulesFor(entries: readonly Entry[], layer: MapLayer): Rule[] {
  const rules = entries.flatMap((entry) => {
    const spans: Span[] = entry.key === REST ? [[-Infinity, Infinity]] : spansOf(entry.key, layer);
    return spans.map(([low, high, handicap = 0]) => {
      if (low > high) throw tableError(`the range ${describe(entry.key)} runs backward.`);
      // A number singles out one tile of a class, so it comes before the class's name.
      const isName = layer.kind === "ids" && !/^-?\d/.test(entry.key);
      return { ...entry, low, high, breadth: high - low + handicap + (isName ? 0.5 : 0) };
    });
  });
  rules.sort((a, b) => a.breadth - b.breadth || a.low - b.low);
  for (const [index, rule] of rules.slice(1).entries()) {
    const before = rules[index];
    if (before.breadth === rule.breadth && before.high >= rule.low && before.cost !== rule.cost) {
      throw tableError(`${describe(before.key)} and ${describe(rule.key)} give one value two costs.`);
    }
  }
  return rules;
}
