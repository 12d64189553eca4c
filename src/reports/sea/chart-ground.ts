// The sea floor and the land: tints by height, hills lit from the north-west, and inked coasts and soundings.
import type { SeaWorld } from "../../games/sea/index.js";
import type { Colour, Picture } from "../picture.js";

/** Between the heights of two terrain classes. */
const SHELF = 127.5;
const COAST = 159.5;

const SUNLIT: Colour = [255, 250, 220];
const SHADED: Colour = [60, 62, 44];

const TINTS: [height: number, Colour][] = [
  [0, [24, 62, 98]],
  [60, [35, 88, 126]],
  [127, [66, 133, 161]],
  [128, [98, 168, 181]],
  [159, [172, 217, 208]],
  [160, [240, 226, 180]],
  [176, [222, 213, 158]],
  [205, [166, 180, 120]],
  [238, [138, 146, 98]],
  [255, [176, 156, 118]],
];

const CONTOURS: { height: number; colour: Colour; opacity: number; width: number }[] = [
  { height: 40, colour: [150, 200, 220], opacity: 0.1, width: 0.8 },
  { height: 88, colour: [150, 200, 220], opacity: 0.14, width: 0.8 },
  { height: SHELF, colour: [200, 232, 230], opacity: 0.3, width: 0.8 },
  { height: COAST, colour: [66, 54, 38], opacity: 0.9, width: 1.3 },
];

function tintOf(height: number): Colour {
  const above = Math.max(
    1,
    TINTS.findIndex(([stop]) => stop >= height),
  );
  const [[low, from], [high, to]] = [TINTS[above - 1], TINTS[above]];
  // Steps of four heights read as a chart's bands, and pack well.
  const share = Math.max(0, (height & ~3) - low) / (high - low);
  const mix = (channel: number): number => from[channel] + (to[channel] - from[channel]) * (high - low === 1 ? height - low : share);
  return [mix(0), mix(1), mix(2)];
}

/** By height: red in the lowest byte, then green and blue. */
const PACKED_TINTS = new Int32Array(256).map((_, height) =>
  tintOf(height).reduceRight((word, value) => (word << 8) | Math.round(value), 0),
);
const NEAREST_CONTOURS = Array.from({ length: 256 }, (_, height) =>
  CONTOURS.reduce((a, b) => (Math.abs(a.height - height) < Math.abs(b.height - height) ? a : b)),
);
const CONTOUR_HEIGHTS = Float64Array.from(NEAREST_CONTOURS, ({ height }) => height);
const WIDEST_CONTOUR = Math.max(...CONTOURS.map(({ width }) => width));

const TAPS = 4;

/** For each pixel of a row, the four tiles that it is mixed from, and their weights. */
interface Taps {
  readonly tiles: Int32Array;
  readonly weights: Float64Array;
}

/** A Catmull-Rom curve: the first of the tiles that a pixel is mixed from, and their weights. A tile's middle keeps its true terrain. */
function curveAt(pixel: number, scale: number): { first: number; weights: number[] } {
  const place = (pixel + 0.5) / scale - 0.5;
  const t = place - Math.floor(place);
  const doubled = [t * (t * (2 - t) - 1), 2 + t * t * (3 * t - 5), t * (1 + t * (4 - 3 * t)), t * t * (t - 1)];
  return { first: Math.floor(place) - 1, weights: doubled.map((weight) => weight / 2) };
}

function tapsAlong(side: number, pixels: number, scale: number): Taps {
  const curves = Array.from({ length: pixels }, (_, pixel) => curveAt(pixel, scale));
  return {
    tiles: Int32Array.from(curves.flatMap(({ first, weights }) => weights.map((_, tap) => (first + tap + 2 * side) % side))),
    weights: Float64Array.from(curves.flatMap(({ weights }) => weights)),
  };
}

