// One route, from the cheapest way of answering to the dearest: a straight line, the region labels, a search.
// The route is left at the very end of the workspace, first as spots and then as tile numbers.
import { hierarchyRoute, UNSURE } from "../prepared/query";
import { ARRIVED, aim, aimNowhere, distanceSquared, estimate, explore, NO_BUDGET, steer } from "./astar";
import { floodRoute, suitsFlood } from "./flood";
import { isDiagonal, lineSteps, straighten, walkLine, wayBetween } from "./lines";
import { costOfPrice, NO_SPOT, OPPOSITE, priceLimit, SIDES, Spot, Terrain } from "./terrain";
import { Node, OUT_OF_ROOM, Workspace } from "./workspace";

export const NO_ROUTE: i32 = 0;
const FARTHER_THAN_ANY_TILE: f64 = <f64>(1 << 28);

/** Whether a unit on `start`, which may be blocked, can get into this region. */
function entersRegion(terrain: Terrain, start: i32, label: u32): bool {
  if (label === 0) return false;
  if (terrain.label(start) !== 0) return terrain.label(start) === label;
  for (let side = 0; side < SIDES; side++) {
    const next = terrain.beside(start, side);
    if (next !== NO_SPOT && terrain.label(next) === label) return true;
  }
  return false;
}

export function tilesConnected(terrain: Terrain, start: i32, goal: i32): bool {
  return start === goal || entersRegion(terrain, start, terrain.label(goal));
}

/** The squared distance from the goal to the closest tile that connects with `start`, if that is below `best`. Stops at `enough`. */
function closestConnected(terrain: Terrain, start: i32, goal: i32, best: i32, enough: i32): i32 {
  // Both axes run 0, -1, 1, -2, 2 … inside squares that double, so that the work stays near the square of the answer.
  for (let radius = 1; best > max(enough, (radius >> 1) * (radius >> 1)); radius = 2 * radius + 1) {
    for (let rows = 0; abs(rows) <= min(radius, terrain.height) && rows * rows < best; rows = ~rows + <i32>(rows < 0)) {
      for (let columns = 0; abs(columns) <= min(radius, terrain.width); columns = ~columns + <i32>(columns < 0)) {
        const distance = columns * columns + rows * rows;
        if (distance >= best) break;
        const spot = terrain.wrapped(Spot.x(goal) + columns, Spot.y(goal) + rows);
        if (spot !== NO_SPOT && tilesConnected(terrain, start, spot)) best = distance;
      }
    }
  }
  return best;
}

/** Turns the route's spots into tile numbers and adds up its cost. */
function finish(space: Workspace, count: i32): i32 {
  const terrain = space.terrain;
  let at = space.end - (count << 2);
  let previous = load<i32>(at);
  let all: i64 = 0;
  let diagonal: i64 = 0;
  store<i32>(at, terrain.tile(previous));
  for (at += sizeof<i32>(); at < space.end; at += sizeof<i32>()) {
    const spot = load<i32>(at);
    const cost = terrain.cost(spot);
    all += cost;
    diagonal += cost * <i32>isDiagonal(previous, spot);
    store<i32>(at, terrain.tile(spot));
    previous = spot;
  }
  space.cost = <f64>(all - diagonal) + <f64>diagonal * Math.SQRT2;
  return count;
}

/** Follows the search's steps back from where it ended. */
function traceBack(space: Workspace): i32 {
  let at = space.end;
  let spot = space.reached;
  while (true) {
    at -= sizeof<i32>();
    if (at < space.top) return OUT_OF_ROOM;
    store<i32>(at, spot);
    const node = load<u64>(space.knownNode(spot));
    if (Node.price(node) === 0) return <i32>((space.end - at) >> 2);
    spot = space.terrain.beside(spot, Node.direction(node) ^ OPPOSITE);
  }
}

/** The coordinate closest to `from` that is within `reach` of `to`. */
function approach(from: i32, to: i32, reach: i32, side: i32, wraps: bool): i32 {
  return to + max(-reach, min(reach, wayBetween(to, from, side, wraps)));
}

/** A line that costs no more than the estimate cannot be beaten. It goes to the closest tile of the square around the aim. */
function tryLine(space: Workspace, start: i32, floor: i64): i32 {
  const terrain = space.terrain;
  const x = approach(Spot.x(start), space.goalX, space.rangeTiles, terrain.width, terrain.wrapX);
  const y = approach(Spot.y(start), space.goalY, space.rangeTiles, terrain.height, terrain.wrapY);
  const end = terrain.wrapped(x, y);
  if (distanceSquared(space, end) > space.rangeSquared) return NO_ROUTE;
  const count = lineSteps(terrain, start, end) + 1;
  const first = space.end - (count << 2);
  store<i32>(first, start);
  return walkLine(terrain, start, end, floor, first + sizeof<i32>()) ? count : NO_ROUTE;
}

