// The nearest units: widen the range until it holds enough of them, then take the best from a heap of those.
import { CELL_SIDE, SHORT_REACH, Units, X_BITS, Y_SHIFT } from "./units";
import { findUnitsWithin } from "./within";

/** The `limit` of a square range. Distance is then the longer of the two sides. */
const SQUARE_LIMIT: i32 = i32.MAX_VALUE;
/** Widening stops once a range has more cells than this fraction of the occupied ones, so that all tries together cost less than a scan. */
const WIDENING_SHARE = 4;

/** Orders units by distance, then by id. */
function rank(units: Units, id: i32, x: i32, y: i32, square: bool): u64 {
  const spot = units.spots.get(id);
  const directX = abs((spot & X_BITS) - x);
  const directY = abs((spot >> Y_SHIFT) - y);
  const apartX = min(directX, units.periodX - directX);
  const apartY = min(directY, units.periodY - directY);
  return ((<u64>(square ? max(apartX, apartY) : apartX * apartX + apartY * apartY)) << 32) | id;
}

/** Answers with all units in some range that holds `wanted` of them, or in the whole range. */
function collectEnough(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, wanted: i32): i32 {
  for (let tried = SHORT_REACH; tried < reach; tried *= 2) {
    const side = (2 * tried) / CELL_SIDE;
    if (side * side * WIDENING_SHARE > units.occupiedCount) break;
    const count = findUnitsWithin(units, x, y, tried, limit === SQUARE_LIMIT ? limit : tried * tried, kinds);
    if (count >= wanted) return count;
  }
  return findUnitsWithin(units, x, y, reach, limit, kinds);
}

/** The nearest id other than `except`, or -1. */
export function findNearestUnit(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, except: i32): i32 {
  const wanted = except < 0 ? 1 : 2;
  const count =
    reach > SHORT_REACH ? collectEnough(units, x, y, reach, limit, kinds, wanted) : findUnitsWithin(units, x, y, reach, limit, kinds);
  let best = u64.MAX_VALUE;
  for (let i = 0; i < count; i++) {
    const id = units.answer.get(i);
    if (id !== except) best = min(best, rank(units, id, x, y, limit === SQUARE_LIMIT));
  }
  return <i32>best;
}

/** Puts `id` at `at` in a heap of `size` ids with the farthest on top, and lets it sink. */
function sink(units: Units, id: i32, at: i32, size: i32, x: i32, y: i32, square: bool): void {
  const heap = units.answer;
  const own = rank(units, id, x, y, square);
  for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && rank(units, heap.get(child + 1), x, y, square) > rank(units, heap.get(child), x, y, square)) child++;
    if (rank(units, heap.get(child), x, y, square) < own) break;
    heap.set(at, heap.get(child));
    at = child;
  }
  heap.set(at, id);
}

/** Answers with the nearest `k` ids other than `except`, nearest first, and returns how many there are. */
export function findNearestUnits(units: Units, x: i32, y: i32, reach: i32, limit: i32, kinds: i32, except: i32, k: i32): i32 {
  const ids = units.answer;
  const square = limit === SQUARE_LIMIT;
  let count = collectEnough(units, x, y, reach, limit, kinds, except < 0 ? k : k + 1);
  for (let i = 0; i < count; i++) if (ids.get(i) === except) ids.set(i, ids.get(--count));
  const size = min(k, count);
  if (!size) return 0;
  for (let i = size / 2 - 1; i >= 0; i--) sink(units, ids.get(i), i, size, x, y, square);
  for (let i = size; i < count; i++) {
    if (rank(units, ids.get(i), x, y, square) < rank(units, ids.get(0), x, y, square)) sink(units, ids.get(i), 0, size, x, y, square);
  }
  for (let last = size - 1; last > 0; last--) {
    const id = ids.get(last);
    ids.set(last, ids.get(0));
    sink(units, id, 0, last, x, y, square);
  }
  return size;
}
