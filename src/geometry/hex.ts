// Hex arithmetic on an endless plane, as in assembly/geometry/hex.ts. It is done in half tiles along the shifted lines
// (Patel's "doubled" coordinates), which makes the four layouts one.
import type { Point } from "../support/map.js";
import { alongLine } from "./line.js";
import { type HexLayout, shiftsRows } from "./shape.js";

/** A hex, or the way between two: the row (or column), and the half tiles along it. */
export interface Doubled {
  line: number;
  halves: number;
}

/** From one line of hexes to the next, as a share of the way from one hex to the next in a line. */
const LINE_SPACING = Math.sqrt(3) / 2;

const shiftOf = (hex: HexLayout, line: number): number => (line + (hex === "odd-r" || hex === "odd-q" ? 0 : 1)) & 1;

export function toDoubled(hex: HexLayout, { x, y }: Point): Doubled {
  const [line, place] = shiftsRows(hex) ? [y, x] : [x, y];
  return { line, halves: 2 * place + shiftOf(hex, line) };
}

export function fromDoubled(hex: HexLayout, { line, halves }: Doubled): Point {
  return shiftsRows(hex) ? { x: halves >> 1, y: line } : { x: line, y: halves >> 1 };
}

/** Each line crossed gives half a tile for free. */
export const hexSteps = ({ line, halves }: Doubled): number => Math.max(Math.abs(line), (Math.abs(line) + Math.abs(halves)) / 2);

/** The part of a way that some steps cover. A straight line mixes two neighbouring directions. */
export function alongHexLine(way: Doubled, step: number): Doubled {
  const steps = hexSteps(way);
  if (Math.abs(way.line) === steps) {
    return { line: Math.sign(way.line) * step, halves: 2 * alongLine((steps + way.halves) / 2, step, steps) - step };
  }
  const line = alongLine(way.line, step, steps);
  return { line, halves: Math.sign(way.halves) * (2 * step - Math.abs(line)) };
}

/** A hex's centre in units of its bounding box, from the top left of the map's. Lines overlap by a quarter of a box. */
export function hexCentre(hex: HexLayout, tile: Point): Point {
  const { line, halves } = toDoubled(hex, tile);
  const [along, across] = [(halves + 1) / 2, 0.75 * line + 0.5];
  return shiftsRows(hex) ? { x: along, y: across } : { x: across, y: along };
}

/** The inverse of `hexCentre`: the nearer of the closest centres in the two lines that the place lies between. */
export function hexAt(hex: HexLayout, { x, y }: Point): Point {
  const [along, across] = shiftsRows(hex) ? [x, y] : [y, x];
  const between = (across - 0.5) / 0.75;
  const [first, second] = [Math.floor(between), Math.floor(between) + 1].map((line) => {
    const halves = 2 * Math.floor(along - shiftOf(hex, line) / 2) + shiftOf(hex, line);
    return { line, halves, gap: Math.hypot(along - (halves + 1) / 2, (between - line) * LINE_SPACING) };
  });
  return fromDoubled(hex, first.gap <= second.gap ? first : second);
}

/** The bounding box of a regular hex whose neighbours' centres are this far away. */
export function regularHexBox(hex: HexLayout, spacing: number): { width: number; height: number } {
  const long = spacing / LINE_SPACING;
  return shiftsRows(hex) ? { width: spacing, height: long } : { width: long, height: spacing };
}
