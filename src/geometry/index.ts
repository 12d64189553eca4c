export { Geometry, type GeometryOptions, type TileSize } from "./geometry.js";
export type { HexLayout } from "./shape.js";
