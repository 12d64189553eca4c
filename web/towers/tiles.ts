// Where a level's squares or hexes are drawn. The unit is that of creeps and shots: neighbouring centres are 1 apart.
import type { Geometry, Point } from "tilesim";
import { type Pen, polygon, square } from "./sprites.js";

/** From a hex's centre to a corner. */
const HEX_RADIUS = 1 / Math.sqrt(3);

export function centreOf(geometry: Geometry, tile: Point | number): Point {
  const { x, y } = geometry.toPixel(typeof tile === "number" ? geometry.pointOf(tile) : tile, 1);
  return { x: x - 0.5, y: y - 0.5 };
}

export function sizeOf({ width, height, hex }: Geometry): { width: number; height: number } {
  const stacked = (lines: number): number => (1.5 * lines + 0.5) * HEX_RADIUS;
  if (!hex) return { width, height };
  return hex.endsWith("r") ? { width: width + 0.5, height: stacked(height) } : { width: stacked(width), height: height + 0.5 };
}

/** Traces a tile's shape. Only squares get their corners rounded. */
export function outline(pen: Pen, { hex }: Geometry, centre: Point, scale: number, corner: number): void {
  if (hex) polygon(pen, centre, 6, scale * HEX_RADIUS, hex.endsWith("r") ? 0 : Math.PI / 6);
  else square(pen, centre, scale, corner);
}

export function tileUnder(geometry: Geometry, { offsetX, offsetY }: MouseEvent, canvas: HTMLCanvasElement): Point | undefined {
  const { width, height } = sizeOf(geometry);
  return geometry.fromPixel({ x: (offsetX / canvas.clientWidth) * width, y: (offsetY / canvas.clientHeight) * height }, 1) ?? undefined;
}
