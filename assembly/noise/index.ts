export { AXIS_GROUP_BYTES, traceNoiseCircle, traceNoiseLine } from "./axis";
export { assignClasses, CLASSIFIER_BYTES, countLevels, measureRange, rankLevels } from "./classify";
export { fillNoiseBlock, NOISE_BLOCK_HEIGHT, NOISE_BLOCK_WIDTH, NOISE_SCRATCH_BYTES } from "./fill";
