// The seeded actors and units that the scheduler and the neighbour index are measured on.
import { Random, type Seed } from "../../../index.js";

export const TILES_PER_UNIT = 40;
export const SIGHT = 5;
const DIRECTIONS = 8;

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
