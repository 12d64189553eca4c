// Bidirectional Dijkstra, for four moves over rough ground, where A*'s heuristic is too weak to pay for itself: a flood from each end.
//
// A tile costs the same from every side, so the first flood to touch it has found the cheapest way in and owns it for good. That
// leaves nothing to compare, and the inner loop has no branch. The cheapest route crosses the border between the two floods.
// Time is cost: a flood leaves a tile as long after it touched it as the tile costs.
import { NO_SPOT, SIDES } from "../../geometry";
import { NO_ROUTE, OUT_OF_ROOM, PAUSED, SHUT_IN } from "../outcomes";
import { STRAIGHT } from "../prices";
import { BLOCKED, OCCUPIED, RANGE } from "../rules";
import { Terrain } from "../terrain";
import { reverseSpots } from "../trace";
import { Workspace } from "../workspace";
import { CELL, CLOCK, FRESH, OWNED, OWNERS, UNTOUCHED, Window } from "./window";

const FROM_START: i32 = 0;
const FROM_GOAL: i32 = 1;
const TOUCHED_AT_ONCE: i32 = 256;
const MAX_COST: i32 = 255;
const OUTGROWN: i32 = -100;
const LEAST_MARGIN: i32 = 8;
/** Every tile within range is a source, and they all fit in the workspace's margin. */
const WIDEST_RANGE: i32 = 16;

@unmanaged
class Floods extends Window {
  /** The cheapest meeting so far: its cost, the cell that was touched, by which flood and when. */
  best: i64;
  met: usize;
  metBy: i32;
  metAt: i64;
  time: i64;
  /** How many of the queued cells belong to the start's flood. */
  waitingFromStart: i32;

  /** Room for the cells that one batch touches. */
  @inline get list(): usize {
    return changetype<usize>(this) + offsetof<Floods>();
  }
}

/**
 * Cells and buckets keep only the low bits of a time, as a clock keeps only the hour. That is enough for a time that is known to lie
 * less than one turn of the clock after `earliest`. `clock` is the mask of those bits.
 */
function fullTime(lowBits: i32, earliest: i64, clock: i32): i64 {
  return earliest + ((lowBits - <i32>earliest) & clock);
}

/** Appends a cell to a list, but keeps it there only if this flood touches it for the first time. Returns the list's end. */
function touch(cell: usize, untouched: i32, end: usize): usize {
  const value = <i32>load<u16>(cell);
  store<u16>(cell, value & ~untouched);
  store<usize>(end, cell);
  return end + ((<usize>((value & untouched) !== 0)) << 2);
}

function meet(floods: Floods, cell: usize, flood: i32, time: i64): void {
  // The other flood leaves the cell within one tile's cost of now.
  const cost = time + fullTime(load<u16>(cell), time - CLOCK / 2, CLOCK);
  if (cost >= floods.best) return;
  floods.best = cost;
  floods.met = cell;
  floods.metBy = flood;
  floods.metAt = time;
}

/** Takes over the touched cells, and queues each for when the flood leaves it. False if the flood has outgrown the window. */
function claim(space: Workspace, floods: Floods, list: usize, end: usize, flood: i32, time: i64): bool {
  while (end > list) {
    end -= sizeof<usize>();
    const cell = load<usize>(end);
    const value = <i32>load<u16>(cell);
    if (!(value & OWNERS)) {
      const leaving = <i32>time + (value & CLOCK);
      store<u16>(cell, (value & FRESH) | (OWNED << flood) | (leaving & CLOCK));
      space.pushInto(<i32>cell, 2 * leaving + flood);
    } else if ((value & OWNERS) !== OWNERS) {
      meet(floods, cell, flood, time);
    } else if (floods.spot(cell) !== NO_SPOT) {
      const beyondSeam = floods.cell(floods.spot(cell));
      if (!beyondSeam) return false;
      end = touch(beyondSeam, UNTOUCHED << flood, end);
    }
  }
  return true;
}

/** Runs both floods in step, the start's in the even buckets, until no meeting can be cheaper. Returns 0, or why it stopped. */
function spread(space: Workspace, floods: Floods): i32 {
  const stride = floods.stride;
  const list = floods.list;
  let time = floods.time;
  do {
    floods.time = time;
    if (space.overBudget) return PAUSED;
    const flood = space.bucket & 1;
    const untouched = UNTOUCHED << flood;
    time = fullTime(space.bucket >> 1, time, MAX_COST);
    if (2 * time > floods.best) break;
    const waiting = space.waiting;
    for (let popped = TOUCHED_AT_ONCE / SIDES; popped === TOUCHED_AT_ONCE / SIDES; ) {
      let end = list;
      for (popped = 0; popped < TOUCHED_AT_ONCE / SIDES; popped++) {
        const cell = <usize>space.pop();
        if (<i32>cell === NO_SPOT) break;
        end = inline.always(touch(cell - stride, untouched, end));
        end = inline.always(touch(cell - CELL, untouched, end));
        end = inline.always(touch(cell + CELL, untouched, end));
        end = inline.always(touch(cell + stride, untouched, end));
      }
      space.expanded += popped;
      if (space.cramped) return OUT_OF_ROOM;
      if (!claim(space, floods, list, end, flood, time)) return OUTGROWN;
    }
    if (flood === FROM_START) floods.waitingFromStart += space.waiting - waiting;
    // A flood that has run dry has touched all of its border, so the other can find no meeting that is new.
    if (floods.waitingFromStart === 0 || floods.waitingFromStart === space.waiting) break;
  } while (space.advance());
  return 0;
}

