// A radius as the two whole numbers that kernels take.
import { invalidArgument } from "../support/checks.js";
import { MAX_SIDE } from "../support/map.js";

/** Farther than any two tiles are apart. */
const MAX_REACH = 2 * MAX_SIDE;

/** How many tiles a range extends along each axis, or how many steps over hexes. */
export function reachOf(radius: number): number {
  if (typeof radius === "number" && radius >= 0) return radius < MAX_REACH ? radius | 0 : MAX_REACH;
  throw invalidArgument("radius", "a number from 0 up", radius);
}

/** The greatest squared distance in range. */
export function squaredLimit(radius: number, reach: number): number {
  if (radius === reach || reach === MAX_REACH) return reach * reach;
  // Squaring rounds, and a radius of Math.sqrt(13) must still reach (2, 3).
  const nearest = Math.round(radius * radius);
  return Math.sqrt(nearest) <= radius ? nearest : nearest - 1;
}
