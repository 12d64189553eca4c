export { chargeActors, clearCosts } from "./costs";
export { ACTORS_PER_BLOCK, collectReady, dropFinishedBlocks, LIVE_BLOCK_BYTES, listLiveBlocks, rollOver } from "./steps";
