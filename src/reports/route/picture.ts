// A map with one route on it, as a PNG.
import type { Point } from "../../index.js";
import type { Colour, PixelPoint } from "../picture.js";
import { drawTerrain, type Terrain, WANTED_SIDE } from "./terrain.js";

const ROUTE: Colour = [214, 64, 48];
const RIM: Colour = [255, 255, 255];
const START: Colour = [24, 150, 84];
const GOAL: Colour = [40, 88, 200];

/** A unit of several tiles stands on its top left one, and is drawn at its middle. */
export function drawRoute(
  terrain: Terrain,
  { from, to, tiles }: { from: Point; to: Point; tiles: readonly Point[] },
  unitSize = 1,
): Uint8Array {
  const { picture, scale, centre } = drawTerrain(terrain);
  const inset = ((unitSize - 1) / 2) * scale;
  const middle = (tile: Point): PixelPoint => {
    const [x, y] = centre(tile);
    return [x + inset, y + inset];
  };
  const pen = Math.max(3, scale / 3, (2 * Math.max(picture.width, picture.height)) / WANTED_SIDE);
  for (const [step, tile] of tiles.entries()) {
    const before = tiles[step - 1] ?? tile;
    const crossesSeam = Math.abs(tile.x - before.x) > 1 || Math.abs(tile.y - before.y) > 1;
    picture.line([middle(crossesSeam ? tile : before), middle(tile)], pen, { colour: ROUTE });
  }
  const marker = pen + 3;
  for (const end of [from, to]) picture.disc(middle(end), marker + 2, { colour: RIM });
  picture.disc(middle(from), marker, { colour: START });
  picture.disc(middle(to), marker, { colour: GOAL });
  return picture.toPng();
}
