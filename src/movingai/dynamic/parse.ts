// The scenario and patch files of the Grid-based Path Planning Competition's dynamic track.
import type { Point } from "../../index.js";
import { describe } from "../../support/checks.js";
import { fileError } from "../../support/errors.js";
import { filledLines, type Line, type Lines, readWhole, splitWord } from "../lines.js";
import { costsOf, GROUND, knownLetters, readBlock, readSide } from "../map.js";
import { checkOnMap, checkRowLength, END_FIELDS, MAX_SCENARIO_LENGTH, readTrip, type Scenario } from "../scenarios.js";

export interface Patch {
  width: number;
  height: number;
  costs: Uint8Array;
}

/** A patch, written with its top left corner on this tile. */
export interface Edit extends Point {
  patch: Patch;
}

/** Edits and queries in their order, on a map whose every tile starts open. */
export interface DynamicScenario {
  width: number;
  height: number;
  commands: (Edit | Scenario)[];
}

/** Gives the patch file that a scenario names on this line. */
export type OpenPatches = (path: string, line: number) => { file: string; text: string };

interface Header {
  width: number;
  height: number;
  costNames: string[];
  patchLine: Line;
}

const MAX_PATCHES_LENGTH = 256 * 2 ** 20;
const EDIT_FIELDS = ["bucket", "patch", "x", "y"];

export const isDynamic = (text: string): boolean => /^\s*version[ \t]+2(\.0*)?(\s|$)/i.test(text);

/** The rest of the next line, which must start with this word. */
function expectLine(lines: Lines, word: string, file: string): Line {
  const next = lines.next().value;
  if (!next) throw fileError(file, undefined, `the file ends before the line "${word}".`);
  checkRowLength(next, file);
  const [found, rest] = splitWord(next.text);
  if (found !== word) throw fileError(file, next.line, `expected the line "${word}", but found ${describe(next.text)}.`);
  return { text: rest, line: next.line };
}

function parsePatches({ file, text }: { file: string; text: string }): Patch[] {
  const lines = filledLines(text, file, MAX_PATCHES_LENGTH);
  const type = expectLine(lines, "type", file);
  if (type.text.toLowerCase() !== "patch") throw fileError(file, type.line, `the type must be "patch", but is ${describe(type.text)}.`);
  const total = expectLine(lines, "patches", file);
  const count = readWhole("number of patches", total.text, file, total.line);
  const patches: Patch[] = [];
  while (patches.length < count) {
    const id = expectLine(lines, "patch", file);
    if (readWhole("patch", id.text, file, id.line) !== patches.length) {
      throw fileError(file, id.line, `patches count up from 0, so this must be patch ${patches.length}, but is ${id.text}.`);
    }
    const { width, height, letters } = readBlock(lines, file, id.line, knownLetters(file));
    patches.push({ width, height, costs: costsOf(letters, GROUND) });
  }
  const extra = lines.next().value;
  if (extra) throw fileError(file, extra.line, `the header gives ${count} patches, but the file goes on.`);
  return patches;
}

function readHeader(lines: Lines, file: string): Header {
  expectLine(lines, "version", file);
  const [height, width] = ["height", "width"].map((word) => {
    const side = expectLine(lines, word, file);
    return readSide(word, side.text, file, side.line);
  });
  const cost = expectLine(lines, "cost", file);
  const [count, ...costNames] = cost.text.toLowerCase().split(/\s+/);
  if (readWhole("number of costs", count, file, cost.line) !== costNames.length) {
    throw fileError(file, cost.line, `this line gives ${count} costs, but names ${costNames.length}.`);
  }
  if (!costNames.includes("octile")) throw fileError(file, cost.line, `only "octile" lengths can be checked, and this line names none.`);
  const patchLine = expectLine(lines, "patch", file);
  expectLine(lines, "commands", file);
  return { width, height, costNames, patchLine };
}

function readCommand(row: Line, { width, height, costNames, patchLine }: Header, patches: Patch[], file: string): Edit | Scenario {
  checkRowLength(row, file);
  const { line } = row;
  const [letter, rest] = splitWord(row.text);
  if (letter !== "p" && letter !== "q") throw fileError(file, line, `a command starts with P or Q, but this is ${describe(row.text)}.`);
  const fields = rest.split(/\s+/);
  const names = letter === "p" ? EDIT_FIELDS : ["bucket", ...END_FIELDS, ...costNames];
  if (fields.length !== names.length) {
    throw fileError(file, line, `this command has ${fields.length} numbers, and needs ${names.length}: ${names.join(", ")}.`);
  }
  if (letter === "q") {
    const trip = readTrip([...fields.slice(1, -costNames.length), fields[names.indexOf("octile")]], file, line);
    const query = { line, bucket: readWhole("bucket", fields[0], file, line), map: patchLine.text, width, height, ...trip };
    checkOnMap(query, query, file);
    return query;
  }
  const [, id, x, y] = names.map((name, i) => readWhole(name, fields[i], file, line));
  const patch = patches.at(id);
  if (!patch) throw fileError(file, line, `there is no patch ${id}. ${describe(patchLine.text)} has ${patches.length}, counted from 0.`);
  if (x + patch.width > width || y + patch.height > height) {
    throw fileError(file, line, `patch ${id} is ${patch.width}×${patch.height}, so at ${x},${y} it runs off the ${width}×${height} map.`);
  }
  return { patch, x, y };
}

export function parseDynamic(text: string, file: string, openPatches: OpenPatches): DynamicScenario {
  const lines = filledLines(text, file, MAX_SCENARIO_LENGTH);
  const header = readHeader(lines, file);
  const patches = parsePatches(openPatches(header.patchLine.text, header.patchLine.line));
  return { width: header.width, height: header.height, commands: Array.from(lines, (row) => readCommand(row, header, patches, file)) };
}
