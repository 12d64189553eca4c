// Walkers that follow a flow field under any rules: over hexes, between corners and through portals.
import type { FlowField, Grid, Point } from "tilesim";

const MOST_WALKERS = 1500;
const TILES_PER_WALKER = 4;
/** To cross the map over ground of cost 1. */
const CROSSING_SECONDS = 10;

export class Crowd {
  /** `spent` is the cost paid toward the next tile. `drift` keeps those on one route apart. */
  #walkers: { tile: number; spent: number; pace: number; drift: Point }[] = [];

  /** Those who have arrived or are cut off start again anywhere. */
  advance({ costs, next }: FlowField, { width, height }: Grid, seconds: number): void {
    const anywhere = (): number => Math.floor(Math.random() * next.length);
    const size = Math.min(MOST_WALKERS, Math.ceil(next.length / TILES_PER_WALKER));
    if (this.#walkers.length !== size) {
      const drift = (): Point => ({ x: (Math.random() - 0.5) * 0.6, y: (Math.random() - 0.5) * 0.6 });
      this.#walkers = Array.from({ length: size }, () => ({ tile: anywhere(), spent: 0, pace: 0.7 + 0.6 * Math.random(), drift: drift() }));
    }
    for (const walker of this.#walkers) {
      walker.spent += (walker.pace * seconds * Math.max(width, height)) / CROSSING_SECONDS;
      for (let to = next[walker.tile]; to >= 0 && walker.spent >= costs[walker.tile] - costs[to]; to = next[to]) {
        walker.spent -= costs[walker.tile] - costs[to];
        walker.tile = to;
      }
      if (!(next[walker.tile] >= 0)) [walker.tile, walker.spent] = [anywhere(), 0];
    }
  }

  /** Each walker's tile, its next one, and how much of that step is done. */
  *steps({ costs, next }: FlowField): Generator<{ from: number; to: number; done: number; drift: Point }> {
    for (const { tile, spent, drift } of this.#walkers) {
      if (next[tile] >= 0) yield { from: tile, to: next[tile], done: spent / (costs[tile] - costs[next[tile]]), drift };
    }
  }
}
