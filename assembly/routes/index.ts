// The kernels that this folder exports.
export { findRoutesTask } from "./batch";
export { suitsFlood } from "./bidirectional/search";
export * from "./corridors";
export { findDirectedCuts } from "./cuts/directed";
export { CUT_BYTES_PER_TILE, findCuts } from "./cuts/undirected";
export { FIELD_BYTES } from "./field";
export { advanceField, beginField, fieldBytesPerTile } from "./flow";
export * from "./jumps";
export { interleaveLanes, landmarksBytes, landmarksGain, openLandmarks, ROW_PADDING } from "./landmarks";
export { linkCost, linkEnd, linkRecordsUsed, linksBytes, openLinks, REMOVED } from "./links";
export { A_STAR, BIDIRECTIONAL, CORRIDORS, GENERAL, JUMPS, LINE, listSearched, PREPARED, SWEEPS } from "./methods";
export { OUT_OF_ROOM, PAUSED, UNANSWERED } from "./outcomes";
export * from "./prepared";
export { findReachable, reachedCost, reachedFrom } from "./reachable";
export { forgetLabels, joinBytes, refreshRegions, setTileCost } from "./regions/mending";
export { APART, connection, JOINED, labelWork, openRegions, REGIONS_BYTES } from "./regions/regions";
export { countRuns, joinRuns, numberRuns } from "./regions/runs";
export { ALL_WORK, advanceRoute, beginRoute, findRoute, useGoals } from "./route";
export { APPROXIMATE, BLOCKED, FEWEST_TURNS, LINKS, MANY_GOALS, NEAREST, OCCUPIED, SLICED, START_COSTS, STOPS } from "./rules";
export { hasLostEnd, isSpoiltBy } from "./stale";
export {
  barMethods,
  cheapestCost,
  initTerrain,
  MARK_BLOCKED,
  MARK_OCCUPIED,
  MARK_STOP,
  mindOccupied,
  setLink,
  TERRAIN_BYTES,
  tallyCosts,
  terrainRules,
  tilesCosting,
  useLinks,
  usePlanes,
} from "./terrain";
export {
  arenaOf,
  initWorkspace,
  lastCost,
  lastMethod,
  pagedTiles,
  takeExpansions,
  takeScanned,
  wholeMapRoom,
  workspaceBytes,
} from "./workspace";
