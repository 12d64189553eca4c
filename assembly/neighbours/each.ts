// Every unit's neighbours at once, cell by cell. For a long reach, nearby units share one search, and each sifts what it found.
import { NO_SPOT, Spot } from "../geometry";
import { Words } from "../support/words";
import { ALL_KINDS } from "./kinds";
import { keepHexesInRange, Range, SQUARE_LIMIT } from "./range";
import { ANSWER_SLACK, CELL_SHIFT, CELL_SIDE, IN_CELL, LANES, SHORT_REACH, Units } from "./units";
import { chooseWay, collect } from "./walk";
import { findUnitsWithin, LAST_LANES, WINDOW_LANES, Window } from "./within";

const NOBODY = -1;
/** A map with fewer than one cell in this many occupied is sparse. */
const SPARSE_CELLS = 4;
/** A shared search reaches farther by this part of the reach, or by half a cell if that is more. */
const MARGIN_SHARE = 4;

/** Leaves in `answer` the ids that may be in range of this cell, and of some to its right, and their spots in `targets`. */
function shareSearch(units: Units, left: i32, top: i32, reach: i32, kinds: i32): void {
  const margin = max(reach / MARGIN_SHARE, CELL_SIDE / 2);
  const centre = Spot.at(min(left + margin, units.width - 1), min(top + CELL_SIDE / 2, units.height - 1));
  units.sharedCount = collect(
    Range.of(units, centre, reach + margin, SQUARE_LIMIT, kinds, 0),
    chooseWay(units, reach, kinds),
    units.answer,
  );
  units.sharedFrom = Spot.at(left, top);
  units.sharedTo = Spot.at(min(left + 2 * margin - IN_CELL, units.width), top);
  for (let i = 0; i < units.sharedCount; i++) units.targets.set(i, units.spots.get(units.answer.get(i)));
}

function siftShared(units: Units, centre: i32, reach: i32, limit: i32, kinds: i32, out: Words): i32 {
  const corner = centre & ~Spot.at(IN_CELL, IN_CELL);
  if (corner < units.sharedFrom || corner > units.sharedTo) shareSearch(units, Spot.x(corner), Spot.y(corner), reach, kinds);
  const range = Range.of(units, centre, reach, limit, kinds, 0);
  let count = 0;
  for (let first = 0, shared = units.sharedCount; first < shared; first += 4) {
    const lanes = range.holds(v128.load(changetype<usize>(units.targets.from(first)))) & ((1 << min(shared - first, 4)) - 1);
    const ids = units.answer.from(first);
    out.set(count, ids.get(0));
    out.set(count + (lanes & 1), ids.get(1));
    out.set(count + popcnt(lanes & 0b11), ids.get(2));
    out.set(count + popcnt(lanes & 0b111), ids.get(3));
    count += popcnt(lanes);
  }
  return units.hex ? keepHexesInRange(units, centre, limit, out, count) : count;
}

export const UNIT_ANSWER_SLACK: i32 = ANSWER_SLACK;

/** In a crowded cell, finds a unit on the same tile whose answer can be copied: a pile is then searched once, not once per unit. */
function swapAnswered(units: Units, seat: i32, id: i32): i32 {
  const twin = units.answered.get(seat);
  units.answered.set(seat, id);
  return twin !== NOBODY && units.spots.get(twin) === units.spots.get(id) ? twin : NOBODY;
}

/** The arrays that a batch answers in. `ids` holds `room` ids and one more answer. Past that, they are only counted. */
@unmanaged
export class Lists {
  first: Words;
  count: Words;
  ids: Words;
  room: i32;
  total: i32;

  @inline get end(): Words {
    return this.ids.from(min(this.total, this.room));
  }

  @inline close(id: i32, count: i32): void {
    this.first.set(id, this.total);
    this.count.set(id, count);
    this.total += count;
  }
}

function copyList(lists: Lists, id: i32, ids: Words, count: i32): void {
  if (lists.total <= lists.room) for (let i = 0, out = lists.end; i < count; i++) out.set(i, ids.get(i));
  lists.close(id, count);
}

/**
 * The usual case, in a loop with no calls, which keeps its numbers in registers.
 * Returns the first slot that it could not answer for: a window was crowded, or the lists may be full.
 */
function answerInlandCell(units: Units, lists: Lists, cell: i32, reach: i32, limit: i32, kinds: i32): i32 {
  let slot = cell * LANES;
  let total = lists.total;
  if (total + LANES * WINDOW_LANES > lists.room) return slot;
  const columns = units.columns;
  const ruler = units.ruler(reach);
  const limits = Window.limits(limit);
  const seats = units.seats;
  const ids = units.ids;
  const used = units.lanes;
  for (let end = slot + popcnt(units.lanesOf(cell)); slot < end; slot++) {
    const seat = <i32>load<u8>(seats + slot);
    const left = (seat & IN_CELL) - reach;
    const top = (seat >> CELL_SHIFT) - reach;
    const upper = cell + (left >> CELL_SHIFT) + (top >> CELL_SHIFT) * columns;
    const lower = upper + columns;
    let lanes = Window.usedLanes(used, upper, lower);
    if (lanes & LAST_LANES) break;
    lanes &= Window.nearLanes(seats, upper, lower, ruler, left, top, limits);
    if (kinds !== ALL_KINDS) lanes &= Window.lanesOfKinds(units, upper, kinds);
    const id = ids.get(slot);
    const count = i32(popcnt(lanes));
    lists.first.set(id, total);
    lists.count.set(id, count);
    Window.write(ids.from(upper * LANES), ids.from(lower * LANES), lanes, lists.ids.from(total));
    total += count;
  }
  lists.total = total;
  return slot;
}

/** Collects round every unit, all with ids below `idCount`, and returns the total, giving up once it passes `most`. */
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
  units.sharedTo = NO_SPOT;
  // Walking the map in order keeps each window in the cache, and is worth the empty cells unless nearly all are.
  const cells = units.columns * units.rows;
  const inOrder = units.occupiedCount * SPARSE_CELLS > cells;
  const lists = changetype<Lists>(units.lists);
  lists.first = first;
  lists.count = count;
  lists.ids = ids;
  lists.room = room;
  lists.total = 0;
  for (let i = 0, visits = inOrder ? cells : units.occupiedCount; i < visits; i++) {
    const cell = inOrder ? i : units.occupied.get(i);
    const corner = Spot.at(u32(cell) % u32(units.columns), u32(cell) / u32(units.columns)) << CELL_SHIFT;
    const isUsual = reach <= SHORT_REACH && !units.hex && units.inland(Spot.x(corner), Spot.y(corner), IN_CELL + reach);
    let slot = isUsual ? answerInlandCell(units, lists, cell, reach, limit, kinds) : cell * LANES;
    let block = cell;
    do {
      for (let end = block * LANES + popcnt(units.lanesOf(block)); slot < end; slot++) {
        const seat = <i32>load<u8>(units.seats + slot);
        const spot = corner + Units.offsetOf(seat);
        const id = units.ids.get(slot);
        const twin = block === cell ? NOBODY : swapAnswered(units, seat, id);
        if (twin !== NOBODY) copyList(lists, id, ids.from(first.get(twin)), count.get(twin));
        else if (reach > SHORT_REACH) lists.close(id, siftShared(units, spot, reach, limit, kinds, lists.end));
        else copyList(lists, id, units.answer, findUnitsWithin(units, spot, reach, limit, kinds, 0));
      }
      if (lists.total > most) return lists.total;
      block = units.next.get(block);
      slot = block * LANES;
    } while (block);
  }
  return lists.total;
}
