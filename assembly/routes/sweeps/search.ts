// Block sweeps, for weighted maps: Dijkstra's search over blocks of tiles, with fast sweeping inside each block. It is near the
// heap-cell method of Chacon and Vladimirsky. A queue of single tiles cannot use SIMD, but a sweep can, and it needs no preparation.
//
// A route is searched from both ends. Each flood's keys lean toward the other end by half the difference of the two heuristics
// (Ikeda's average potentials), so no route that is still unseen costs less than the sum of the two least keys.
import { NO_SPOT } from "../../geometry";
import { DECLINED, NO_ROUTE, OUT_OF_ROOM, PAUSED, SHUT_IN } from "../outcomes";
import { mayConnect } from "../regions/regions";
import { MANY_GOALS } from "../rules";
import { reverseSpots } from "../trace";
import { Workspace } from "../workspace";
import { Block, Flood, IDLE } from "./flood";
import { ENTRY, EXACT_LIMIT, Ground, PRICE_BITS } from "./ground";
import { CELL, Lanes, LINE, ORIGIN, PLANE, VECTOR } from "./plane";
import { visitNext } from "./visit";

@unmanaged
class Search {
  forward: Flood;
  backward: Flood;
  /** The price of the cheapest route so far, or just above the limit, and where its two halves meet. */
  best: u32;
  meeting: i32;
}

/**
 * Makes sources of the tiles on which a route to this goal may end. Returns whether the start may connect with any.
 * The others are sources too, or ties would hang on how fresh the region labels are.
 */
function addEnds(space: Workspace, flood: Flood, goal: i32): bool {
  let connects = false;
  for (const ends = space.disc.begin(space.terrain, goal, space.goalRangeSquared, true); ends.next(); ) {
    if (!space.terrain.entryCost(ends.spot)) continue;
    connects = connects || mayConnect(space, space.start, ends.spot);
    flood.addSource(ends.spot, 0);
  }
  return connects;
}

/** False if no end connects with the start. */
function begin(space: Workspace, allowed: usize): bool {
  const many = space.has(MANY_GOALS);
  const goal = many ? NO_SPOT : space.goal;
  space.reset(0);
  if (many) space.aimAt(space.start, 0, true);
  const search = changetype<Search>(space.take(LINE));
  const ground = Ground.open(space);
  space.state = changetype<usize>(search);
  search.forward = Flood.open(space, ground, false, goal, space.start);
  search.backward = Flood.open(space, ground, true, space.start, goal);
  search.forward.allowed = allowed;
  search.backward.allowed = allowed;
  search.forward.steered = space.landmarks !== 0;
  search.best = <u32>min(ground.priceOf(space.limit) + 1, EXACT_LIMIT) + 1;
  search.meeting = NO_SPOT;
  search.forward.addSource(space.start, 0);
  let connects = false;
  for (let index = 0, count = many ? space.goalCount : 1; index < count; index++) {
    if (addEnds(space, search.backward, many ? space.goals.get(index) : goal)) connects = true;
  }
  return connects;
}

/** Looks for a cheaper route through the block whose ground is loaded. Both labels count the tile's entry, so that comes off once. */
function meet(search: Search, block: Block, twin: Block): void {
  const entries = search.forward.ground.byRows;
  const terrain = search.forward.space.terrain;
  let best = search.best + 2 * ORIGIN;
  for (let at = 0; at < PLANE; at += VECTOR) {
    const entry = v128.and(v128.load(entries + at, ENTRY), i32x4.splat(PRICE_BITS));
    const sums = i32x4.sub(i32x4.add(v128.load(block.labels + at), v128.load(twin.labels + at)), entry);
    if (!v128.any_true(i32x4.lt_u(sums, i32x4.splat(best)))) continue;
    best = Lanes.least(sums);
    const lane = ctz(i32x4.bitmask(i32x4.eq(sums, i32x4.splat(best))));
    search.meeting = terrain.wrapped(block.left + (at % LINE) / CELL + lane, block.top + at / LINE);
  }
  search.best = best - 2 * ORIGIN;
}

/** Leaves `space.steps` at a step by which the flood came to a tile at this price, if these directions or a portal have one. */
function findWayIn(flood: Flood, spot: i32, price: i64, directions: i32): bool {
  const steps = flood.space.steps.begin(flood.space.terrain, spot, !flood.backward);
  steps.directionsLeft &= directions;
  while (steps.next()) if (flood.priceAt(steps.other) + flood.ground.priceOf(steps.price) === price) return true;
  return false;
}

/** Writes the spots after `spot` on the way to a flood's source, downward from `at`. Returns the last address, or 0 if it fails. */
function trace(space: Workspace, flood: Flood, spot: i32, at: usize): usize {
  const steps = space.steps;
  // Most steps go the same way as the last.
  for (let price = flood.priceAt(spot), ahead = 0; price !== 0; ahead = 1 << steps.direction) {
    if (!findWayIn(flood, spot, price, ahead) && !findWayIn(flood, spot, price, ~ahead)) return 0;
    space.reachedPrice += steps.price;
    spot = steps.other;
    price -= flood.ground.priceOf(steps.price);
    at -= sizeof<i32>();
    if (at < space.top) return at;
    store<i32>(at, spot);
  }
  return at;
}

/** Only an edit between slices can break the trail of prices. The search is then handed on. */
function traceBoth(space: Workspace, search: Search): i32 {
  const last = space.end - sizeof<i32>();
  space.reachedPrice = 0;
  store<i32>(last, search.meeting);
  const middle = trace(space, search.backward, search.meeting, last);
  if (middle < space.top) return middle ? OUT_OF_ROOM : DECLINED;
  reverseSpots(middle, last);
  const first = trace(space, search.forward, search.meeting, middle);
  if (first < space.top) return first ? OUT_OF_ROOM : DECLINED;
  if (!space.has(MANY_GOALS) && space.terrain.distanceSquared(load<i32>(last), space.goal) > space.goalRangeSquared) return DECLINED;
  return space.reachedPrice > space.limit ? NO_ROUTE : <i32>((space.end - first) >> 2);
}

/** A route that keeps to some blocks: `allowed` has a bit for each `blockNumber`, or is 0 for all. */
export function sweepsWithin(space: Workspace, allowed: usize): i32 {
  if (space.fresh && !begin(space, allowed)) return NO_ROUTE;
  const search = changetype<Search>(space.state);
  const forward = search.forward;
  const backward = search.backward;
  while (true) {
    if (forward.cramped || backward.cramped) return OUT_OF_ROOM;
    const forwardKey = forward.leastKey();
    // Landmarks steer so well that the backward flood stays at its sources.
    const backwardKey = forward.steered ? 0 : backward.leastKey();
    if (forwardKey === IDLE || backwardKey === IDLE || <i64>forwardKey + backwardKey >= <i64>search.best) break;
    if (space.overBudget) return PAUSED;
    // The flood with the shorter front gains more ground by a visit (Pohl).
    const flood = forward.steered || forward.waiting <= backward.waiting ? forward : backward;
    const block = visitNext(flood);
    const twin = (flood === forward ? backward : forward).find(block.left, block.top);
    if (twin) meet(search, block, twin);
  }
  if (search.meeting !== NO_SPOT) return traceBoth(space, search);
  const spent = forward.waiting ? backward : forward;
  if (search.best > <u32>EXACT_LIMIT && (spent.waiting || spent.passedLimit())) return DECLINED;
  return backward.waiting ? NO_ROUTE : SHUT_IN;
}

export function sweepsRoute(space: Workspace): i32 {
  return sweepsWithin(space, 0);
}
