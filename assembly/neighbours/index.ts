export { findNearestUnit, findNearestUnits } from "./nearest";
export { growUnits, setUpUnits, UNITS_BYTES, unitStorageBytes } from "./storage";
export {
  addUnit,
  countUnitIds,
  listUnits,
  moveUnit,
  moveUnits,
  removeUnit,
  unitKind,
  unitTargets,
  unitX,
  unitY,
} from "./units";
export { findUnitsWithin, findUnitsWithinEach, UNIT_ANSWER_SLACK } from "./within";
