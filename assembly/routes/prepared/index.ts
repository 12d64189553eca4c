// The kernels that this folder exports.
export { closeCore, connectNodes, firstEdges, hierarchyBuilderBytes, openHierarchyBuilder, PATCH_SIDE, packNodes } from "./builder";
export { contractNodes, isStuck } from "./contract";
export { CORE_BLOCK, CORE_QUEUE_BYTES, coreTableBytes, MAX_CORE, measureCore, openCoreTable } from "./core";
export { finishRuns, markNodes } from "./corners";
export { advanceFront, aimFront, frontBytes, isMoving } from "./front";
export { cellBytes, HIERARCHY_BYTES, hierarchyNodes, noteEdits, openHierarchy } from "./hierarchy";
export { MENDING_QUEUE_BYTES, mendLandmarks } from "./mend";
export { ANSWERED, attachPreparation, detachPreparation, hasShortLinks, PREPARATION_BYTES, RECENT_SEARCHES, STEERED } from "./preparation";
