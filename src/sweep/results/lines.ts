import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { TilesimError } from "../../index.js";
import { systemError } from "../../node/files.js";
import { fileError } from "../../support/errors.js";

const CHUNK_BYTES = 2 ** 18;
/** Several times the largest spec, whose values a row repeats. */
const MAX_LINE_BYTES = 16 * 2 ** 20;
const LINE_FEED = 10;
const QUOTE = 34;

export interface Line {
  /** Without a byte order mark or spaces round it. */
  text: string;
  /** From 1. */
  number: number;
  /** The offset of the byte after its line end. Undefined for a last line that has none. */
  end?: number;
}

/** Where the first line ends, or -1, and how many line feeds it takes to get there. */
function findLineEnd(bytes: Buffer, quotesSpanLines: boolean): { at: number; feeds: number } {
  if (!quotesSpanLines) return { at: bytes.indexOf(LINE_FEED), feeds: 1 };
  for (let at = 0, feeds = 1, isQuoted = false; at < bytes.length; at++) {
    if (bytes[at] === QUOTE) isQuoted = !isQuoted;
    if (bytes[at] !== LINE_FEED) continue;
    if (!isQuoted) return { at, feeds };
    feeds++;
  }
  return { at: -1, feeds: 0 };
}

/** The lines of a file of any size, with one chunk in memory at a time. */
export function* readLines(path: string, quotesSpanLines = false): Generator<Line> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    let rest = Buffer.alloc(0);
    let [number, offset] = [1, 0];
    for (let length = readSync(descriptor, chunk); length > 0; length = readSync(descriptor, chunk)) {
      rest = Buffer.concat([rest, chunk.subarray(0, length)]);
      for (;;) {
        const { at, feeds } = findLineEnd(rest, quotesSpanLines);
        if (at < 0) break;
        offset += at + 1;
        yield { text: rest.toString("utf8", 0, at).trim(), number, end: offset };
        number += feeds;
        rest = rest.subarray(at + 1);
      }
      if (rest.length > MAX_LINE_BYTES) throw fileError(path, number, "this line is too long for a row of results.", "LIMIT_EXCEEDED");
    }
    // The decoder holds back a character that was cut in half, such as the byte order mark.
    if (rest.length > 0) yield { text: new StringDecoder().write(rest).trim(), number };
  } catch (error) {
    throw error instanceof TilesimError ? error : systemError("read", path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
