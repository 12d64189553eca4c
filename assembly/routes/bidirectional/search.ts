// Bidirectional Dijkstra, for four moves over rough ground, where A*'s heuristic is too weak to pay for itself: a flood from each end.
//
// A tile costs the same from every side, so the first flood to touch it has found the cheapest way in and owns it for good. That
// leaves nothing to compare, and the inner loop has no branch. The cheapest route crosses the border between the two floods.
//
// The floods run in a window of the map, copied into 16-bit cells with a rim around them. A cell holds which floods have yet to
// touch it, which one owns it, and its cost until it is owned. After that it holds the low bits of the time when its flood leaves it.
import { NO_SPOT, SIDES, Spot } from "../../geometry";
import { OUT_OF_ROOM, PAUSED } from "../outcomes";
import { STRAIGHT } from "../prices";
import { BLOCKED } from "../rules";
import { Terrain } from "../terrain";
import { reverseSpots } from "../trace";
import { Workspace } from "../workspace";

/** Shifted left by the flood's number: 0 from the start, 1 from the goal. */
const UNTOUCHED: i32 = 1 << 14;
const OWNED: i32 = 1 << 12;
const FRESH: i32 = 3 * UNTOUCHED;
const OWNERS: i32 = 3 * OWNED;
const RIM: i32 = FRESH | OWNERS;
const TIME_MASK: i32 = OWNED - 1;
const CELL: i32 = sizeof<u16>();
const CELLS_AT_ONCE: i32 = 8;

const TOUCHED_AT_ONCE: i32 = 256;
const MAX_COST: i32 = 255;
const OUTGROWN: i32 = -100;

@unmanaged
class Window {
  terrain: Terrain;
  left: i32;
  top: i32;
  width: i32;
  height: i32;
  /** The address of the top left cell inside the rim, and the bytes from row to row. */
  cells: usize;
  stride: i32;
  /** The cheapest meeting so far: its cost, the cell that was touched, by which flood and when. */
  best: i64;
  met: usize;
  metBy: i32;
  metAt: i64;
  margin: i32;
  time: i64;

