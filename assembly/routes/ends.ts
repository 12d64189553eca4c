// Scans outward from a goal, row by row, for the closest tile that might end the route. It reads region labels, and searches nothing.
import { Spot } from "../geometry";
import { mayConnect } from "./regions/regions";
import { NEAREST } from "./rules";
import { MARK_STOP } from "./terrain";
import { UNSEEN, Workspace } from "./workspace";

const MIRRORS: i32 = 4;

export function beginScan(space: Workspace): void {
  space.scannedRows = 0;
  space.scannedColumns = 0;
  space.closestEnd = space.has(NEAREST) ? space.terrain.distanceSquared(space.start, space.goal) : space.goalRangeSquared + 1;
}

/** A stop can be in a pocket and still be reached, since the way on from it is all that is missing. */
function inPocket(space: Workspace, spot: i32): bool {
  return space.pocketKnown && space.peek(spot) !== UNSEEN && !(space.terrain.mark(spot) & MARK_STOP);
}

/** Looks at the four tiles that lie so many columns and rows from the goal. */
function scanMirrored(space: Workspace, columns: i32, rows: i32): void {
  const terrain = space.terrain;
  const goal = space.goal;
  for (let quarter = 0; quarter < MIRRORS; quarter++) {
    const x = terrain.column(Spot.x(goal) + (quarter & 1 ? columns : -columns));
    const y = terrain.row(Spot.y(goal) + (quarter & 2 ? rows : -rows));
    const spot = Spot.at(x, y);
    if (x < 0 || y < 0 || !terrain.costAt(x, y) || !mayConnect(space, space.start, spot) || inPocket(space, spot)) continue;
    const distance = terrain.distanceSquared(spot, goal);
    if (distance > space.ruledOut) space.closestEnd = min(space.closestEnd, distance);
  }
}

/** Lowers `space.closestEnd` until it is within range, or no tile can be closer. False if the budget ran out first. */
export function scanForEnd(space: Workspace): bool {
  const terrain = space.terrain;
  for (let rows = space.scannedRows; rows < terrain.height && rows * rows < space.closestEnd; rows = ++space.scannedRows) {
    // Over hexes, the distance is at least the greater of the two gaps.
    const least = terrain.hex ? 0 : rows * rows;
    let columns = space.scannedColumns;
    for (; columns < terrain.width && columns * columns + least < space.closestEnd; columns = ++space.scannedColumns) {
      if (space.closestEnd <= space.goalRangeSquared) return true;
      if (space.overBudget) return false;
      scanMirrored(space, columns, rows);
      space.totalScanned += MIRRORS;
      // Eight tiles count as one expansion.
      space.budget -= ~columns & 1;
    }
    space.scannedColumns = 0;
  }
  return true;
}
