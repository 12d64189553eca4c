// A map with one route on it, as a PNG.
import type { Point } from "../../index.js";
import type { MovingAiMap } from "../../movingai/index.js";
import { type Colour, Picture, type PixelPoint as Spot } from "../../reports/picture.js";

/** Small maps are enlarged to about this many pixels. */
const WANTED_SIDE = 1024;
const LARGEST_TILE = 24;
/** Larger maps are halved to fit, which keeps the pixels under 50 MiB. */
const LARGEST_SIDE = 4096;

const GROUND: Colour = [240, 235, 221];
const WALL: Colour = [52, 56, 66];
const TERRAIN: Record<string, Colour> = {
  ".": GROUND,
  G: GROUND,
  S: [196, 204, 160],
  W: [140, 184, 214],
  T: [88, 128, 92],
  "@": WALL,
  O: WALL,
};
const ROUTE: Colour = [214, 64, 48];
const RIM: Colour = [255, 255, 255];
const START: Colour = [24, 150, 84];
const GOAL: Colour = [40, 88, 200];

function pixelsPerTile({ width, height }: MovingAiMap): number {
  const side = Math.max(width, height);
  return side > WANTED_SIDE ? 1 / Math.ceil(side / LARGEST_SIDE) : Math.min(LARGEST_TILE, Math.floor(WANTED_SIDE / side));
}

/** A pixel that stands for several tiles is their mean, so that no thin wall drops out. */
function drawTerrain({ width, height, letters }: MovingAiMap, scale: number): Picture {
  const picture = new Picture(Math.ceil(width * scale), Math.ceil(height * scale));
  const colourByCode = Array.from({ length: 128 }, (_, code) => TERRAIN[String.fromCharCode(code)]);
  for (let y = 0; y < picture.height; y++) {
    const top = Math.floor(y / scale);
    const bottom = Math.min(height, (y + 1) / scale);
    for (let x = 0; x < picture.width; x++) {
      const left = Math.floor(x / scale);
      const right = Math.min(width, (x + 1) / scale);
      let tiles = 0;
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++)
          picture.blend(x, y, colourByCode[letters.charCodeAt(row * width + column)], 1 / ++tiles);
      }
    }
  }
  return picture;
}

export function drawRoute(map: MovingAiMap, route: readonly Point[], from: Point, to: Point): Uint8Array {
  const scale = pixelsPerTile(map);
  const picture = drawTerrain(map, scale);
  const centre = ({ x, y }: Point): Spot => [(x + 0.5) * scale, (y + 0.5) * scale];
  const pen = Math.max(3, scale / 3, (2 * Math.max(picture.width, picture.height)) / WANTED_SIDE);
  for (let step = 1; step < route.length; step++) picture.line([centre(route[step - 1]), centre(route[step])], pen, { colour: ROUTE });
  const marker = pen + 3;
  for (const end of [from, to]) picture.disc(centre(end), marker + 2, { colour: RIM });
  picture.disc(centre(from), marker, { colour: START });
  picture.disc(centre(to), marker, { colour: GOAL });
  return picture.toPng();
}
