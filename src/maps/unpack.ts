// Decompression of data whose size is known beforehand. It stops as soon as there is more, so a small file cannot fill the memory.
import { Decompress as Inflater } from "fflate";
import { decompress as unzstd, Decompress as ZstdStream } from "fzstd";

/** Deflate gains at most 1032 times, so one slice gives at most about 16 MiB. */
const SLICE_BYTES = 2 ** 14;
/** What RFC 8878 asks every decoder to support. */
const MAX_ZSTD_WINDOW = 8 * 2 ** 20;
/** Encoders fill blocks of up to 128 KiB. Far smaller ones serve only to waste a decoder's time. */
const SMALLEST_MEAN_ZSTD_BLOCK = 1024;
const ZSTD_MAGIC = 0xfd2fb528;
const [RUN_BLOCK, COMPRESSED_BLOCK] = [1, 2];

type Sink = (piece: Uint8Array, offset: number) => void;
type Stream = new (onData: (piece: Uint8Array) => void) => { push(slice: Uint8Array, isLast: boolean): void };

const tooMuch = (size: number): Error => new Error(`it unpacks to more than the ${size} bytes that its size calls for`);
const wrongSize = (found: number, size: number): Error => new Error(`it holds ${found} bytes, but its size calls for ${size}`);

function pump(Decoder: Stream, packed: readonly Uint8Array[], size: number, sink?: Sink): void {
  let length = 0;
  const decoder = new Decoder((piece) => {
    if (length + piece.length > size) throw tooMuch(size);
    sink?.(piece, length);
    length += piece.length;
  });
  for (const part of packed) {
    for (let at = 0; at < part.length; at += SLICE_BYTES) decoder.push(part.subarray(at, at + SLICE_BYTES), false);
  }
  decoder.push(new Uint8Array(0), true);
  if (length !== size) throw wrongSize(length, size);
}

/** Throws unless these parts of one zlib stream unpack to `size` bytes. It keeps none of them. */
export function checkInflatedSize(parts: readonly Uint8Array[], size: number): void {
  pump(Inflater, parts, size);
}

/** Walks the headers of one Zstandard frame (RFC 8878, section 3.1.1), because the decoder allocates whatever they ask for. */
function checkZstdFrame(packed: Uint8Array, size: number): { declaresSize: boolean } {
  const numberAt = (at: number, bytes: number): number => packed.subarray(at, at + bytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (numberAt(0, 4) !== ZSTD_MAGIC) throw new Error("it is not Zstandard data");
  const flags = packed[4];
  const isOneSegment = (flags & 0x20) !== 0;
  const sizeAt = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [isOneSegment ? 1 : 0, 2, 4, 8][flags >> 6];
  const declared = numberAt(sizeAt, sizeBytes) + (sizeBytes === 2 ? 256 : 0);
  if (sizeBytes > 0 && declared !== size) throw declared > size ? tooMuch(size) : wrongSize(declared, size);
  if (sizeBytes === 0 && 2 ** (10 + (packed[5] >> 3)) > MAX_ZSTD_WINDOW) throw new Error("its Zstandard window is over 8 MiB");

  let at = sizeAt + sizeBytes;
  for (let blocks = 0, certainBytes = 0, isLast = false; !isLast && at < packed.length; blocks++) {
    const header = numberAt(at, 3);
    const type = (header >> 1) & 3;
    if (type !== COMPRESSED_BLOCK) certainBytes += header >> 3;
    if (certainBytes > size || blocks > 16 + size / SMALLEST_MEAN_ZSTD_BLOCK) throw tooMuch(size);
    at += 3 + (type === RUN_BLOCK ? 1 : header >> 3);
    isLast = (header & 1) === 1;
  }
  const checksumBytes = flags & 4;
  if (at + checksumBytes !== packed.length) throw new Error("it is not one whole Zstandard frame");
  return { declaresSize: sizeBytes > 0 };
}

/** Gives exactly `size` bytes, or throws an Error whose message is a clause about the data. */
export function unpack(packed: Uint8Array, compression: "" | "gzip" | "zlib" | "zstd", size: number): Uint8Array {
  if (compression === "") {
    if (packed.length !== size) throw wrongSize(packed.length, size);
    return packed;
  }
  if (compression === "zstd" && checkZstdFrame(packed, size).declaresSize) return unzstd(packed);
  const bytes = new Uint8Array(size);
  pump(compression === "zstd" ? ZstdStream : Inflater, [packed], size, (piece, offset) => bytes.set(piece, offset));
  return bytes;
}
