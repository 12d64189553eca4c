// The envelope of every binary save: four letters, a version, the contents, and a CRC-32 of all that. Numbers are little-endian.
import { invalidArgument } from "./checks.js";
import { TilesimError } from "./errors.js";

export interface SaveFormat {
  /** What messages call it, such as "Grid save". */
  name: string;
  /** Four ASCII letters. */
  magic: string;
  /** The newest version, which is the one written. */
  version: number;
}

const CHECKSUM_BYTES = 4;
const CRC_POLYNOMIAL = 0xedb88320;
const VARINT_BASE = 128;

function crc32(bytes: Uint8Array): number {
  const table = new Int32Array(256).map((_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (entry & 1 ? CRC_POLYNOMIAL : 0);
    return entry;
  });
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ table[(crc ^ bytes[i]) & 255];
  return ~crc;
}

export class ByteWriter {
  #bytes = new Uint8Array(256);
  #length = 0;

  constructor({ magic, version }: SaveFormat) {
    for (const letter of magic) this.uint(letter.charCodeAt(0));
    this.uint(version);
  }

  /** A whole number from 0 to 2⁵³ − 1, seven bits to a byte. */
  uint(value: number): void {
    this.#reserve(8);
    for (; value >= VARINT_BASE; value = Math.floor(value / VARINT_BASE)) this.#bytes[this.#length++] = value | VARINT_BASE;
    this.#bytes[this.#length++] = value;
  }

  /** A signed whole number, as short as its magnitude allows. */
  int(value: number): void {
    this.uint(value < 0 ? -2 * value - 1 : 2 * value);
  }

  /** A run of bytes, after its length. */
  bytes(bytes: Uint8Array): void {
    this.uint(bytes.length);
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#reserve(CHECKSUM_BYTES);
    new DataView(this.#bytes.buffer).setInt32(this.#length, crc32(this.#bytes.subarray(0, this.#length)), true);
    return this.#bytes.slice(0, this.#length + CHECKSUM_BYTES);
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(Math.max(2 * this.#bytes.length, this.#length + count + CHECKSUM_BYTES));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}

/** Reads what a ByteWriter wrote. A right checksum proves nothing about sense, so every read takes its bounds. */
export class ByteReader {
  readonly version: number;
  readonly #name: string;
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor({ name, magic, version }: SaveFormat, bytes: Uint8Array) {
    // Not instanceof, which fails for a file that Node has read into another realm, such as a jsdom test's.
    if (bytes?.[Symbol.toStringTag] !== "Uint8Array") throw invalidArgument(`A ${name}`, "a Uint8Array", bytes);
    if (String.fromCharCode(...bytes.subarray(0, magic.length)) !== magic) {
      throw new TilesimError("INVALID_FILE", `This is not a ${name}: it does not start with "${magic}".`);
    }
    this.#name = name;
    this.#bytes = bytes.subarray(0, -CHECKSUM_BYTES);
    this.#position = magic.length;
    this.version = this.uint("version", 1, Number.MAX_SAFE_INTEGER);
    if (this.version > version) {
      const problem = `This ${name} has version ${this.version}, and this release reads up to ${version}. Update tilesim.`;
      throw new TilesimError("UNSUPPORTED_VERSION", problem);
    }
    const checksum = new DataView(bytes.buffer, bytes.byteOffset).getInt32(this.#bytes.length, true);
    if (checksum !== crc32(this.#bytes)) throw this.damaged("its checksum does not match, so it was cut short or altered");
  }

  /** Bytes not yet read: a bound for any count of things that follow. */
  get remaining(): number {
    return this.#bytes.length - this.#position;
  }

  uint(field: string, min: number, max: number): number {
    return this.#within(field, this.#varint(), min, max);
  }

  int(field: string, min: number, max: number): number {
    const folded = this.#varint();
    return this.#within(field, folded % 2 ? -(folded + 1) / 2 : folded / 2, min, max);
  }

  /** A view into the save, not a copy. */
  bytes(field: string): Uint8Array {
    const length = this.#within(`length of ${field}`, this.#varint(), 0, this.remaining);
    this.#position += length;
    return this.#bytes.subarray(this.#position - length, this.#position);
  }

  finish(): void {
    if (this.remaining > 0) throw this.damaged("it goes on past its end");
  }

  damaged(problem: string): TilesimError {
    return new TilesimError("INVALID_FILE", `This ${this.#name} is damaged: ${problem}.`);
  }

  #varint(): number {
    for (let value = 0, scale = 1; this.remaining > 0; scale *= VARINT_BASE) {
      const byte = this.#bytes[this.#position++];
      value += (byte % VARINT_BASE) * scale;
      if (byte < VARINT_BASE) return value;
    }
    throw this.damaged("it is cut short");
  }

  #within(field: string, value: number, min: number, max: number): number {
    if (value >= min && value <= max) return value;
    throw this.damaged(`its ${field} is ${value}, outside ${min} to ${max}`);
  }
}
