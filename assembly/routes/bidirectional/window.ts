// The part of the map that the two floods run in, copied into 16-bit cells with a rim around them.
//
//   bits 15, 14   the flood from the goal, and the one from the start, has yet to touch the tile. A wall has neither
//   bits 13, 12   that flood owns the tile. The rim has both
//   bits 11 to 0  the tile's cost until it is owned, and then the low bits of the time when its flood leaves it
import { Spot } from "../../geometry";
import { MARK_OCCUPIED, Terrain } from "../terrain";

/** Shifted left by the flood's number. */
export const UNTOUCHED: i32 = 1 << 14;
export const OWNED: i32 = 1 << 12;
export const FRESH: i32 = 3 * UNTOUCHED;
export const OWNERS: i32 = 3 * OWNED;
export const CLOCK: i32 = OWNED - 1;
export const CELL: i32 = sizeof<u16>();
const RIM: i32 = FRESH | OWNERS;
const CELLS_AT_ONCE: i32 = 8;

/** How many tiles of an axis hold two coordinates, the shorter way between them, and a margin on both sides. */
function spanLength(a: i32, b: i32, side: i32, wraps: bool, margin: i32): i32 {
  if (wraps) return min(min(abs(a - b), side - abs(a - b)) + 2 * margin + 1, side);
  return min(max(a, b) + margin + 1, side) - max(min(a, b) - margin, 0);
}

/** The first of those tiles. */
function spanStart(a: i32, b: i32, side: i32, wraps: bool, margin: i32): i32 {
  if (!wraps) return max(min(a, b) - margin, 0);
  if (spanLength(a, b, side, wraps, margin) === side) return 0;
  const acrossSeam = 2 * abs(a - b) > side;
  return ((acrossSeam ? max(a, b) : min(a, b)) - margin + side) % side;
}

function copyCosts(costs: usize, cells: usize, count: i32): void {
  let i = 0;
  do {
    const cost = v128.load8x8_u(costs + i);
    v128.store(cells + i * CELL, v128.or(cost, v128.and(i16x8.gt_s(cost, i16x8.splat(0)), i16x8.splat(<i16>FRESH))));
    i += CELLS_AT_ONCE;
  } while (i < count);
}

/** With four moves a tile that a unit holds is as good as a wall, since no step passes a corner. */
function wallOffUnits(marks: usize, cells: usize, count: i32): void {
  for (let i = 0; i < count; i += CELLS_AT_ONCE) {
    const free = i16x8.eq(v128.and(v128.load8x8_u(marks + i), i16x8.splat(<i16>MARK_OCCUPIED)), i16x8.splat(0));
    v128.store(cells + i * CELL, v128.and(v128.load(cells + i * CELL), free));
  }
}

class Row {
  @inline static copy(terrain: Terrain, tile: i32, cells: usize, count: i32): void {
    const costs = terrain.costs + tile;
    inline.always(copyCosts(costs, cells, count));
    if (terrain.rules & MARK_OCCUPIED) wallOffUnits(terrain.marks + tile, cells, count);
  }
}

@unmanaged
export class Window {
  terrain: Terrain;
  margin: i32;
  left: i32;
  top: i32;
  width: i32;
  height: i32;
  /** The address of the top left cell inside the rim, and the bytes from row to row. */
  cells: usize;
  stride: i32;

  /** Places the window round two spots. Returns the bytes that its cells take. */
  frame(terrain: Terrain, a: i32, b: i32, margin: i32): usize {
    this.terrain = terrain;
    this.margin = margin;
    this.left = spanStart(Spot.x(a), Spot.x(b), terrain.width, terrain.wrapX, margin);
    this.width = spanLength(Spot.x(a), Spot.x(b), terrain.width, terrain.wrapX, margin);
    this.top = spanStart(Spot.y(a), Spot.y(b), terrain.height, terrain.wrapY, margin);
    this.height = spanLength(Spot.y(a), Spot.y(b), terrain.height, terrain.wrapY, margin);
    // An odd multiple of 16 bytes, so that a column's cells spread over the cache.
    this.stride = (((this.width + 2 * CELLS_AT_ONCE) * CELL) & ~15) | 16;
    return this.stride * (this.height + 2);
  }

  fill(room: usize): void {
    const terrain = this.terrain;
    const beforeSeam = min(this.width, terrain.width - this.left);
    this.cells = room + this.stride + CELL;
    for (let y = 0; y < this.height; y++) {
      const row = terrain.row(this.top + y) * terrain.width;
      const cells = this.cells + y * this.stride;
      Row.copy(terrain, row + this.left, cells, beforeSeam);
      if (beforeSeam < this.width) Row.copy(terrain, row, cells + beforeSeam * CELL, this.width - beforeSeam);
      store<u16>(cells - CELL, RIM);
      store<u16>(cells + this.width * CELL, RIM);
    }
    for (let x = 0; x < this.width; x++) {
      store<u16>(this.cells + x * CELL - this.stride, RIM);
      store<u16>(this.cells + x * CELL + this.height * this.stride, RIM);
    }
  }

  /** The address of a spot's cell, or 0 outside the window. */
  cell(spot: i32): usize {
    let x = Spot.x(spot) - this.left;
    let y = Spot.y(spot) - this.top;
    if (x < 0) x += this.terrain.width;
    if (y < 0) y += this.terrain.height;
    return x < this.width && y < this.height ? this.cells + y * this.stride + x * CELL : 0;
  }

  /** The spot of a cell, the rim included. NO_SPOT off the map. */
  spot(cell: usize): i32 {
    const offset = <i32>(cell - this.cells) + this.stride + CELL;
    return this.terrain.wrapped(this.left + (offset % this.stride) / CELL - 1, this.top + offset / this.stride - 1);
  }
}
