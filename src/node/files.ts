// Reading and writing files in Node, with errors that name the path and the cause.
import { accessSync, closeSync, constants, openSync, readSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type DecodeOptions, decodeText } from "../support/decode.js";
import { fileError, messageOf, type TilesimError } from "../support/errors.js";
import { formatBytes } from "../support/format.js";

const MAX_FILE_BYTES = 256 * 2 ** 20;
const CHUNK_BYTES = 2 ** 16;

const REASONS: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is not a folder",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
};

export function systemError(action: "read" | "write", path: string, error: unknown): TilesimError {
  return fileError(path, undefined, `cannot ${action} it: ${REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error)}.`);
}

/** Reads in chunks, because a pipe has no size to check beforehand. */
function readUpTo(path: string, maxBytes: number): Uint8Array | undefined {
  if (statSync(path).size > maxBytes) return undefined;
  const descriptor = openSync(path, "r");
  try {
    const chunks: Uint8Array[] = [];
    for (let total = 0; total <= maxBytes; ) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, length));
      total += length;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(path: string, maxBytes = MAX_FILE_BYTES): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readUpTo(path, maxBytes);
  } catch (error) {
    throw systemError("read", path, error);
  }
  if (!bytes) throw fileError(path, undefined, `it is larger than the limit of ${formatBytes(maxBytes)}.`, "LIMIT_EXCEEDED");
  return bytes;
}

export function readText(path: string, maxBytes = MAX_FILE_BYTES, options?: DecodeOptions): string {
  return decodeText(readBytes(path, maxBytes), path, options);
}

/** Call before long work, so that a mistyped output path does not waste it. Refuses to overwrite one of the `inputs`. */
export function checkWritable(path: string, inputs: readonly string[] = []): void {
  try {
    const target = statSync(path, { throwIfNoEntry: false });
    if (target?.isDirectory()) throw new Error(REASONS.EISDIR);
    if (!target) accessSync(dirname(path), constants.W_OK);
    const sources = inputs.map((input) => statSync(input, { throwIfNoEntry: false }));
    const isInput = target && sources.some((source) => source?.ino === target.ino && source.dev === target.dev);
    if (isInput) throw new Error("it is also an input");
  } catch (error) {
    throw systemError("write", path, error);
  }
}

/** Writes through a temporary name, so that the file is either whole or as it was. */
export function writeFile(path: string, contents: string | Uint8Array): void {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced, and a link should stay a link.
    if (existing && !existing.isFile()) {
      writeFileSync(path, contents);
      return;
    }
    const target = existing ? realpathSync(path) : path;
    temporary = `${target}.${process.pid}.tmp`;
    writeFileSync(temporary, contents, { mode: existing?.mode });
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw systemError("write", path, error);
  }
}
