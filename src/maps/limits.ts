import { fileError } from "../support/errors.js";
import { formatBytes } from "../support/format.js";
import { MAX_SIDE } from "../support/map.js";

export const MAX_FILE_LENGTH = 256 * 2 ** 20;
/** Eight layers of 4096², or one 8192² picture of the deepest kind. */
const MAX_UNPACKED_BYTES = 512 * 2 ** 20;
export const MAX_NESTING = 64;

/** Call with the size that a file declares, before anything is unpacked or allocated. */
export function checkUnpackedSize(file: string, width: number, height: number, bytesPerTile: number): void {
  if (width < 1 || height < 1) throw fileError(file, undefined, `it is ${width}×${height}, so it has no tiles.`);
  if (width > MAX_SIDE || height > MAX_SIDE) {
    throw fileError(file, undefined, `it is ${width}×${height} tiles, and the limit is ${MAX_SIDE} a side.`, "LIMIT_EXCEEDED");
  }
  checkUnpackedBytes(file, width * height * bytesPerTile);
}

export function checkUnpackedBytes(file: string, bytes: number): void {
  if (bytes <= MAX_UNPACKED_BYTES) return;
  const problem = `it would unpack to ${formatBytes(bytes)}, and the limit is ${formatBytes(MAX_UNPACKED_BYTES)}.`;
  throw fileError(file, undefined, `${problem} Name the layer that you need (--layer).`, "LIMIT_EXCEEDED");
}
