import type { Lease } from "../engine/lease.js";
import { LIMIT, type Roster, SPARE_IDS } from "./roster.js";

/**
 * Plays all the actions of one step: `ids` are the ready actors, rising, and `costs[i]` is to be set to what `ids[i]` pays.
 * Both are live views, good until it returns.
 */
export type BatchListener = (ids: Uint32Array, costs: Int32Array, step: number) => void;

interface Views {
  readonly ids: Uint32Array;
  readonly costs: Int32Array;
}

/** Below this many actors, making the views would cost more than the step, so they are kept. */
const KEPT_VIEWS = 128;

/** The ready actors of a whole step and their costs. They lie apart from the roster, which may grow while a game holds them. */
export class Batch {
  readonly #lease: Lease;
  readonly #roster: Roster;
  #ids: Uint32Array = new Uint32Array(0);
  #costs: Int32Array = new Int32Array(0);
  #kept: (Views | undefined)[] = [];

  constructor(lease: Lease, roster: Roster) {
    this.#lease = lease;
    this.#roster = roster;
  }

  /** The actors from `firstId` up that act in this step, each with a cost of 0. */
  collect(step: number, firstId: number): Views {
    const roster = this.#roster;
    if (this.#ids.length < roster.size + SPARE_IDS) this.#grow(2 ** (32 - Math.clz32(roster.size)) + SPARE_IDS);
    const ids = this.#ids;
    let count = roster.collectReady(ids, 0, roster.liveBlocks, step);
    let done = 0;
    while (done < count && ids[done] < firstId) done++;
    if (done > 0) ids.copyWithin(0, done, count);
    count -= done;
    this.#lease.kernels.clearCosts(this.#costs.byteOffset, count);
    if (count >= KEPT_VIEWS) return this.#views(count);
    this.#kept[count] ??= this.#views(count);
    return this.#kept[count] as Views;
  }

  /** Charges the first `count` actors, or returns false and charges nobody if a cost is out of range. */
  charge(count: number, minCost: number): boolean {
    const { due } = this.#roster;
    const { kernels } = this.#lease;
    return kernels.chargeActors(this.#ids.byteOffset, this.#costs.byteOffset, count, due.byteOffset, due.length - 1, minCost, LIMIT) !== 0;
  }

  #views(count: number): Views {
    return { ids: this.#ids.subarray(0, count), costs: this.#costs.subarray(0, count) };
  }

  #grow(capacity: number): void {
    const lease = this.#lease;
    const words = lease.array(Uint32Array, 2 * capacity);
    lease.free(this.#ids.byteOffset);
    this.#ids = words.subarray(0, capacity);
    this.#costs = lease.view(Int32Array, words.byteOffset + this.#ids.byteLength, capacity);
    this.#kept = new Array(KEPT_VIEWS);
  }
}
