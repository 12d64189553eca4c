import type { Lease } from "../engine/lease.js";

/** A list of spots or tile numbers for a kernel, in a block that is used again and again. */
export class SpotList {
  length = 0;
  readonly #lease: Lease;
  #spots: Int32Array = new Int32Array();

  constructor(lease: Lease) {
    this.#lease = lease;
  }

  get pointer(): number {
    return this.#spots.byteOffset;
  }

  set(spots: ArrayLike<number>): void {
    if (spots.length > this.#spots.length) {
      const larger = this.#lease.array(Int32Array, 2 * spots.length);
      this.release();
      this.#spots = larger;
    }
    for (let i = 0; i < spots.length; i++) this.#spots[i] = spots[i];
    this.length = spots.length;
  }

  release(): void {
    this.#lease.free(this.pointer);
    this.#spots = new Int32Array();
  }
}