/** Widens the aim to the closest tiles that connect with the start, if `nearest` allows. False when no tile of the aim does. */
function aimAtConnected(space: Workspace, start: i32, goal: i32, maxCost: f64, nearest: bool): bool {
  const terrain = space.terrain;
  if (tilesConnected(terrain, start, goal)) return true;
  const range = space.rangeSquared;
  // Looking farther than the search itself can go would cost more than it saves.
  const reach = <i32>min(maxCost * maxCost, FARTHER_THAN_ANY_TILE);
  const horizon = nearest ? max(range, min(reach, distanceSquared(space, start))) : range;
  const closest = closestConnected(terrain, start, goal, horizon + 1, range);
  if (closest > range && nearest) aim(space, goal, closest);
  return nearest || closest <= range;
}

/** The greatest whole squared distance within a range, such that Math.sqrt(n) reaches a tile at √n. */
function squareOf(range: f64): i32 {
  const rounded = <i32>(range * range + 0.5);
  return rounded - <i32>(sqrt(<f64>rounded) > range);
}

/** Preparation knows the ways between open tiles. Close by, a plain search is over before its tables would be in the cache. */
function suitsPreparation(space: Workspace, start: i32): bool {
  const terrain = space.terrain;
  const open = terrain.cost(start) * terrain.costAt(space.goalX, space.goalY) !== 0;
  return open && space.rangeSquared === 0 && distanceSquared(space, start) > terrain.closeBy * terrain.closeBy;
}

function search(space: Workspace, start: i32, goal: i32, limit: i64, nearest: bool): i32 {
  if (space.rangeSquared === 0 && !nearest && !space.landmarks && suitsFlood(space.terrain)) {
    return floodRoute(space, start, goal, limit, <i32>sqrt(<f64>distanceSquared(space, start)));
  }
  const outcome = explore(space, start, limit, nearest, NO_BUDGET);
  if (outcome === OUT_OF_ROOM) return OUT_OF_ROOM;
  return outcome === ARRIVED || nearest ? traceBack(space) : NO_ROUTE;
}

/** Returns the route's number of tiles, NO_ROUTE or OUT_OF_ROOM. */
export function findRoute(space: Workspace, start: i32, goal: i32, maxCost: f64, range: f64, nearest: bool): i32 {
  const limit = priceLimit(maxCost);
  space.reset(0);
  aim(space, goal, squareOf(min(range, <f64>(space.terrain.width + space.terrain.height))));
  const floor = estimate(space, Spot.x(start), Spot.y(start));
  if (!nearest && floor > limit) return NO_ROUTE;
  let count = tryLine(space, start, min(floor, limit));
  if (count !== NO_ROUTE) return finish(space, count);
  if (!nearest && range < 1 && space.terrain.cost(goal) === 0) return NO_ROUTE;
  if (!aimAtConnected(space, start, goal, maxCost, nearest)) return NO_ROUTE;

  if (suitsPreparation(space, start)) {
    count = space.terrain.hierarchy ? hierarchyRoute(space, start, goal) : UNSURE;
    if (count !== UNSURE && (count === OUT_OF_ROOM || space.cost <= maxCost)) return count;
    if (count !== UNSURE && !nearest) return NO_ROUTE;
    steer(space, start);
  }
  count = search(space, start, goal, limit, nearest);
  if (count === OUT_OF_ROOM) return OUT_OF_ROOM;
  space.totalExpanded += space.expanded;
  if (count === NO_ROUTE) return NO_ROUTE;
  straighten(space.terrain, space.end - (count << 2), count);
  return finish(space, count);
}

/** Lists the tiles within a cost at the end of the workspace, in no order. Returns their number, or OUT_OF_ROOM. */
export function findReachable(space: Workspace, start: i32, maxCost: f64): i32 {
  aimNowhere(space);
  if (explore(space, start, priceLimit(maxCost), false, NO_BUDGET) === OUT_OF_ROOM) return OUT_OF_ROOM;
  const count = space.listReached();
  if (count === OUT_OF_ROOM) return OUT_OF_ROOM;
  space.totalExpanded += space.expanded;
  for (let i = 1; i <= count; i++) store<i32>(space.end - (i << 2), space.terrain.tile(load<i32>(space.top + ((count - i) << 2))));
  return count;
}

/** The cost at which the last search reached a tile. */
export function reachedCost(space: Workspace, tile: i32): f64 {
  const spot = space.terrain.spot(tile);
  return costOfPrice(Node.price(load<u64>(space.knownNode(spot))));
}
