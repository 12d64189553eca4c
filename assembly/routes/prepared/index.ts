// The kernels that this folder exports.
export { closeCore, connectNodes, hierarchyBuilderBytes, openHierarchyBuilder, packNodes } from "./builder";
export { contractNodes } from "./contract";
export { CORE_BLOCK, coreTableBytes, measureCore, openCoreTable } from "./core";
export { finishRuns, markNodes } from "./corners";
export { advanceFront, aimFront, frontBytes, frontState, mendLandmarks } from "./front";
export { cellBytes, HIERARCHY_BYTES, hierarchyNodes, openHierarchy } from "./hierarchy";
export { attachPreparation, doubtHierarchy } from "./query";
