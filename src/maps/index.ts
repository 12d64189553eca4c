export type { CostTable } from "./cost-table.js";
export { type CostOptions, gridOptions, type MapGridOptions } from "./costs.js";
export { findMaps, listLevels, readMap } from "./read.js";
export type { FileContents, MapFiles, MapLayer, MapPoint, ReadOptions, TileMap } from "./types.js";
