// A* over the workspace's bucket queue.
//
// A bucket is a stack, so among equal estimates the search runs depth first and ties cost nothing. A bucket is not sorted: a tile
// that is improved after its expansion is queued again, and the goal's bucket is emptied before the answer stands. Buckets are
// so narrow that both are rare.
//
// On level ground, where all nine tiles cost the same, most tiles have one way on. The search runs along it without the queue.
import { Landmarks } from "../prepared/landmarks";
import { AT_START, onward, runsStraight } from "./onward";
import { DIAGONAL, Direction, NO_LIMIT, NO_SPOT, SIDES, Spot } from "./terrain";
import { BUCKETS, Node, OUT_OF_ROOM, WAITING, Workspace } from "./workspace";

export const EXHAUSTED: i32 = 0;
export const ARRIVED: i32 = 1;
export const OVER_BUDGET: i32 = 2;
export const NO_BUDGET: i32 = i32.MAX_VALUE;

/** Buckets just under one side step wide, which never mix prices that could improve on each other unless √2 meets an estimate. */
export const WIDE_BUCKETS: i64 = 25;
const NARROW_BUCKETS: i64 = 21;

/** Looking at landmarks pays when they raise the estimate by more than one part in this many. */
const WORTHWHILE_GAIN: i64 = 24;

const NORTH_AND_SOUTH: i32 = 0b0101;
const LONGEST_RUN: i32 = 8;
/** Keeps the end of a run within the ring of the narrowest buckets. */
const DEAREST_RUN: i32 = 48;

/** Aims the next search at the tiles within √rangeSquared of the goal. */
export function aim(space: Workspace, goal: i32, rangeSquared: i32): void {
  space.goalX = Spot.x(goal);
  space.goalY = Spot.y(goal);
  space.pull = space.terrain.cheapest;
  space.landmarks = 0;
  space.rangeSquared = rangeSquared;
  space.rangeTiles = <i32>sqrt(<f64>rangeSquared);
  space.rangeSpan = 0;
  for (let columns = space.rangeTiles; columns > 0; columns--) {
    space.rangeSpan = max(space.rangeSpan, space.terrain.span(columns, <i32>sqrt(<f64>(rangeSquared - columns * columns))));
  }
}

export function aimNowhere(space: Workspace): void {
  space.pull = 0;
  space.landmarks = 0;
  space.rangeSquared = -1;
}

/** A price that no route from here to the aim can beat. */
export function estimate(space: Workspace, x: i32, y: i32): i64 {
  const terrain = space.terrain;
  const columns = terrain.gapX(x, space.goalX);
  const rows = terrain.gapY(y, space.goalY);
  let span = terrain.span(columns, rows);
  if (space.rangeSquared > 0) {
    const toSquare = terrain.span(max(0, columns - space.rangeTiles), max(0, rows - space.rangeTiles));
    span = max(toSquare, span - space.rangeSpan);
  }
  if (!space.landmarks) return span * space.pull;
  return max(
    span * space.pull,
    changetype<Landmarks>(space.landmarks).bound(y * terrain.width + x, space.goalY * terrain.width + space.goalX),
  );
}

/** Lets the terrain's landmarks sharpen a search between two open tiles, unless they add next to nothing at its start. */
export function steer(space: Workspace, start: i32): void {
  const landmarks = space.terrain.landmarks;
  if (!landmarks || !changetype<Landmarks>(landmarks).steering) return;
  const plain = estimate(space, Spot.x(start), Spot.y(start));
  space.landmarks = landmarks;
  if (estimate(space, Spot.x(start), Spot.y(start)) <= plain + plain / WORTHWHILE_GAIN) space.landmarks = 0;
}

export function distanceSquared(space: Workspace, spot: i32): i32 {
  const columns = space.terrain.gapX(Spot.x(spot), space.goalX);
  const rows = space.terrain.gapY(Spot.y(spot), space.goalY);
  return columns * columns + rows * rows;
}

/** The narrowest buckets whose ring still holds the dearest step. */
function bucketShift(space: Workspace): i64 {
  if (space.terrain.moves === SIDES || space.pull === 0) return WIDE_BUCKETS;
  const dearestStep = (<i64>space.terrain.dearest + (space.landmarks ? <i64>space.terrain.dearest : space.pull)) * DIAGONAL;
  return max(NARROW_BUCKETS, 64 - clz(dearestStep / (BUCKETS - 2)));
}

