export { Grid } from "./grid.js";
export { labelRegions, type RegionOptions, type Regions } from "./regions.js";
export type * from "./types.js";
