import { checkChoice, checkInteger } from "./checks.js";

/** A tile's column and row, from 0. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The axes on which a map's opposite edges meet. */
export type Wrap = "none" | "x" | "y" | "both";

export const WRAPS: readonly Wrap[] = ["none", "x", "y", "both"];
export const MAX_SIDE = 8192;
export const MAX_ID = 2 ** 22 - 1;

export function checkMapSize(width: number, height: number): void {
  checkInteger("width", width, 1, MAX_SIDE);
  checkInteger("height", height, 1, MAX_SIDE);
}

export function wrappedAxes(wrap: Wrap): { wrapX: boolean; wrapY: boolean } {
  checkChoice("wrap", wrap, WRAPS);
  return { wrapX: wrap === "x" || wrap === "both", wrapY: wrap === "y" || wrap === "both" };
}

/** Hexes in offset coordinates. "-r" has pointed tops and shifts odd or even rows right; "-q" has flat tops and shifts columns down. */
export type HexLayout = "odd-r" | "even-r" | "odd-q" | "even-q";

export const HEX_LAYOUTS: readonly HexLayout[] = ["odd-r", "even-r", "odd-q", "even-q"];
