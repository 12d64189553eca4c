// Scans outward from a goal, row by row, for the closest tile that might end the route. It reads region labels, and searches nothing.
import { Spot } from "../geometry";
import { mayConnect } from "./regions/regions";
import { NEAREST } from "./rules";
import { MARK_STOP } from "./terrain";
import { UNSEEN, Workspace } from "./workspace";

/** Looking at this many tiles counts as one expansion. */
const SCANNED_PER_EXPANSION: i32 = 8;

export function beginScan(space: Workspace): void {
  space.scannedRows = 0;
  space.closestEnd = space.has(NEAREST) ? space.terrain.distanceSquared(space.start, space.goal) : space.goalRangeSquared + 1;
}

/** A stop can be in a pocket and still be reached, since the way on from it is all that is missing. */
function inPocket(space: Workspace, spot: i32): bool {
  return space.pocketKnown && space.peek(spot) !== UNSEEN && !(space.terrain.mark(spot) & MARK_STOP);
}

/** Looks both ways along a row, as far as a tile could be closer than the closest so far. Returns how many it looked at. */
function scanRow(space: Workspace, rows: i32): i32 {
  const terrain = space.terrain;
  const goal = space.goal;
  const y = terrain.row(Spot.y(goal) + rows);
  // Over hexes, the distance is at least the greater of the two gaps.
  const least = terrain.hex ? 0 : rows * rows;
  let columns = 0;
  for (; y >= 0 && columns < terrain.width && columns * columns + least < space.closestEnd; columns++) {
    for (let side = -1; side <= 1; side += 2) {
      const x = terrain.column(Spot.x(goal) + side * columns);
      const spot = Spot.at(x, y);
      if (x < 0 || !terrain.costAt(x, y) || !mayConnect(space, space.start, spot) || inPocket(space, spot)) continue;
      const distance = terrain.distanceSquared(spot, goal);
      if (distance > space.ruledOut) space.closestEnd = min(space.closestEnd, distance);
      if (space.closestEnd <= space.goalRangeSquared) return 2 * columns + 1;
    }
  }
  return 2 * columns;
}

/** Lowers `space.closestEnd` until it is within range, or no tile can be closer. False if the budget ran out first. */
export function scanForEnd(space: Workspace): bool {
  for (let rows = space.scannedRows; rows < space.terrain.height && rows * rows < space.closestEnd; rows = ++space.scannedRows) {
    if (space.closestEnd <= space.goalRangeSquared) break;
    if (space.overBudget) return false;
    const scanned = scanRow(space, rows) + (rows > 0 && space.closestEnd > space.goalRangeSquared ? scanRow(space, -rows) : 0);
    space.totalScanned += scanned;
    space.budget -= 1 + scanned / SCANNED_PER_EXPANSION;
  }
  return true;
}
