// Who is in range. A range is a square of `reach` tiles each way, cut down to the squared distance `limit`.
//
// A short range lies in 2×2 cells. Its 64 slots are tested with no branch: a ruler of squared distances is looked up
// by each half of a seat's byte. Any other query walks the cells of its square, or scans the units if they are fewer.
import { Words } from "../support/words";
import {
  ANSWER_SLACK,
  CELL_SHIFT,
  CELL_SIDE,
  countUnitIds,
  IN_CELL,
  LANES,
  SHORT_REACH,
  TAG_BYTES,
  TO_KIND,
  TOO_FAR,
  Units,
  X_BITS,
  Y_SHIFT,
} from "./units";

const ALL_KINDS = -1;
const NOBODY = -1;
/** The last lane of each of four blocks. Where one is in use, the cell may go on in a chain. */
const LAST_LANES: u64 = ((<u64>0x8000_8000) << 32) | 0x8000_8000;
/** A map with fewer than one cell in this many occupied is sparse. */
const SPARSE_CELLS = 4;
/** A visit to a cell costs about as much as scanning this many ids. */
const IDS_PER_CELL_VISIT = 16;
const WINDOW_ROW_LANES = 2 * LANES;

/** A bit for each lane of a block whose kind is wanted. */
function lanesOfKinds(units: Units, block: i32, kinds: i32): i32 {
  const kind = v128.load(units.tagsOf(block), TO_KIND);
  const byte = i8x16.swizzle(i32x4.splat(kinds), i8x16.shr_u(kind, 3));
  const bit = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), v128.and(kind, i8x16.splat(7)));
  return i8x16.bitmask(i8x16.eq(v128.and(byte, bit), bit));
}

class Range {
  /** A bit for each of four offsets, packed like spots, that is in range. */
  @inline static holds(units: Units, offsets: v128, reach: i32, limit: i32): i32 {
    const direct = i16x8.abs(offsets);
    const apart = i16x8.min_s(direct, i16x8.sub(i32x4.splat(units.periodX | (units.periodY << Y_SHIFT)), direct));
    const outside = v128.or(i16x8.gt_s(apart, i16x8.splat(<i16>reach)), i32x4.gt_s(i32x4.dot_i16x8_s(apart, apart), i32x4.splat(limit)));
    return i32x4.bitmask(i32x4.eq(outside, i32x4.splat(0)));
  }
}

/** A bit for each lane of a block that is in range. `offset` leads from the query's spot to the cell's corner. */
function lanesInRange(units: Units, block: i32, offset: v128, reach: i32, limit: i32): i32 {
  const used = units.lanesOf(block);
  let lanes = 0;
  for (let lane = 0; used >> lane; lane += 4) {
    const seat = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(units.tagsOf(block) + lane)));
    const inCell = v128.and(v128.or(seat, i32x4.shl(seat, Y_SHIFT - CELL_SHIFT)), i16x8.splat(<i16>IN_CELL));
    lanes |= Range.holds(units, i16x8.add(inCell, offset), reach, limit) << lane;
  }
  return lanes & used;
}

/** Scans the spots by id, which reads memory in order. */
function collectById(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, out: Words): i32 {
  let count = 0;
  for (let first = 0; first < units.idBound; first += 4) {
    const spots = v128.load(changetype<usize>(units.spots.from(first)));
    const offsets = i16x8.sub(spots, i32x4.splat(x | (y << Y_SHIFT)));
    for (let lanes = Range.holds(units, offsets, reach, limit) & ~i32x4.bitmask(spots); lanes; lanes &= lanes - 1) {
      const id = first + ctz(lanes);
      out.set(count, id);
      count += (kinds >> <i32>load<u8>(units.kinds + id)) & 1;
    }
  }
  return count;
}

/** The cell of a coordinate that may be off the map, counted on past the seam where the axis wraps. */
function unwrappedCell(tile: i32, side: i32, period: i32, cells: i32): i32 {
  if (side !== period) return min(max(tile, 0), side - 1) >> CELL_SHIFT;
  if (tile < 0) return (max(tile + side, 0) >> CELL_SHIFT) - cells;
  return tile < side ? tile >> CELL_SHIFT : ((tile - side) >> CELL_SHIFT) + cells;
}

function collectCell(units: Units, column: i32, row: i32, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, out: Words): Words {
  const offset = i32x4.splat((((column << CELL_SHIFT) - x) & X_BITS) | (((row << CELL_SHIFT) - y) << Y_SHIFT));
  let block = row * units.columns + column;
  do {
    let lanes = lanesInRange(units, block, offset, reach, limit);
    if (kinds !== ALL_KINDS) lanes &= lanesOfKinds(units, block, kinds);
    for (; lanes; lanes &= lanes - 1) {
      out.set(0, units.ids.get(block * LANES + ctz(lanes)));
      out = out.from(1);
    }
    block = units.next.get(block);
  } while (block);
  return out;
}

