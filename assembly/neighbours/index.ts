export { findUnitsWithinEach, UNIT_ANSWER_SLACK } from "./each";
export { addUnit, floorUnitTargets, listUnits, moveUnit, moveUnits, removeUnit, unitKind, unitTargets, unitX, unitY } from "./edits";
export { findNearestUnit, findNearestUnits } from "./nearest";
export { growUnits, setUpUnits, UNITS_BYTES, unitStorageBytes } from "./storage";
export { countUnitIds } from "./units";
export { findUnitsWithin } from "./within";
