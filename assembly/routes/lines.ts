// Straight lines over the grid. They answer a search in open ground without any queue, and they redraw a finished route so that,
// among all routes of its cost, it is one that runs straight from bend to bend.
import { Line, NO_SPOT, Spot, wayBetween } from "../geometry";
import { drawBlocked } from "./jumps/blocked";
import { isClear } from "./jumps/clearance";
import { jumpsServes } from "./jumps/search";
import { DECLINED } from "./outcomes";
import { NO_LIMIT } from "./prices";
import { ALL_RULES, MANY_GOALS, STOPS } from "./rules";
import { MARK_STOP, Terrain } from "./terrain";
import { Workspace } from "./workspace";

/** The same as `walkLine`, under any rules. */
function walkCarefully(terrain: Terrain, from: i32, to: i32, limit: i64, out: usize): bool {
  const steps = terrain.steps(from, to);
  let spot = from;
  for (let step = 1; step <= steps; step++) {
    const next = terrain.alongLine(from, to, step);
    const price = terrain.stepPrice(spot, next);
    limit -= price;
    if (!price || limit < 0 || (step < steps && terrain.mark(next) & MARK_STOP)) return false;
    if (out) store<i32>(out + ((step - 1) << 2), next);
    spot = next;
  }
  return true;
}

/** Walks the line and says whether it is open at no more than `limit`. Writes the spots after `from` to `out`, unless that is 0. */
function walkLine(space: Workspace, from: i32, to: i32, limit: i64, out: usize): bool {
  const terrain = space.terrain;
  if (terrain.rules | (space.options & STOPS)) return walkCarefully(terrain, from, to, limit, out);
  let x = Spot.x(from);
  let y = Spot.y(from);
  const wayX = wayBetween(x, Spot.x(to), terrain.width, terrain.wrapX);
  const wayY = wayBetween(y, Spot.y(to), terrain.height, terrain.wrapY);
  const steps = terrain.squareSteps(abs(wayX), abs(wayY));
  const slopeX = Line.slope(wayX, steps);
  const slopeY = Line.slope(wayY, steps);
  let alongX = Line.leading(x, wayX);
  let alongY = Line.trailing(y, wayY);
  for (let step = 0; step < steps; step++) {
    alongX += slopeX;
    alongY += slopeY;
    const nextX = terrain.column(Line.tile(alongX));
    const nextY = terrain.row(Line.tile(alongY));
    const cost = terrain.costAt(nextX, nextY);
    const diagonal = <i32>(nextX !== x) & <i32>(nextY !== y);
    limit -= <i64>cost * select<i64>(terrain.diagonalPrice, terrain.sidePrice, diagonal);
    const cornerBlocked = diagonal & <i32>(terrain.costAt(nextX, y) * terrain.costAt(x, nextY) === 0);
    if (cost === 0 || limit < 0 || cornerBlocked) return false;
    x = nextX;
    y = nextY;
    if (out) store<i32>(out + (step << 2), Spot.at(x, y));
  }
  return true;
}

/** The coordinate closest to `from` that is within `reach` of `to`. */
function approach(from: i32, to: i32, reach: i32, side: i32, wraps: bool): i32 {
  return to + max(-reach, min(reach, wayBetween(to, from, side, wraps)));
}

/** Where a line toward the aim meets it: on squares, the closest tile of the square around it. NO_SPOT if that is out of range. */
function lineEnd(space: Workspace): i32 {
  const terrain = space.terrain;
  const start = space.start;
  if (space.rangeSquared === 0) return space.aimed;
  if (terrain.hex) return terrain.alongLine(start, space.aimed, max(0, terrain.steps(start, space.aimed) - space.rangeTiles));
  const x = approach(Spot.x(start), space.aimX, space.rangeTiles, terrain.width, terrain.wrapX);
  const y = approach(Spot.y(start), space.aimY, space.rangeTiles, terrain.height, terrain.wrapY);
  const end = terrain.wrapped(x, y);
  return terrain.distanceSquared(end, space.aimed) > space.rangeSquared ? NO_SPOT : end;
}

