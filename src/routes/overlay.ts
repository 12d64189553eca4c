import { BLOCKED, MARK_BLOCKED, MARK_STOP, STOPS } from "../engine/generated/kernels.js";
import type { Terrain } from "./terrain.js";

const NONE: ArrayLike<number> = [];

/** The tiles that one query blocks or stops at, laid over the terrain while a kernel runs. Of the tables, only the bitboards show them. */
export class Overlay {
  /** Its bits among the query's rules. */
  readonly rules: number;
  readonly #terrain: Terrain;
  readonly #marksBlocked: boolean;
  #blocked: ArrayLike<number>;
  #stops: ArrayLike<number>;

  /** A flow field has its blocked tiles marked, since it gives them a way out and gives walls none. */
  constructor(terrain: Terrain, blocked = NONE, stopAt = NONE, forField = false) {
    this.#terrain = terrain;
    this.#blocked = terrain.checkTiles("blocked", blocked);
    this.#stops = stopAt === NONE ? NONE : terrain.checkTiles("stopAt", stopAt);
    this.#marksBlocked = forField && blocked.length > 0;
    this.rules = (blocked.length > 0 ? BLOCKED : 0) | (stopAt.length > 0 ? STOPS : 0);
    if (this.#marksBlocked || stopAt.length > 0) terrain.needMarks();
  }

  /** Takes copies of the lists, for work that outlasts the call that gave them. */
  keep(): this {
    this.#blocked = Uint32Array.from(this.#blocked);
    this.#stops = Uint32Array.from(this.#stops);
    return this;
  }

  during<Result>(work: () => Result): Result {
    const { costs } = this.#terrain;
    const blocked = this.#blocked;
    const before: number[] = [];
    this.#terrain.listBlocked(blocked);
    this.#mark(true);
    for (let i = 0; i < blocked.length; i++) {
      before.push(costs[blocked[i]]);
      costs[blocked[i]] = 0;
    }
    try {
      return work();
    } finally {
      // Backward, in case a tile is listed twice.
      for (let i = before.length - 1; i >= 0; i--) costs[blocked[i]] = before[i];
      this.#terrain.forgetBlocked();
      this.#mark(false);
    }
  }

  /** The same for work that yields, during which the caller may be reading the live costs. */
  async duringAsync<Result>(work: () => Promise<Result>): Promise<Result> {
    const terrain = this.#terrain;
    const blocked = this.#blocked;
    const copy = blocked.length > 0 ? terrain.lease.array(Uint8Array, terrain.costs.length) : undefined;
    if (copy) {
      copy.set(terrain.costs);
      for (let i = 0; i < blocked.length; i++) copy[blocked[i]] = 0;
      terrain.useCosts(copy);
    }
    this.#mark(true);
    try {
      terrain.listBlocked(blocked);
      terrain.lease.kernels.drawBlocked(terrain.pointer);
      return await work();
    } finally {
      this.#mark(false);
      terrain.useCosts(terrain.costs);
      terrain.forgetBlocked();
      terrain.lease.free(copy?.byteOffset ?? 0);
    }
  }

  #mark(on: boolean): void {
    const { costs, marks } = this.#terrain;
    if (on) this.#terrain.upkeep += this.#blocked.length + this.#stops.length;
    if (!marks) return;
    const set = (tile: number, mark: number): void => {
      marks[tile] = on ? marks[tile] | mark : marks[tile] & ~mark;
    };
    for (let i = 0; i < this.#stops.length; i++) set(this.#stops[i], MARK_STOP);
    for (let i = 0; this.#marksBlocked && i < this.#blocked.length; i++) if (costs[this.#blocked[i]]) set(this.#blocked[i], MARK_BLOCKED);
  }
}
