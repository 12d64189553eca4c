import { cleanText } from "../support/text.js";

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

/** The lines that hold something, trimmed, one at a time. */
export function* filledLines(contents: string, file: string, maxLength: number): Generator<Line, undefined> {
  const clean = cleanText(contents, file, maxLength);
  let line = 1;
  let offset = 0;
  for (const match of clean.matchAll(/\S[^\n]*/g)) {
    for (; offset < match.index; offset++) if (clean[offset] === "\n") line++;
    offset += match[0].length;
    yield { text: match[0].trimEnd(), line };
  }
}
