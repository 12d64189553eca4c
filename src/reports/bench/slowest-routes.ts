// A map with its slowest routes: the ground as a picture inside an SVG, and the routes as lines over it.
import { pointOf } from "../../bench/inputs/trips.js";
import { showPoint } from "../../bench/routes/pathfinder.js";
import type { RouteDetail } from "../../bench/routes/queries.js";
import type { Point } from "../../index.js";
import { legend, svgNumber } from "../page.js";
import { drawTerrain } from "../route/terrain.js";
import { formatNanoseconds } from "./tables.js";

/** The ground has the same colours in a dark page as in a light one, so these do too. */
const COLOURS = ["#e03131", "#1c7ed6", "#9c36b5", "#099268", "#f76707"];
const LARGEST_SIDE = 768;
/** The pen's width as a share of the picture's longer side. */
const PEN = 1 / 200;

export function slowestRoutes({ terrain, slowest }: RouteDetail): string {
  const { picture, centre } = drawTerrain(terrain, LARGEST_SIDE);
  const { width, height } = picture;
  const pen = PEN * Math.max(width, height);
  const place = (point: Point): string => centre(point).map(svgNumber).join(" ");
  const routes = slowest.map(({ from, to, tiles }, i) => {
    const points = Array.from(tiles, (tile) => pointOf(tile, terrain.width));
    // The pen is lifted where a route crosses a seam.
    const isStep = (a: Point, b?: Point): boolean => b !== undefined && Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;
    const line = points.map((point, at) => `${isStep(point, points[at - 1]) ? "L" : "M"}${place(point)}`).join("");
    const stroke = (path: string, colour: string, pens: number): string =>
      `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${svgNumber(pens * pen)}"/>`;
    const [start, goal] = [from, to].map((end) => `M${place(end)}h0`);
    return (
      stroke(start + goal, "#fff", 5) + stroke(line, COLOURS[i], 1) + stroke(start + goal, COLOURS[i], 3.8) + stroke(start, "#fff", 1.8)
    );
  });
  const png = Buffer.from(picture.toPng()).toString("base64");
  const ground = `<image width="${width}" height="${height}" href="data:image/png;base64,${png}"/>`;
  const names = slowest.map(({ from, to, nanoseconds }) => `${showPoint(from)} to ${showPoint(to)}: ${formatNanoseconds(nanoseconds)}`);
  const drawing = ground + routes.reverse().join("");
  const svg = `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="The map with its slowest routes">${drawing}</svg>`;
  return legend(names.map((name, i) => [name, COLOURS[i]])) + svg;
}
