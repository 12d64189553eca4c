// Searching a crowded cell by its branches, so that a pile of thousands costs a query about its logarithm.
import { Spot } from "../geometry";
import { Words } from "../support/words";
import { Branch } from "./branches";
import { offer } from "./heap";
import { NO_RANK, Range } from "./range";
import { LANES, Units } from "./units";

function refreshed(units: Units, block: i32): Branch {
  const branch = units.branch(block);
  if (!branch.stale) return branch;
  let least = i32x4.splat(-1);
  let most = i32x4.splat(0);
  let kinds = 0;
  let lowestId = i32.MAX_VALUE;
  for (let slot = block * LANES, end = slot + popcnt(units.lanesOf(block)); slot < end; slot++) {
    const id = units.ids.get(slot);
    least = i16x8.min_u(least, i32x4.splat(units.spots.get(id)));
    most = i16x8.max_u(most, i32x4.splat(units.spots.get(id)));
    kinds |= 1 << i32(load<u8>(units.slotKinds + slot));
    lowestId = min(lowestId, id);
  }
  branch.lowestOwnId = lowestId;
  for (let next = units.next.get(block); next !== branch.after; next = units.branch(next).after) {
    const child = refreshed(units, next);
    least = i16x8.min_u(least, i32x4.splat(child.least));
    most = i16x8.max_u(most, i32x4.splat(child.most));
    kinds |= child.kinds;
    lowestId = min(lowestId, child.lowestId);
  }
  branch.least = i32x4.extract_lane(least, 0);
  branch.most = i32x4.extract_lane(most, 0);
  branch.kinds = kinds;
  branch.lowestId = lowestId;
  branch.stale = false;
  return branch;
}

/** No unit of this block's subtree ranks before this. NO_RANK if none can be in range. */
export function bestRank(range: Range, block: i32): u64 {
  const units = range.units;
  const branch = refreshed(units, block);
  const least = branch.least;
  const most = branch.most;
  const x = Spot.x(range.centre);
  const y = Spot.y(range.centre);
  const columns = x >= Spot.x(least) && x <= Spot.x(most) ? 0 : min(units.gapX(x, Spot.x(least)), units.gapX(x, Spot.x(most)));
  const rows = y >= Spot.y(least) && y <= Spot.y(most) ? 0 : min(units.gapY(y, Spot.y(least)), units.gapY(y, Spot.y(most)));
  const longer = max(columns, rows);
  let distance = range.measure(columns, rows);
  if (units.hex) distance = least === most ? units.distanceSquared(least, range.centre) : longer * longer;
  return longer > range.reach || distance > range.limit || !(branch.kinds & range.kinds)
    ? NO_RANK
    : (u64(distance) << 32) | branch.lowestId;
}

/** Branch and bound over the trees from `first` up to `end`, the most promising first. Returns how many ids `heap` now holds. */
export function offerTrees(range: Range, first: i32, end: i32, corner: i32, heap: Words, size: i32): i32 {
  const units = range.units;
  // Bounds differ, as ids do, so this takes the trees in the order of theirs.
  for (let floor: u64 = 0; ; ) {
    let bound = size < range.wanted ? NO_RANK : range.rank(heap.get(0));
    let best = 0;
    for (let block = first; block !== end; block = units.branch(block).after) {
      const rank = bestRank(range, block);
      if (rank < floor || rank >= bound) continue;
      bound = rank;
      best = block;
    }
    if (!best) break;
    floor = bound + 1;
    size = offerTrees(range, units.next.get(best), units.branch(best).after, corner, heap, size);
    const worst = size < range.wanted ? NO_RANK : range.rank(heap.get(0));
    if (worst <= bound) break;
    if (worst < bound - units.branch(best).lowestId + units.branch(best).lowestOwnId) continue;
    for (let lanes = range.lanesIn(best, corner); lanes; lanes &= lanes - 1) {
      size = offer(range, heap, size, range.wanted, units.ids.get(best * LANES + ctz(lanes)));
    }
  }
  return size;
}
