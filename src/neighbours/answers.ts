// Gets the kernel's answers to the caller.
import { UNIT_ANSWER_SLACK } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { TilesimError } from "../support/errors.js";

/** Every unit's neighbours: those of `id` are `count[id]` ids from `first[id]` on. Live views, good until the next `withinEach`. */
export interface Neighbours {
  /** By id: where its neighbours start in `ids`. */
  readonly first: Uint32Array;
  /** By id: how many neighbours it has. 0 for an id that is not in use. */
  readonly count: Uint32Array;
  /** All the lists, one after another. */
  readonly ids: Uint32Array;
}

/** 256 MiB of ids. */
const MAX_NEIGHBOURS = 2 ** 26;
/** Room to spare, so that answers that differ a little from turn to turn reuse one block. */
const HEADROOM = 1.5;

export function toArray(ids: Int32Array, count: number): number[] {
  const array = new Array<number>(count);
  for (let i = 0; i < count; i++) array[i] = ids[i];
  return array;
}

/** The block that `withinEach` answers in. */
export class NeighbourLists {
  readonly #lease: Lease;
  #words: Uint32Array = new Uint32Array(0);

  constructor(lease: Lease) {
    this.#lease = lease;
  }

  find(units: number, size: number, reach: number, limit: number, kinds: number): Neighbours {
    const { kernels } = this.#lease;
    const idCount = kernels.countUnitIds(units);
    const fixed = 2 * idCount + size + UNIT_ANSWER_SLACK;
    // The kernel counts on when it runs out of room, so a second try always fits and a refusal has allocated nothing large.
    for (let total = size; ; ) {
      if (this.#words.length < fixed + total) this.#replace(fixed + Math.ceil(total * HEADROOM));
      const words = this.#words;
      const room = words.length - fixed;
      const [first, count, ids] = [words.subarray(0, idCount), words.subarray(idCount, 2 * idCount), words.subarray(2 * idCount)];
      const pointers = [first.byteOffset, count.byteOffset, ids.byteOffset] as const;
      total = kernels.findUnitsWithinEach(units, reach, limit, kinds, idCount, ...pointers, room, MAX_NEIGHBOURS);
      if (total > MAX_NEIGHBOURS) {
        const problem = `withinEach would list more than ${MAX_NEIGHBOURS} ids. Use a smaller radius, fewer kinds, or within per unit.`;
        throw new TilesimError("LIMIT_EXCEEDED", problem);
      }
      if (total <= room) return { first, count, ids: ids.subarray(0, total) };
    }
  }

  #replace(length: number): void {
    this.#lease.free(this.#words.byteOffset);
    this.#words = new Uint32Array(0);
    this.#words = this.#lease.array(Uint32Array, length);
  }
}
