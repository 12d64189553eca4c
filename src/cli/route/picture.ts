// A map with one route on it, as a PNG with a palette.
import { encode } from "fast-png";
import type { Point } from "../../index.js";
import type { MovingAiMap } from "../../movingai/index.js";

/** Small maps are enlarged to about this many pixels. */
const WANTED_SIDE = 1024;
const LARGEST_TILE = 24;

/** Each colour, after the letters or the mark that it is for. */
const COLOURS = {
  ".G": [240, 235, 221],
  S: [196, 204, 160],
  W: [140, 184, 214],
  T: [88, 128, 92],
  "@O": [52, 56, 66],
  route: [214, 64, 48],
  rim: [255, 255, 255],
  start: [24, 150, 84],
  goal: [40, 88, 200],
};
const NAMES = Object.keys(COLOURS);

export function drawRoute(map: MovingAiMap, route: readonly Point[], from: Point, to: Point): Uint8Array {
  const scale = Math.max(1, Math.min(LARGEST_TILE, Math.floor(WANTED_SIDE / Math.max(map.width, map.height))));
  const width = map.width * scale;
  const height = map.height * scale;
  const data = new Uint8Array(width * height);

  const colourByCode = Uint8Array.from({ length: 128 }, (_, code) => NAMES.findIndex((name) => name.includes(String.fromCharCode(code))));
  for (let y = 0; y < height; y++) {
    const row = Math.floor(y / scale) * map.width;
    for (let x = 0; x < width; x++) data[y * width + x] = colourByCode[map.letters.charCodeAt(row + Math.floor(x / scale))];
  }

  /** The centre is in tiles, and the radius in pixels. */
  const disc = (centre: Point, radius: number, colour: keyof typeof COLOURS): void => {
    const [middleX, middleY] = [centre.x, centre.y].map((tiles) => (tiles + 0.5) * scale - 0.5);
    const index = NAMES.indexOf(colour);
    for (let y = Math.max(0, Math.ceil(middleY - radius)); y <= Math.min(height - 1, middleY + radius); y++) {
      for (let x = Math.max(0, Math.ceil(middleX - radius)); x <= Math.min(width - 1, middleX + radius); x++) {
        if (Math.hypot(x - middleX, y - middleY) <= radius) data[y * width + x] = index;
      }
    }
  };
  const pen = Math.max(1.5, scale / 6, Math.max(width, height) / WANTED_SIDE);
  for (let step = 1; step < route.length; step++) {
    const [a, b] = [route[step - 1], route[step]];
    for (let i = 0; i < scale; i++) disc({ x: a.x + ((b.x - a.x) * i) / scale, y: a.y + ((b.y - a.y) * i) / scale }, pen, "route");
  }
  const marker = 2 * pen + 3;
  for (const end of [from, to]) disc(end, marker + 2, "rim");
  disc(from, marker, "start");
  disc(to, marker, "goal");
  return encode({ width, height, data, channels: 1, depth: 8, palette: Object.values(COLOURS) });
}
