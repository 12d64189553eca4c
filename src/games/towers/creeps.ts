// The creeps on the map, as records of `Creep.Size` numbers packed into one array. A creep is known by its record's offset.
// It moves in legs: from the centre of one tile to the next, or in one flight from its spawn to the exit.
import type { Board, Troop } from "./board.js";
import { NO_TILE } from "./terrain.js";

export enum Creep {
  X,
  Y,
  /** The leg's direction, one tile long. */
  HeadingX,
  HeadingY,
  /** What is left of the leg. */
  Left,
  /** From the end of the leg to the exit. */
  Beyond,
  /** Tiles a tick, just now. */
  Pace,
  /** The last tick on which it moves slowly, or 0. */
  SlowUntil,
  Health,
  Armour,
  Flying,
  /** The tiles at the two ends of the leg. */
  From,
  To,
  Troop,
  Id,
  Size,
}

export const NO_CREEP = -1;
const FIRST_CAPACITY = 32;
/** Keeps rounding from adding a tick to a leg. */
const ARRIVED = 1e-9;

export class Creeps {
  data = new Float64Array(FIRST_CAPACITY * Creep.Size);
  /** The offset past the last record. */
  end = 0;
  readonly #board: Board;

  constructor(board: Board) {
    this.#board = board;
  }

  copyFrom(other: Creeps): void {
    if (this.data.length < other.end) this.data = new Float64Array(other.data.length);
    this.data.set(other.data.subarray(0, other.end));
    this.end = other.end;
  }

  troop(at: number): Troop {
    return this.#board.troops[this.data[at + Creep.Troop] | 0];
  }

  add(id: number, troop: Troop, health: number, flow: Float64Array): void {
    if (this.end === this.data.length) {
      const larger = new Float64Array(2 * this.end);
      larger.set(this.data);
      this.data = larger;
    }
    const { data, end: at } = this;
    this.end += Creep.Size;
    data[at + Creep.Id] = id;
    data[at + Creep.Troop] = troop.index;
    data[at + Creep.Health] = health;
    data[at + Creep.Armour] = troop.armour;
    data[at + Creep.Flying] = troop.flying ? 1 : 0;
    data[at + Creep.Pace] = troop.pace;
    data[at + Creep.SlowUntil] = 0;
    const to = troop.flying ? this.#board.nearestExit(troop.tile) : this.#board.stepFrom(flow, troop.tile);
    this.#startLeg(at, troop.tile, to, 0, flow);
  }

  /** Moves the last record into the gap, so loops that remove run from the end. */
  remove(at: number): void {
    this.end -= Creep.Size;
    this.data.copyWithin(at, this.end, this.end + Creep.Size);
  }

  /** Moves every creep by one tick. Returns whether any reached an exit; `hasLeaked` tells which. */
  move(tick: number, flow: Float64Array): boolean {
    const { data, end } = this;
    let leaked = false;
    for (let at = 0; at < end; at += Creep.Size) {
      const pace = data[at + Creep.Pace];
      const left = data[at + Creep.Left] - pace;
      data[at + Creep.Left] = left;
      data[at + Creep.X] += data[at + Creep.HeadingX] * pace;
      data[at + Creep.Y] += data[at + Creep.HeadingY] * pace;
      if (data[at + Creep.SlowUntil] === tick) {
        data[at + Creep.SlowUntil] = 0;
        data[at + Creep.Pace] = this.troop(at).pace;
      }
      if (left > ARRIVED) continue;
      const tile = data[at + Creep.To] | 0;
      const next = this.#board.stepFrom(flow, tile);
      if (next === NO_TILE) leaked = true;
      else this.#startLeg(at, tile, next, -left, flow);
    }
    return leaked;
  }

  hasLeaked(at: number): boolean {
    return this.data[at + Creep.Left] <= ARRIVED;
  }

  /** How far a creep still has to go. */
  remaining(at: number): number {
    return this.data[at + Creep.Left] + this.data[at + Creep.Beyond];
  }

  /** Call when the flow has changed. Each creep finishes its leg and then follows the new one. */
  reroute(flow: Float64Array): void {
    const { data } = this;
    for (let at = 0; at < this.end; at += Creep.Size) data[at + Creep.Beyond] = flow[data[at + Creep.To] | 0];
  }

  /** Whether a walker is heading into this tile or has yet to leave it. */
  anyOn(tile: number): boolean {
    const { data } = this;
    for (let at = 0; at < this.end; at += Creep.Size) {
      if (data[at + Creep.Flying] === 1) continue;
      if (data[at + Creep.To] === tile || (data[at + Creep.From] === tile && data[at + Creep.Left] > 0.5)) return true;
    }
    return false;
  }

  anyCutOff(flow: Float64Array): boolean {
    for (let at = 0; at < this.end; at += Creep.Size) if (flow[this.data[at + Creep.To] | 0] === Infinity) return true;
    return false;
  }

  #startLeg(at: number, from: number, to: number, done: number, flow: Float64Array): void {
    const { data } = this;
    const { centreX, centreY } = this.#board.terrain;
    const x = centreX[from];
    const y = centreY[from];
    const dx = centreX[to] - x;
    const dy = centreY[to] - y;
    const length = Math.sqrt(dx * dx + dy * dy);
    data[at + Creep.From] = from;
    data[at + Creep.To] = to;
    data[at + Creep.HeadingX] = dx / length;
    data[at + Creep.HeadingY] = dy / length;
    data[at + Creep.X] = x + (dx / length) * done;
    data[at + Creep.Y] = y + (dy / length) * done;
    data[at + Creep.Left] = length - done;
    data[at + Creep.Beyond] = flow[to];
  }
}
