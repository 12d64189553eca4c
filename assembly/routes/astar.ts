// A* over the workspace's bucket queue.
//
// A bucket is a stack, so among equal estimates the search runs depth first and ties cost nothing. A bucket is not sorted: a tile
// that is improved after its expansion is queued again, and the goal's bucket is emptied before the answer stands. Buckets are
// so narrow that both are rare.
//
// On level ground, where all nine tiles cost the same, routes that differ only in the order of their steps are searched once: the
// one that takes its diagonals first (with four moves, its east and west steps). Most tiles there have a single way on, and the
// search runs along it for some tiles without the queue.
import { Landmarks } from "../prepared/landmarks";
import { DIAGONAL, Direction, NO_LIMIT, NO_SPOT, SIDES, Spot, STRAIGHT, Terrain } from "./terrain";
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

/** The same on level ground, for four moves and then for eight. */
const LEVEL_ONWARD = memory.data<u8>([
  0b0001, 0b0111, 0b0100, 0b1101, 0b0001, 0b0010, 0b0100, 0b1000, 0b00010011, 0b00100110, 0b01001100, 0b10001001,
]);
const ALL_DIRECTIONS: i32 = 0xff;
const LONGEST_RUN: i32 = 8;
/** Keeps the end of a run within the ring of the narrowest buckets. */
const DEAREST_RUN: i32 = 48;
const THREE_BYTES: i32 = 0x010101;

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

function enqueue(space: Workspace, x: i32, y: i32, address: usize, price: i64, direction: i32): void {
  const total = price + inline.always(estimate(space, x, y));
  if (price > space.priceLimit || total > space.estimateLimit) return;
  store<u64>(address, Node.waiting(price, direction));
  space.push(Spot.at(x, y), total);
}

/** Goes straight on from a tile of level ground, for as long as the ground stays level and the way is the best known. */
function runAhead(space: Workspace, x: i32, y: i32, price: i64, direction: i32, cost: i32): void {
  const width = space.terrain.width;
  const stepX = Direction.x(direction);
  const stepY = Direction.y(direction);
  let at = space.terrain.costs + y * width + x;
  for (let left = min(LONGEST_RUN * cost, DEAREST_RUN - cost); ; ) {
    x += stepX;
    y += stepY;
    at += stepY * width + stepX;
    price += <i64>cost * STRAIGHT;
    left -= cost;
    const next = space.node(x, y);
    if (price >= Node.price(load<u64>(next))) break;
    if (left <= 0 || !Terrain.level(at, width, cost * THREE_BYTES)) {
      enqueue(space, x, y, next, price, direction);
      break;
    }
    store<u64>(next, Node.waiting(price, direction) ^ WAITING);
    space.expanded++;
  }
}

function expand(space: Workspace, x: i32, y: i32, node: u64, mayRun: bool): void {
  const terrain = space.terrain;
  const price = Node.price(node);
  const arrival = Node.direction(node);
  const here = terrain.costs + y * terrain.width + x;
  let directions = <i32>load<u8>(arrival, ONWARD);
  if (price === 0) directions = ALL_DIRECTIONS;
  else if (terrain.inland(x, y, 1) && Terrain.level(here, terrain.width, <i32>load<u8>(here) * THREE_BYTES)) {
    directions = load<u8>(terrain.moves - SIDES + arrival, LEVEL_ONWARD);
    if (directions === 1 << arrival && mayRun && terrain.inland(x, y, LONGEST_RUN)) {
      runAhead(space, x, y, price, arrival, load<u8>(here));
      return;
    }
  }
  for (directions &= (1 << terrain.moves) - 1; directions; directions &= directions - 1) {
    const direction = ctz(directions);
    const nextX = terrain.column(x + Direction.x(direction));
    const nextY = terrain.row(y + Direction.y(direction));
    if ((nextX | nextY) < 0) continue;
    const cost = terrain.costAt(nextX, nextY);
    if (cost === 0) continue;
    const nextPrice = price + <i64>cost * Direction.price(direction);
    const next = space.node(nextX, nextY);
    if (nextPrice >= Node.price(load<u64>(next))) continue;
    if (terrain.costAt(nextX, y) * terrain.costAt(x, nextY) === 0 && direction >= SIDES) continue;
    enqueue(space, nextX, nextY, next, nextPrice, direction);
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

  space.priceLimit = limit;
  space.estimateLimit = thorough ? NO_LIMIT : limit;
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
    const address = space.node(Spot.x(spot), Spot.y(spot));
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
