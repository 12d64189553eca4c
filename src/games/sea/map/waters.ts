// The map as movers ask about it: distances across the seams, and what is on a tile.
// Tiles take two bits each, in blocks of 16×16 that fill one cache line. A byte sums up each patch of 8×8, and answers
// most questions alone, so a look round a monster stays in the cache on any map.
import { wayBetween } from "../../../geometry/line.js";
import type { Point } from "../../../index.js";
import { EMPTY_PLAN, headingOf, isDiagonal, STEP_BITS, STEP_MASK, STEP_X, STEP_Y } from "./plan.js";

export const DEEP = 0;
export const SHALLOW = 1;
export const LAND = 2;
/** Only here: `world.terrain` shows a port's tile as the water that it is. */
export const PORT = 3;

/** The radius that takes in the eight tiles round one. */
export const BESIDE = 1.5;

const BLOCK_BITS = 4;
const BLOCK = 1 << BLOCK_BITS;
const IN_BLOCK = BLOCK - 1;
const PATCH_BITS = 3;
const PATCH = 1 << PATCH_BITS;
const TILE_MASK = 3;
/** Multiplying by it gathers the low two bits of four bytes in the top byte. */
const GATHER_FOUR = 0x01041040;
/** In a row of a block, the bit that LAND and PORT have in common, for every tile. */
const CLOSED_BITS = 0xaaaaaaaa | 0;

const wrap = (value: number, size: number): number =>
  value >= 0 && value < size ? value : (value + size * (1 - ((value / size) | 0))) % size;

function packRow(terrain: DataView, first: number): number {
  let row = 0;
  for (let tile = first + BLOCK - 4; tile >= first; tile -= 4)
    row = (row << 8) | (Math.imul(terrain.getInt32(tile, true), GATHER_FOUR) >>> 24);
  return row;
}

function packShortRow(terrain: Uint8Array, first: number, length: number): number {
  let row = 0;
  for (let tile = first + length - 1; tile >= first; tile--) row = (row << 2) | terrain[tile];
  return row;
}

/** The bits of a row's first eight tiles together. */
function summaryOf(row: number): number {
  const four = row | (row >> 8);
  const two = four | (four >> 4);
  return (two | (two >> 2)) & TILE_MASK;
}

export class Waters {
  readonly width: number;
  readonly height: number;
  readonly #blocksWide: number;
  readonly #patchesWide: number;
  readonly #rows: Int32Array;
  /** By patch: the bits of all its tiles together, so DEEP when all are deep, and below LAND when all are open. */
  readonly #summaries: Uint8Array;

