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

/** Decodes UTF-8, or UTF-16 after its byte order mark. Other encodings cannot be told apart, so they get an error. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const mark = bytes[0] * 256 + bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  try {
    // Streaming drops a last character that was cut in half, as in a log that stops mid-line.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    throw fileError(file, lineAt(lenient, lenient.indexOf("\uFFFD")), "this is not UTF-8 text. Save the file as UTF-8.");
  }
}

/** The line, from 1, that holds this offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
