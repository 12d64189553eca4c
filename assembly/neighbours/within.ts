// Who is in range. A short range lies in 2×2 cells, whose 64 slots are tested with no branch: a ruler of squared distances is looked up
// by each half of a seat's byte. Any other range is left to walk.ts.
import { Spot } from "../geometry";
import { Words } from "../support/words";
import { ALL_KINDS } from "./kinds";
import { keepHexesInRange, lanesOfKinds, Range } from "./range";
import { CELL_SHIFT, CELL_SIDE, IN_CELL, LANES, SHORT_REACH, TAG_BYTES, TOO_FAR, Units } from "./units";
import { chooseWay, collect } from "./walk";

/** The last lane of each of four blocks. Where one is in use, the cell may go on in a chain. */
const LAST_LANES: u64 = ((<u64>0x8000_8000) << 32) | 0x8000_8000;
const WINDOW_ROW_LANES = 2 * LANES;

function collectAnywhere(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, wanted: i32, out: Words): i32 {
  return collect(Range.of(units, Spot.at(x, y), reach, limit, kinds, wanted), chooseWay(units, reach, kinds), out);
}

/** The steps of a short query. Its window is two blocks side by side, over two more: bit n stands for the nth of their 64 slots. */
export class Window {
  @inline static usedLanes(units: Units, corner: i32): u64 {
    const lanes = units.lanes + (corner << 1);
    return load<u32>(lanes) | ((<u64>load<u32>(lanes + (units.columns << 1))) << WINDOW_ROW_LANES);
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
    return left | (Window.nearInBlock(v128.load(seats, TAG_BYTES), v128.load(rulerX, CELL_SIDE), rulerY, limit) << LANES);
  }

  @inline static nearLanes(units: Units, corner: i32, left: i32, top: i32, reach: i32, limit: i32): u64 {
    const rulerX = units.ruler(reach) + (~left & IN_CELL);
    const rulerY = units.ruler(reach) + (~top & IN_CELL);
    const limits = i8x16.splat(<i8>min(limit, TOO_FAR - 1));
    const seats = units.tagsOf(corner);
    const upper = Window.nearInRow(seats, rulerX, v128.load(rulerY), limits);
    return upper | (Window.nearInRow(seats + units.columns * TAG_BYTES, rulerX, v128.load(rulerY, CELL_SIDE), limits) << WINDOW_ROW_LANES);
  }

  /** Writes the id of the lowest lane, or a stray one if there is none, and returns the other lanes. */
  @inline static take(lanes: u64, upper: Words, lower: Words, out: Words, at: i32): u64 {
    const lane = <i32>ctz(lanes);
    out.set(at, select(lower, upper, lane & WINDOW_ROW_LANES).get(lane & (WINDOW_ROW_LANES - 1)));
    return lanes & (lanes - 1);
  }

  /** Five at a time, used or not: a loop that ends after a different count each time costs more than the stray writes. */
  @inline static write(units: Units, corner: i32, lanes: u64, out: Words): void {
    const upper = units.ids.from(corner * LANES);
    const lower = upper.from(units.columns * LANES);
    do {
      lanes = Window.take(lanes, upper, lower, out, 0);
      lanes = Window.take(lanes, upper, lower, out, 1);
      lanes = Window.take(lanes, upper, lower, out, 2);
      lanes = Window.take(lanes, upper, lower, out, 3);
      lanes = Window.take(lanes, upper, lower, out, 4);
      out = out.from(5);
    } while (lanes);
  }

  @inline static search(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, wanted: i32, out: Words): i32 {
    const left = x - reach;
    const top = y - reach;
    if ((left | top | (SHORT_REACH - reach) | (units.width - 1 - x - reach) | (units.height - 1 - y - reach)) >= 0) {
      const corner = (top >> CELL_SHIFT) * units.columns + (left >> CELL_SHIFT);
      if (kinds !== ALL_KINDS && !(Window.kindsPresent(units, corner) & kinds)) return 0;
      let lanes = Window.usedLanes(units, corner);
      if (!(lanes & LAST_LANES)) {
        lanes &= Window.nearLanes(units, corner, left, top, reach, Range.cut(units, limit));
        if (kinds !== ALL_KINDS) {
          lanes &= Window.lanesOfKinds(units, corner, kinds);
          if (!lanes) return 0;
        }
        Window.write(units, corner, lanes, out);
        return <i32>popcnt(lanes);
      }
    }
    return collectAnywhere(units, x, y, reach, limit, kinds, wanted, out);
  }

  /** Writes the ids in range and returns how many there are. `wanted` is that of a Range. */
  @inline static collect(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, wanted: i32, out: Words): i32 {
    const count = Window.search(units, x, y, reach, limit, kinds, wanted, out);
    return units.hex ? keepHexesInRange(units, Spot.at(x, y), limit, out, count) : count;
  }
}

export function findUnitsWithin(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, wanted: i32): i32 {
  units.settle();
  return Window.collect(units, x, y, reach, limit, kinds, wanted, units.answer);
}