export function lineServes(space: Workspace): bool {
  return space.needsOnly(ALL_RULES & ~MANY_GOALS);
}

/** A line that costs no more than the heuristic cannot be beaten. The smallest arena has room for the longest. */
export function lineRoute(space: Workspace): i32 {
  const start = space.start;
  const end = lineEnd(space);
  if (end === NO_SPOT) return DECLINED;
  const count = space.terrain.steps(start, end) + 1;
  const first = space.end - (count << 2);
  space.reset(0);
  store<i32>(first, start);
  return walkLine(space, start, end, min(space.heuristic(start), space.limit), first + sizeof<i32>()) ? count : DECLINED;
}

function avoidsSeams(terrain: Terrain, from: i32, to: i32): bool {
  const crossesX = terrain.wrapX && 2 * abs(Spot.x(to) - Spot.x(from)) > terrain.width;
  return !crossesX && !(terrain.wrapY && 2 * abs(Spot.y(to) - Spot.y(from)) > terrain.height);
}

/** Writes the spots after `from` of a line over squares that crosses no seam. */
function drawLine(from: i32, to: i32, steps: i32, out: usize): void {
  const wayX = Spot.x(to) - Spot.x(from);
  const wayY = Spot.y(to) - Spot.y(from);
  const slopes = i64x2(Line.slope(wayX, steps), Line.slope(wayY, steps));
  let along = i64x2(Line.leading(Spot.x(from), wayX), Line.trailing(Spot.y(from), wayY));
  for (const end = out + (steps << 2); out < end; out += sizeof<i32>()) {
    along = i64x2.add(along, slopes);
    // The low halves of the two whole parts make a spot.
    v128.store32_lane(out, i16x8.shuffle(along, along, 2, 6, 2, 6, 2, 6, 2, 6), 0);
  }
}

/** Whether a line can stand in for this many steps of a route, from the spot at `first`. */
function lineFits(space: Workspace, first: usize, steps: i32, uniform: bool): bool {
  const terrain = space.terrain;
  const last = first + (steps << 2);
  const from = load<i32>(first);
  const to = load<i32>(last);
  if (terrain.steps(from, to) !== steps) return false;
  // On a uniform map, no way is cheaper than an open line.
  if (uniform && avoidsSeams(terrain, from, to)) return isClear(terrain, from, to, steps);
  let price: i64 = 0;
  for (let at = first; at < last; at += sizeof<i32>()) {
    const spot = load<i32>(at);
    const next = load<i32>(at, sizeof<i32>());
    if (terrain.rules) price += terrain.stepPrice(spot, next);
    else price += <i64>terrain.cost(next) * select<i64>(terrain.diagonalPrice, terrain.sidePrice, terrain.isDiagonal(spot, next));
  }
  return walkLine(space, from, to, price, 0);
}

/** Replaces each stretch of the route with the longest line that costs no more, found by doubling and then halving. */
export function straighten(space: Workspace, count: i32): void {
  const uniform = jumpsServes(space);
  if (uniform) drawBlocked(space.terrain);
  let spots = space.end - (count << 2);
  for (let left = count - 1; left > 1; ) {
    let fits = 1;
    let fails = left + 1;
    while (fails - fits > 1) {
      const steps = fails > left ? min(4 * fits, left) : (fits + fails) >> 1;
      if (lineFits(space, spots, steps, uniform)) fits = steps;
      else fails = steps;
    }
    const from = load<i32>(spots);
    const to = load<i32>(spots + (fits << 2));
    if (fits > 1 && !space.terrain.hex && avoidsSeams(space.terrain, from, to)) drawLine(from, to, fits, spots + sizeof<i32>());
    else if (fits > 1) walkLine(space, from, to, NO_LIMIT, spots + sizeof<i32>());
    spots += fits << 2;
    left -= fits;
  }
}
