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
