// The queries that answer for many tiles at once.
import { CUT_BYTES_PER_TILE, FIELD_BYTES_PER_TILE } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { checkNumber, checkOptions, invalidArgument } from "../support/checks.js";
import type { Point } from "../support/map.js";
import type { Terrain } from "./terrain.js";
import type { FlowField, FlowFieldOptions, Reachable } from "./types.js";
import type { Workspace } from "./workspace.js";

/** A workspace that had to grow past this for one whole-map query shrinks again afterwards. */
const KEPT_ROOM = 32 * 2 ** 20;
/** Queue room per tile that spares most flow fields a second start. */
const QUEUE_BYTES_PER_TILE = 1;
const FIELD_OPTIONS = ["maxCost", "blocked", "into"] as const;

export class Fields {
  readonly #lease: Lease;
  readonly #terrain: Terrain;
  readonly #space: Workspace;
  #spots: Int32Array = new Int32Array();
  /** The start of the workspace's arena, as each kind of result. Making views costs as much as a small field. */
  #views: (FlowField & { cuts: Uint8Array; of: Uint32Array }) | undefined;

  constructor(lease: Lease, terrain: Terrain, space: Workspace) {
    this.#lease = lease;
    this.#terrain = terrain;
    this.#space = space;
  }

  flowField(goals: readonly Point[], options: FlowFieldOptions): FlowField {
    const { kernels } = this.#lease;
    const tiles = this.#terrain.costs.length;
    const { maxCost = Infinity, blocked, into } = checkOptions("the options of flowField", options, FIELD_OPTIONS);
    checkNumber("maxCost", maxCost, 0, Infinity);
    const fits = into?.costs instanceof Float64Array && into.next instanceof Int32Array && into.costs.length === tiles;
    if (into !== undefined && !(fits && into.next.length === tiles)) throw invalidArgument("into", `a flow field of ${tiles} tiles`, into);
    const spots = this.#list(this.#terrain.spots("goals", goals));
    const space = this.#space;
    return this.#withRoom(FIELD_BYTES_PER_TILE + QUEUE_BYTES_PER_TILE, () => {
      space.retry(() => {
        kernels.clearField(space.pointer);
        return this.#terrain.blocking(blocked, () => kernels.spreadField(space.pointer, spots, goals.length, maxCost));
      });
      const { costs, next } = this.#results();
      into?.costs.set(costs);
      into?.next.set(next);
      return into ?? { costs: costs.slice(), next: next.slice() };
    });
  }

  cutTiles(starts: readonly Point[], goals: readonly Point[]): Uint8Array {
    const { kernels } = this.#lease;
    const spots = this.#list(this.#terrain.spots("starts", starts).concat(this.#terrain.spots("goals", goals)));
    return this.#withRoom(CUT_BYTES_PER_TILE, () => {
      kernels.findCuts(this.#space.pointer, spots, starts.length, starts.length + goals.length);
      return this.#results().cuts.slice();
    });
  }

  reachable(from: Point, maxCost: number, options: Pick<FlowFieldOptions, "blocked">): Reachable {
    const { kernels } = this.#lease;
    const space = this.#space;
    const start = this.#terrain.spot("from", from);
    checkNumber("maxCost", maxCost, 0, Infinity);
    const { blocked } = checkOptions("the options of reachable", options, ["blocked"]);
    const count = this.#terrain.blocking(blocked, () => space.retry(() => kernels.findReachable(space.pointer, start, maxCost)));
    const tiles = space.words.slice(-count).sort();
    const costs = new Float64Array(count);
    for (let i = 0; i < count; i++) costs[i] = kernels.reachedCost(space.pointer, tiles[i]);
    return { tiles, costs };
  }

  /** Copies spots into engine memory, and returns their pointer. */
  #list(spots: number[]): number {
    if (spots.length > this.#spots.length) {
      const larger = this.#lease.array(Int32Array, 2 * spots.length);
      this.#lease.free(this.#spots.byteOffset);
      this.#spots = larger;
    }
    for (let i = 0; i < spots.length; i++) this.#spots[i] = spots[i];
    return this.#spots.byteOffset;
  }

  #withRoom<Result>(bytesPerTile: number, work: () => Result): Result {
    const space = this.#space;
    const before = space.room;
    const needed = bytesPerTile * this.#terrain.costs.length;
    if (needed > before) space.resize(needed);
    try {
      return work();
    } finally {
      if (space.room > Math.max(before, KEPT_ROOM)) space.resize(before);
    }
  }

  #results(): FlowField & { cuts: Uint8Array } {
    const lease = this.#lease;
    if (this.#views?.of !== this.#space.words) {
      const tiles = this.#terrain.costs.length;
      const arena = lease.kernels.arenaOf(this.#space.pointer) >>> 0;
      const costs = lease.view(Float64Array, arena, tiles);
      const next = lease.view(Int32Array, arena + costs.byteLength, tiles);
      this.#views = { costs, next, cuts: lease.view(Uint8Array, arena, tiles), of: this.#space.words };
    }
    return this.#views;
  }
}