function collectAnywhere(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, out: Words): i32 {
  const columns = units.columns;
  const rows = units.rows;
  const left = unwrappedCell(x - reach, units.width, units.periodX, columns);
  const top = unwrappedCell(y - reach, units.height, units.periodY, rows);
  const across = min(unwrappedCell(x + reach, units.width, units.periodX, columns) - left + 1, columns);
  const down = min(unwrappedCell(y + reach, units.height, units.periodY, rows) - top + 1, rows);
  let end = out;
  if (across * down > units.occupiedCount) {
    if (countUnitIds(units) < units.occupiedCount * IDS_PER_CELL_VISIT) return collectById(units, x, y, reach, limit, kinds, out);
    for (let rank = 0; rank < units.occupiedCount; rank++) {
      const cell = units.occupied.get(rank);
      if (units.cellKinds.get(cell) & kinds) end = collectCell(units, cell % columns, cell / columns, x, y, reach, limit, kinds, end);
    }
  } else {
    for (let i = top; i < top + down; i++) {
      const row = i < 0 ? i + rows : i < rows ? i : i - rows;
      for (let j = left; j < left + across; j++) {
        const column = j < 0 ? j + columns : j < columns ? j : j - columns;
        if (units.cellKinds.get(row * columns + column) & kinds) end = collectCell(units, column, row, x, y, reach, limit, kinds, end);
      }
    }
  }
  return <i32>((changetype<usize>(end) - changetype<usize>(out)) / sizeof<i32>());
}

/** The steps of a short query. Its window is two blocks side by side, over two more: bit n stands for the nth of their 64 slots. */
class Window {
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

  /** Writes the ids in range and returns how many there are. */
  @inline static collect(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, out: Words): i32 {
    const left = x - reach;
    const top = y - reach;
    if ((left | top | (SHORT_REACH - reach) | (units.width - 1 - x - reach) | (units.height - 1 - y - reach)) >= 0) {
      const corner = (top >> CELL_SHIFT) * units.columns + (left >> CELL_SHIFT);
      if (kinds !== ALL_KINDS && !(Window.kindsPresent(units, corner) & kinds)) return 0;
      let lanes = Window.usedLanes(units, corner);
      if (!(lanes & LAST_LANES)) {
        lanes &= Window.nearLanes(units, corner, left, top, reach, limit);
        if (kinds !== ALL_KINDS) {
          lanes &= Window.lanesOfKinds(units, corner, kinds);
          if (!lanes) return 0;
        }
        Window.write(units, corner, lanes, out);
        return <i32>popcnt(lanes);
      }
    }
    return collectAnywhere(units, x, y, reach, limit, kinds, out);
  }
}

export function findUnitsWithin(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32): i32 {
  units.settle();
  return Window.collect(units, x, y, reach, limit, kinds, units.answer);
}

export const UNIT_ANSWER_SLACK: i32 = ANSWER_SLACK;

/** In a crowded cell, finds a unit on the same tile whose answer can be copied: a pile is then searched once, not once per unit. */
function swapAnswered(units: Units, seat: i32, id: i32): i32 {
  const twin = units.answered.get(seat);
  units.answered.set(seat, id);
  return twin !== NOBODY && units.spots.get(twin) === units.spots.get(id) ? twin : NOBODY;
}

/**
 * Collects round every unit, all with ids below `idCount`, and returns the total, giving up once it passes `most`.
 * `ids` holds `room` ids and one more answer. A total above `room` means that they were only counted.
 */
export function findUnitsWithinEach(
  units: Units,
  reach: i32,
  limit: i32,
  kinds: i32,
  idCount: i32,
  first: Words,
  count: Words,
  ids: Words,
  room: i32,
  most: i32,
): i32 {
  units.settle();
  memory.fill(changetype<usize>(first), 0, idCount * sizeof<i32>());
  memory.fill(changetype<usize>(count), 0, idCount * sizeof<i32>());
  memory.fill(changetype<usize>(units.answered), <u8>NOBODY, CELL_SIDE * CELL_SIDE * sizeof<i32>());
  // Walking the map in order keeps each window in the cache, and is worth the empty cells unless nearly all are.
  const cells = units.columns * units.rows;
  const inOrder = units.occupiedCount * SPARSE_CELLS > cells;
  let total = 0;
  for (let i = 0, visits = inOrder ? cells : units.occupiedCount; i < visits; i++) {
    const cell = inOrder ? i : units.occupied.get(i);
    const left = (cell % units.columns) << CELL_SHIFT;
    const top = (cell / units.columns) << CELL_SHIFT;
    let block = cell;
    do {
      for (let slot = block * LANES, end = slot + popcnt(units.lanesOf(block)); slot < end; slot++) {
        const seat = <i32>load<u8>(units.tagAt(slot));
        const id = units.ids.get(slot);
        const out = ids.from(min(total, room));
        const twin = block === cell ? NOBODY : swapAnswered(units, seat, id);
        let found: i32;
        if (twin === NOBODY) found = Window.collect(units, left + (seat & IN_CELL), top + (seat >> CELL_SHIFT), reach, limit, kinds, out);
        else {
          found = count.get(twin);
          if (total <= room) memory.copy(changetype<usize>(out), changetype<usize>(ids.from(first.get(twin))), found * sizeof<i32>());
        }
        first.set(id, total);
        count.set(id, found);
        total += found;
      }
      if (total > most) return total;
      block = units.next.get(block);
    } while (block);
  }
  return total;
}
