export { findUnitsWithinEach, UNIT_ANSWER_SLACK } from "./each";
export {
  addUnit,
  floorUnitTargets,
  listUnits,
  moveUnits,
  removeUnit,
  unitKind,
  unitMoveList,
  unitSpot,
  unitSpots,
  unitTargets,
} from "./edits";
export { findNearestUnit, findNearestUnits } from "./nearest";
export { growUnits, setUpUnits, UNITS_BYTES, unitStorageBytes } from "./storage";
export { carryOutMoves, countUnitIds, MAX_MOVES, MOVE_WORDS } from "./units";
export { findUnitsWithin } from "./within";
