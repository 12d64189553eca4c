// The loops of src/games/sea that run for every tile or every unit.
export * from "./lookout";
export { PILOT_BYTES, pilotedTiles, setUpPilot } from "./pilot";
export { EMPTY_PLAN, LONGEST_PLAN, NO_PLAN, STEP_BITS, STEP_MASK } from "./plan";
export { interleaveRuns, listShores, regionAt, seaRegionsBytes, setUpSeaRegions } from "./regions";
export { pilotRoute, TRACK_BYTES } from "./track";
export { SEA_UNITS_BYTES, setUpSeaUnits } from "./units";
export * from "./wanderers";
export { addPort, approachOf, byTerrain, canFollow, chartRows, kindAt, patchCount, setUpWaters, watersBytes } from "./waters";
