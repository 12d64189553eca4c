// The kernels that this folder exports.
export { findRoutesTask, UNANSWERED } from "./batch";
export { CUT_BYTES_PER_TILE, findCuts } from "./cuts";
export { refreshLabels, setTileCost } from "./edits";
export { suitsFlood } from "./flood";
export { clearField, FIELD_BYTES_PER_TILE, spreadField } from "./flow";
export { joinRuns, numberRuns } from "./regions";
export { findReachable, findRoute, reachedCost, tilesConnected } from "./route";
export { initTerrain, TERRAIN_BYTES, tallyCosts, tilesCosting } from "./terrain";
export { arenaOf, initWorkspace, lastCost, takeExpansions, wholeMapRoom, workspaceBytes } from "./workspace";
