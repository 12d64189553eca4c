// The rules of movement that are fixed when a grid is made.
import { Geometry } from "../geometry/geometry.js";
import { checkChoice, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import type { CutCorners, GridOptions } from "./types.js";

/** By how many tiles beside a diagonal must be open. */
export const CUT_CORNERS: readonly CutCorners[] = ["always", "one", "never"];
export const DIAGONAL_COSTS: readonly number[] = [Math.SQRT2, 1, 1.5];

export interface Rules {
  readonly geometry: Geometry;
  readonly diagonalCost: number;
  readonly cutCorners: CutCorners;
}

export function checkRules({ width, height, wrap, moves, hex, diagonalCost = Math.SQRT2, cutCorners = "never" }: GridOptions): Rules {
  const geometry = new Geometry({ width, height, wrap, moves, hex });
  if (!DIAGONAL_COSTS.includes(diagonalCost)) throw invalidArgument("diagonalCost", "Math.SQRT2, 1 or 1.5", diagonalCost);
  checkChoice("cutCorners", cutCorners, CUT_CORNERS);
  const rule = (diagonalCost !== Math.SQRT2 && "diagonalCost") || (cutCorners !== "never" && "cutCorners");
  if (rule && geometry.moves !== 8) {
    const remedy = hex ? "hexes have none. Leave it out" : "4 moves have none. Add moves: 8";
    throw new TilesimError("INVALID_ARGUMENT", `${rule} is about diagonals, and ${remedy}.`);
  }
  return { geometry, diagonalCost, cutCorners };
}

/** The options that make another grid with these rules. */
export function optionsOf({ geometry, diagonalCost, cutCorners }: Rules): GridOptions {
  return { ...geometry, diagonalCost, cutCorners };
}
