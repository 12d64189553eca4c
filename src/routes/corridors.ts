// The coarse graph behind approximate routes. It is allocated for the first of them, and the searches fill it in as they go.
import { APPROXIMATE, BLOCKED } from "../engine/generated/kernels.js";
import type { Terrain } from "./terrain.js";
import type { Watcher } from "./watcher.js";

export class Corridors implements Watcher {
  #table = 0;
  /** A search sees its `blocked` tiles as walls, and must not chart them so. From the first such search on, charts read this copy. */
  #ownCosts: Uint8Array | undefined;

  constructor(readonly terrain: Terrain) {}

  ready(options: number): void {
    if (options & APPROXIMATE) this.#open(options, (options & BLOCKED) !== 0);
  }

  /** A batch lays `blocked` over a copy of its own. */
  readyForBatch(options: number): void {
    this.#open(options, false);
  }

  costChanged(spot: number, _before: number, after: number): void {
    if (this.#ownCosts) this.#ownCosts[this.terrain.tile(spot)] = after;
    this.#spoil(spot);
  }

  /** A link that the charts can see joins neighbours, so both ends lie in what one of them spoils. */
  linkChanged(from: number): void {
    this.#spoil(from);
  }

  costsReplaced(): void {
    const { lease } = this.terrain;
    lease.free(this.#table);
    lease.free(this.#ownCosts?.byteOffset ?? 0);
    this.#table = 0;
    this.#ownCosts = undefined;
  }

  #open(options: number, needsOwnCosts: boolean): void {
    const { lease, pointer, costs } = this.terrain;
    const copies = needsOwnCosts && !this.#ownCosts;
    if ((this.#table && !copies) || !lease.kernels.suitsCorridors(pointer, options)) return;
    this.#table ||= lease.allocate(lease.kernels.corridorsBytes(pointer));
    lease.kernels.openCorridors(this.#table, pointer, costs.byteOffset);
    if (!copies) return;
    this.#ownCosts = lease.array(Uint8Array, costs.length);
    this.#ownCosts.set(costs);
    lease.kernels.openCorridors(this.#table, pointer, this.#ownCosts.byteOffset);
  }

  #spoil(spot: number): void {
    if (this.#table) this.terrain.lease.kernels.spoilCorridors(this.#table, spot);
  }
}
