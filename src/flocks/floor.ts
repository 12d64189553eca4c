// Where a crowd's members step next, as in a floor field model: down a flow field, over tiles that each take only so many.
// Every step, or pair of steps, ends nearer the goal than it began. One off an overfull tile evens out the counts or ends nearer to room.
// So a crowd comes to rest.
import { SIDES, STEP_X, STEP_Y } from "../geometry/directions.js";
import type { Shape } from "../geometry/shape.js";
import type { FlowField } from "../routes/index.js";
import { wrappedAxes } from "../support/map.js";
import { bitAt } from "./walls.js";

export const NOWHERE = -1;

export class Floor {
  /** The members on each tile. All are 0 between steps. */
  readonly counts: Uint32Array;
  field!: FlowField;
  walls!: Uint8Array;
  perTile = 0;
  readonly #width: number;
  readonly #height: number;
  readonly #wraps: { wrapX: boolean; wrapY: boolean };
  /** For the full tiles round an overfull one: the steps to the nearest tile with room, as first seen in this step. */
  readonly #stepsToRoom = new Map<number, number>();

  constructor({ width, height, wrap }: Shape) {
    this.counts = new Uint32Array(width * height);
    this.#width = width;
    this.#height = height;
    this.#wraps = wrappedAxes(wrap);
  }

  /** The tile at coordinates that may be a little off the map, or NOWHERE if that is a wall or past an edge. */
  openTile(x: number, y: number): number {
    const width = this.#width;
    const height = this.#height;
    if (x < 0 || x >= width || y < 0 || y >= height) {
      if (this.#wraps.wrapX) x = (x + 2 * width) % width;
      if (this.#wraps.wrapY) y = (y + 2 * height) % height;
      if (x < 0 || x >= width || y < 0 || y >= height) return NOWHERE;
    }
    return this.walls.length > 0 && bitAt(this.walls, y * width + x) ? NOWHERE : y * width + x;
  }

  /** The tile that a step leads to if it has fewer members than `most`, or NOWHERE. Nobody slips between two walls' corners. */
  roomAt(x: number, y: number, stepX: number, stepY: number, most: number): number {
    const tile = this.openTile(x + stepX, y + stepY);
    if (tile === NOWHERE || this.counts[tile] >= most) return NOWHERE;
    return stepX && stepY && this.openTile(x + stepX, y) === NOWHERE && this.openTile(x, y + stepY) === NOWHERE ? NOWHERE : tile;
  }

  /** The direction of the route if it has room, or else of the nearest tile to the goal that has, or else of a way round. */
  wayOn(x: number, y: number): number {
    const { costs, next } = this.field;
    const tile = y * this.#width + x;
    const cost = costs[tile];
    let best = NOWHERE;
    let lowest = cost;
    let free = 0;
    for (let direction = 0; direction < STEP_X.length; direction++) {
      const to = this.roomAt(x, y, STEP_X[direction], STEP_Y[direction], this.perTile);
      if (to === NOWHERE) continue;
      if (to === next[tile]) return direction;
      // A way round must not be one whose own route leads back here.
      if (next[to] >= 0 && costs[next[to]] < cost) free |= 1 << direction;
      if (costs[to] >= lowest) continue;
      best = direction;
      lowest = costs[to];
    }
    if (best !== NOWHERE) return best;
    for (let first = 0; free >> first; first++) {
      for (let second = 0; (free >> first) & 1 && second < STEP_X.length; second++) {
        const to = this.roomAt(x + STEP_X[first], y + STEP_Y[first], STEP_X[second], STEP_Y[second], this.perTile);
        if (to !== NOWHERE && costs[to] < cost) return first;
      }
    }
    return NOWHERE;
  }

  /** From an overfull tile: the emptiest side, then the one nearest to room, then a member's own. */
  wayOut(x: number, y: number, member: number): number {
    const { counts } = this;
    const tile = y * this.#width + x;
    if (!this.#stepsToRoom.has(tile)) this.#measureWaysToRoom(tile);
    const first = Math.imul(Math.imul(member + 1, tile + 1), 0x9e3779b1) >>> 30;
    let best = NOWHERE;
    // A side with only one member fewer is no better than here, unless it is nearer to room.
    let fewest = counts[tile] - 1;
    let nearest = this.#stepsFrom(tile);
    for (let turn = 0; turn < SIDES; turn++) {
      const side = (first + turn) % SIDES;
      const to = this.roomAt(x, y, STEP_X[side], STEP_Y[side], fewest + 1);
      if (to === NOWHERE || (counts[to] === fewest && this.#stepsFrom(to) >= nearest)) continue;
      best = side;
      fewest = counts[to];
      nearest = this.#stepsFrom(to);
    }
    return best;
  }

  forgetWaysToRoom(): void {
    if (this.#stepsToRoom.size > 0) this.#stepsToRoom.clear();
  }

  #stepsFrom(tile: number): number {
    return this.counts[tile] < this.perTile ? 0 : (this.#stepsToRoom.get(tile) ?? Infinity);
  }

  /** Floods the full tiles that join this one, then searches breadth first from their rim. Neither can meet more tiles than members. */
  #measureWaysToRoom(start: number): void {
    const steps = this.#stepsToRoom.set(start, Infinity);
    const full = [start];
    const reached: number[] = [];
    for (const tile of full) {
      for (let side = 0; side < SIDES; side++) {
        const to = this.#beside(tile, side);
        if (to === NOWHERE) continue;
        if (this.counts[to] < this.perTile) {
          if (steps.get(tile) !== 1) reached.push(tile);
          steps.set(tile, 1);
        } else if (!steps.has(to)) {
          steps.set(to, Infinity);
          full.push(to);
        }
      }
    }
    for (const tile of reached) {
      for (let side = 0; side < SIDES; side++) {
        const to = this.#beside(tile, side);
        if (steps.get(to) !== Infinity) continue;
        steps.set(to, this.#stepsFrom(tile) + 1);
        reached.push(to);
      }
    }
  }

  #beside(tile: number, side: number): number {
    return this.openTile((tile % this.#width) + STEP_X[side], Math.floor(tile / this.#width) + STEP_Y[side]);
  }
}
