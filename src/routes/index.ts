export { Grid } from "./grid.js";
export { labelRegions, labelRuns, type RegionOptions, type RegionRuns, type Regions } from "./regions.js";
export type * from "./types.js";
