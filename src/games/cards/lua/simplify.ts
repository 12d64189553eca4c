// Rewrites the Lua 5.4 that luaparse cannot read, or reads slowly. Every other byte keeps its offset and its line.
import { fileError } from "../../../support/errors.js";
import { lineAt } from "../../../support/text.js";
import { applyEdits, type Edit } from "./edits.js";

/** luaparse looks for the end of a long string in time that grows with the number of "=" in its brackets, which is its level. */
const LEVELS = Array.from({ length: 100 }, (_, level) => level);

/** The opening of a long string or comment; a whole short comment or "#!" line; a whole quoted string. */
const LITERAL = /(--)?\[(=*)\[|(--[^\n]*|^#[^\n]*)|"(?:[^"\\\n]+|\\z\s*|\\[\s\S])*"?|'(?:[^'\\\n]+|\\z\s*|\\[\s\S])*'?/g;
const NAME = String.raw`[\w\x80-\xff]+(?:\s*<\s*const\s*>)?`;
const LOCAL_NAMES = new RegExp(String.raw`\blocal\s+${NAME}(?:\s*,\s*${NAME})*`, "g");

const blank = (text: string): string => text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
const bracket = (sign: "[" | "]", level: number): string => sign + "=".repeat(level) + sign;

/** The same string at the lowest level that it does not close by itself, if there is one. */
function relevelled(content: string): string | undefined {
  const taken = new Set(Array.from(`${content}]`.matchAll(/\]=*(?=\])/g), ([closing]) => closing.length - 1));
  const level = LEVELS.find((each) => !taken.has(each));
  return level === undefined ? undefined : bracket("[", level) + content + bracket("]", level);
}

/** Finds each comment and string, with the text that luaparse gets in its place. */
function findLiterals(bytes: string, file: string): Edit[] {
  const literals: Edit[] = [];
  const pattern = new RegExp(LITERAL);
  for (let match = pattern.exec(bytes); match; match = pattern.exec(bytes)) {
    const [opening, dashes, signs, shortComment] = match;
    const start = match.index;
    if (signs === undefined) {
      literals.push({ range: [start, pattern.lastIndex], text: shortComment ? blank(opening) : opening });
      continue;
    }
    const closing = bracket("]", signs.length);
    const contentEnd = bytes.indexOf(closing, pattern.lastIndex);
    if (contentEnd < 0) {
      const needed = signs ? `"]", ${signs.length} × "=" and "]"` : closing;
      const problem = `unfinished long ${dashes ? "comment" : "string"}. Close it with ${needed}`;
      throw fileError(file, lineAt(bytes, start), `this is not valid Lua: ${problem}.`);
    }
    const content = bytes.slice(pattern.lastIndex, contentEnd);
    pattern.lastIndex = contentEnd + closing.length;
    const whole = bytes.slice(start, pattern.lastIndex);
    const text = dashes ? blank(whole) : relevelled(content)?.padEnd(whole.length);
    if (text === undefined) {
      throw fileError(file, lineAt(bytes, start), `a long string holds closing brackets of ${LEVELS.length} levels.`, "LIMIT_EXCEEDED");
    }
    literals.push({ range: [start, pattern.lastIndex], text });
  }
  return literals;
}

/** Blanks comments and the attribute `<const>`, which changes no value, and shortens the brackets of long strings. */
export function simplify(bytes: string, file: string): string {
  const literals = findLiterals(bytes, file);
  const blanked = literals.map(({ range, text }) => ({ range, text: blank(text) }));
  const code = applyEdits(bytes, blanked);
  const attributes = Array.from(code.matchAll(LOCAL_NAMES)).flatMap(({ 0: names, index: start }) =>
    Array.from(names.matchAll(/<[^>]*>/g), ({ 0: attribute, index }): Edit => {
      return { range: [start + index, start + index + attribute.length], text: blank(attribute) };
    }),
  );
  return applyEdits(applyEdits(bytes, literals), attributes);
}
