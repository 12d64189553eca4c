// Routes the slow, obvious way.
import FlatQueue from "flatqueue";

import type { Random, Wrap } from "../../src/index.js";

export interface PlainGrid {
  width: number;
  height: number;
  costs: Uint8Array;
  wrap: Wrap;
  moves: 4 | 8;
}

/** North, east, south, west, then the diagonals clockwise from north-east. */
const DIRECTIONS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];

export const pointOf = ({ width }: { width: number }, tile: number) => ({ x: tile % width, y: Math.floor(tile / width) });

const wraps = (grid: Pick<PlainGrid, "wrap">, axis: "x" | "y") => grid.wrap === axis || grid.wrap === "both";

/** The tile at these coordinates after wrapping, or -1 off the map. */
export function tileAt(grid: Pick<PlainGrid, "width" | "height" | "wrap">, x: number, y: number) {
  if (wraps(grid, "x")) x = (x + grid.width) % grid.width;
  if (wraps(grid, "y")) y = (y + grid.height) % grid.height;
  return x < 0 || y < 0 || x >= grid.width || y >= grid.height ? -1 : y * grid.width + x;
}

export function distanceSquared(grid: PlainGrid, a: number, b: number) {
  const [p, q] = [pointOf(grid, a), pointOf(grid, b)];
  const gap = (axis: "x" | "y", side: number) => {
    const direct = Math.abs(p[axis] - q[axis]);
    return wraps(grid, axis) ? Math.min(direct, side - direct) : direct;
  };
  return gap("x", grid.width) ** 2 + gap("y", grid.height) ** 2;
}

/** The legal steps from a tile, in the order of DIRECTIONS. */
export function stepsFrom(grid: PlainGrid, tile: number) {
  const { x, y } = pointOf(grid, tile);
  const open = (dx: number, dy: number) => grid.costs[tileAt(grid, x + dx, y + dy)] > 0;
  const steps = [];
  for (const [dx, dy] of DIRECTIONS.slice(0, grid.moves)) {
    const diagonal = dx !== 0 && dy !== 0;
    if (!open(dx, dy) || (diagonal && !(open(dx, 0) && open(0, dy)))) continue;
    const next = tileAt(grid, x + dx, y + dy);
    steps.push({ tile: next, cost: grid.costs[next] * (diagonal ? Math.SQRT2 : 1) });
  }
  return steps;
}

/** The cost from `start` to every tile, and Infinity where there is no route. */
export function dijkstra(grid: PlainGrid, start: number) {
  const best = new Float64Array(grid.costs.length).fill(Infinity);
  const done = new Uint8Array(best.length);
  const queue = new FlatQueue<number>();
  best[start] = 0;
  queue.push(start, 0);
  for (let tile = queue.pop(); tile !== undefined; tile = queue.pop()) {
    if (done[tile]++) continue;
    for (const step of stepsFrom(grid, tile)) {
      if (best[tile] + step.cost >= best[step.tile]) continue;
      best[step.tile] = best[tile] + step.cost;
      queue.push(step.tile, best[step.tile]);
    }
  }
  return best;
}

/** The cost of walking these tiles, or NaN if a step is not legal. */
export function walkedCost(grid: PlainGrid, tiles: ArrayLike<number>) {
  let cost = 0;
  for (let i = 1; i < tiles.length; i++) cost += stepsFrom(grid, tiles[i - 1]).find((step) => step.tile === tiles[i])?.cost ?? Number.NaN;
  return cost;
}

export const sameCost = (a: number, b: number) => a === b || Math.abs(a - b) < 1e-7;

/** Checks that a route is legal, joins these tiles and has the cost `best`, or is null where `best` is Infinity. */
export function expectRoute(
  grid: PlainGrid,
  route: { cost: number; tiles: Uint32Array } | null,
  start: number,
  goal: number,
  best: number,
) {
  const right = route
    ? route.tiles[0] === start && route.tiles.at(-1) === goal && sameCost(route.cost, best) && sameCost(walkedCost(grid, route.tiles), best)
    : best === Infinity;
  if (right) return;
  const map = JSON.stringify({ ...grid, costs: grid.costs.join() });
  throw new Error(`From ${start} to ${goal} costs ${best}, but got ${route?.cost} by [${route?.tiles}] on ${map}`);
}

/** Any wrap, moves, density and spread of costs, with sides of 1 and 2 well represented. */
export function randomGrid(random: Random, longestSide = 24): PlainGrid {
  const side = () => (random.chance(0.15) ? random.between(1, 3) : random.between(1, longestSide));
  const [width, height] = [side(), side()];
  const blocked = random.pick([0, 0.1, 0.3, 0.45]);
  const palette = random.pick([[1], [7], [1, 1, 1, 3], [1, 2, 3, 4, 5, 6, 7, 8], [1, 255], [2, 3, 100, 254, 255]]);
  const costs = Uint8Array.from({ length: width * height }, () => (random.chance(blocked) ? 0 : random.pick(palette)));
  // Patches of one cost, as real terrain has.
  for (let patches = random.pick([0, 0, 3, 12]); patches > 0; patches--) {
    const [left, top, cost] = [random.int(width), random.int(height), random.pick(palette)];
    const [right, bottom] = [random.between(left, width), random.between(top, height)];
    for (let y = top; y < bottom; y++) costs.fill(cost, y * width + left, y * width + right);
  }
  return { width, height, costs, wrap: random.pick(["none", "x", "y", "both"] as const), moves: random.pick([4, 8] as const) };
}
