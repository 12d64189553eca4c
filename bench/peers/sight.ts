import { FOV } from "rot-js";
import type { CostMap } from "../../src/bench/inputs/maps.js";
import type { Point } from "../../src/index.js";

/** rot.js sees the tiles nearer than its radius plus one. With this much taken off, that is tilesim's disc, edge included. */
const RADIUS_ALLOWANCE = 0.99;

/** rot.js's recursive shadowcasting, into an array that is reused. It names a tile twice where two octants meet. */
export function rotFieldOfView({ width, height, costs }: CostMap, radius: number): (viewer: Point) => Int32Array {
  const isOnMap = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const shadows = new FOV.RecursiveShadowcasting((x, y) => isOnMap(x, y) && costs[y * width + x] > 0);
  const seen = new Int32Array(2 * (2 * radius + 1) ** 2);
  let count = 0;
  const onSeen = (x: number, y: number): void => {
    if (isOnMap(x, y)) seen[count++] = y * width + x;
  };
  return ({ x, y }) => {
    count = 0;
    shadows.compute(x, y, radius - RADIUS_ALLOWANCE, onSeen);
    return seen.subarray(0, count);
  };
}
