import type { Point } from "../index.js";
import { checkInteger, checkOptions, describe, invalidArgument } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { checkMapSize, MAX_SIDE } from "../support/map.js";
import { filledLines, type Line, type Lines, type ParseOptions, splitWord } from "./lines.js";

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
export const GROUND = ".GS";
export const TERRAINS = [GROUND, "W", "T", "@O"];
/** For each terrain, a cost by character code. */
const COSTS_BY_TERRAIN = TERRAINS.map((terrain) =>
  new Uint8Array(128).map((_, code) => Number(terrain.includes(String.fromCharCode(code).toUpperCase()))),
);
const UNKNOWN_LETTER = /[^.GSWT@Ogswto]/u;
/** The largest map, with room for its line ends. */
const MAX_LENGTH = 80 * 2 ** 20;

export function readSide(name: string, value: string, file: string, line: number): number {
  if (!/^\d+$/.test(value) || Number(value) === 0) {
    throw fileError(file, line, `the ${name} must be a whole number from 1 to ${MAX_SIDE}, but is ${describe(value)}.`);
  }
  if (Number(value) > MAX_SIDE)
    throw fileError(file, line, `the ${name} is ${describe(value)}, and the limit is ${MAX_SIDE}.`, "LIMIT_EXCEEDED");
  return Number(value);
}

function readHeader(lines: Lines, file: string, firstLine: number): { width: number; height: number; heightLine: number } {
  const header = { width: 0, height: 0, heightLine: 0 };
  const missing = new Set(["height", "width"]);
  for (let line = firstLine, hasType = false; ; ) {
    const next = lines.next().value;
    const expected = missing.size > 0 ? [...missing].map((word) => `"${word}"`).join(" or ") : '"map"';
    if (!next) throw fileError(file, line, `the file ends in its header, before the line ${expected}.`);
    line = next.line;
    const [word, value] = splitWord(next.text);
    if (missing.size === 0 && word === "map" && value === "") return header;
    if (word === "type" && !hasType) {
      hasType = true;
      if (value.toLowerCase() !== "octile") throw fileError(file, line, `the type must be "octile", but is ${describe(value)}.`);
    } else if (missing.delete(word)) {
      header[word as "width" | "height"] = readSide(word, value, file, line);
      if (word === "height") header.heightLine = line;
    } else {
      throw fileError(file, line, `expected the header line ${expected} of a Moving AI map, but found ${describe(next.text)}.`);
    }
  }
}

/** Reads a header and as many rows as it gives, with their letters as written. `checkRow` sees each row first. */
export function readBlock(lines: Lines, file: string, firstLine = 1, checkRow?: (row: Line) => void): MovingAiMap {
  const { width, height, heightLine } = readHeader(lines, file, firstLine);
  const rows: string[] = [];
  while (rows.length < height) {
    const row = lines.next().value;
    if (!row) throw fileError(file, heightLine, `the header gives a height of ${height}, but there are ${rows.length} rows.`);
    checkRow?.(row);
    if (row.text.length !== width) {
      throw fileError(file, row.line, `this row has ${row.text.length} letters, but the header gives a width of ${width}.`);
    }
    rows.push(row.text);
  }
  return { width, height, letters: rows.join("") };
}

/** Reads a whole `.map` file, whatever its letters. */
export function readLetters(text: string, file: string, checkRow?: (row: Line) => void): MovingAiMap {
  const lines = filledLines(text, file, MAX_LENGTH);
  const map = readBlock(lines, file, 1, checkRow);
  const extra = lines.next().value;
  if (extra) throw fileError(file, extra.line, `the header gives a height of ${map.height}, but the rows go on.`);
  return map;
}

/** A `checkRow` that allows only the benchmarks' own letters. */
export function knownLetters(file: string, advice = ""): (row: Line) => void {
  return ({ text, line }) => {
    const unknown = UNKNOWN_LETTER.exec(text);
    if (!unknown) return;
    const problem = `unknown letter ${describe(unknown[0])} in column ${unknown.index + 1}. The letters are . G S W T @ O.`;
    throw fileError(file, line, problem + advice);
  };
}

/** Reads a Moving AI `.map` file. Its letters come out in upper case. */
export function parseMap(text: string, options: ParseOptions = {}): MovingAiMap {
  const { file = "map" } = checkOptions("the options of parseMap", options, ["file"]);
  const map = readLetters(text, file, knownLetters(file, ' Give others a cost with --costs, or read the map with "tilesim/maps".'));
  return { ...map, letters: map.letters.toUpperCase() };
}

export function checkMap(map: MovingAiMap): void {
  if (typeof map?.letters !== "string" || map.letters.length !== map.width * map.height)
    throw invalidArgument("map", "the result of parseMap()", map);
  checkMapSize(map.width, map.height);
}

/** The letters that connect with this one. */
export const terrainOf = (letter: string): string => TERRAINS.find((letters) => letters.includes(letter.toUpperCase())) ?? GROUND;

export function terrainAt(map: MovingAiMap, point: Point): string {
  const x = checkInteger("from.x", point?.x, 0, map.width - 1);
  const y = checkInteger("from.y", point.y, 0, map.height - 1);
  return terrainOf(map.letters[y * map.width + x]);
}

/** 1 for the letters of this terrain, in either case, and 0 for the others. */
export function costsOf(letters: string, terrain: string): Uint8Array {
  const costs = new Uint8Array(letters.length);
  const costByCode = COSTS_BY_TERRAIN[TERRAINS.indexOf(terrain)];
  for (let tile = 0; tile < costs.length; tile++) costs[tile] = costByCode[letters.charCodeAt(tile)];
  return costs;
}

/** What `new Grid` needs to follow the benchmarks' rules: on the ground, or on whatever terrain `from` stands on. */
export function gridOptions(map: MovingAiMap, from?: Point): { width: number; height: number; costs: Uint8Array; moves: 8 } {
  checkMap(map);
  return {
    width: map.width,
    height: map.height,
    costs: costsOf(map.letters, from === undefined ? GROUND : terrainAt(map, from)),
    moves: 8,
  };
}
