export { binsBytes, setUpBins } from "./bins";
export { CROWD_BYTES, HEADING_REACH, moveCrowd, ROUTE_SHIFT, setUpCrowd } from "./crowd";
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
