// k nearest neighbours: widen the range until it holds enough units, then take the best from a heap of those.
import { offer, sink } from "./heap";
import { NO_RANK, Range, SQUARE_LIMIT } from "./range";
import { CELL_SIDE, SHORT_REACH, Units } from "./units";
import { findUnitsWithin } from "./within";

/** Widening stops once a range has more cells than this fraction of the occupied ones, so that all tries together cost less than a scan. */
const WIDENING_SHARE = 4;

/** Answers with the `wanted` nearest units in range, and perhaps others. */
function collectEnough(units: Units, centre: i32, reach: i32, limit: i32, kinds: i32, wanted: i32): i32 {
  if (reach > SHORT_REACH) {
    units.settle();
    const listing = units.byKind.listingCost(kinds, units.idBound);
    // The fewer there are of a kind, the more cells lie between them. Of few enough, it is quicker to list them all.
    const mostCells =
      i64(listing) * listing < units.occupiedCount * WIDENING_SHARE ? -1 : min(listing, units.occupiedCount / WIDENING_SHARE);
    for (let tried = SHORT_REACH; tried < reach; tried *= 2) {
      const side = (2 * tried) / CELL_SIDE;
      if (side * side > mostCells) break;
      const count = findUnitsWithin(units, centre, tried, limit === SQUARE_LIMIT ? limit : tried * tried, kinds, wanted);
      if (count >= wanted) return count;
    }
  }
  return findUnitsWithin(units, centre, reach, limit, kinds, wanted);
}

/** The nearest id other than `except`, or -1. */
export function findNearestUnit(units: Units, centre: i32, reach: i32, limit: i32, kinds: i32, except: i32): i32 {
  const count = collectEnough(units, centre, reach, limit, kinds, except < 0 ? 1 : 2);
  if (!count) return -1;
  const range = Range.of(units, centre, reach, limit, kinds, 0);
  let best = NO_RANK;
  for (let i = 0; i < count; i++) {
    const id = units.answer.get(i);
    if (id !== except) best = min(best, range.rank(id));
  }
  return <i32>best;
}

/** Answers with the nearest `k` ids other than `except`, nearest first, and returns how many there are. */
export function findNearestUnits(units: Units, centre: i32, reach: i32, limit: i32, kinds: i32, except: i32, k: i32): i32 {
  if (!k) return 0;
  const ids = units.answer;
  let count = collectEnough(units, centre, reach, limit, kinds, except < 0 ? k : k + 1);
  const range = Range.of(units, centre, reach, limit, kinds, 0);
  for (let i = 0; i < count; i++) if (ids.get(i) === except) ids.set(i, ids.get(--count));
  let size = 0;
  for (let i = 0; i < count; i++) size = offer(range, ids, size, min(k, count), ids.get(i));
  for (let last = size - 1; last > 0; last--) {
    const id = ids.get(last);
    ids.set(last, ids.get(0));
    sink(range, ids, last, id, 0);
  }
  return size;
}
