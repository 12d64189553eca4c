// The route that a pilot's search has found: traced back from the goal, drawn straight from bend to bend, and checked to be a cheapest.
import { DIRECTIONS, Direction, Line, SIDES } from "../geometry";
import { Words } from "../support/words";
import { MOST_TILES, Pilot, START, search } from "./pilot";
import { DIAGONAL_PRICE, SIDE_PRICE } from "./sheet";

/** A tile of the route, on the pilot's plane. */
@unmanaged
class Fix {
  x: i32;
  y: i32;
  stores: i32;

  @inline plus(steps: i32): Fix {
    return changetype<Fix>(changetype<usize>(this) + steps * offsetof<Fix>());
  }
}

export const TRACK_BYTES: i32 = MOST_TILES * offsetof<Fix>();
/** The price of a step onto land or past its corner, which no stores cover. */
const BARRED: i32 = 1 << 16;

class Step {
  /** Tiles are given by their column, and the address of their row's costs. A side step's corners are its own two tiles. */
  @inline static price(fromColumn: i32, fromRow: usize, column: i32, row: usize, isDiagonal: bool): i32 {
    const cost = <i32>load<u8>(row + column);
    const isOpen = cost * load<u8>(row + fromColumn) * load<u8>(fromRow + column);
    return select(cost * select(DIAGONAL_PRICE, SIDE_PRICE, isDiagonal), BARRED, isOpen);
  }
}

/** Writes the fixes from the goal's, at `goal`, down to the start's, and returns the number of steps. */
function traceBack(pilot: Pilot, goal: Fix): i32 {
  let x = pilot.goalX;
  let y = pilot.goalY;
  let stores = pilot.storesAt(x, y);
  let steps = 0;
  for (let direction = 0; ; steps++) {
    const fix = goal.plus(-steps);
    fix.x = x;
    fix.y = y;
    fix.stores = stores;
    if (x === START && y === START) break;
    // The last direction is tried first, and mostly serves again.
    for (; ; direction = (direction + 1) & (DIRECTIONS - 1)) {
      x = fix.x + Direction.x(direction);
      y = fix.y + Direction.y(direction);
      stores = pilot.storesAt(x, y);
      if (stores <= fix.stores) continue;
      if (stores - fix.stores === Step.price(pilot.column(x), pilot.row(y), pilot.column(fix.x), pilot.row(fix.y), direction >= SIDES))
        break;
    }
  }
  return steps;
}

/** Whether a line can stand in for so many steps from a fix, at the same price. */
function lineFits(pilot: Pilot, from: Fix, steps: i32): bool {
  const to = from.plus(steps);
  const wayX = to.x - from.x;
  const wayY = to.y - from.y;
  let spare = from.stores - to.stores;
  if (max(abs(wayX), abs(wayY)) !== steps) return false;
  const slopeX = Line.slope(wayX, steps);
  const slopeY = Line.slope(wayY, steps);
  let alongX = Line.leading(from.x, wayX);
  let alongY = Line.trailing(from.y, wayY);
  for (let column = pilot.column(from.x), row = pilot.row(from.y); steps > 0 && spare >= 0; steps--) {
    alongX += slopeX;
    alongY += slopeY;
    const nextColumn = pilot.column(Line.tile(alongX));
    const nextRow = pilot.row(Line.tile(alongY));
    spare -= Step.price(column, row, nextColumn, nextRow, (i32(nextColumn !== column) & i32(nextRow !== row)) !== 0);
    column = nextColumn;
    row = nextRow;
  }
  return spare >= 0;
}

function drawLine(from: Fix, steps: i32): void {
  const wayX = from.plus(steps).x - from.x;
  const wayY = from.plus(steps).y - from.y;
  const slopeX = Line.slope(wayX, steps);
  const slopeY = Line.slope(wayY, steps);
  for (let step = 1; step < steps; step++) {
    from.plus(step).x = Line.tile(Line.leading(from.x, wayX) + step * slopeX);
    from.plus(step).y = Line.tile(Line.trailing(from.y, wayY) + step * slopeY);
  }
}

/** Replaces each stretch with the longest line that fits, found by quadrupling and then halving. */
function straighten(pilot: Pilot, from: Fix, left: i32): void {
  while (left > 1) {
    let fits = 1;
    for (let fails = left + 1; fails - fits > 1; ) {
      const steps = fails > left ? min(4 * fits, left) : (fits + fails) >> 1;
      if (lineFits(pilot, from, steps)) fits = steps;
      else fails = steps;
    }
    drawLine(from, fits);
    from = from.plus(fits);
    left -= fits;
  }
}

/**
 * Writes a cheapest route's tiles over the start of `track`, and returns their number, or 0 if the pilot cannot vouch for one.
 *
 * 239/169 is a little under √2, and no fraction between them has a smaller denominator. So a route of no lower price can be cheaper in
 * truth only if its diagonal steps enter tiles that cost 169 less in all, which a route with less than that cannot lose to.
 */
export function pilotRoute(pilot: Pilot, fromX: i32, fromY: i32, toX: i32, toY: i32, track: Fix): i32 {
  if (!search(pilot, fromX, fromY, toX, toY)) return 0;
  const goal = track.plus(MOST_TILES - 1);
  const steps = traceBack(pilot, goal);
  const start = goal.plus(-steps);
  straighten(pilot, start, steps);
  let diagonalCosts = 0;
  for (let step = 0, x = START, y = START; step <= steps; step++) {
    const fix = start.plus(step);
    const tile = pilot.row(fix.y) + pilot.column(fix.x);
    diagonalCosts += abs((fix.x - x) * (fix.y - y)) * load<u8>(tile);
    x = fix.x;
    y = fix.y;
    changetype<Words>(track).set(step, <i32>(tile - pilot.costs));
  }
  return diagonalCosts < SIDE_PRICE ? steps + 1 : 0;
}
