// Straight lines over the grid. They answer a search in open ground without any queue, and they redraw a finished route so that,
// among all routes of its cost, it is one that runs straight from bend to bend.
import { DIAGONAL, NO_LIMIT, SIDES, Spot, STRAIGHT, Terrain } from "./terrain";

/** The signed way from one coordinate to another, across the seam if that is shorter. */
export function wayBetween(from: i32, to: i32, side: i32, wraps: bool): i32 {
  const way = to - from;
  return wraps && 2 * abs(way) > side ? way + (way > 0 ? -side : side) : way;
}

export function lineSteps(terrain: Terrain, from: i32, to: i32): i32 {
  const columns = terrain.gapX(Spot.x(from), Spot.x(to));
  const rows = terrain.gapY(Spot.y(from), Spot.y(to));
  return terrain.moves === SIDES ? columns + rows : max(columns, rows);
}

/** Walks the line and says whether it is open at no more than `limit`. Writes the spots after `from` to `out`, unless that is 0. */
export function walkLine(terrain: Terrain, from: i32, to: i32, limit: i64, out: usize): bool {
  let x = Spot.x(from);
  let y = Spot.y(from);
  const wayX = wayBetween(x, Spot.x(to), terrain.width, terrain.wrapX);
  const wayY = wayBetween(y, Spot.y(to), terrain.height, terrain.wrapY);
  const steps = lineSteps(terrain, from, to);
  // The two errors start on either side of a half, so that with four moves exactly one axis steps each time.
  let errorX = steps >> 1;
  let errorY = (steps - 1) >> 1;
  for (let step = 0; step < steps; step++) {
    errorX += abs(wayX);
    errorY += abs(wayY);
    const movesX = -(<i32>(errorX >= steps));
    const movesY = -(<i32>(errorY >= steps));
    errorX -= steps & movesX;
    errorY -= steps & movesY;
    const nextX = terrain.column(x + (((wayX >> 31) | 1) & movesX));
    const nextY = terrain.row(y + (((wayY >> 31) | 1) & movesY));
    const cost = terrain.costAt(nextX, nextY);
    const diagonal = movesX & movesY;
    limit -= <i64>cost * select<i64>(DIAGONAL, STRAIGHT, diagonal);
    const cornerBlocked = diagonal & <i32>(terrain.costAt(nextX, y) * terrain.costAt(x, nextY) === 0);
    if (cost === 0 || limit < 0 || cornerBlocked) return false;
    x = nextX;
    y = nextY;
    if (out) store<i32>(out + (step << 2), Spot.at(x, y));
  }
  return true;
}

export function isDiagonal(from: i32, to: i32): bool {
  return (<i32>(Spot.x(from) !== Spot.x(to)) & <i32>(Spot.y(from) !== Spot.y(to))) !== 0;
}

/** Whether a line can stand in for this many steps of a route, from the spot at `first`. */
function lineFits(terrain: Terrain, first: usize, steps: i32): bool {
  const last = first + (steps << 2);
  if (lineSteps(terrain, load<i32>(first), load<i32>(last)) !== steps) return false;
  let price: i64 = 0;
  for (let at = first; at < last; at += sizeof<i32>()) {
    const next = load<i32>(at, sizeof<i32>());
    price += <i64>terrain.cost(next) * select<i64>(DIAGONAL, STRAIGHT, isDiagonal(load<i32>(at), next));
  }
  return walkLine(terrain, load<i32>(first), load<i32>(last), price, 0);
}

/** Replaces each stretch of an optimal route with the longest line of the same price, found by doubling and then halving. */
export function straighten(terrain: Terrain, spots: usize, count: i32): void {
  for (let left = count - 1; left > 1; ) {
    let fits = 1;
    let fails = left + 1;
    while (fails - fits > 1) {
      const steps = fails > left ? min(4 * fits, left) : (fits + fails) >> 1;
      if (lineFits(terrain, spots, steps)) fits = steps;
      else fails = steps;
    }
    if (fits > 1) walkLine(terrain, load<i32>(spots), load<i32>(spots + (fits << 2)), NO_LIMIT, spots + sizeof<i32>());
    spots += fits << 2;
    left -= fits;
  }
}
