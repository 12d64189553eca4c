// Line of sight: shadowcasting of only the beam that falls on the target. It is under a tile wide, so walls trim it and never split it.
import { NO_SPOT, wayBetween } from "../geometry";
import { Sight } from "./sight";
import { Slope } from "./slopes";
import { TileSector } from "./tile-sector";

function reaches(sector: TileSector, targetDepth: i32, column: i32): bool {
  let low = Slope.before(targetDepth, column);
  let high = Slope.before(targetDepth, column + 1);
  for (let depth = 1; depth < targetDepth; depth++) {
    const first = Slope.firstLit(depth, low);
    const last = Slope.lastLit(depth, high);
    const firstIsWall = sector.blocks(depth, first);
    const lastIsWall = first === last ? firstIsWall : sector.blocks(depth, last);
    if (firstIsWall && lastIsWall) return false;
    if (firstIsWall) low = Slope.before(depth, last);
    if (lastIsWall) high = Slope.before(depth, last);
  }
  return (
    sector.blocks(targetDepth, column) || (Slope.firstCentre(targetDepth, low) <= column && column <= Slope.lastCentre(targetDepth, high))
  );
}

/** Finds the sector that holds a way, by Cramer's rule, and follows the beam there. */
function isLitBy(sector: TileSector, along: i32, across: i32): bool {
  // The determinant is 1 over squares and 2 over hexes.
  const halving = i32(sector.sight.hex !== 0);
  for (let index = 0; index < sector.count; index++) {
    sector.aim(index);
    const depth = (along * sector.acrossPerColumn - across * sector.alongPerColumn) >> halving;
    const column = (across * sector.alongPerDepth - along * sector.acrossPerDepth) >> halving;
    if (sector.lowestSlope * depth <= column && column < depth) return reaches(sector, depth, column);
  }
  // Only the viewer's own tile is in none.
  return true;
}

function isLit(sector: TileSector, target: i32): bool {
  const along = wayBetween(sector.viewerAlong, sector.along(target), sector.lapAlong, true);
  const across = wayBetween(sector.viewerAcross, sector.across(target), sector.lapAcross, true);
  const tieAlong = 2 * abs(along) === sector.lapAlong;
  const tieAcross = 2 * abs(across) === sector.lapAcross;
  for (let signAlong = tieAlong ? -1 : 1; signAlong <= 1; signAlong += 2) {
    for (let signAcross = tieAcross ? -1 : 1; signAcross <= 1; signAcross += 2) {
      if (isLitBy(sector, signAlong * along, signAcross * across)) return true;
    }
  }
  return false;
}

export function canSee(sight: Sight, viewer: i32, target: i32, limit: i32): bool {
  if (sight.distanceSquared(viewer, target) > limit) return false;
  const sector = TileSector.at(sight, viewer);
  if (isLit(sector, target)) return true;
  if (!sight.hex || !sight.isOpaque(sight.tile(target))) return false;
  // As in TileSector.nameWallsBeside.
  for (let left = sight.directions; left; left &= left - 1) {
    const beside = sight.beside(target, ctz(left));
    if (beside === NO_SPOT || sight.isOpaque(sight.tile(beside))) continue;
    if (sight.steps(viewer, beside) <= sight.steps(viewer, target) && isLit(sector, beside)) return true;
  }
  return false;
}
