// A* over the workspace's bucket queue.
//
// A bucket is a stack, so among equal estimates the search runs depth first and ties cost nothing. A bucket is not sorted: a tile
// that is improved after its expansion is queued again, and the goal's bucket is emptied before the answer stands. Buckets are
// so narrow that both are rare.
import { DIAGONAL, Direction, NO_LIMIT, NO_SPOT, SIDES, Spot } from "./terrain";
import { BUCKETS, Node, OUT_OF_ROOM, WAITING, Workspace } from "./workspace";

export const EXHAUSTED: i32 = 0;
export const ARRIVED: i32 = 1;
export const OVER_BUDGET: i32 = 2;
export const NO_BUDGET: i32 = i32.MAX_VALUE;

/** Buckets just under one side step wide, which never mix prices that could improve on each other unless √2 meets an estimate. */
export const WIDE_BUCKETS: i64 = 25;
const NARROW_BUCKETS: i64 = 21;

/** By the direction of arrival: the directions to go on in. The other three lead to the parent, or to tiles at its side. */
const ONWARD = memory.data<u8>([0b10011011, 0b00110111, 0b01101110, 0b11001101, 0b10110011, 0b01110110, 0b11101100, 0b11011001]);

/** Aims the next search at the tiles within √rangeSquared of the goal. */
export function aim(space: Workspace, goal: i32, rangeSquared: i32): void {
  space.goalX = Spot.x(goal);
  space.goalY = Spot.y(goal);
  space.pull = space.terrain.cheapest;
  space.rangeSquared = rangeSquared;
  space.rangeTiles = <i32>sqrt(<f64>rangeSquared);
  space.rangeSpan = 0;
  for (let columns = space.rangeTiles; columns > 0; columns--) {
    space.rangeSpan = max(space.rangeSpan, space.terrain.span(columns, <i32>sqrt(<f64>(rangeSquared - columns * columns))));
  }
}

export function aimNowhere(space: Workspace): void {
  space.pull = 0;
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
  return span * space.pull;
}

export function distanceSquared(space: Workspace, spot: i32): i32 {
  const columns = space.terrain.gapX(Spot.x(spot), space.goalX);
  const rows = space.terrain.gapY(Spot.y(spot), space.goalY);
  return columns * columns + rows * rows;
}

/** The narrowest buckets whose ring still holds the dearest step. */
function bucketShift(space: Workspace): i64 {
  if (space.terrain.moves === SIDES || space.pull === 0) return WIDE_BUCKETS;
  const dearestStep = (<i64>space.terrain.dearest + space.pull) * DIAGONAL;
  return max(NARROW_BUCKETS, 64 - clz(dearestStep / (BUCKETS - 2)));
}

function expand(space: Workspace, x: i32, y: i32, node: u64, priceLimit: i64, estimateLimit: i64): void {
  const terrain = space.terrain;
  const price = Node.price(node);
  const onward = price === 0 ? 0xff : <i32>load<u8>(Node.direction(node), ONWARD);
  for (let directions = onward & ((1 << terrain.moves) - 1); directions; directions &= directions - 1) {
    const direction = ctz(directions);
    const nextX = terrain.column(x + Direction.x(direction));
    const nextY = terrain.row(y + Direction.y(direction));
    if ((nextX | nextY) < 0) continue;
    const cost = terrain.costAt(nextX, nextY);
    if (cost === 0) continue;
    const nextPrice = price + <i64>cost * Direction.price(direction);
    const next = space.node(nextX, nextY);
    if (nextPrice >= Node.price(load<u64>(next))) continue;
    if (direction >= SIDES && terrain.costAt(nextX, y) * terrain.costAt(x, nextY) === 0) continue;
    const total = nextPrice + inline.always(estimate(space, nextX, nextY));
    if (nextPrice > priceLimit || total > estimateLimit) continue;
    store<u64>(next, Node.waiting(nextPrice, direction));
    space.push(Spot.at(nextX, nextY), total);
  }
}

/**
 * Searches from `start` toward the aim, at prices up to `limit`. Leaves in `space.reached` the cheapest tile of the aim, or else
 * the closest tile that it saw. Only a `thorough` search goes on to tiles from which the aim is beyond the limit.
 */
export function explore(space: Workspace, start: i32, limit: i64, thorough: bool, budget: i32): i32 {
  space.reset(bucketShift(space));
  const first = estimate(space, Spot.x(start), Spot.y(start));
  store<u64>(space.node(Spot.x(start), Spot.y(start)), Node.waiting(0, 0));
  space.bucket = space.bucketOf(first);
  space.push(start, first);

  let estimateLimit = thorough ? NO_LIMIT : limit;
  let closest = i32.MAX_VALUE;
  let closestPrice = NO_LIMIT;
  let arrived = false;
  while (true) {
    const spot = space.pop();
    if (spot === NO_SPOT) {
      if (!space.advance() || arrived) break;
      continue;
    }
    const address = space.node(Spot.x(spot), Spot.y(spot));
    const node = load<u64>(address);
    if (!(node & WAITING)) continue;
    store<u64>(address, node ^ WAITING);
    const price = Node.price(node);
    if (arrived && price + estimate(space, Spot.x(spot), Spot.y(spot)) > estimateLimit) continue;

    const distance = max(space.rangeSquared, inline.always(distanceSquared(space, spot)));
    if (distance < closest || (distance === closest && price < closestPrice)) {
      closest = distance;
      closestPrice = price;
      space.reached = spot;
    }
    if (distance === space.rangeSquared) {
      arrived = true;
      estimateLimit = price - 1;
      continue;
    }
    if (space.cramped) return OUT_OF_ROOM;
    if (space.expanded++ >= budget) return OVER_BUDGET;
    inline.always(expand(space, Spot.x(spot), Spot.y(spot), node, limit, estimateLimit));
  }
  return arrived ? ARRIVED : EXHAUSTED;
}