  /** All deep, until `setRows` says otherwise. */
  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.#blocksWide = Math.ceil(width / BLOCK);
    this.#patchesWide = 2 * this.#blocksWide;
    this.#summaries = new Uint8Array(this.#patchesWide * Math.ceil(height / PATCH));
    this.#rows = new Int32Array(this.#blocksWide * Math.ceil(height / BLOCK) * BLOCK);
  }

  setRows(terrain: Uint8Array, firstRow: number, endRow: number): void {
    const { width } = this;
    const words = new DataView(terrain.buffer);
    for (let y = firstRow; y < endRow; y++) {
      for (let x = 0; x < width; x += BLOCK) {
        const first = y * width + x;
        const row = x + BLOCK <= width ? packRow(words, first) : packShortRow(terrain, first, width - x);
        if (row === DEEP) continue;
        this.#rows[this.#rowAt(x, y)] = row;
        const patch = this.#patchAt(x, y);
        this.#summaries[patch] |= summaryOf(row);
        this.#summaries[patch + 1] |= summaryOf(row >>> (2 * PATCH));
      }
    }
  }

  addPort(x: number, y: number): void {
    this.#rows[this.#rowAt(x, y)] |= PORT << (2 * (x & IN_BLOCK));
    this.#summaries[this.#patchAt(x, y)] = PORT;
  }

  /** Writes, from `at` on, the column after each stretch of a row that is all open or all closed. Returns where it stopped. */
  listRunEnds(y: number, ends: Uint16Array, at: number): number {
    const rows = this.#rows;
    const { width } = this;
    const here = this.#rowAt(0, y);
    let tileBefore = rows[here] & TILE_MASK;
    // A block holds as many rows as a row holds tiles, so x is also the distance to the same row of x's block.
    for (let x = 0; x < width; x += BLOCK) {
      const row = rows[here + x];
      for (let changes = (row ^ ((row << 2) | tileBefore)) & CLOSED_BITS; changes !== 0; changes &= changes - 1) {
        const end = x + ((31 - Math.clz32(changes & -changes)) >> 1);
        if (end < width) ends[at++] = end;
      }
      tileBefore = row >>> (2 * IN_BLOCK);
    }
    ends[at] = width;
    return at + 1;
  }

  /** DEEP, SHALLOW, LAND or PORT. */
  at(x: number, y: number): number {
    return this.#summaries[this.#patchAt(x, y)] === DEEP ? DEEP : this.#read(x, y);
  }

  /** Whether monsters and players may enter. */
  isOpen(x: number, y: number): boolean {
    return this.#summaries[this.#patchAt(x, y)] < LAND || this.#read(x, y) < LAND;
  }

  wrapX(x: number): number {
    return wrap(x, this.width);
  }

  wrapY(y: number): number {
    return wrap(y, this.height);
  }

  /** The shortest way from one column to another, which may cross the seam. */
  offsetX(from: number, to: number): number {
    return wayBetween(from, to, this.width, true);
  }

  offsetY(from: number, to: number): number {
    return wayBetween(from, to, this.height, true);
  }

  /** Moves between two tiles on open water, where a diagonal is one. Ranges are measured so. */
  tilesApart(x: number, y: number, otherX: number, otherY: number): number {
    return Math.max(Math.abs(this.offsetX(x, otherX)), Math.abs(this.offsetY(y, otherY)));
  }

  /** The square of the straight-line distance. Radii are measured so. */
  distanceSquared(x: number, y: number, otherX: number, otherY: number): number {
    const dx = this.offsetX(x, otherX);
    const dy = this.offsetY(y, otherY);
    return dx * dx + dy * dy;
  }

  pointOf(tile: number): Point {
    return { x: tile % this.width, y: Math.floor(tile / this.width) };
  }

  /** The tile one step on, whatever is there. */
  tileBeside(tile: number, heading: number): number {
    const { width } = this;
    return this.wrapY(((tile / width) | 0) + STEP_Y[heading]) * width + this.wrapX((tile % width) + STEP_X[heading]);
  }

  /** The heading from a tile to its neighbour. */
  headingBetween(tile: number, next: number): number {
    const { width } = this;
    return headingOf(this.offsetX(tile % width, next % width), this.offsetY((tile / width) | 0, (next / width) | 0));
  }

  /** Whether every step of a plan enters open water, with no corner cut. */
  canFollow(x: number, y: number, plan: number): boolean {
    for (; plan > EMPTY_PLAN; plan >>= STEP_BITS) {
      const heading = plan & STEP_MASK;
      const nextX = this.wrapX(x + STEP_X[heading]);
      const nextY = this.wrapY(y + STEP_Y[heading]);
      if (!this.isOpen(nextX, nextY)) return false;
      if (isDiagonal(heading) && !(this.isOpen(nextX, y) && this.isOpen(x, nextY))) return false;
      x = nextX;
      y = nextY;
    }
    return true;
  }

  /** A quick test that the whole rectangle from a tile to an offset is open. It may say no when the answer is yes. */
  isSurelyOpen(x: number, y: number, dx: number, dy: number): boolean {
    const farX = x + dx;
    const farY = y + dy;
    if (farX < 0 || farY < 0 || farX >= this.width || farY >= this.height || Math.max(Math.abs(dx), Math.abs(dy)) > PATCH) return false;
    const patches = this.#summaries;
    const nearRow = patches[this.#patchAt(x, y)] | patches[this.#patchAt(farX, y)];
    return (nearRow | patches[this.#patchAt(x, farY)] | patches[this.#patchAt(farX, farY)]) < LAND;
  }

  #read(x: number, y: number): number {
    return (this.#rows[this.#rowAt(x, y)] >> (2 * (x & IN_BLOCK))) & TILE_MASK;
  }

  #patchAt(x: number, y: number): number {
    return (y >> PATCH_BITS) * this.#patchesWide + (x >> PATCH_BITS);
  }

  #rowAt(x: number, y: number): number {
    return (((y >> BLOCK_BITS) * this.#blocksWide + (x >> BLOCK_BITS)) << BLOCK_BITS) | (y & IN_BLOCK);
  }
}
