// Reads a spec's text into lists of seeds and of values. What the values mean is left to the games.
import * as v from "valibot";
import type { Seed } from "../index.js";
import { describe, isRecord } from "../support/checks.js";
import { formatCount } from "../support/format.js";
import { JsonFile } from "../support/json.js";
import { checkSchema, type FieldPath } from "../support/schema.js";
import { anyObject, type Fields, overlap, parseFieldName } from "./fields.js";
import { GAME_NAMES, type GameName } from "./games/index.js";

/** An option that varies. */
interface Axis {
  name: string;
  path: FieldPath;
  values: readonly unknown[];
}

export interface Spec {
  game: GameName;
  seeds: readonly Seed[];
  options: Fields;
  axes: readonly Axis[];
  /** For errors at a line. */
  json: JsonFile;
}

export const MAX_SPEC_BYTES = 2 ** 20;
const MAX_RUNS = 1_000_000;
const MAX_COMBINATIONS = 100_000;
const MAX_AXES = 32;
const MAX_DECIMALS = 100;
/** In steps. It lets 0.1 to 0.3 reach its end in spite of binary fractions. */
const SLACK = 1e-9;
const VERSION = 1;

const specSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.literal(VERSION),
  description: v.optional(v.string()),
  game: v.picklist(GAME_NAMES),
  seeds: v.optional(v.unknown(), [1]),
  options: v.optional(anyObject(), {}),
  vary: v.optional(anyObject(), {}),
});

const finite = v.pipe(v.number(), v.finite());
const rangeSchema = v.strictObject({ from: finite, to: finite, step: v.optional(v.pipe(finite, v.gtValue(0)), 1) });
const seedSchema = v.union([finite, v.pipe(v.string(), v.maxLength(1000))], "a number, or text of up to 1,000 characters");

/** Values that can be counted before they are made. */
interface Choices {
  count: number;
  list(): unknown[];
}

function decimalsOf(value: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
}

function readChoices(json: JsonFile, given: unknown, path: FieldPath): Choices {
  const name = path.at(-1);
  if (Array.isArray(given)) {
    if (given.length === 0) throw json.error(`${name} is an empty list. Give it at least one value.`, path);
    return { count: given.length, list: () => given };
  }
  if (!isRecord(given)) {
    throw json.error(`${name} must be a list, or a range such as { "from": 1, "to": 100 }, but is ${describe(given)}.`, path);
  }
  const { from, to, step } = checkSchema(rangeSchema, given, (problem, inner) =>
    json.error(`in the range of ${name}, ${problem}`, [...path, ...inner]),
  );
  if (to < from) throw json.error(`the range of ${name} runs from ${from} down to ${to}. Put the smaller number in "from".`, path);
  const count = Math.floor((to - from) / step + SLACK) + 1;
  const decimals = Math.min(MAX_DECIMALS, Math.max(decimalsOf(from), decimalsOf(step)));
  return { count, list: () => Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(decimals))) };
}

/** A repeated value would count its runs twice, and make the intervals look narrower than they are. */
function checkDistinct(json: JsonFile, values: readonly unknown[], path: FieldPath, keyOf: (value: unknown) => string): void {
  const seen = new Set<string>();
  values.forEach((value, index) => {
    const key = keyOf(value);
    if (seen.has(key)) throw json.error(`${path.at(-1)} has ${describe(value)} twice. Keep one.`, [...path, index]);
    seen.add(key);
  });
}

function checkSize(json: JsonFile, seeds: Choices, axes: readonly Choices[]): void {
  const combinations = axes.reduce((product, { count }) => product * count, 1);
  const refuse = (count: number, what: string, limit: number, field: string): Error => {
    const made = Number.isSafeInteger(count) ? formatCount(count) : "countless";
    const problem = `this makes ${made} ${what}, and the limit is ${formatCount(limit)}. Use fewer values, or split the sweep.`;
    return json.error(problem, [field], "LIMIT_EXCEEDED");
  };
  if (combinations > MAX_COMBINATIONS) throw refuse(combinations, "combinations", MAX_COMBINATIONS, "vary");
  if (combinations * seeds.count > MAX_RUNS) throw refuse(combinations * seeds.count, "runs", MAX_RUNS, "seeds");
}

function readPaths(json: JsonFile, names: readonly string[]): FieldPath[] {
  if (names.length > MAX_AXES)
    throw json.error(`vary has ${names.length} fields, and the limit is ${MAX_AXES}.`, ["vary"], "LIMIT_EXCEEDED");
  const paths: FieldPath[] = [];
  for (const name of names) {
    const path = parseFieldName(name);
    if (!path)
      throw json.error(`${describe(name)} is not the name of an option. Write it like settings.refund or decks[0].`, ["vary", name]);
    const rival = paths.findIndex((other) => overlap(path, other));
    if (rival >= 0) throw json.error(`${name} and ${names[rival]} cannot both vary, as one is a part of the other.`, ["vary", name]);
    paths.push(path);
  }
  return paths;
}

export function parseSpec(text: string, { file }: { file: string }): Spec {
  const json = new JsonFile(text, file, MAX_SPEC_BYTES);
  json.checkVersion(VERSION);
  const { game, seeds: givenSeeds, options, vary } = json.check(specSchema);
  const names = Object.keys(vary);
  const paths = readPaths(json, names);
  const seedChoices = readChoices(json, givenSeeds, ["seeds"]);
  const choices = names.map((name) => readChoices(json, vary[name], ["vary", name]));
  checkSize(json, seedChoices, choices);

  const { seeds } = checkSchema(v.object({ seeds: v.array(seedSchema) }), { seeds: seedChoices.list() }, (problem, path) =>
    json.error(problem, path),
  );
  checkDistinct(json, seeds, ["seeds"], String);
  const axes = names.map((name, i) => ({ name, path: paths[i], values: choices[i].list() }));
  for (const { name, values } of axes) checkDistinct(json, values, ["vary", name], JSON.stringify);
  return { game, seeds, options, axes, json };
}
