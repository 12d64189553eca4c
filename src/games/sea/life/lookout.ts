// What sight needs besides the indexes: a byte for each patch of 8×8 tiles that says what may be seen from it.
// Most monsters swim far from any ship or port, and learn so from this one byte without asking an index.
import type { UnitIndex } from "../../../index.js";
import type { Port } from "../map/ports.js";
import type { Waters } from "../map/waters.js";
import type { SeaSettings } from "../settings/types.js";
import type { Units } from "./units.js";

export const SHIP_NEAR = 1;
export const PORT_NEAR = 2;
/** A monster here may terrorise a port. */
export const PORT_CLOSE = 4;
const MARK_BITS = 3;
/** Adding it to any marks at all carries a 1 past them. */
const ALL_MARKS = (1 << MARK_BITS) - 1;

const PATCH_BITS = 3;
const PATCH = 1 << PATCH_BITS;

export class Lookout {
  /** The trading ships afloat. */
  readonly ships: UnitIndex;
  /** By port: 1 if a monster is close. */
  readonly terror: Uint8Array;
  /** Room for any answer of the ports' index. */
  readonly portsFound: Uint32Array;
  readonly #waters: Waters;
  readonly #sight: number;
  readonly #patchesWide: number;
  readonly #marks: Uint8Array;
  readonly #portMarks: Uint8Array;

  constructor(waters: Waters, ports: Port[], ships: UnitIndex, settings: SeaSettings) {
    this.ships = ships;
    this.terror = new Uint8Array(ports.length);
    this.portsFound = new Uint32Array(ports.length);
    this.#waters = waters;
    this.#sight = settings.monsters.sight.max;
    this.#patchesWide = Math.ceil(waters.width / PATCH);
    this.#marks = new Uint8Array(this.#patchesWide * Math.ceil(waters.height / PATCH));
    for (const { x, y } of ports) {
      this.#markAround(x, y, this.#sight, PORT_NEAR);
      this.#markAround(x, y, Math.floor(settings.ports.terrorRadius), PORT_CLOSE);
    }
    this.#portMarks = this.#marks.slice();
  }

  /** Catches up with the ships, and forgets the last turn's terror. */
  refresh({ x, y, alive, firstMonster }: Units): void {
    this.ships.moveAll(x, y);
    this.terror.fill(0);
    this.#marks.set(this.#portMarks);
    for (let id = 0; id < firstMonster; id++) if (alive[id]) this.#markAround(x[id], y[id], this.#sight, SHIP_NEAR);
  }

  marksAt(x: number, y: number): number {
    return this.#marks[(y >> PATCH_BITS) * this.#patchesWide + (x >> PATCH_BITS)];
  }

  /** Writes the monsters on marked patches to `out`, with no branch to mispredict, and returns how many they are. */
  listMarked({ x, y, firstMonster, firstPlayer }: Units, out: Uint32Array): number {
    const marks = this.#marks;
    const patchesWide = this.#patchesWide;
    let count = 0;
    for (let id = firstMonster; id < firstPlayer; id++) {
      out[count] = id;
      count += (marks[(y[id] >> PATCH_BITS) * patchesWide + (x[id] >> PATCH_BITS)] + ALL_MARKS) >> MARK_BITS;
    }
    return count;
  }

  #markAround(x: number, y: number, range: number, mark: number): void {
    const { width, height } = this.#waters;
    const across = Math.min(range, width >> 1);
    const down = Math.min(range, height >> 1);
    this.#markBox(x - across, y - down, x + across, y + down, mark);
  }

  /** The box includes its edges. A part beyond a seam is marked on the other side. */
  #markBox(left: number, top: number, right: number, bottom: number, mark: number): void {
    const { width, height } = this.#waters;
    if (left < 0) this.#markBox(left + width, top, width - 1, bottom, mark);
    if (right >= width) this.#markBox(0, top, right - width, bottom, mark);
    left = Math.max(left, 0);
    right = Math.min(right, width - 1);
    if (top < 0) this.#markBox(left, top + height, right, height - 1, mark);
    if (bottom >= height) this.#markBox(left, 0, right, bottom - height, mark);
    const marks = this.#marks;
    for (let row = Math.max(top, 0) >> PATCH_BITS, lastRow = Math.min(bottom, height - 1) >> PATCH_BITS; row <= lastRow; row++) {
      const first = row * this.#patchesWide;
      for (let patch = first + (left >> PATCH_BITS); patch <= first + (right >> PATCH_BITS); patch++) marks[patch] |= mark;
    }
  }
}
