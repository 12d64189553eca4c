import luaparse, { type Chunk, type Node } from "luaparse";
import { fileError, TilesimError } from "../../../support/errors.js";
import { lineAt } from "../../../support/text.js";
import type { Range } from "./edits.js";
import { simplify } from "./simplify.js";
import { toBytes, toText } from "./values.js";

export const MAX_DEPTH = 200;
export const ONLY_DATA = "A card file holds only data: locals, tables, indexing, assignment, arithmetic, concatenation and return.";

const NOT_IN_A_NAME = /[^\p{L}\p{M}\p{N}_]/u;

export const lineOf = (node: Node): number => node.loc?.start.line ?? 1;

/** luaparse's types leave out what its option `ranges` adds. */
export const rangeOf = (node: Node): Range => (node as Node & { range: Range }).range;

function checkNode(node: Node, file: string): void {
  // Refused while parsing, because luaparse matches every goto against every label.
  if (node.type === "GotoStatement" || node.type === "LabelStatement") {
    throw fileError(file, lineOf(node), `goto and labels are not allowed. ${ONLY_DATA}`);
  }
  const stray = node.type === "Identifier" ? NOT_IN_A_NAME.exec(toText(node.name))?.[0] : undefined;
  if (stray === undefined) return;
  const code = stray.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  throw fileError(file, lineOf(node), `"${stray}" (U+${code}) cannot stand outside a string. Retype it as a plain space, quote or sign.`);
}

/** Where a comma would let a table go on, when the token at `index` could not. */
function commaGap(bytes: string, index: number): number | undefined {
  // Without a comma, the key in `a = B [C] = 1` is read as an index of B, and only the "=" is out of place.
  const before = bytes.slice(0, index).trimEnd();
  const next = bytes[index] === "=" && before.endsWith("]") ? before.lastIndexOf("[") : index;
  const gap = bytes.slice(0, next).trimEnd().length;
  const startsField = /[\w"'[{#\x80-\xff]/.test(bytes[next] ?? "");
  const followsField = next === index ? !/[,;{]/.test(bytes[gap - 1]) : gap < next;
  return startsField && followsField ? gap : undefined;
}

function parseAs(luaVersion: "5.1" | "5.3", bytes: string, file: string): Chunk | TilesimError {
  let line = 1;
  const onCreateNode = (node: Node): void => {
    line = lineOf(node);
    checkNode(node, file);
  };
  try {
    const reading = { encodingMode: "pseudo-latin1", extendedIdentifiers: true, comments: false, locations: true, ranges: true };
    return luaparse.parse(bytes, { ...(reading as Partial<luaparse.Options>), luaVersion, onCreateNode });
  } catch (error) {
    if (error instanceof TilesimError) return error;
    const { message, name, line: errorLine, index = 0 } = error as Error & { line?: number; index?: number };
    // A full stack is a RangeError, or an InternalError in Firefox.
    if (name === "RangeError" || name === "InternalError") {
      return fileError(file, line, `this is nested more than ${MAX_DEPTH} deep.`, "LIMIT_EXCEEDED");
    }
    const problem = name === "SyntaxError" ? toText(message.replace(/^\[\d+:\d+\] /, "").slice(0, 160)) : "unexpected text";
    const gap = problem.startsWith("'}' expected") ? commaGap(bytes, index) : undefined;
    if (gap === undefined) return fileError(file, errorLine ?? line, `this is not valid Lua: ${problem}.`);
    const where = lineAt(bytes, gap) === errorLine ? "before it" : "at the end of this line";
    return fileError(file, lineAt(bytes, gap), `this is not valid Lua: ${problem}. Is a comma missing ${where}?`);
  }
}

/** Parses as Lua 5.3, or else as 5.1, which lets unknown escapes pass and has no `goto` keyword. */
export function parseLua(text: string, file: string): Chunk {
  const bytes = simplify(toBytes(text), file);
  const modern = parseAs("5.3", bytes, file);
  if (!(modern instanceof TilesimError)) return modern;
  const classic = parseAs("5.1", bytes, file);
  if (!(classic instanceof TilesimError)) return classic;
  throw (classic.line ?? 0) > (modern.line ?? 0) ? classic : modern;
}
