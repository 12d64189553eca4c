import type { RouteQuery } from "../index.js";
import { checkOptions, describe } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { filledLines, type Line, type ParseOptions } from "./lines.js";

/** One row of a `.scen` file. */
export interface Scenario extends RouteQuery {
  /** The row's line in the file, from 1. */
  line: number;
  /** The group of rows of about this length. */
  bucket: number;
  /** The map's path as the row gives it, which is often not where the map is. */
  map: string;
  /** The map's columns, as the row gives them. */
  width: number;
  /** The map's rows, as the row gives them. */
  height: number;
  /** The published cost of a cheapest route, or null when there is no route. */
  cost: number | null;
}

const MAX_LENGTH = 64 * 2 ** 20;
const MAX_ROW_LENGTH = 8192;
const WHOLE_FIELDS = ["width", "height", "start x", "start y", "goal x", "goal y"];
const FIELDS = ["bucket", "map", ...WHOLE_FIELDS, "length"];
const FIELDS_AFTER_MAP = WHOLE_FIELDS.length + 1;

/** Throws unless both ends of a scenario lie on a map of this size. */
export function checkOnMap(scenario: Scenario, { width, height }: { width: number; height: number }, file: string): void {
  for (const [name, { x, y }] of Object.entries({ start: scenario.from, goal: scenario.to })) {
    if (x >= width || y >= height) throw fileError(file, scenario.line, `the ${name} ${x},${y} is off the ${width}×${height} map.`);
  }
}

function checkVersion(first: Line | undefined, file: string): void {
  const version = /^version\s+(\d+(?:\.\d+)?)$/i.exec(first?.text ?? "")?.[1];
  if (version === undefined) {
    throw fileError(
      file,
      first?.line ?? 1,
      `a scenario file starts with "version 1", but this starts with ${describe(first?.text ?? "")}.`,
    );
  }
  if (Number(version) !== 1) {
    throw fileError(file, first?.line, `it has version ${describe(version)}, and this release reads version 1.`, "UNSUPPORTED_VERSION");
  }
}

function readRow({ text, line }: Line, file: string): Scenario {
  if (text.length > MAX_ROW_LENGTH) throw fileError(file, line, `this row is longer than ${MAX_ROW_LENGTH} characters.`, "LIMIT_EXCEEDED");
  const tabbed = text.split(/ *\t\s*/);
  const fields = tabbed.length >= FIELDS.length ? tabbed : text.split(/\s+/);
  // A path may hold spaces, but a number at its end is more likely a field too many.
  const path = fields.slice(1, -FIELDS_AFTER_MAP);
  if (path.length === 0 || (path.length > 1 && /^[\d.]+$/.test(path[path.length - 1]))) {
    throw fileError(file, line, `this row has ${fields.length} fields, and needs ${FIELDS.length}: ${FIELDS.join(", ")}.`);
  }
  const whole = (name: string, field: string): number => {
    if (/^\d{1,9}$/.test(field)) return Number(field);
    throw fileError(file, line, `the ${name} must be a whole number from 0 to 999999999, but is ${describe(field)}.`);
  };
  const numbers = fields.slice(-FIELDS_AFTER_MAP);
  const [width, height, fromX, fromY, toX, toY] = WHOLE_FIELDS.map((name, i) => whole(name, numbers[i]));
  const length = numbers[WHOLE_FIELDS.length];
  if (!/^\d+(\.\d*)?(e[+-]?\d+)?$/i.test(length) || Number(length) === Infinity) {
    throw fileError(file, line, `the length must be a number such as 12.41, but is ${describe(length)}.`);
  }
  const unreachable = Number(length) === 0 && (fromX !== toX || fromY !== toY);
  const ends = { from: { x: fromX, y: fromY }, to: { x: toX, y: toY } };
  const scenario = {
    line,
    bucket: whole("bucket", fields[0]),
    map: path.join(" "),
    width,
    height,
    ...ends,
    cost: unreachable ? null : Number(length),
  };
  checkOnMap(scenario, scenario, file);
  return scenario;
}

/** Reads a Moving AI `.scen` file, in either dialect. */
export function parseScenarios(text: string, options: ParseOptions = {}): Scenario[] {
  const { file = "scenarios" } = checkOptions("the options of parseScenarios", options, ["file"]);
  const lines = filledLines(text, file, MAX_LENGTH);
  checkVersion(lines.next().value, file);
  return Array.from(lines, (line) => readRow(line, file));
}
