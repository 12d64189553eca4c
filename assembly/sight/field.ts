// Field of view: shadowcasting in every sector, over bits where that can serve, and else tile by tile.
import { Line, SIDES, Spot } from "../geometry";
import { Words } from "../support/words";
import { BitSector, nameOpenRows } from "./bit-sector";
import { shadowcast } from "./shadowcast";
import { Sight } from "./sight";
import { nameOnce, TileSector } from "./tile-sector";

function crossesSeam(wraps: bool, place: i32, side: i32, reach: i32): bool {
  return wraps && (place < reach || place + reach >= side);
}

function tableHalfWidths(sight: Sight, reach: i32, limit: i32): void {
  sight.tabled = limit;
  for (let depth = 1; depth <= reach; depth++) sight.halfWidths.set(depth, sight.hex ? depth : i32(sqrt(f64(limit - depth * depth))));
}

function castOverBits(sight: Sight, x: i32, y: i32, reach: i32): void {
  const sector = changetype<BitSector>(sight.sector);
  sight.add(y * sight.width + x);
  for (let index = 0; index < SIDES; index++) {
    sector.aim(sight, x, y, reach, index >= 2, index & 1 ? 1 : -1);
    shadowcast(sight, sector, nameOpenRows(sight, sector), Line.slope(-1, 1), Line.slope(1, 1));
  }
}

function castOverTiles(sight: Sight, viewer: i32, reach: i32): void {
  const sector = TileSector.at(sight, viewer);
  sector.lastDepth = reach;
  sector.laps = 4 * (reach + 1) > sector.lapAlong || 2 * (reach + 1) > sector.lapAcross;
  nameOnce(sight, sight.tile(viewer));
  for (let index = 0; index < sector.count; index++) {
    sector.aim(index);
    shadowcast(sight, sector, 1, Line.slope(sector.lowestSlope, 1), Line.slope(1, 1));
  }
  if (sight.count > sight.room) memory.fill(changetype<usize>(sight.named), 0, (sight.width * sight.height + 7) >> 3);
  else for (let i = 0; i < sight.count; i++) sight.named.set(sight.answer.get(i), 0);
}

/** Writes the tiles seen within `reach` steps and the squared distance `limit`, and returns their count. Above `room`, it only counts. */
export function findFieldOfView(sight: Sight, viewer: i32, reach: i32, limit: i32, answer: Words, room: i32): i32 {
  const x = Spot.x(viewer);
  const y = Spot.y(viewer);
  reach = min(reach, sight.width + sight.height);
  if (limit !== sight.tabled) tableHalfWidths(sight, reach, limit);
  sight.answer = answer;
  sight.room = room;
  sight.count = 0;
  if (sight.hex || crossesSeam(sight.wrapX, x, sight.width, reach) || crossesSeam(sight.wrapY, y, sight.height, reach)) {
    castOverTiles(sight, viewer, reach);
  } else castOverBits(sight, x, y, reach);
  return sight.count;
}
