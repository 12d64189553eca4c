import type { Point } from "../../../index.js";
import type { Waters } from "../map/waters.js";

const EXPLORED = 1;
const IN_SIGHT = 2;
const PATCH_BITS = 5;
export const PATCH = 1 << PATCH_BITS;
const IN_PATCH = PATCH - 1;

/**
 * What one player has explored: a bit per tile, in patches of 32×32 that exist only where the player has been.
 * The byte per tile that a screen wants is made when first asked for, and kept up from then on.
 */
export class Fog {
  /** A patch's rows by its number, counted row by row. */
  readonly patches = new Map<number, Uint32Array>();
  readonly patchCount: number;
  readonly #waters: Waters;
  readonly #patchesWide: number;
  readonly #radius: number;
  #eye: Point | null = null;
  #tiles: Uint8Array | undefined;

  constructor(waters: Waters, radius: number) {
    this.#waters = waters;
    this.#radius = radius;
    this.#patchesWide = Math.ceil(waters.width / PATCH);
    this.patchCount = this.#patchesWide * Math.ceil(waters.height / PATCH);
  }

  /** 0 for unknown, 1 for explored, 2 for in sight. */
  get tiles(): Uint8Array {
    if (this.#tiles) return this.#tiles;
    const { width, height } = this.#waters;
    const tiles = new Uint8Array(width * height);
    for (const [patch, rows] of this.patches) {
      const left = (patch % this.#patchesWide) * PATCH;
      const top = Math.floor(patch / this.#patchesWide) * PATCH;
      for (let y = top; y < Math.min(height, top + PATCH); y++) {
        for (let x = left; x < Math.min(width, left + PATCH); x++) tiles[y * width + x] = (rows[y - top] >>> (x - left)) & EXPLORED;
      }
    }
    this.#tiles = tiles;
    this.#paintSight(IN_SIGHT);
    return tiles;
  }

  isExplored({ x, y }: Point): boolean {
    const rows = this.patches.get(this.#patchAt(x, y));
    return rows !== undefined && ((rows[y & IN_PATCH] >>> (x & IN_PATCH)) & 1) === 1;
  }

  /** Moves the player's eye. A sunk player has none. */
  lookFrom(eye: Point | null): void {
    if (eye?.x === this.#eye?.x && eye?.y === this.#eye?.y) return;
    this.#paintSight(EXPLORED);
    this.#eye = eye;
    this.#paintSight(IN_SIGHT);
    this.#forEachRunInSight((x, y, length) => {
      const patch = this.#patchAt(x, y);
      const rows = this.patches.get(patch) ?? new Uint32Array(PATCH);
      rows[y & IN_PATCH] |= (-1 >>> (PATCH - length)) << (x & IN_PATCH);
      this.patches.set(patch, rows);
    });
  }

  #patchAt(x: number, y: number): number {
    return (y >> PATCH_BITS) * this.#patchesWide + (x >> PATCH_BITS);
  }

  #paintSight(value: number): void {
    const tiles = this.#tiles;
    const { width } = this.#waters;
    if (tiles) this.#forEachRunInSight((x, y, length) => tiles.fill(value, y * width + x, y * width + x + length));
  }

  /** Cuts the circle of sight into runs of tiles, each within one row of one patch. */
  #forEachRunInSight(visit: (x: number, y: number, length: number) => void): void {
    const eye = this.#eye;
    if (!eye) return;
    const waters = this.#waters;
    const radius = this.#radius;
    for (let dy = -radius; dy <= radius; dy++) {
      const half = Math.floor(Math.sqrt(radius * radius - dy * dy));
      for (let dx = -half; dx <= half; ) {
        const x = waters.wrapX(eye.x + dx);
        const length = Math.min(half + 1 - dx, PATCH - (x & IN_PATCH), waters.width - x);
        visit(x, waters.wrapY(eye.y + dy), length);
        dx += length;
      }
    }
  }
}