/** The heights under the pixels along one row of tiles. */
function stretch(heights: Uint8Array, { tiles, weights }: Taps, row: Float64Array): void {
  for (let x = 0, at = 0; x < row.length; x++, at += TAPS) {
    const west = weights[at] * heights[tiles[at]] + weights[at + 1] * heights[tiles[at + 1]];
    row[x] = west + weights[at + 2] * heights[tiles[at + 2]] + weights[at + 3] * heights[tiles[at + 3]];
  }
}

function mixRows([a, b, c, d]: Float64Array[], weights: number[], row: Float64Array): void {
  for (let x = 0; x < row.length; x++) {
    row[x] = Math.max(0, Math.min(255, weights[0] * a[x] + weights[1] * b[x] + weights[2] * c[x] + weights[3] * d[x]));
  }
}

function tintRow(picture: Picture, y: number, row: Float64Array): void {
  const { pixels, width } = picture;
  const tints = PACKED_TINTS;
  for (let x = 0, at = picture.offsetOf(0, y); x < width; x++) {
    const tint = tints[(row[x] + 0.5) | 0];
    pixels[at++] = tint & 255;
    pixels[at++] = (tint >> 8) & 255;
    pixels[at++] = (tint >> 16) & 255;
  }
}

/** `row` and `below` are the heights under this row of pixels and the next, each with one pixel more. */
function inkRow(picture: Picture, y: number, row: Float64Array, below: Float64Array, relief: number, boldness: number): void {
  const [contourHeights, coast] = [CONTOUR_HEIGHTS, COAST];
  const reach = (WIDEST_CONTOUR * boldness + 1) / 2;
  for (let x = 0, { width } = picture; x < width; x++) {
    const height = row[x];
    const level = (height + 0.5) | 0;
    const east = row[x + 1] - height;
    const south = below[x] - height;
    if (height > coast) {
      const light = Math.floor((east + south) * relief * 12 + 0.5) / 32;
      if (light !== 0) picture.blend(x, y, light > 0 ? SUNLIT : SHADED, Math.min(0.3, Math.abs(light)));
    }
    const rise = height - contourHeights[level];
    const slopeSquared = east * east + south * south;
    if (rise * rise >= reach * reach * slopeSquared) continue;
    const contour = NEAREST_CONTOURS[level];
    const coverage = (contour.width * boldness + 1) / 2 - Math.abs(rise) / Math.sqrt(slopeSquared);
    if (coverage > 0) picture.blend(x, y, contour.colour, Math.min(1, coverage) * contour.opacity);
  }
}

export function paintGround(picture: Picture, { width, height, heights, settings }: SeaWorld, scale: number): void {
  // A slope of one feature's rise looks the same at any zoom.
  const relief = (scale * settings.terrain.featureSize) / 900;
  const boldness = Math.max(0.6, Math.min(1.5, Math.sqrt(scale / 2)));
  const across = tapsAlong(width, picture.width + 1, scale);
  const newRow = (): Float64Array => new Float64Array(picture.width + 1);
  // The next row of pixels is mixed from mostly the same rows of tiles, so the last few are kept.
  const kept = Array.from({ length: TAPS }, () => ({ tileY: NaN, row: newRow() }));
  const stretched = (tileY: number): Float64Array => {
    const slot = kept[(tileY + TAPS) % TAPS];
    if (slot.tileY !== tileY) stretch(heights.subarray(((tileY + 2 * height) % height) * width), across, slot.row);
    slot.tileY = tileY;
    return slot.row;
  };
  let [row, below] = [newRow(), newRow()];
  for (let y = 0; y <= picture.height; y++) {
    [row, below] = [below, row];
    const { first, weights } = curveAt(y, scale);
    mixRows(
      weights.map((_, tap) => stretched(first + tap)),
      weights,
      below,
    );
    if (y === 0) continue;
    tintRow(picture, y - 1, row);
    inkRow(picture, y - 1, row, below, relief, boldness);
  }
}
