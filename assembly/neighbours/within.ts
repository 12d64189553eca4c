// Who is in range. A short range lies in 2×2 cells, whose 64 slots are tested with no branch: a ruler of squared distances is looked up
// by each half of a seat's byte. Any other range is left to walk.ts.
import { Spot } from "../geometry";
import { Words } from "../support/words";
import { ALL_KINDS } from "./kinds";
import { keepHexesInRange, lanesOfKinds, Range } from "./range";
import { CELL_SHIFT, CELL_SIDE, IN_CELL, LANES, SHORT_REACH, TOO_FAR, Units } from "./units";
import { chooseWay, collect } from "./walk";

/** The last lane of each of four blocks. Where one is in use, the cell may go on in a chain. */
export const LAST_LANES: u64 = ((<u64>0x8000_8000) << 32) | 0x8000_8000;
const WINDOW_ROW_LANES = 2 * LANES;
export const WINDOW_LANES = 2 * WINDOW_ROW_LANES;
const CROWDED = -1;

/** The steps of a short query. Its window is two blocks side by side, over two more: bit n stands for the nth of their 64 slots. */
export class Window {
  /** `upper` and `lower` are the left block of each row. */
  @inline static usedLanes(lanes: usize, upper: i32, lower: i32): u64 {
    return load<u32>(lanes + (upper << 1)) | ((<u64>load<u32>(lanes + (lower << 1))) << WINDOW_ROW_LANES);
  }

  /** A lone query waits on memory, so this fetches the ids while the seats are tested. Storing the sum keeps the reads alive. */
  @inline static prefetchIds(units: Units, left: i32, top: i32, reach: i32): void {
    const upper = units.ids.from(((top >> CELL_SHIFT) * units.columns + (left >> CELL_SHIFT)) * LANES);
    // A cell that the range does not enter is left alone.
    const lower = upper.from((((top & IN_CELL) + 2 * reach) >> CELL_SHIFT) * units.columns * LANES);
    const right = (((left & IN_CELL) + 2 * reach) >> CELL_SHIFT) * LANES;
    units.cursor = upper.get(0) + upper.get(right) + lower.get(0) + lower.get(right);
  }

  @inline static kindsPresent(units: Units, corner: i32): i32 {
    const upper = units.cellKinds.from(corner);
    const lower = upper.from(units.columns);
    return upper.get(0) | upper.get(1) | lower.get(0) | lower.get(1);
  }

  @inline static lanesOfKinds(units: Units, corner: i32, kinds: i32): u64 {
    let lanes: u64 = 0;
    for (let i = 0; i < 4; i++) lanes |= (<u64>lanesOfKinds(units, corner + (i & 1) + (i >> 1) * units.columns, kinds)) << (i * LANES);
    return lanes;
  }

  @inline static nearInBlock(seats: v128, rulerX: v128, rulerY: v128, limit: v128): u32 {
    const half = i8x16.splat(<i8>IN_CELL);
    const alongX = i8x16.swizzle(rulerX, v128.and(seats, half));
    const alongY = i8x16.swizzle(rulerY, v128.and(i16x8.shr_u(seats, CELL_SHIFT), half));
    return i8x16.bitmask(i8x16.le_u(i8x16.add_sat_u(alongX, alongY), limit));
  }

  @inline static nearInRow(seats: usize, rulerX: usize, rulerY: v128, limit: v128): u64 {
    const left = Window.nearInBlock(v128.load(seats), v128.load(rulerX), rulerY, limit);
    return left | (Window.nearInBlock(v128.load(seats, LANES), v128.load(rulerX, CELL_SIDE), rulerY, limit) << LANES);
  }

  @inline static limits(limit: i32): v128 {
    return i8x16.splat(<i8>min(limit, TOO_FAR - 1));
  }

  @inline static nearLanes(seats: usize, upper: i32, lower: i32, ruler: usize, left: i32, top: i32, limits: v128): u64 {
    const rulerX = ruler + (~left & IN_CELL);
    const rulerY = ruler + (~top & IN_CELL);
    const above = Window.nearInRow(seats + upper * LANES, rulerX, v128.load(rulerY), limits);
    return above | (Window.nearInRow(seats + lower * LANES, rulerX, v128.load(rulerY, CELL_SIDE), limits) << WINDOW_ROW_LANES);
  }

  /** Writes the id of the lowest lane, or a stray one if there is none, and returns the other lanes. */
  @inline static take(lanes: u64, upper: Words, lower: Words, out: Words, at: i32): u64 {
    const lane = <i32>ctz(lanes);
    out.set(at, select(lower, upper, lane & WINDOW_ROW_LANES).get(lane & (WINDOW_ROW_LANES - 1)));
    return lanes & (lanes - 1);
  }

  /** Five at a time, used or not: a loop that ends after a different count each time costs more than the stray writes. */
  @inline static write(upper: Words, lower: Words, lanes: u64, out: Words): void {
    do {
      lanes = Window.take(lanes, upper, lower, out, 0);
      lanes = Window.take(lanes, upper, lower, out, 1);
      lanes = Window.take(lanes, upper, lower, out, 2);
      lanes = Window.take(lanes, upper, lower, out, 3);
      lanes = Window.take(lanes, upper, lower, out, 4);
      out = out.from(5);
    } while (lanes);
  }

  /** Writes the ids in a short range whose square starts at `left`, `top` and is on the map. Returns their count, or CROWDED. */
  @inline static read(units: Units, left: i32, top: i32, reach: i32, limit: i32, kinds: i32, out: Words): i32 {
    const corner = (top >> CELL_SHIFT) * units.columns + (left >> CELL_SHIFT);
    if (kinds !== ALL_KINDS) {
      if (!(Window.kindsPresent(units, corner) & kinds)) return 0;
    }
    const below = corner + units.columns;
    let lanes = Window.usedLanes(units.lanes, corner, below);
    if (lanes & LAST_LANES) return CROWDED;
    lanes &= Window.nearLanes(units.seats, corner, below, units.ruler(reach), left, top, Window.limits(limit));
    if (kinds !== ALL_KINDS) {
      lanes &= Window.lanesOfKinds(units, corner, kinds);
      if (!lanes) return 0;
    }
    Window.write(units.ids.from(corner * LANES), units.ids.from(below * LANES), lanes, out);
    return <i32>popcnt(lanes);
  }
}

/** Writes the ids in range and returns how many there are. `wanted` is that of a Range. */
export function findUnitsWithin(units: Units, centre: i32, reach: i32, limit: i32, kinds: i32, wanted: i32): i32 {
  units.settle();
  const x = Spot.x(centre);
  const y = Spot.y(centre);
  let count = CROWDED;
  if (reach <= SHORT_REACH && units.inland(x, y, reach)) {
    if (kinds === ALL_KINDS) Window.prefetchIds(units, x - reach, y - reach, reach);
    count = Window.read(units, x - reach, y - reach, reach, Range.cut(units, limit), kinds, units.answer);
  }
  if (count === CROWDED)
    count = collect(Range.of(units, centre, reach, limit, kinds, wanted), chooseWay(units, reach, kinds), units.answer);
  return units.hex ? keepHexesInRange(units, centre, limit, units.answer, count) : count;
}
