// A* on a binary heap, over whatever steps the rules allow. It serves every rule, forward from a start or backward from goals.
import { Direction, NO_DIRECTION, NO_SPOT, Spot } from "../../geometry";
import { Heap } from "../heap";
import { ARRIVED, EXHAUSTED, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { NO_LIMIT } from "../prices";
import { mayConnect } from "../regions/regions";
import { MANY_GOALS } from "../rules";
import { MARK_BLOCKED, MARK_STOP } from "../terrain";
import { traceBack } from "../trace";
import { Node, WAITING, Workspace } from "../workspace";

/** Set in a heap item unless it is a source. A source gets its node only when its turn comes, so far goals cost no pages. */
const OFFERED: i32 = 1 << 30;
/** Among equal f-scores, the tile with the least heuristic goes first. These low bits of it make no difference. */
const RANK_SHIFT: i64 = 24;

export function beginSearch(space: Workspace, priceLimit: i64, totalLimit: i64): void {
  space.reset(0);
  space.priceLimit = priceLimit;
  space.totalLimit = totalLimit;
}

/** False if the tile is beyond the limits. */
function enqueue(space: Workspace, item: i32, price: i64): bool {
  const heuristic = space.leastSide ? space.heuristic(item & ~OFFERED) : 0;
  if (price > space.priceLimit || price + heuristic > space.totalLimit) return false;
  Heap.push(space, price + heuristic, <i32>(heuristic >> RANK_SHIFT), item);
  return true;
}

/** False when out of room. */
export function addSource(space: Workspace, spot: i32, price: i64): bool {
  if (space.cramped) return false;
  enqueue(space, spot, price);
  return true;
}

/** Offers every step from a tile. It stops short if the workspace gets cramped, so the caller must look. */
function expand(space: Workspace, spot: i32, price: i64): void {
  const terrain = space.terrain;
  const backward = space.backward;
  space.expanded++;
  for (const steps = space.steps.begin(terrain, spot, backward); steps.next(); ) {
    const other = steps.other;
    if (backward && !terrain.cost(other) && other !== space.start && !(terrain.mark(other) & MARK_BLOCKED)) continue;
    if (space.cramped) return;
    const address = space.node(Spot.x(other), Spot.y(other));
    const known = load<u64>(address);
    const offered = price + steps.price;
    // At equal prices the earliest direction back wins, which is a flow field's tie-break.
    const offer = Node.waiting(offered, steps.direction === NO_DIRECTION ? 0 : Direction.opposite(steps.direction));
    if (offer >= known || !(known & WAITING)) continue;
    if (offered === Node.price(known) || enqueue(space, other | OFFERED, offered)) store<u64>(address, offer);
  }
}

/** The tile that is first on the heap, which is not empty. */
export function nextSpot(space: Workspace): i32 {
  return Heap.firstItem(space) & ~OFFERED;
}

/**
 * Takes the next tile off the heap, which is not empty, and expands it unless it is within the aim. Returns its spot if its price
 * has just become final, and else NO_SPOT.
 */
export function settleNext(space: Workspace): i32 {
  const key = Heap.firstKey(space);
  const item = Heap.pop(space);
  const spot = item & ~OFFERED;
  const address = space.node(Spot.x(spot), Spot.y(spot));
  const node = load<u64>(address);
  const isSource = item === spot;
  const settles = (node & WAITING) !== 0;
  const price = isSource ? key - space.heuristic(spot) : Node.price(node);
  if (settles) store<u64>(address, (isSource ? Node.waiting(price, 0) : node) ^ WAITING);

  const terrain = space.terrain;
  const arrives = settles && space.rangeSquared >= 0 && space.noteEnd(spot, terrain.distanceSquared(spot, space.aimed), price);
  // A route may begin or end on a stop. So a goal there is expanded at its own price, even if it has a cheaper way on.
  const passes = terrain.mark(spot) & MARK_STOP ? isSource : settles;
  if (passes && !arrives) expand(space, spot, price);
  if (space.rangeSquared < 0 && settles) space.reachedPrice = price;
  return settles ? spot : NO_SPOT;
}

/** Goes on until it arrives, or with `everyTie` until all tiles on any cheapest route have their prices. */
export function search(space: Workspace, everyTie: bool): i32 {
  while (!Heap.isEmpty(space) && !(space.arrived && (!everyTie || Heap.firstKey(space) > space.reachedPrice))) {
    if (space.cramped) return OUT_OF_ROOM;
    if (space.overBudget) return PAUSED;
    settleNext(space);
  }
  if (space.cramped) return OUT_OF_ROOM;
  return space.arrived ? ARRIVED : EXHAUSTED;
}

/** From the start toward the aim that is set. Only a `thorough` search goes on to tiles from which the aim is beyond the limit. */
export function searchForward(space: Workspace, thorough: bool): i32 {
  if (space.fresh) {
    beginSearch(space, space.limit, thorough ? NO_LIMIT : space.limit);
    addSource(space, space.start, 0);
  }
  return search(space, false);
}

/** Makes a source of each tile on which a route to this goal may end. False when out of room. */
function addEnds(space: Workspace, goal: i32): bool {
  for (const ends = space.disc.begin(space.terrain, goal, space.goalRangeSquared, true); ends.next(); ) {
    if (mayConnect(space, space.start, ends.spot)) {
      if (!addSource(space, ends.spot, 0)) return false;
    } else if (space.terrain.entryCost(ends.spot)) {
      // An edit anywhere may join its region to the start's.
      space.seesAll = true;
    }
  }
  return true;
}

/** From all tiles that may end the route toward its start, so that the heuristic is as good for many goals as for one. */
export function searchBackward(space: Workspace, limit: i64, everyTie: bool): i32 {
  if (space.fresh) {
    space.aimAt(space.start, 0, true);
    beginSearch(space, limit, limit);
    const many = space.has(MANY_GOALS);
    for (let index = 0, count = many ? space.goalCount : 1; index < count; index++) {
      if (!addEnds(space, many ? space.goals.get(index) : space.goal)) return OUT_OF_ROOM;
    }
  }
  return search(space, everyTie);
}

export function generalRoute(space: Workspace): i32 {
  const outcome = space.has(MANY_GOALS) ? searchBackward(space, space.limit, false) : searchForward(space, false);
  return outcome === ARRIVED ? traceBack(space) : outcome;
}