/** The spot beside this one that a flood left at this time. */
function leftAt(floods: Floods, spot: i32, flood: i32, time: i32): i32 {
  let next = NO_SPOT;
  for (let side = 0; side < SIDES; side++) {
    next = floods.terrain.beside(spot, side);
    const cell: usize = next === NO_SPOT ? 0 : floods.cell(next);
    if (cell && (<i32>load<u16>(cell) & ~FRESH) === ((OWNED << flood) | (time & CLOCK))) break;
  }
  return next;
}

/** Writes the spots from the meeting to a flood's source, downward from `at`. Returns the last address, or 0 when out of room. */
function trace(space: Workspace, floods: Floods, flood: i32, at: usize): usize {
  let spot = floods.spot(floods.met);
  if (flood === floods.metBy) spot = leftAt(floods, spot, flood, <i32>floods.metAt);
  for (at -= sizeof<i32>(); at >= space.top; at -= sizeof<i32>()) {
    store<i32>(at, spot);
    const entered = <i32>load<u16>(floods.cell(spot)) - floods.terrain.cost(spot);
    // A source is entered at time 0, but so the clock shows after each full turn.
    if (flood === FROM_START && spot === space.start) return at;
    if (flood === FROM_GOAL && !(entered & CLOCK) && floods.terrain.distanceSquared(spot, space.goal) <= space.rangeSquared) return at;
    spot = leftAt(floods, spot, flood, entered);
  }
  return 0;
}

/** Starts a flood from every tile within a squared distance of a spot. */
function addSources(space: Workspace, floods: Floods, flood: i32, centre: i32, rangeSquared: i32): void {
  for (const sources = space.disc.begin(space.terrain, centre, rangeSquared, false); sources.next(); ) {
    claim(space, floods, floods.list, touch(floods.cell(sources.spot), UNTOUCHED << flood, floods.list), flood, 0);
  }
}

/** False when out of room. */
function begin(space: Workspace, margin: i32): bool {
  space.reset(0);
  const floods = changetype<Floods>(space.take(offsetof<Floods>() + (TOUCHED_AT_ONCE + 1) * sizeof<usize>()));
  const bytes = floods.frame(space.terrain, space.start, space.goal, margin);
  if (!space.fits(bytes)) return false;
  space.state = changetype<usize>(floods);
  floods.fill(space.take(bytes));
  floods.time = 0;
  floods.best = space.limit / STRAIGHT + 1;
  floods.met = 0;
  // The start is left at no cost, even if it is blocked.
  store<u16>(floods.cell(space.start), FRESH);
  addSources(space, floods, FROM_START, space.start, 0);
  floods.waitingFromStart = space.waiting;
  addSources(space, floods, FROM_GOAL, space.goal, space.rangeSquared);
  space.bucket = 0;
  return true;
}

function traceBoth(space: Workspace, floods: Floods): i32 {
  const middle = trace(space, floods, FROM_GOAL, space.end);
  if (!middle) return OUT_OF_ROOM;
  reverseSpots(middle, space.end - sizeof<i32>());
  const first = trace(space, floods, FROM_START, middle);
  return first ? <i32>((space.end - first) >> 2) : OUT_OF_ROOM;
}

/** Whether most open tiles cost more than the cheapest, which is all that a heuristic can count on. */
export function suitsFlood(terrain: Terrain): bool {
  return terrain.moves === SIDES && 2 * terrain.tilesCosting(terrain.cheapest) < terrain.width * terrain.height - terrain.tilesCosting(0);
}

export function bidirectionalServes(space: Workspace): bool {
  const terrain = space.terrain;
  if (!space.needsOnly(BLOCKED | OCCUPIED | RANGE) || space.landmarks || !suitsFlood(terrain)) return false;
  const rangeFits = space.rangeTiles <= min(WIDEST_RANGE, min(terrain.width, terrain.height));
  return rangeFits && terrain.distanceSquared(space.start, space.goal) > space.rangeSquared;
}

/** The window doubles whenever a flood outgrows it. */
export function bidirectionalRoute(space: Workspace): i32 {
  const distance = <i32>sqrt(<f64>space.terrain.distanceSquared(space.start, space.goal));
  if (space.fresh && !begin(space, max(distance, space.rangeTiles) + LEAST_MARGIN)) return OUT_OF_ROOM;
  while (true) {
    const floods = changetype<Floods>(space.state);
    const outcome = spread(space, floods);
    if (outcome === 0 && floods.met) return traceBoth(space, floods);
    if (outcome === 0) return floods.waitingFromStart === space.waiting ? SHUT_IN : NO_ROUTE;
    if (outcome !== OUTGROWN) return outcome;
    if (!begin(space, 2 * floods.margin)) return OUT_OF_ROOM;
  }
}
