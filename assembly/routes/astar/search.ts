// A* over the workspace's bucket queue.
//
// A bucket is a stack, so among equal f-scores the search runs depth first and ties cost nothing. A bucket is not sorted: a tile
// that is improved after its expansion is queued again, and the goal's bucket is emptied before the answer stands. Buckets are
// so narrow that both are rare.
//
// On level ground, where all nine tiles cost the same, most tiles have one way on. The search runs along it without the queue.
import { Direction, NO_SPOT, NORTH_AND_SOUTH, SIDES, Spot } from "../../geometry";
import { ARRIVED, EXHAUSTED, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { DIAGONAL, NO_LIMIT, STRAIGHT } from "../prices";
import { BLOCKED, OCCUPIED, RANGE, SLICED } from "../rules";
import { traceBack } from "../trace";
import { BUCKETS, Node, WAITING, WIDE_BUCKETS, Workspace } from "../workspace";
import { Around, AT_START, onward, runsStraight } from "./onward";

const NARROW_BUCKETS: i64 = 21;
const LONGEST_RUN: i32 = 8;
/** Keeps the end of a run within the ring of the narrowest buckets. */
const DEAREST_RUN: i32 = 48;

/** The narrowest buckets whose ring still holds the dearest step. Between slices, a tile may come to cost anything. */
function bucketShift(space: Workspace): i64 {
  if (space.terrain.moves === SIDES || space.leastSide === 0) return WIDE_BUCKETS;
  const dearest: i64 = space.has(SLICED) ? u8.MAX_VALUE : space.terrain.dearest;
  const dearestStep = (dearest + (space.landmarks ? dearest : <i64>space.terrain.cheapest)) * DIAGONAL;
  return max(NARROW_BUCKETS, 64 - clz(dearestStep / (BUCKETS - 2)));
}

/** Offers a step to a tile. For up to `run` in costs it then goes straight on, while the ground is level and the way the best known. */
function offer(space: Workspace, x: i32, y: i32, price: i64, direction: i32, cost: i32, run: i32): void {
  const terrain = space.terrain;
  const step = <i64>cost * select<i64>(STRAIGHT, DIAGONAL, direction < SIDES);
  while (true) {
    price += step;
    const address = space.node(x, y);
    if (price >= Node.price(load<u64>(address))) return;
    run -= cost;
    if (run <= 0 || !terrain.level(x, y, cost) || (terrain.rules & OCCUPIED && Around.held(Around.inland(terrain, terrain.marks, x, y)))) {
      const total = price + space.squareHeuristic(x, y);
      if (price > space.priceLimit || total > space.totalLimit) return;
      store<u64>(address, Node.waiting(price, Direction.opposite(direction)));
      space.push(Spot.at(x, y), total);
      return;
    }
    store<u64>(address, Node.waiting(price, Direction.opposite(direction)) ^ WAITING);
    space.expanded++;
    x += Direction.x(direction);
    y += Direction.y(direction);
  }
}

function expand(space: Workspace, x: i32, y: i32, node: u64, mayRun: bool): void {
  const terrain = space.terrain;
  const price = Node.price(node);
  const arrival = price === 0 ? AT_START : Direction.opposite(Node.direction(node));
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

export function aStarServes(space: Workspace): bool {
  return space.needsOnly(OCCUPIED | BLOCKED | RANGE | SLICED);
}

/**
 * Searches from the start toward the aim, and leaves the best end in `space.reached`.
 * Only a `thorough` search goes on to tiles from which the aim is beyond the limit.
 */
export function aStar(space: Workspace, thorough: bool): i32 {
  const terrain = space.terrain;
  if (space.fresh) {
    space.reset(bucketShift(space));
    space.priceLimit = space.limit;
    space.totalLimit = thorough ? NO_LIMIT : space.limit;
    space.bucket = space.bucketOf(space.heuristic(space.start));
    offer(space, Spot.x(space.start), Spot.y(space.start), 0, 0, 0, 0);
  }
  // A run looks at no tile's distance or limit, so it must stay clear of the aim, and out of searches that want every tile.
  const clearance = space.rangeTiles + 1 + LONGEST_RUN;
  const runFrom = thorough ? i32.MAX_VALUE : clearance * clearance;
  while (!space.overBudget) {
    const spot = space.pop();
    if (spot === NO_SPOT) {
      if (space.advance() && !space.arrived) continue;
      return space.arrived ? ARRIVED : EXHAUSTED;
    }
    const address = space.knownNode(spot);
    const node = load<u64>(address);
    if (!(node & WAITING)) continue;
    store<u64>(address, node ^ WAITING);
    const price = Node.price(node);
    if (space.arrived && price + space.heuristic(spot) > space.totalLimit) continue;

    const columns = terrain.gapX(Spot.x(spot), space.aimX);
    const rows = terrain.gapY(Spot.y(spot), space.aimY);
    const distance = columns * columns + rows * rows;
    if (space.noteEnd(spot, distance, price)) {
      space.totalLimit = price - 1;
      continue;
    }
    if (space.cramped) return OUT_OF_ROOM;
    space.expanded++;
    expand(space, Spot.x(spot), Spot.y(spot), node, distance > runFrom);
  }
  return PAUSED;
}

export function aStarRoute(space: Workspace): i32 {
  const outcome = aStar(space, false);
  return outcome === ARRIVED ? traceBack(space) : outcome;
}
