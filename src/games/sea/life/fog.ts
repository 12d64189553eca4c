import type { Point, Sight } from "../../../index.js";
import type { Waters } from "../map/waters.js";

const EXPLORED = 1;
const IN_SIGHT = 2;
const PATCH_BITS = 5;
export const PATCH = 1 << PATCH_BITS;
const IN_PATCH = PATCH - 1;

/** A bit per tile: a patch's rows by its number, counted row by row. */
type Patches = Map<number, Uint32Array>;
type RunVisitor = (x: number, y: number, length: number) => void;

function rowsOf(patches: Patches, patch: number): Uint32Array {
  const rows = patches.get(patch) ?? new Uint32Array(PATCH);
  patches.set(patch, rows);
  return rows;
}

/**
 * What one player has explored: a bit per tile, in patches of 32×32 that exist only where the player has been.
 * The byte per tile that a screen wants is made when first asked for, and kept up from then on.
 */
export class Fog {
  readonly patches: Patches = new Map();
  readonly patchCount: number;
  readonly #waters: Waters;
  readonly #patchesWide: number;
  readonly #radius: number;
  readonly #sight: Sight | null;
  /** Where land blocks sight, the tiles that the eye sees. */
  #fieldOfView: Uint32Array | undefined;
  /** What the last turn added. Before a world's first turn, and after a load, that is everything. */
  #discoveries = this.patches;
  #eye: Point | null = null;
  #tiles: Uint8Array | undefined;

  constructor(waters: Waters, radius: number, sight: Sight | null) {
    this.#sight = sight;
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
    this.forEachExplored((x, y) => (tiles[y * width + x] = EXPLORED));
    this.#tiles = tiles;
    this.#paintSight(IN_SIGHT);
    return tiles;
  }

  isExplored({ x, y }: Point): boolean {
    const rows = this.patches.get(this.#patchAt(x, y));
    return rows !== undefined && ((rows[y & IN_PATCH] >>> (x & IN_PATCH)) & 1) === 1;
  }

  forEachExplored(visit: (x: number, y: number) => void): void {
    this.#forEachIn(this.patches, visit);
  }

  forEachDiscovered(visit: (x: number, y: number) => void): void {
    this.#forEachIn(this.#discoveries, visit);
  }

  /** On a map narrower than the circle of sight, a tile comes more than once. */
  forEachInSight(visit: (x: number, y: number) => void): void {
    this.#forEachRunInSight((first, y, length) => {
      for (let x = first; x < first + length; x++) visit(x, y);
    });
  }

  startTurn(): void {
    if (this.#discoveries.size > 0) this.#discoveries = new Map();
  }

  /** Moves the player's eye. A sunk player has none. */
  lookFrom(eye: Point | null): void {
    if (eye?.x === this.#eye?.x && eye?.y === this.#eye?.y) return;
    this.#paintSight(EXPLORED);
    this.#eye = eye;
    this.#fieldOfView = eye ? this.#sight?.fieldOfView(eye, this.#radius) : undefined;
    this.#paintSight(IN_SIGHT);
    this.#forEachRunInSight((x, y, length) => this.#explore(x, y, length));
  }

  /** Explores the eight tiles round a ship, which are all that its next step can touch. */
  soundAround(ship: Point): void {
    const waters = this.#waters;
    for (const y of [-1, 0, 1].map((dy) => waters.wrapY(ship.y + dy))) {
      for (const x of [-1, 0, 1].map((dx) => waters.wrapX(ship.x + dx))) {
        this.#explore(x, y, 1);
        if (this.#tiles) this.#tiles[y * waters.width + x] ||= EXPLORED;
      }
    }
  }

  #explore(x: number, y: number, length: number): void {
    const patch = this.#patchAt(x, y);
    const rows = rowsOf(this.patches, patch);
    const unknown = ((-1 >>> (PATCH - length)) << (x & IN_PATCH)) & ~rows[y & IN_PATCH];
    if (unknown === 0) return;
    rows[y & IN_PATCH] |= unknown;
    rowsOf(this.#discoveries, patch)[y & IN_PATCH] |= unknown;
  }

  #forEachIn(patches: Patches, visit: (x: number, y: number) => void): void {
    const { width, height } = this.#waters;
    for (const [patch, rows] of patches) {
      const left = (patch % this.#patchesWide) * PATCH;
      const top = Math.floor(patch / this.#patchesWide) * PATCH;
      for (let y = top; y < Math.min(height, top + PATCH); y++) {
        for (let x = left, bits = rows[y - top]; bits !== 0 && x < width; x++, bits >>>= 1) if (bits & 1) visit(x, y);
      }
    }
  }

  #patchAt(x: number, y: number): number {
    return (y >> PATCH_BITS) * this.#patchesWide + (x >> PATCH_BITS);
  }

  #paintSight(value: number): void {
    const tiles = this.#tiles;
    const { width } = this.#waters;
    if (tiles) this.#forEachRunInSight((x, y, length) => tiles.fill(value, y * width + x, y * width + x + length));
  }

  /** Cuts what is in sight into runs of tiles, each within one row of one patch. */
  #forEachRunInSight(visit: RunVisitor): void {
    const eye = this.#eye;
    if (!eye) return;
    const waters = this.#waters;
    const radius = this.#radius;
    if (this.#fieldOfView) {
      for (const tile of this.#fieldOfView) visit(tile % waters.width, Math.floor(tile / waters.width), 1);
      return;
    }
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
