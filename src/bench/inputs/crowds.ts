// The seeded actors and units that the scheduler and the neighbour index are measured on.
import { Random, type Seed } from "../../index.js";

const TILES_PER_UNIT = 40;
export const SIGHT = 5;
const DIRECTIONS = 8;

/** How many actors or units a map with this side holds. */
export function countFor(side: number): number {
  return Math.floor((side * side) / TILES_PER_UNIT);
}

/** A speed and the cost of an action for each id, both from 5 to 20. */
export interface Actors {
  readonly speeds: Uint8Array;
  readonly costs: Uint8Array;
}

export function drawActors(count: number, seed: Seed): Actors {
  const random = new Random(`${seed} actors`);
  const draw = (): Uint8Array => Uint8Array.from({ length: count }, () => random.between(5, 20));
  return { speeds: draw(), costs: draw() };
}

/** The game that a scheduler calls: it charges each actor its cost, and keeps a hash of who acted when. */
export class Stage {
  readonly act: (id: number, step: number) => number;
  /** The same for all of a step's actors at once. */
  readonly actAll: (ids: Uint32Array, charges: Int32Array, step: number) => void;
  /** The hash, and the actions of this turn. */
  readonly #tally = new Int32Array(2);

  constructor({ costs }: Actors) {
    const tally = this.#tally;
    this.act = (id, step) => {
      tally[0] = Math.imul(tally[0], 31) + id + (step << 24);
      tally[1]++;
      return costs[id];
    };
    this.actAll = (ids, charges, step) => {
      let hash = tally[0];
      for (let i = 0; i < ids.length; i++) {
        hash = (Math.imul(hash, 31) + ids[i] + (step << 24)) | 0;
        charges[i] = costs[ids[i]];
      }
      tally[0] = hash;
      tally[1] += ids.length;
    };
  }

  get hash(): number {
    return this.#tally[0];
  }

  /** Returns how many actions the turn had. */
  endTurn(): number {
    const actions = this.#tally[1];
    this.#tally[1] = 0;
    return actions;
  }
}

/** Units scattered over a square map that does not wrap, one to 40 tiles. Ids are in no order of place. */
export class Crowd {
  readonly side: number;
  readonly x: Uint16Array;
  readonly y: Uint16Array;
  readonly #random: Random;

  constructor(count: number, seed: Seed) {
    this.#random = new Random(`${seed} crowd`);
    this.side = Math.ceil(Math.sqrt(count * TILES_PER_UNIT));
    this.x = Uint16Array.from({ length: count }, () => this.#random.int(this.side));
    this.y = Uint16Array.from({ length: count }, () => this.#random.int(this.side));
  }

  /** Every unit steps to one of the eight tiles around it, turning back at the map's edge. */
  wander(): void {
    const { x, y, side } = this;
    const inside = (from: number, step: number): number => (from + step < 0 || from + step >= side ? from - step : from + step);
    for (let id = 0; id < x.length; id++) {
      const drawn = this.#random.int(DIRECTIONS);
      // Of the nine tiles of a 3×3 block, the fifth is the unit's own.
      const place = drawn < 4 ? drawn : drawn + 1;
      x[id] = inside(x[id], (place % 3) - 1);
      y[id] = inside(y[id], Math.floor(place / 3) - 1);
    }
  }
}
