// The pictures of units and marks, as SVG path data on a 32×32 square.
import { create } from "../shared/dom.js";

type Layer = [path: string, fill: string, outline?: string];

const INK = "#1d1a1c";
const disc = (radius: number, x = 16, y = 16): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const ship = (sails: string): Layer[] => [
  ["M5 20h23l-5 6H9z", "#9a6236", INK],
  ["M17 4q8 6 8 13.5h-8zM14.5 8v9.5H7q5-4 7.5-9.5z", sails, INK],
];
const port = (colour: string): Layer[] => [
  [disc(7), colour, INK],
  [disc(2.2), INK],
];

/** In the order of the default species: serpent, kraken, leviathan, crab. */
const MONSTERS = [
  "M3 23q3-13 9-7q4 5 6 1V11q1-7 8-5l4 4-7 1v7q-3 10-11 4q-4-5-9 1z",
  "M9 15C7 1 25 1 23 15q1 6 7 5q-3 6-9 0q0 6 3 8q-7 0-8-8q-1 8-8 8q3-2 3-8q-6 6-9 0q6 1 7-5z",
  "M2 9q4 0 5 3q2-3 5-3l-3 7q2 2 5-1q5-7 12-4q6 4 3 10q-4 5-14 4q-8-1-9-9z",
  "M9 16L4 13V6l3 4 3-4v6l3 2h6l3-2V6l3 4 3-4v7l-5 3 1 2 5 3-6 0 3 5-6-3h-8l-6 3 3-5-6 0 5-3z",
];

const SPRITES: Record<string, Layer[][]> = {
  SHIP: [ship("#fffcf0")],
  OWN_SHIP: [ship("#ffd05a")],
  RIVAL: [ship("#c58cff")],
  MONSTER: MONSTERS.map((path) => [[path, "#ee9c90", "#173450"]]),
  HUNTER: MONSTERS.map((path) => [[path, "#ff4633", "#ffe2c8"]]),
  PORT: [port("#ffcc54")],
  TERRORISED: [[[disc(14), "#ff463366"], ...port("#ff4633")]],
  FISH: [[["M4 11l6 4q10-8 18 1q-8 9-18 1l-6 4z", "#9fe0e8bb"]]],
  BIRD: [[["M9 3q10 5 10 11l5 2-5 2q0 6-10 11q5-7 4-13q1-6-4-13z", "#ffffffe0"]]],
  STEP: [[[disc(2.6), "#ffd05a", INK]]],
  RING: [[[disc(12), "#0000", "#ffd05a"]]],
  SIGHTS: [[["M3 10V3h7v2H5v5zM22 3h7v7h-2V5h-5zM29 22v7h-7v-2h5v-5zM10 29H3v-7h2v5h5z", "#ff8a75"]]],
  HIT: [[["M16 3l3 8 9-4-5 8 7 5-9 1 0 8-6-6-7 5 2-8-8-4 9-2z", "#ffb03a", "#fff3c4"]]],
  SPLASH: [[[disc(8) + disc(4), "#0000", "#e8f6f8"]]],
};

const ALL = Object.values(SPRITES).flat();
const PIXELS = 128;

export const SPRITE_COUNT = ALL.length;
/** Each name's first place in the atlas. */
export const SPRITE = Object.fromEntries(Object.entries(SPRITES).map(([name, [first]]) => [name, ALL.indexOf(first)]));

/** Draws these sprites side by side. */
export function drawSprites(first = 0, count = SPRITE_COUNT): HTMLCanvasElement {
  const canvas = create("canvas", { width: count * PIXELS, height: PIXELS });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  Object.assign(pen, { lineWidth: 1.3, lineJoin: "round" });
  for (const [place, layers] of ALL.slice(first, first + count).entries()) {
    pen.setTransform(PIXELS / 32, 0, 0, PIXELS / 32, place * PIXELS, 0);
    for (const [data, fill, outline = "#0000"] of layers) {
      const path = new Path2D(data);
      Object.assign(pen, { fillStyle: fill, strokeStyle: outline });
      pen.fill(path);
      pen.stroke(path);
    }
  }
  return canvas;
}