  /** Room for the cells that one batch touches. */
  @inline get list(): usize {
    return changetype<usize>(this) + offsetof<Window>();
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

/** Where the window lies along one axis, as a spot of (first, length). */
function extent(a: i32, b: i32, side: i32, wraps: bool, margin: i32): i32 {
  const acrossSeam = wraps && 2 * abs(a - b) > side;
  const first = (acrossSeam ? max(a, b) : min(a, b)) - margin;
  const end = (acrossSeam ? min(a, b) + side : max(a, b)) + margin + 1;
  if (!wraps) return Spot.at(max(first, 0), min(end, side) - max(first, 0));
  return end - first >= side ? Spot.at(0, side) : Spot.at((first + side) % side, end - first);
}

function copyCosts(costs: usize, cells: usize, count: i32): void {
  for (let i = 0; i < count; i += CELLS_AT_ONCE) {
    const loaded = v128.load8x8_u(costs + i);
    v128.store(cells + i * CELL, v128.or(loaded, v128.and(i16x8.gt_s(loaded, i16x8.splat(0)), i16x8.splat(<i16>FRESH))));
  }
}

function fillWindow(window: Window): void {
  const terrain = window.terrain;
  const beforeSeam = min(window.width, terrain.width - window.left);
  for (let y = 0; y < window.height; y++) {
    const costs = terrain.costs + terrain.row(window.top + y) * terrain.width;
    const cells = window.cells + y * window.stride;
    copyCosts(costs + window.left, cells, beforeSeam);
    copyCosts(costs, cells + beforeSeam * CELL, window.width - beforeSeam);
    store<u16>(cells - CELL, RIM);
    store<u16>(cells + window.width * CELL, RIM);
  }
  for (let x = 0; x < window.width; x++) {
    store<u16>(window.cells + x * CELL - window.stride, RIM);
    store<u16>(window.cells + x * CELL + window.height * window.stride, RIM);
  }
}

/** Appends a cell to a list, but keeps it there only if this flood touches it for the first time. Returns the list's end. */
function touch(cell: usize, untouched: i32, end: usize): usize {
  const value = <i32>load<u16>(cell);
  store<u16>(cell, value & ~untouched);
  store<usize>(end, cell);
  return end + ((<usize>((value & untouched) !== 0)) << 2);
}

function meet(window: Window, cell: usize, flood: i32, time: i64): void {
  // The other flood's time is within one tile's cost of this one, so its low bits are enough.
  const lead = ((<i32>load<u16>(cell) - <i32>time + TIME_MASK / 2) & TIME_MASK) - TIME_MASK / 2;
  if (2 * time + lead >= window.best) return;
  window.best = 2 * time + lead;
  window.met = cell;
  window.metBy = flood;
  window.metAt = time;
}

/** Takes over the touched cells, and queues each for when the flood leaves it. False if the flood has outgrown the window. */
function claim(space: Workspace, window: Window, list: usize, end: usize, flood: i32, time: i64): bool {
  while (end > list) {
    end -= sizeof<usize>();
    const cell = load<usize>(end);
    const value = <i32>load<u16>(cell);
    if (!(value & OWNERS)) {
      const leaving = <i32>time + (value & TIME_MASK);
      store<u16>(cell, (value & FRESH) | (OWNED << flood) | (leaving & TIME_MASK));
      space.pushInto(<i32>cell, 2 * leaving + flood);
    } else if ((value & OWNERS) !== OWNERS) {
      meet(window, cell, flood, time);
    } else if (window.spot(cell) !== NO_SPOT) {
      const beyondSeam = window.cell(window.spot(cell));
      if (!beyondSeam) return false;
      end = touch(beyondSeam, UNTOUCHED << flood, end);
    }
  }
  return true;
}

/** Runs both floods in step, the start's in the even buckets, until no meeting can be cheaper. Returns 0, or why it stopped. */
function spread(space: Workspace, window: Window): i32 {
  const stride = window.stride;
  const list = window.list;
  let time = window.time;
  do {
    window.time = time;
    if (space.overBudget) return PAUSED;
    const flood = space.bucket & 1;
    const untouched = UNTOUCHED << flood;
    time += ((space.bucket >> 1) - <i32>time) & MAX_COST;
    if (2 * time > window.best) break;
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
      if (!claim(space, window, list, end, flood, time)) return OUTGROWN;
    }
  } while (space.advance());
  return 0;
}

/** The spot beside this one that a flood left at this time. */
function leftAt(window: Window, spot: i32, flood: i32, time: i32): i32 {
  let next = NO_SPOT;
  for (let side = 0; side < SIDES; side++) {
    next = window.terrain.beside(spot, side);
    const cell: usize = next === NO_SPOT ? 0 : window.cell(next);
    if (cell && (<i32>load<u16>(cell) & ~FRESH) === ((OWNED << flood) | (time & TIME_MASK))) break;
  }
  return next;
}

/** Writes the spots from the meeting to a flood's source, downward from `at`. Returns the last address, or 0 when out of room. */
function trace(space: Workspace, window: Window, flood: i32, source: i32, at: usize): usize {
  let spot = window.spot(window.met);
  if (flood === window.metBy) spot = leftAt(window, spot, flood, <i32>window.metAt);
  for (at -= sizeof<i32>(); at >= space.top; at -= sizeof<i32>()) {
    store<i32>(at, spot);
    if (spot === source) return at;
    spot = leftAt(window, spot, flood, <i32>load<u16>(window.cell(spot)) - window.terrain.cost(spot));
  }
  return 0;
}

/** False when out of room. */
function openWindow(space: Workspace, margin: i32): bool {
  const terrain = space.terrain;
  const start = space.start;
  const goal = space.goal;
  const columns = extent(Spot.x(start), Spot.x(goal), terrain.width, terrain.wrapX, margin);
  const rows = extent(Spot.y(start), Spot.y(goal), terrain.height, terrain.wrapY, margin);
  space.reset(0);
  const window = changetype<Window>(space.take(offsetof<Window>()));
  const list = space.take((TOUCHED_AT_ONCE + 1) * sizeof<usize>());
  window.terrain = terrain;
  window.left = Spot.x(columns);
  window.width = Spot.y(columns);
  window.top = Spot.x(rows);
  window.height = Spot.y(rows);
  // An odd multiple of 16 bytes, so that a column's cells spread over the cache.
  window.stride = (((window.width + 2 * CELLS_AT_ONCE) * CELL) & ~15) | 16;
  const bytes = <usize>(window.stride * (window.height + 2));
  if (space.end - space.top < bytes + TOUCHED_AT_ONCE) return false;
  space.state = changetype<usize>(window);
  window.margin = margin;
  window.time = 0;
  window.cells = space.take(bytes) + window.stride + CELL;
  window.best = space.limit / STRAIGHT + 1;
  window.met = 0;
  fillWindow(window);

  // The start is left at no cost, even if it is blocked.
  store<u16>(window.cell(start), FRESH);
  for (let flood = 0; flood < 2; flood++) {
    claim(space, window, list, touch(window.cell(flood ? goal : start), UNTOUCHED << flood, list), flood, 0);
  }
  space.bucket = 0;
  return true;
}

function traceBoth(space: Workspace, window: Window): i32 {
  const middle = trace(space, window, 1, space.goal, space.end);
  if (!middle) return OUT_OF_ROOM;
  reverseSpots(middle, space.end - sizeof<i32>());
  const first = trace(space, window, 0, space.start, middle);
  return first ? <i32>((space.end - first) >> 2) : OUT_OF_ROOM;
}

/** Whether most open tiles cost more than the cheapest, which is all that a heuristic can count on. */
export function suitsFlood(terrain: Terrain): bool {
  return terrain.moves === SIDES && 2 * terrain.tilesCosting(terrain.cheapest) < terrain.width * terrain.height - terrain.tilesCosting(0);
}

export function bidirectionalServes(space: Workspace): bool {
  return space.needsOnly(BLOCKED) && !space.landmarks && suitsFlood(space.terrain);
}

/** The window doubles whenever a flood outgrows it. */
export function bidirectionalRoute(space: Workspace): i32 {
  const distance = <i32>sqrt(<f64>space.terrain.distanceSquared(space.start, space.goal));
  if (space.fresh && !openWindow(space, distance + CELLS_AT_ONCE)) return OUT_OF_ROOM;
  while (true) {
    const window = changetype<Window>(space.state);
    const outcome = spread(space, window);
    if (outcome !== OUTGROWN) return outcome < 0 || !window.met ? outcome : traceBoth(space, window);
    if (!openWindow(space, 2 * window.margin)) return OUT_OF_ROOM;
  }
}
