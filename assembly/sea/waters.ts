// The sea's map as movers ask about it. Tiles take two bits each, in blocks of 16×16 that fill one cache line. A byte sums up each patch
// of 8×8, and answers most questions alone, so a look round a monster stays in the cache on any map.
//
// A word is one row of a block:   bits 31 to 16: closed   bits 15 to 0: marked      closed, marked: 00 deep, 01 shallow, 10 land, 11 port
import { DIRECTIONS, Direction, SIDES } from "../geometry";
import { EMPTY_PLAN, Heading, STEP_BITS, STEP_MASK } from "./plan";

export const DEEP: i32 = 0;
export const SHALLOW: i32 = 1;
export const LAND: i32 = 2;
export const PORT: i32 = 3;

const BLOCK_BITS: i32 = 4;
const BLOCK: i32 = 1 << BLOCK_BITS;
export const PATCH_BITS: i32 = 3;
export const PATCH: i32 = 1 << PATCH_BITS;
const LOWEST_SHALLOW: i8 = <i8>128;
const LOWEST_LAND: i8 = <i8>160;

function wrapFar(value: i32, side: i32): i32 {
  return ((value % side) + side) % side;
}

export class Axis {
  @inline static wrap(value: i32, side: i32): i32 {
    return <u32>value < <u32>side ? value : wrapFar(value, side);
  }
  /** The short way, which may cross the seam. */
  @inline static way(from: i32, to: i32, side: i32): i32 {
    const way = to - from;
    return 2 * abs(way) > side ? way + select(side, -side, way < 0) : way;
  }
}

@unmanaged
export class Waters {
  width: i32;
  height: i32;
  blocksWide: i32;
  rows: usize;
  /** By patch: the bits of all its tiles together, so DEEP when all are deep, and below LAND when all are open. */
  summaries: usize;

  @inline patch(x: i32, y: i32): i32 {
    return (y >> PATCH_BITS) * 2 * this.blocksWide + (x >> PATCH_BITS);
  }
  @inline summary(x: i32, y: i32): i32 {
    return load<u8>(this.summaries + this.patch(x, y));
  }
  @inline row(x: i32, y: i32): usize {
    return this.rows + (((((y >> BLOCK_BITS) * this.blocksWide + (x >> BLOCK_BITS)) << BLOCK_BITS) | (y & (BLOCK - 1))) << 2);
  }
}

function blocksAlong(side: i32): i32 {
  return (side + BLOCK - 1) >> BLOCK_BITS;
}

const PATCHES_PER_BLOCK: i32 = 4;
const BLOCK_BYTES: i32 = BLOCK * sizeof<u32>();

export function patchCount(width: i32, height: i32): i32 {
  return blocksAlong(width) * blocksAlong(height) * PATCHES_PER_BLOCK;
}

/** The record takes the room of one block, so that the rest lie on cache lines. */
export function watersBytes(width: i32, height: i32): i32 {
  return BLOCK_BYTES + blocksAlong(width) * blocksAlong(height) * (BLOCK_BYTES + PATCHES_PER_BLOCK);
}

export function setUpWaters(waters: Waters, width: i32, height: i32): void {
  waters.width = width;
  waters.height = height;
  waters.blocksWide = blocksAlong(width);
  waters.rows = changetype<usize>(waters) + BLOCK_BYTES;
  waters.summaries = waters.rows + waters.blocksWide * blocksAlong(height) * BLOCK_BYTES;
}

/** Turns heights, in place, into a value for each terrain. It works in sixteens, and so on a few bytes past the count. */
export function byTerrain(heights: usize, count: i32, deep: i32, shallow: i32, land: i32): void {
  for (let at = heights; at < heights + count; at += sizeof<v128>()) {
    const sixteen = v128.load(at);
    const water = v128.bitselect(i8x16.splat(<i8>deep), i8x16.splat(<i8>shallow), i8x16.lt_u(sixteen, i8x16.splat(LOWEST_SHALLOW)));
    v128.store(at, v128.bitselect(water, i8x16.splat(<i8>land), i8x16.lt_u(sixteen, i8x16.splat(LOWEST_LAND))));
  }
}

