import { describe, invalidArgument } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { formatCount } from "../support/format.js";

/** How to read a file's text. */
export interface ParseOptions {
  /** What errors call the file. */
  file?: string;
}

export interface Line {
  text: string;
  /** From 1. */
  line: number;
}

export type Lines = Generator<Line, undefined>;

const MAX_BLANK_LINES = 1_000_000;

/** The lines that hold something, one at a time and without a copy of the text. Only their line ends are removed. */
export function* untrimmedLines(contents: string, file: string, maxLength: number): Lines {
  if (typeof contents !== "string") throw invalidArgument(`The contents of ${file}`, "a string", contents);
  if (contents.length > maxLength) {
    throw fileError(file, undefined, `it has ${contents.length} characters, and the limit is ${maxLength}.`, "LIMIT_EXCEEDED");
  }
  let line = 0;
  let lastFilled = 0;
  for (const [, text] of contents.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    if (/\S/.test(text)) {
      lastFilled = line;
      yield { text, line };
    } else if (line - lastFilled > MAX_BLANK_LINES) {
      throw fileError(file, lastFilled + 1, `more than ${formatCount(MAX_BLANK_LINES)} empty lines start here.`, "LIMIT_EXCEEDED");
    }
  }
}

/** The lines that hold something, trimmed of spaces and of a byte order mark. */
export function* filledLines(contents: string, file: string, maxLength: number): Lines {
  for (const { text, line } of untrimmedLines(contents, file, maxLength)) yield { text: text.trim(), line };
}

/** A header line's first word in lower case, and the rest as it is. */
export function splitWord(text: string): [word: string, rest: string] {
  const end = text.search(/\s|$/);
  return [text.slice(0, end).toLowerCase(), text.slice(end).trimStart()];
}

export function readWhole(name: string, field: string, file: string, line: number): number {
  if (/^\d{1,9}$/.test(field)) return Number(field);
  throw fileError(file, line, `the ${name} must be a whole number from 0 to 999999999, but is ${describe(field)}.`);
}
