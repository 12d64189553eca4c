// A byte for each patch of the waters that says what may be seen from it.
// Most monsters swim far from any ship or port, and learn so from this one byte without asking an index.
import { Words } from "../support/words";
import { SeaUnits } from "./units";
import { Axis, PATCH, Waters } from "./waters";

export const SHIP_NEAR: i32 = 1;
export const PORT_NEAR: i32 = 2;
/** A monster here may terrorise a port. */
export const PORT_CLOSE: i32 = 4;

/** The way from a place to the next patch along an axis. The last one may be narrow. */
function toNextPatch(place: i32, side: i32): i32 {
  return min(PATCH - (place & (PATCH - 1)), side - place);
}

/** Marks every patch that has a tile within a range of this one. */
export function markAround(waters: Waters, marks: usize, centreX: i32, centreY: i32, range: i32, mark: i32): void {
  for (let dy = -range; dy <= range; ) {
    const y = Axis.wrap(centreY + dy, waters.height);
    for (let dx = -range; dx <= range; ) {
      const x = Axis.wrap(centreX + dx, waters.width);
      const at = marks + waters.patch(x, y);
      store<u8>(at, load<u8>(at) | mark);
      dx += toNextPatch(x, waters.width);
    }
    dy += toNextPatch(y, waters.height);
  }
}

export function markShips(waters: Waters, marks: usize, units: SeaUnits, range: i32): void {
  for (let id = 0; id < units.firstMonster; id++) {
    if (load<u8>(units.alive + id)) markAround(waters, marks, units.x(id), units.y(id), range, SHIP_NEAR);
  }
}

/**
 * Lists the monsters that may have something to think over: those on marked patches, the hunters, and those whose `nearness` is not 0.
 * Writes their ids and their marks, with no branch to mispredict, and returns how many they are.
 */
export function listAttentive(waters: Waters, marks: usize, units: SeaUnits, nearness: Words, ids: Words, marksFound: usize): i32 {
  let count = 0;
  for (let id = units.firstMonster; id < units.firstPlayer; id++) {
    const mark: i32 = load<u8>(marks + waters.patch(units.x(id), units.y(id)));
    ids.set(count, id);
    store<u8>(marksFound + count, mark);
    count += i32((mark | load<u8>(units.hunting + id) | nearness.get(id)) !== 0);
  }
  return count;
}
