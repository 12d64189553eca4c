import { invalidArgument } from "./checks.js";
import { fileError } from "./errors.js";

/** Text as its readers want it: within a size limit, with no byte order mark, and with "\n" for every kind of line end. */
export function cleanText(text: string, file: string, maxLength: number): string {
  if (typeof text !== "string") throw invalidArgument(`The contents of ${file}`, "a string", text);
  if (text.length > maxLength) {
    throw fileError(file, undefined, `it has ${text.length} characters, and the limit is ${maxLength}.`, "LIMIT_EXCEEDED");
  }
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The line, from 1, that holds this offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