/** Adds the tiles that are marked or closed among sixteen, given as a row of a block. */
function chartRow(waters: Waters, x: i32, y: i32, row: u32): void {
  const at = waters.row(x, y);
  const patch = waters.summaries + waters.patch(x & -BLOCK, y);
  const west = i32((row & 0xff) !== 0) | (i32((row & 0xff0000) !== 0) << 1);
  const east = i32((row & 0xff00) !== 0) | (i32((row & 0xff000000) !== 0) << 1);
  store<u32>(at, load<u32>(at) | row);
  store<u16>(patch, load<u16>(patch) | west | (east << 8));
}

/** `terrain` holds these rows only. */
export function chartRows(waters: Waters, terrain: usize, firstRow: i32, endRow: i32): void {
  for (let y = firstRow; y < endRow; y++, terrain += waters.width) {
    for (let x = 0; x < waters.width; x += BLOCK) {
      const kinds = v128.load(terrain + x);
      const onMap = (1 << min(BLOCK, waters.width - x)) - 1;
      chartRow(waters, x, y, (i8x16.bitmask(i8x16.shl(kinds, 7)) & onMap) | ((i8x16.bitmask(i8x16.shl(kinds, 6)) & onMap) << BLOCK));
    }
  }
}

export function addPort(waters: Waters, x: i32, y: i32): void {
  chartRow(waters, x, y, 0x10001 << (x & (BLOCK - 1)));
}

export function kindAt(waters: Waters, x: i32, y: i32): i32 {
  if (waters.summary(x, y) === DEEP) return DEEP;
  const bits = load<u32>(waters.row(x, y)) >> (x & (BLOCK - 1));
  return (bits & 1) | ((bits >> (BLOCK - 1)) & 2);
}

/** Whether every step of a plan enters open water, with no corner cut. */
export function canFollow(waters: Waters, x: i32, y: i32, plan: i32): bool {
  for (; plan > EMPTY_PLAN; plan >>= STEP_BITS) {
    const direction = Heading.direction(plan & STEP_MASK);
    const nextX = Axis.wrap(x + Direction.x(direction), waters.width);
    const nextY = Axis.wrap(y + Direction.y(direction), waters.height);
    if (kindAt(waters, nextX, nextY) >= LAND) return false;
    if (direction >= SIDES && (kindAt(waters, nextX, y) | kindAt(waters, x, nextY)) >= LAND) return false;
    x = nextX;
    y = nextY;
  }
  return true;
}

/** A quick test that the whole rectangle from a tile to an offset is open. It may say no when the answer is yes. */
export function isSurelyOpen(waters: Waters, x: i32, y: i32, dx: i32, dy: i32): bool {
  const farX = x + dx;
  const farY = y + dy;
  if (<u32>farX >= <u32>waters.width || <u32>farY >= <u32>waters.height || max(abs(dx), abs(dy)) > PATCH) return false;
  return (waters.summary(x, y) | waters.summary(farX, y) | waters.summary(x, farY) | waters.summary(farX, farY)) < LAND;
}

/** How far a ship leaving this tile sails through shallows, in the best of eight straight lines, counting no farther than `shortest`. */
export function approachOf(waters: Waters, x: i32, y: i32, shortest: f64): f64 {
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const stride = direction < SIDES ? 1.0 : Math.SQRT2;
    for (let step = 1; step * stride < shortest; step++) {
      const column = Axis.wrap(x + step * Direction.x(direction), waters.width);
      const kind = kindAt(waters, column, Axis.wrap(y + step * Direction.y(direction), waters.height));
      if (kind === LAND) break;
      if (kind === DEEP) shortest = step * stride;
    }
  }
  return shortest;
}
