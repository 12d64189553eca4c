export { binsBytes, setUpBins } from "./bins";
export {
  FLOCK_BYTES,
  findUnsoundMember,
  isFlockMember,
  setFlockRanges,
  setFlockSpeeds,
  setFlockWeights,
  setUpFlock,
  stepFlock,
} from "./flock";
export { findNearestUnit, findNearestUnits } from "./nearest";
export {
  addUnit,
  growUnits,
  listUnits,
  moveUnit,
  moveUnits,
  removeUnit,
  setUpUnits,
  UNITS_BYTES,
  unitKind,
  unitStorageBytes,
  unitTargets,
  unitX,
  unitY,
} from "./units";
export { findUnitsWithin, findUnitsWithinEach, UNIT_ANSWER_SLACK } from "./within";
