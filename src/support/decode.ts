import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { fileError } from "./errors.js";
import { lineAt } from "./text.js";

export interface DecodeOptions {
  /** Drops a last character that was cut in half, as in a log that stops mid-line. */
  mayBeCut?: boolean;
}

/** Decodes UTF-8, or UTF-16 after its byte order mark. Other encodings cannot be told apart, so they get an error. */
export function decodeText(bytes: Uint8Array, file: string, { mayBeCut = false }: DecodeOptions = {}): string {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: mayBeCut });
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    throw fileError(file, lineAt(lenient, lenient.indexOf("\uFFFD")), "this is not UTF-8 text. Save the file as UTF-8.");
  }
}
