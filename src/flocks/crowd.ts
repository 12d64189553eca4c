// Flow field following. It finishes a step that the kernel has only steered, one member after another, so that each sees the room
// that those before it left. The field is read only round the members, which is why this is no kernel: that would need a copy.
import type { Lease } from "../engine/lease.js";
import { isDiagonal, STEP_X, STEP_Y } from "../geometry/directions.js";
import type { Shape } from "../geometry/shape.js";
import type { FlowField } from "../routes/index.js";
import { checkInteger, checkNumber, invalidArgument } from "../support/checks.js";
import { Floor, NOWHERE } from "./floor.js";

const MAX_PER_TILE = 64;
const LEAST_STEERING = 0.01;

export class Crowd {
  /** By member: not 0 if the kernel found it fleeing. */
  fleeing: Int32Array = new Int32Array(0);
  readonly #lease: Lease;
  readonly #shape: Shape;
  readonly #floor: Floor;
  #steering = 0;
  #members: Float32Array[] = [];

  constructor(lease: Lease, shape: Shape) {
    this.#lease = lease;
    this.#shape = shape;
    this.#floor = new Floor(shape);
  }

  /** Does all that can fail, before anybody is steered. `members` are their x, y, vx and vy. */
  prepare(field: FlowField, perTile: number, steering: number, members: Float32Array[], walls: Uint8Array): void {
    const floor = this.#floor;
    const tiles = floor.counts.length;
    if (field?.costs?.length !== tiles || field.next?.length !== tiles)
      throw invalidArgument("follow", `a flow field of ${tiles} tiles`, field);
    floor.field = field;
    floor.walls = walls;
    floor.perTile = checkInteger("perTile", perTile, 1, MAX_PER_TILE);
    this.#steering = checkNumber("steering", steering, LEAST_STEERING, 1);
    this.#members = members;
    if (this.fleeing.length >= members[0].length) return;
    const larger = this.#lease.array(Int32Array, 2 * members[0].length);
    this.#lease.free(this.fleeing.byteOffset);
    this.fleeing = larger;
  }

  /** Moves everybody, less than a tile at a time, and returns how many had somewhere to go. */
  move(maxSpeed: number): number {
    const floor = this.#floor;
    const { counts } = floor;
    const { width } = this.#shape;
    const [xs, ys, vxs, vys] = this.#members;
    const tileOf = (member: number): number => (ys[member] | 0) * width + (xs[member] | 0);
    const hops = Math.floor(maxSpeed) + 1;
    let underway = 0;
    for (let member = 0; member < xs.length; member++) counts[tileOf(member)]++;
    for (let member = 0; member < xs.length; member++) {
      for (let hop = 0; hop < hops; hop++) {
        const x = xs[member] | 0;
        const y = ys[member] | 0;
        let most = floor.perTile;
        let way = floor.wayOn(x, y);
        if (way === NOWHERE && counts[y * width + x] > most) {
          way = floor.wayOut(x, y, member);
          most = counts[y * width + x];
        }
        if (hop === 0 && (way !== NOWHERE || this.fleeing[member] !== 0)) underway++;
        this.#seek(member, way, maxSpeed);
        const byX = vxs[member] / hops;
        const byY = vys[member] / hops;
        if (this.#advance(member, byX, byY, way, most)) continue;
        const slid = this.#advance(member, byX, 0, way, most);
        const stopped = !slid && !this.#advance(member, 0, byY, way, most);
        // One that is making for a corner keeps its speed, so that it crosses both edges at once.
        if (isDiagonal(way)) continue;
        if (!slid) vxs[member] = 0;
        if (slid || stopped) vys[member] = 0;
      }
    }
    for (let member = 0; member < xs.length; member++) counts[tileOf(member)] = 0;
    floor.forgetWaysToRoom();
    return underway;
  }

  /** Turns a velocity toward the middle of the tile that lies this way, or toward a halt. Mates can slow a member, but not turn it back. */
  #seek(member: number, way: number, maxSpeed: number): void {
    const members = this.#members;
    const steering = this.#steering;
    let vx = members[2][member] * (1 - steering);
    let vy = members[3][member] * (1 - steering);
    if (way !== NOWHERE) {
      const wayX = STEP_X[way] + 0.5 - (members[0][member] % 1);
      const wayY = STEP_Y[way] + 0.5 - (members[1][member] % 1);
      if (this.fleeing[member] === 0) {
        if (vx * STEP_X[way] < 0) vx = 0;
        if (vy * STEP_Y[way] < 0) vy = 0;
      }
      const pull = (steering * maxSpeed) / Math.sqrt(wayX * wayX + wayY * wayY);
      vx += wayX * pull;
      vy += wayY * pull;
    }
    const speed = Math.sqrt(vx * vx + vy * vy);
    const scale = speed > maxSpeed ? maxSpeed / speed : 1;
    members[2][member] = vx * scale;
    members[3][member] = vy * scale;
  }

  /** Moves a member if it stays on its tile, or enters one with room that lies its way. One that flees may enter any with room. */
  #advance(member: number, byX: number, byY: number, way: number, most: number): boolean {
    const xs = this.#members[0];
    const ys = this.#members[1];
    const x = xs[member] | 0;
    const y = ys[member] | 0;
    let toX = Math.fround(xs[member] + byX);
    let toY = Math.fround(ys[member] + byY);
    const stepX = Math.sign(Math.floor(toX) - x);
    const stepY = Math.sign(Math.floor(toY) - y);
    if (stepX || stepY) {
      if (this.fleeing[member] === 0 && (way === NOWHERE || stepX !== STEP_X[way] || stepY !== STEP_Y[way])) return false;
      const to = this.#floor.roomAt(x, y, stepX, stepY, most);
      if (to === NOWHERE) return false;
      const { width } = this.#shape;
      this.#floor.counts[y * width + x]--;
      this.#floor.counts[to]++;
      toX = placeIn(to % width, toX);
      toY = placeIn(Math.floor(to / width), toY);
    }
    xs[member] = toX;
    ys[member] = toY;
    return true;
  }
}

/** The largest fraction that 32 bits keep apart from the next tile, on the largest map. */
const LAST_FRACTION = 1 - 2 ** -11;

/** A position's fraction, in a column or row that may lie across a seam from it. */
const placeIn = (tile: number, position: number): number => tile + Math.min(position - Math.floor(position), LAST_FRACTION);
