import { closeSync, openSync, readSync } from "node:fs";
import { TilesimError } from "../../../index.js";
import { fileError } from "../../../support/errors.js";
import { systemError } from "../../shared/files.js";

const CHUNK_BYTES = 2 ** 18;
/** Several times the largest spec, whose values a row repeats. */
const MAX_LINE_BYTES = 16 * 2 ** 20;
const LINE_FEED = 10;

export interface Line {
  /** Without a byte order mark or spaces round it. */
  text: string;
  /** From 1. */
  number: number;
  /** The offset of the byte after its line end. Undefined for a last line that has none. */
  end?: number;
}

/** The lines of a file of any size, with one chunk in memory at a time. */
export function* readLines(path: string): Generator<Line> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest = Buffer.alloc(0);
    let [number, offset] = [1, 0];
    for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk)) {
      rest = Buffer.concat([rest, chunk.subarray(0, length)]);
      for (let at = rest.indexOf(LINE_FEED); at >= 0; at = rest.indexOf(LINE_FEED)) {
        offset += at + 1;
        yield { text: rest.toString("utf8", 0, at).trim(), number: number++, end: offset };
        rest = rest.subarray(at + 1);
      }
      if (rest.length > MAX_LINE_BYTES) throw fileError(path, number, "this line is too long for a row of results.", "LIMIT_EXCEEDED");
    }
    if (rest.length > 0) yield { text: rest.toString().trim(), number };
  } catch (error) {
    throw error instanceof TilesimError ? error : systemError("read", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