/** Offers a step to a tile. For up to `run` in costs it then goes straight on, while the ground is level and the way the best known. */
function offer(space: Workspace, x: i32, y: i32, price: i64, direction: i32, cost: i32, run: i32): void {
  const terrain = space.terrain;
  const step = <i64>cost * Direction.price(direction);
  while (true) {
    price += step;
    const address = space.node(x, y);
    if (price >= Node.price(load<u64>(address))) return;
    run -= cost;
    if (run <= 0 || !terrain.level(x, y, cost)) {
      const total = price + inline.always(estimate(space, x, y));
      if (price > space.priceLimit || total > space.estimateLimit) return;
      store<u64>(address, Node.waiting(price, direction));
      space.push(Spot.at(x, y), total);
      return;
    }
    store<u64>(address, Node.waiting(price, direction) ^ WAITING);
    space.expanded++;
    x += Direction.x(direction);
    y += Direction.y(direction);
  }
}

function expand(space: Workspace, x: i32, y: i32, node: u64, mayRun: bool): void {
  const terrain = space.terrain;
  const price = Node.price(node);
  const arrival = price === 0 ? AT_START : Node.direction(node);
  const directions = onward(terrain, x, y, arrival);
  const running = mayRun && runsStraight(terrain, arrival) && terrain.inland(x, y, LONGEST_RUN) ? arrival : AT_START;
  // Steps that can still turn are queued last, and so tried first. A run that passes the goal cannot turn back to it.
  for (let left = (directions & NORTH_AND_SOUTH) | ((directions & ~NORTH_AND_SOUTH) << 8); left; left &= left - 1) {
    const direction = ctz(left) & 7;
    const nextX = terrain.column(x + Direction.x(direction));
    const nextY = terrain.row(y + Direction.y(direction));
    const cost = terrain.costAt(nextX, nextY);
    offer(space, nextX, nextY, price, direction, cost, select<i32>(min(LONGEST_RUN * cost, DEAREST_RUN - cost), 0, direction === running));
  }
}

/**
 * Searches from `start` toward the aim, at prices up to `limit`. Leaves in `space.reached` the cheapest tile of the aim, or else
 * the closest tile that it saw. Only a `thorough` search goes on to tiles from which the aim is beyond the limit.
 */
export function explore(space: Workspace, start: i32, limit: i64, thorough: bool, budget: i32): i32 {
  space.reset(bucketShift(space));
  space.priceLimit = limit;
  space.estimateLimit = thorough ? NO_LIMIT : limit;
  space.bucket = space.bucketOf(estimate(space, Spot.x(start), Spot.y(start)));
  offer(space, Spot.x(start), Spot.y(start), 0, 0, 0, 0);

  // A run looks at no tile's distance or limit, so it must stay clear of the aim, and out of searches that want every tile.
  const clearance = space.rangeTiles + 1 + LONGEST_RUN;
  const runFrom = thorough || space.pull === 0 ? i32.MAX_VALUE : clearance * clearance;
  let closest = i32.MAX_VALUE;
  let closestPrice = NO_LIMIT;
  let arrived = false;
  while (true) {
    const spot = space.pop();
    if (spot === NO_SPOT) {
      if (!space.advance() || arrived) break;
      continue;
    }
    const address = space.knownNode(spot);
    const node = load<u64>(address);
    if (!(node & WAITING)) continue;
    store<u64>(address, node ^ WAITING);
    const price = Node.price(node);
    if (arrived && price + estimate(space, Spot.x(spot), Spot.y(spot)) > space.estimateLimit) continue;

    const distance = max(space.rangeSquared, inline.always(distanceSquared(space, spot)));
    if (distance < closest || (distance === closest && price < closestPrice)) {
      closest = distance;
      closestPrice = price;
      space.reached = spot;
    }
    if (distance === space.rangeSquared) {
      arrived = true;
      space.estimateLimit = price - 1;
      continue;
    }
    if (space.cramped) return OUT_OF_ROOM;
    if (space.expanded++ >= budget) return OVER_BUDGET;
    expand(space, Spot.x(spot), Spot.y(spot), node, distance > runFrom);
  }
  return arrived ? ARRIVED : EXHAUSTED;
}
