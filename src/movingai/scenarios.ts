import type { RouteQuery } from "../index.js";
import { checkOptions, describe } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { filledLines, type Line, type ParseOptions, readWhole, splitWord } from "./lines.js";

/** One row of a `.scen` file. */
export interface Scenario extends RouteQuery {
  /** The row's line in the file, from 1. */
  line: number;
  /** The group of rows of about this length. */
  bucket: number;
  /** The map's path as the row gives it, which is often not where the map is. */
  map: string;
  /** The map's columns, as the row gives them, or 0 if it gives no size. */
  width: number;
  /** The map's rows, as the row gives them, or 0 if it gives no size. */
  height: number;
  /** The published cost of a cheapest route, or null when there is no route. */
  cost: number | null;
}

export const MAX_SCENARIO_LENGTH = 64 * 2 ** 20;
const MAX_ROW_LENGTH = 8192;
const SIZE_FIELDS = ["width", "height"];
export const END_FIELDS = ["start x", "start y", "goal x", "goal y"];

/** Throws unless both ends of a scenario lie on a map of this size. */
export function checkOnMap(scenario: Scenario, { width, height }: { width: number; height: number }, file: string, advice = ""): void {
  for (const [name, { x, y }] of Object.entries({ start: scenario.from, goal: scenario.to })) {
    if (x < width && y < height) continue;
    throw fileError(file, scenario.line, `the ${name} ${x},${y} is off the ${width}×${height} map.${advice}`);
  }
}

export function checkRowLength({ text, line }: Line, file: string): void {
  if (text.length > MAX_ROW_LENGTH) throw fileError(file, line, `this row is longer than ${MAX_ROW_LENGTH} characters.`, "LIMIT_EXCEEDED");
}

/** Reads the four numbers of a row's ends and its length. A length of 0 between two different tiles means that there is no route. */
export function readTrip(fields: readonly string[], file: string, line: number): Pick<Scenario, "from" | "to" | "cost"> {
  const [fromX, fromY, toX, toY] = END_FIELDS.map((name, i) => readWhole(name, fields[i], file, line));
  const length = fields[END_FIELDS.length];
  const ends = { from: { x: fromX, y: fromY }, to: { x: toX, y: toY } };
  if (Number(length) === -1) return { ...ends, cost: null };
  if (!/^\d+(\.\d*)?(e[+-]?\d+)?$/i.test(length) || Number(length) === Infinity) {
    throw fileError(file, line, `the length must be a number such as 12.41, but is ${describe(length)}.`);
  }
  return { ...ends, cost: Number(length) === 0 && (fromX !== toX || fromY !== toY) ? null : Number(length) };
}

/** Undefined if this line is not a version line. */
function readVersion({ text, line }: Line, file: string): number | undefined {
  const [word, version] = splitWord(text);
  if (word !== "version" && /^\d+$/.test(word)) return undefined;
  if (word !== "version" || !/^\d+(\.\d+)?$/.test(version)) {
    throw fileError(file, line, `a scenario file starts with "version 1" or with a row, but this starts with ${describe(text)}.`);
  }
  if (Number(version) === 0 || Number(version) === 1) return Number(version);
  const problem = `it has version ${describe(version)}. Rows are read in versions 0 and 1, and "tilesim route" also runs version 2.`;
  throw fileError(file, line, problem, "UNSUPPORTED_VERSION");
}

/** Version 0 rows give no size. Without a version line, each row shows which it is. */
function readRow(row: Line, version: number | undefined, file: string): Scenario {
  checkRowLength(row, file);
  const { text, line } = row;
  const hasSize = version === undefined ? /\s\S+(\s+\d+){6}\s+\S+$/.test(text) : version === 1;
  const afterMap = [...(hasSize ? SIZE_FIELDS : []), ...END_FIELDS, "length"];
  const names = ["bucket", "map", ...afterMap];
  const tabbed = text.split(/ *\t\s*/);
  const fields = tabbed.length >= names.length ? tabbed : text.split(/\s+/);
  // A path may hold spaces, but a number at its end is more likely a field too many.
  const path = fields.slice(1, -afterMap.length);
  if (path.length === 0 || (path.length > 1 && /^[\d.]+$/.test(path[path.length - 1]))) {
    throw fileError(file, line, `this row has ${fields.length} fields, and needs ${names.length}: ${names.join(", ")}.`);
  }
  const numbers = fields.slice(-afterMap.length);
  const [width, height] = SIZE_FIELDS.map((name, i) => (hasSize ? readWhole(name, numbers[i], file, line) : 0));
  const trip = readTrip(numbers.slice(hasSize ? SIZE_FIELDS.length : 0), file, line);
  const scenario = { line, bucket: readWhole("bucket", fields[0], file, line), map: path.join(" "), width, height, ...trip };
  if (hasSize) checkOnMap(scenario, scenario, file);
  return scenario;
}

/** Reads a Moving AI `.scen` file, with or without its version line. */
export function parseScenarios(text: string, options: ParseOptions = {}): Scenario[] {
  const { file = "scenarios" } = checkOptions("the options of parseScenarios", options, ["file"]);
  const lines = filledLines(text, file, MAX_SCENARIO_LENGTH);
  const first = lines.next().value ?? { text: "", line: 1 };
  const version = readVersion(first, file);
  const read = (row: Line): Scenario => readRow(row, version, file);
  return (version === undefined ? [read(first)] : []).concat(Array.from(lines, read));
}
