import { OUT_OF_ROOM } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import type { Terrain } from "./terrain.js";
import type { Route } from "./types.js";

/** Enough for a search over 250,000 tiles, so that a game's everyday searches never make a workspace grow. */
const FIRST_ROOM = 2 * 2 ** 20;
/** Room for the queue and the route, beside the nodes of the whole map. */
const QUEUE_SHARE = 1.125;

/** One thread's scratch, or one sliced search's, for searching a terrain. It grows with the largest search, not with the map. */
export class Workspace {
  /** The whole block. Kernels leave lists of tiles at its end. */
  words!: Uint32Array;
  pointer = 0;
  room = 0;
  readonly #lease: Lease;
  readonly #terrain: Terrain;
  readonly #wholeMap: number;

  constructor(terrain: Terrain, room = FIRST_ROOM) {
    const { lease } = terrain;
    this.#lease = lease;
    this.#terrain = terrain;
    this.#wholeMap = lease.kernels.wholeMapRoom(terrain.pointer) * QUEUE_SHARE;
    this.resize(Math.min(room, this.#wholeMap));
  }

  /** Moves the work that the kernels have counted here to the terrain's totals. */
  collectWork(): void {
    if (!this.pointer) return;
    this.#terrain.expansions += this.#lease.kernels.takeExpansions(this.pointer);
    this.#terrain.upkeep += this.#lease.kernels.takeScanned(this.pointer);
  }

  /** The route that a search has left here. */
  route(count: number): Route | null {
    return count ? { cost: this.#lease.kernels.lastCost(this.pointer), tiles: this.words.slice(-count) } : null;
  }

  /** The open tiles that the search here has looked at. */
  searched(): Uint32Array {
    const terrain = this.#terrain;
    const spots = this.#lease.array(Uint32Array, this.#lease.kernels.pagedTiles(this.pointer));
    const count = this.#lease.kernels.listSearched(this.pointer, spots.byteOffset, spots.byteLength);
    const tiles = spots.subarray(0, count).filter((spot) => terrain.isOpen(spot));
    this.#lease.free(spots.byteOffset);
    return tiles.map((spot) => terrain.tile(spot));
  }

  release(): void {
    this.#lease.free(this.pointer);
    this.pointer = 0;
  }

  /** The next size to try. Quadrupling wastes little on searches that start over; past the whole map, little more is needed. */
  get larger(): number {
    return this.room < this.#wholeMap ? Math.min(4 * this.room, this.#wholeMap) : 1.5 * this.room;
  }

  /** Calls a kernel until it has room, and returns its result. */
  retry(kernel: () => number): number {
    for (;;) {
      const result = kernel();
      if (result !== OUT_OF_ROOM) return result;
      this.resize(this.larger);
    }
  }

  /** Frees the old block first, to keep the peak low, and takes it back if the new one is refused. */
  resize(room: number): void {
    this.collectWork();
    this.#lease.free(this.pointer);
    try {
      this.#allocate(room);
    } catch (error) {
      if (this.pointer) this.#allocate(this.room);
      throw error;
    }
  }

  #allocate(room: number): void {
    const { kernels } = this.#lease;
    this.words = this.#lease.array(Uint32Array, Math.ceil(kernels.workspaceBytes(this.#terrain.pointer, room) / 4));
    this.pointer = this.words.byteOffset;
    this.room = room;
    kernels.initWorkspace(this.pointer, this.words.byteLength, this.#terrain.pointer);
  }
}
