import { TilesimError } from "../support/errors.js";
import type { Kernels } from "./generated/kernels.js";

export const PAGE_BYTES = 65536;
/** A cache line, so that no two threads' blocks share one, and enough for any SIMD load. */
const ALIGNMENT = 64;

interface Gap {
  start: number;
  end: number;
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/** Hands out zeroed blocks of the shared memory, by best fit among the gaps that freed blocks left. */
export class Allocator {
  used = 0;
  peak = 0;
  readonly #memory: WebAssembly.Memory;
  readonly #limit: number;
  readonly #zero: Kernels["zeroBytes"];
  /** In address order, never touching each other or the top. */
  readonly #gaps: Gap[] = [];
  #top: number;
  /** Memory from here up was never handed out, so it is still zero. */
  #untouched: number;

  constructor(memory: WebAssembly.Memory, base: number, limit: number, zero: Kernels["zeroBytes"]) {
    this.#memory = memory;
    this.#limit = limit;
    this.#zero = zero;
    this.#top = this.#untouched = aligned(base + 1);
  }

  allocate(bytes: number): number {
    const size = aligned(bytes || 1);
    const start = this.#takeGap(size) ?? this.#takeTop(size);
    this.#zero(start, Math.min(size, this.#untouched - start));
    this.#untouched = Math.max(this.#untouched, start + size);
    this.used += size;
    this.peak = Math.max(this.peak, this.used);
    return start;
  }

  free(start: number, bytes: number): void {
    let end = start + aligned(bytes || 1);
    this.used -= end - start;
    const gaps = this.#gaps;
    let index = gaps.length;
    while (index > 0 && gaps[index - 1].start > start) index--;
    if (gaps[index]?.start === end) end = gaps.splice(index, 1)[0].end;
    if (gaps[index - 1]?.end === start) start = gaps.splice(--index, 1)[0].start;
    if (end === this.#top) this.#top = start;
    else gaps.splice(index, 0, { start, end });
  }

  #takeGap(size: number): number | undefined {
    let best: Gap | undefined;
    for (const gap of this.#gaps) {
      const room = gap.end - gap.start;
      if (room >= size && (!best || room < best.end - best.start)) best = gap;
    }
    if (!best) return undefined;
    best.start += size;
    if (best.start === best.end) this.#gaps.splice(this.#gaps.indexOf(best), 1);
    return best.start - size;
  }

  #takeTop(size: number): number {
    // The extra line lets a SIMD load run past the end of the last block.
    const missing = this.#top + size + ALIGNMENT - this.#memory.buffer.byteLength;
    try {
      if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch (cause) {
      const usage = `${mebibytes(size)} more with ${mebibytes(this.used)} in use and a limit of ${mebibytes(this.#limit)}`;
      throw new TilesimError("OUT_OF_MEMORY", `The engine cannot find ${usage}. Dispose of objects, or raise maxMemory.`, { cause });
    }
    this.#top += size;
    return this.#top - size;
  }
}
