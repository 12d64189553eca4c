import type { Point } from "../index.js";
import { checkInteger, checkOptions, describe, invalidArgument } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { checkMapSize, MAX_SIDE } from "../support/map.js";
import { filledLines, type Line, type ParseOptions } from "./lines.js";

/** The contents of a `.map` file. */
export interface MovingAiMap {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** One letter per tile, row by row, with nothing between the rows. */
  readonly letters: string;
}

/** Letters that connect with each other, and with no others. */
const GROUND = ".GS";
const TERRAINS = [GROUND, "W", "T", "@O"];
const UNKNOWN_LETTER = /[^.GSWT@O]/u;
/** The largest map, with room for its line ends. */
const MAX_LENGTH = 80 * 2 ** 20;

function readSide(name: string, value: string, file: string, line: number): number {
  if (!/^\d+$/.test(value) || Number(value) === 0) {
    throw fileError(file, line, `the ${name} must be a whole number from 1 to ${MAX_SIDE}, but is ${describe(value)}.`);
  }
  if (Number(value) > MAX_SIDE)
    throw fileError(file, line, `the ${name} is ${describe(value)}, and the limit is ${MAX_SIDE}.`, "LIMIT_EXCEEDED");
  return Number(value);
}

function readHeader(lines: Iterator<Line, undefined>, file: string): { width: number; height: number; heightLine: number } {
  const header = { width: 0, height: 0, heightLine: 0 };
  const missing = new Set(["type", "height", "width"]);
  for (let line = 1; ; ) {
    const next = lines.next().value;
    const expected = missing.size > 0 ? [...missing].map((word) => `"${word}"`).join(" or ") : '"map"';
    if (!next) throw fileError(file, line, `the file ends in its header, before the line ${expected}.`);
    line = next.line;
    const [, word, value] = /^(\S+)\s*(.*)$/s.exec(next.text.toLowerCase()) as RegExpExecArray;
    if (missing.size === 0 && word === "map" && value === "") return header;
    if (!missing.delete(word))
      throw fileError(file, line, `expected the header line ${expected} of a Moving AI map, but found ${describe(next.text)}.`);
    if (word === "type" && value !== "octile") throw fileError(file, line, `the type must be "octile", but is ${describe(value)}.`);
    if (word === "width" || word === "height") header[word] = readSide(word, value, file, line);
    if (word === "height") header.heightLine = line;
  }
}

/** Reads a Moving AI `.map` file. */
export function parseMap(text: string, options: ParseOptions = {}): MovingAiMap {
  const { file = "map" } = checkOptions("the options of parseMap", options, ["file"]);
  const lines = filledLines(text, file, MAX_LENGTH);
  const { width, height, heightLine } = readHeader(lines, file);
  const rows: string[] = [];
  for (const { text: row, line } of lines) {
    if (rows.length === height) throw fileError(file, line, `the header gives a height of ${height}, but the rows go on.`);
    const unknown = UNKNOWN_LETTER.exec(row);
    if (unknown)
      throw fileError(file, line, `unknown letter ${describe(unknown[0])} in column ${unknown.index + 1}. The letters are . G S W T @ O.`);
    if (row.length !== width) throw fileError(file, line, `this row has ${row.length} letters, but the header gives a width of ${width}.`);
    rows.push(row);
  }
  if (rows.length < height) throw fileError(file, heightLine, `the header gives a height of ${height}, but there are ${rows.length} rows.`);
  return { width, height, letters: rows.join("") };
}

export function checkMap(map: MovingAiMap): void {
  if (typeof map?.letters !== "string" || map.letters.length !== map.width * map.height)
    throw invalidArgument("map", "the result of parseMap()", map);
  checkMapSize(map.width, map.height);
}

/** The letters that connect with this tile's. */
export function terrainAt(map: MovingAiMap, point: Point): string {
  const x = checkInteger("from.x", point?.x, 0, map.width - 1);
  const y = checkInteger("from.y", point.y, 0, map.height - 1);
  return TERRAINS.find((letters) => letters.includes(map.letters[y * map.width + x])) ?? GROUND;
}

/** What `new Grid` needs to follow the benchmarks' rules: on the ground, or on whatever terrain `from` stands on. */
export function gridOptions(map: MovingAiMap, from?: Point): { width: number; height: number; costs: Uint8Array; moves: 8 } {
  checkMap(map);
  const { width, height, letters } = map;
  const costByCode = new Uint8Array(128);
  for (const letter of from === undefined ? GROUND : terrainAt(map, from)) costByCode[letter.charCodeAt(0)] = 1;
  const costs = new Uint8Array(letters.length);
  for (let tile = 0; tile < costs.length; tile++) costs[tile] = costByCode[letters.charCodeAt(tile)];
  return { width, height, costs, moves: 8 };
}
