// A picture of a world as a sea chart: the ground, a graticule and compass rose, the marks, and a frame.
import type { SeaWorld } from "../../games/sea/index.js";
import { type Colour, Picture, type PixelPoint } from "../picture.js";
import { paintGround } from "./chart-ground.js";
import { Marks } from "./chart-marks.js";

const PAPER: Colour = [243, 232, 203];
const INK: Colour = [52, 44, 36];
/** The longer side in pixels: small maps are enlarged to the first, and large ones get 2 pixels a tile up to the second. */
const [SHORTEST, LONGEST] = [1600, 4096];
const GRATICULE_LINES = 8;
const FRAME_BARS = 32;
const ROSE_POINTS = 16;

function drawGraticule(picture: Picture): void {
  const { width, height } = picture;
  const spacing = Math.round(Math.max(width, height) / GRATICULE_LINES);
  for (let x = spacing; x < width; x += spacing) for (let y = 0; y < height; y++) picture.blend(x, y, PAPER, 0.16);
  for (let y = spacing; y < height; y += spacing) for (let x = 0; x < width; x++) picture.blend(x, y, PAPER, 0.16);
}

/** Of some places away from the edges, the one with the lowest sea floor all round it. */
function openestWater({ width, height, heights }: SeaWorld, radius: number): PixelPoint {
  const SAMPLES = [-1, -0.5, 0, 0.5, 1];
  const heightAround = (x: number, y: number): number => {
    let total = 0;
    for (const down of SAMPLES) {
      for (const across of SAMPLES) total += heights[Math.floor(y + down * radius) * width + Math.floor(x + across * radius)] ** 2;
    }
    return total;
  };
  let best: PixelPoint = [width / 2, height / 2];
  let lowest = Infinity;
  for (let y = 1.5 * radius; y < height - 1.5 * radius; y += radius / 3) {
    for (let x = 1.5 * radius; x < width - 1.5 * radius; x += radius / 3) {
      const total = heightAround(x, y);
      if (total < lowest) [best, lowest] = [[x, y], total];
    }
  }
  return best;
}

function drawRose(picture: Picture, centre: PixelPoint, radius: number): void {
  const toward = (turn: number, length: number): PixelPoint => [
    centre[0] + length * radius * Math.sin(2 * Math.PI * turn),
    centre[1] - length * radius * Math.cos(2 * Math.PI * turn),
  ];
  for (const share of [0.62, 0.68]) picture.ring(centre, share * radius, 1.2, { colour: PAPER, opacity: 0.7 });
  // The short points go first, so that the cardinal ones lie on top.
  for (const [first, every, length] of [
    [1, 2, 0.52],
    [2, 4, 0.74],
    [0, 4, 1],
  ]) {
    for (let point = first; point < ROSE_POINTS; point += every) {
      const turn = point / ROSE_POINTS;
      const tip = toward(turn, length);
      picture.polygon([centre, toward(turn - 1 / 8, 0.17 * length), tip], { colour: PAPER });
      picture.polygon([centre, toward(turn + 1 / 8, 0.17 * length), tip], { colour: point === 0 ? [196, 64, 48] : [176, 140, 76] });
    }
  }
}

/** Paper round the map, with a border of alternating bars. */
function drawFrame(sheet: Picture, map: Picture, margin: number): void {
  const longer = Math.max(map.width, map.height);
  const band = Math.round(margin / 3);
  const paint = (y: number, fromX: number, toX: number): void => {
    for (let x = fromX; x < toX; x++) {
      const outsideX = Math.max(-x, x + 1 - map.width);
      const outsideY = Math.max(-y, y + 1 - map.height);
      const outside = Math.max(outsideX, outsideY);
      const onBar = Math.floor(((outsideX > outsideY ? y : x) * FRAME_BARS) / longer) % 2 === 0 && Math.min(outsideX, outsideY) <= 0;
      const inked = outside === 1 || outside === band || outside === band + 4 || (outside < band && onBar);
      sheet.blend(x + margin, y + margin, inked ? INK : PAPER);
    }
  };
  for (let y = -margin; y < map.height + margin; y++) {
    paint(y, -margin, y >= 0 && y < map.height ? 0 : map.width);
    paint(y, map.width, map.width + margin);
  }
}

/** Returns the bytes of a PNG file. */
export function drawChart(world: SeaWorld): Uint8Array {
  const longer = Math.max(world.width, world.height);
  const scale = Math.max(SHORTEST, Math.min(LONGEST, 2 * longer)) / longer;
  const [width, height] = [Math.ceil(world.width * scale), Math.ceil(world.height * scale)];
  const margin = Math.round(Math.max(width, height) / 70);
  const sheet = new Picture(width + 2 * margin, height + 2 * margin);
  const map = new Picture(width, height, { picture: sheet, left: margin, top: margin });
  paintGround(map, world, scale);
  drawGraticule(map);
  const radius = longer / 24;
  if (3 * radius < Math.min(world.width, world.height)) {
    const [x, y] = openestWater(world, radius);
    drawRose(map, [x * scale, y * scale], radius * scale);
  }
  new Marks(map, world, scale).drawAll();
  drawFrame(sheet, map, margin);
  return sheet.toPng();
}
