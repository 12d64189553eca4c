import luaparse, { type Chunk, type Node } from "luaparse";
import { fileError, TilesimError } from "../../../support/errors.js";
import { lineAt } from "../../../support/text.js";
import { toBytes, toText } from "./values.js";

export const MAX_DEPTH = 200;
export const ONLY_DATA = "A card file holds only data: locals, tables, indexing, assignment, arithmetic, concatenation and return.";

/** luaparse looks for the end of a long string in time that grows with the bracket's length. */
const HUGE_BRACKET = /\[={100}/;
/** Lua 5.4's attribute, which luaparse does not know and which changes no value. */
const CONST_ATTRIBUTE = /^([ \t]*local[ \t]+\w+[ \t]*)<const>/gm;
const NOT_IN_A_NAME = /[^\p{L}\p{M}\p{N}_]/u;

export const lineOf = (node: Node): number => node.loc?.start.line ?? 1;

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

function parseAs(luaVersion: "5.1" | "5.3", bytes: string, file: string): Chunk | TilesimError {
  let line = 1;
  const onCreateNode = (node: Node): void => {
    line = lineOf(node);
    checkNode(node, file);
  };
  try {
    const reading = { encodingMode: "pseudo-latin1", extendedIdentifiers: true, comments: false, locations: true };
    return luaparse.parse(bytes, { ...(reading as Partial<luaparse.Options>), luaVersion, onCreateNode });
  } catch (error) {
    if (error instanceof TilesimError) return error;
    const { message, name, line: errorLine } = error as Error & { line?: number };
    // A full stack is a RangeError, or an InternalError in Firefox.
    if (name === "RangeError" || name === "InternalError") {
      return fileError(file, line, `this is nested more than ${MAX_DEPTH} deep.`, "LIMIT_EXCEEDED");
    }
    const problem = name === "SyntaxError" ? toText(message.replace(/^\[\d+:\d+\] /, "").slice(0, 160)) : "unexpected text";
    return fileError(file, errorLine ?? line, `this is not valid Lua: ${problem}.`);
  }
}

/** Parses as Lua 5.3, or else as 5.1, which lets unknown escapes pass and has no `goto` keyword. */
export function parseLua(text: string, file: string): Chunk {
  const bracket = text.search(HUGE_BRACKET);
  if (bracket >= 0) throw fileError(file, lineAt(text, bracket), 'a long bracket may have at most 99 "=" signs.', "LIMIT_EXCEEDED");
  const bytes = toBytes(text).replace(CONST_ATTRIBUTE, "$1 ");
  const modern = parseAs("5.3", bytes, file);
  if (!(modern instanceof TilesimError)) return modern;
  const classic = parseAs("5.1", bytes, file);
  if (!(classic instanceof TilesimError)) return classic;
  throw (classic.line ?? 0) > (modern.line ?? 0) ? classic : modern;
}
