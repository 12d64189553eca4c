// The sea floor and the land: tints by height, hills lit from the north-west, and inked coasts and soundings.
import type { SeaWorld } from "../../games/sea/index.js";
import type { Colour, Picture } from "../../reports/picture.js";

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

/** A Catmull-Rom curve between `from` and `to`. It passes through tile centres, so a tile's middle has its true terrain. */
function curve(before: number, from: number, to: number, after: number, t: number): number {
  return from + (t / 2) * (to - before + t * (2 * before - 5 * from + 4 * to - after + t * (3 * (from - to) + after - before)));
}

/** The heights under one row of pixels and the pixel after it, smooth between tiles and across the seams. */
function sampleRow({ width, height, heights }: SeaWorld, pixelY: number, pixels: number, scale: number): Float32Array {
  const MARGIN = 4;
  const y = (pixelY + 0.5) / scale - 0.5 + 2 * height;
  const [a, b, c, d] = [-1, 0, 1, 2].map((offset) => ((Math.floor(y) + offset) % height) * width);
  const columns = new Float32Array(width + 3 * MARGIN);
  for (let i = 0; i < columns.length; i++) {
    const x = (i + MARGIN * (width - 1)) % width;
    columns[i] = curve(heights[a + x], heights[b + x], heights[c + x], heights[d + x], y - Math.floor(y));
  }
  const row = new Float32Array(pixels + 1);
  for (let pixelX = 0; pixelX <= pixels; pixelX++) {
    const x = (pixelX + 0.5) / scale - 0.5 + MARGIN;
    const i = Math.floor(x);
    row[pixelX] = Math.max(0, Math.min(255, curve(columns[i - 1], columns[i], columns[i + 1], columns[i + 2], x - i)));
  }
  return row;
}

export function paintGround(picture: Picture, world: SeaWorld, scale: number): void {
  const tints = Array.from({ length: 256 }, (_, height) => tintOf(height));
  // A slope of one feature's rise looks the same at any zoom.
  const relief = (scale * world.settings.terrain.featureSize) / 900;
  const boldness = Math.max(0.6, Math.min(1.5, Math.sqrt(scale / 2)));
  const contours = tints.map((_, height) => CONTOURS.reduce((a, b) => (Math.abs(a.height - height) < Math.abs(b.height - height) ? a : b)));
  let below = sampleRow(world, 0, picture.width, scale);
  for (let y = 0; y < picture.height; y++) {
    const row = below;
    below = sampleRow(world, y + 1, picture.width, scale);
    for (let x = 0; x < picture.width; x++) {
      const height = row[x];
      const east = row[x + 1] - height;
      const south = below[x] - height;
      picture.blend(x, y, tints[Math.round(height)]);
      if (height > COAST) {
        const light = Math.max(-0.3, Math.min(0.3, Math.round((east + south) * relief * 12) / 32));
        picture.blend(x, y, light > 0 ? SUNLIT : SHADED, Math.abs(light));
      }
      const contour = contours[Math.round(height)];
      const pixelsAway = Math.abs(height - contour.height) / Math.sqrt(east * east + south * south);
      const coverage = (contour.width * boldness + 1) / 2 - pixelsAway;
      if (coverage > 0) picture.blend(x, y, contour.colour, Math.min(1, coverage) * contour.opacity);
    }
  }
}
