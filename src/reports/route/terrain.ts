// A map of squares or hexes as a picture, to draw routes on.
import { Geometry, type HexLayout, type Point } from "../../index.js";
import { type Colour, Picture, type PixelPoint } from "../picture.js";

export interface Terrain {
  width: number;
  height: number;
  hex?: HexLayout;
  costs: Uint8Array;
  /** The character codes of a Moving AI map, to colour by in place of the costs. */
  letters?: ArrayLike<number>;
}

export interface TerrainPicture {
  picture: Picture;
  /** Pixels from one tile to the next. */
  scale: number;
  centre(tile: Point): PixelPoint;
}

type ColourOf = (tile: number) => Colour;

/** Small maps are enlarged to about this many pixels. */
export const WANTED_SIDE = 1024;
const LARGEST_TILE = 24;
/** Larger maps are halved to fit, which keeps the pixels under 50 MiB. */
const LARGEST_SIDE = 4096;
/** Smaller hexes show no shape, and are drawn as squares. */
const SMALLEST_HEX = 3;
const SMALLEST_OUTLINED_HEX = 12;

const GROUND: Colour = [240, 235, 221];
const DEAREST: Colour = [150, 126, 74];
const WALL: Colour = [52, 56, 66];
const MARGIN: Colour = [255, 255, 255];
const LETTERS: Record<string, Colour> = { ".": GROUND, G: GROUND, S: [196, 204, 160], W: [140, 184, 214], T: [88, 128, 92] };

/** Shades go by ratio, so that a cost of 2 shows beside 1 on a map that also has 200. */
function costColours(costs: Uint8Array): Colour[] {
  const isUsed = new Uint8Array(256);
  for (let tile = 0; tile < costs.length; tile++) isUsed[costs[tile]] = 1;
  const [cheapest, dearest] = [isUsed.indexOf(1, 1), isUsed.lastIndexOf(1)];
  return Array.from(isUsed, (_, cost) => {
    const share = Math.log(cost / cheapest) / Math.log(dearest / cheapest) || 0;
    const mix = (channel: number): number => GROUND[channel] + share * (DEAREST[channel] - GROUND[channel]);
    return cost === 0 ? WALL : [mix(0), mix(1), mix(2)];
  });
}

function colouring({ costs, letters }: Terrain): ColourOf {
  const colours = letters
    ? Array.from({ length: 128 }, (_, code) => LETTERS[String.fromCharCode(code).toUpperCase()] ?? WALL)
    : costColours(costs);
  const values = letters ?? costs;
  return (tile) => colours[values[tile]];
}

/** A pixel that stands for several tiles is their mean, so that no thin wall drops out. */
function drawSquares({ width, height }: Terrain, colourOf: ColourOf, scale: number): TerrainPicture {
  const picture = new Picture(Math.ceil(width * scale), Math.ceil(height * scale));
  for (let y = 0; y < picture.height; y++) {
    const top = Math.floor(y / scale);
    const bottom = Math.min(height, (y + 1) / scale);
    for (let x = 0; x < picture.width; x++) {
      const left = Math.floor(x / scale);
      const right = Math.min(width, (x + 1) / scale);
      let tiles = 0;
      for (let row = top; row < bottom; row++) {
        for (let column = left; column < right; column++) picture.blend(x, y, colourOf(row * width + column), 1 / ++tiles);
      }
    }
  }
  return { picture, scale, centre: ({ x, y }) => [(x + 0.5) * scale, (y + 0.5) * scale] };
}

function drawHexes({ width, height, hex }: Terrain, colourOf: ColourOf, scale: number): TerrainPicture {
  const geometry = new Geometry({ width, height, hex });
  const centre = (tile: Point): PixelPoint => {
    const { x, y } = geometry.toPixel(tile, scale);
    return [x, y];
  };
  // Either of the last two lines may be the shifted one.
  const lastTiles = [
    [1, 1],
    [1, 2],
    [2, 1],
  ].map(([left, up]) => centre({ x: Math.max(0, width - left), y: Math.max(0, height - up) }));
  const reach = (axis: 0 | 1): number => Math.ceil(Math.max(...lastTiles.map((last) => last[axis])) + scale / Math.sqrt(3));
  const picture = new Picture(reach(0), reach(1));
  const above = new Int32Array(picture.width).fill(-1);
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0, before = -1; x < picture.width; x++) {
      const point = geometry.fromPixel({ x: x + 0.5, y: y + 0.5 }, scale);
      const tile = point ? point.y * width + point.x : -1;
      picture.blend(x, y, point ? colourOf(tile) : MARGIN);
      if (scale >= SMALLEST_OUTLINED_HEX && (tile !== before || tile !== above[x])) picture.blend(x, y, WALL, 0.2);
      before = above[x] = tile;
    }
  }
  return { picture, scale, centre };
}

export function drawTerrain(terrain: Terrain, largestSide = LARGEST_SIDE): TerrainPicture {
  const side = Math.max(terrain.width, terrain.height);
  const wantedSide = Math.min(WANTED_SIDE, largestSide);
  const scale = side > wantedSide ? 1 / Math.ceil(side / largestSide) : Math.min(LARGEST_TILE, Math.floor(wantedSide / side));
  return (terrain.hex && scale >= SMALLEST_HEX ? drawHexes : drawSquares)(terrain, colouring(terrain), scale);
}
