// The sea floor and the land: tints by height, hills lit from the north-west, and inked coasts and soundings.
import type { SeaWorld } from "../../games/sea/index.js";
import { CHANNELS, type Colour, type Picture } from "../picture.js";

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

const TINT_BYTES = Uint8ClampedArray.from(Array.from({ length: 256 }, (_, height) => tintOf(height)).flat());
const NEAREST_CONTOURS = Array.from({ length: 256 }, (_, height) =>
  CONTOURS.reduce((a, b) => (Math.abs(a.height - height) < Math.abs(b.height - height) ? a : b)),
);
const CONTOUR_HEIGHTS = Float64Array.from(NEAREST_CONTOURS, ({ height }) => height);
const WIDEST_CONTOUR = Math.max(...CONTOURS.map(({ width }) => width));

const TAPS = 4;

/** For each pixel along an axis, the four tiles that it is mixed from, and their weights. */
interface Taps {
  readonly tiles: Int32Array;
  readonly weights: Float64Array;
}

/** A Catmull-Rom curve, across the seam too. It passes through tile centres, so a tile's middle has its true terrain. */
function tapsAlong(side: number, pixels: number, scale: number): Taps {
  const taps = { tiles: new Int32Array(TAPS * pixels), weights: new Float64Array(TAPS * pixels) };
  for (let pixel = 0; pixel < pixels; pixel++) {
    const place = (pixel + 0.5) / scale - 0.5;
    const t = place - Math.floor(place);
    const doubled = [t * (t * (2 - t) - 1), 2 + t * t * (3 * t - 5), t * (1 + t * (4 - 3 * t)), t * t * (t - 1)];
    for (let tap = 0; tap < TAPS; tap++) {
      taps.tiles[TAPS * pixel + tap] = (Math.floor(place) + tap - 1 + 2 * side) % side;
      taps.weights[TAPS * pixel + tap] = doubled[tap] / 2;
    }
  }
  return taps;
}

/** Writes the height of each column of tiles where a row of pixels crosses it. */
function mixRows(heights: Uint8Array, { tiles, weights }: Taps, pixelY: number, columns: Float64Array): void {
  const [a, b, c, d] = tiles.subarray(TAPS * pixelY, TAPS * (pixelY + 1)).map((row) => row * columns.length);
  const [ofA, ofB, ofC, ofD] = weights.subarray(TAPS * pixelY);
  for (let x = 0; x < columns.length; x++) {
    columns[x] = ofA * heights[a + x] + ofB * heights[b + x] + ofC * heights[c + x] + ofD * heights[d + x];
  }
}

function mixColumns(columns: Float64Array, { tiles, weights }: Taps, row: Float64Array): void {
  for (let x = 0, at = 0; x < row.length; x++, at += TAPS) {
    const west = weights[at] * columns[tiles[at]] + weights[at + 1] * columns[tiles[at + 1]];
    const height = west + weights[at + 2] * columns[tiles[at + 2]] + weights[at + 3] * columns[tiles[at + 3]];
    row[x] = Math.max(0, Math.min(255, height));
  }
}

/** `row` and `below` are the heights under this row of pixels and the next, each with one pixel more. */
function paintRow(picture: Picture, y: number, row: Float64Array, below: Float64Array, relief: number, boldness: number): void {
  const { pixels, width } = picture;
  const reach = (WIDEST_CONTOUR * boldness + 1) / 2;
  for (let x = 0, at = y * width * CHANNELS; x < width; x++, at += CHANNELS) {
    const height = row[x];
    const level = (height + 0.5) | 0;
    const east = row[x + 1] - height;
    const south = below[x] - height;
    pixels[at] = TINT_BYTES[CHANNELS * level];
    pixels[at + 1] = TINT_BYTES[CHANNELS * level + 1];
    pixels[at + 2] = TINT_BYTES[CHANNELS * level + 2];
    if (height > COAST) {
      const light = Math.floor((east + south) * relief * 12 + 0.5) / 32;
      if (light !== 0) picture.blend(x, y, light > 0 ? SUNLIT : SHADED, Math.min(0.3, Math.abs(light)));
    }
    const rise = height - CONTOUR_HEIGHTS[level];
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
  const down = tapsAlong(height, picture.height + 1, scale);
  const columns = new Float64Array(width);
  let [row, below] = [new Float64Array(picture.width + 1), new Float64Array(picture.width + 1)];
  for (let y = 0; y <= picture.height; y++) {
    [row, below] = [below, row];
    mixRows(heights, down, y, columns);
    mixColumns(columns, across, below);
    if (y > 0) paintRow(picture, y - 1, row, below, relief, boldness);
  }
}
