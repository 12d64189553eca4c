// Routes the slow, obvious way.
import FlatQueue from "flatqueue";

import type { CutCorners, HexLayout, Random, Wrap } from "../../src/index.js";

export interface PlainGrid {
  width: number;
  height: number;
  costs: Uint8Array;
  wrap: Wrap;
  moves: 4 | 8;
  hex?: HexLayout;
  diagonalCost?: number;
  cutCorners?: CutCorners;
  /** By the tile that they leave, the cost to each tile that they reach. */
  links?: Map<number, Map<number, number>>;
  occupied?: Set<number>;
  stops?: Set<number>;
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

const isShifted = (hex: HexLayout, line: number) => (Math.abs(line) % 2 === 1) === hex.startsWith("odd");

/** Steps between two hexes of an endless plane, in cube coordinates. */
function hexSteps(hex: HexLayout, ...points: { x: number; y: number }[]) {
  const [[q, r], [otherQ, otherR]] = points.map(({ x, y }) => {
    const [place, line] = hex.endsWith("r") ? [x, y] : [y, x];
    return [place + (isShifted(hex, line) ? 0.5 : 0) - line / 2, line];
  });
  return Math.max(Math.abs(q - otherQ), Math.abs(r - otherR), Math.abs(q - otherQ + r - otherR));
}

export function distanceSquared(grid: PlainGrid, a: number, b: number) {
  const [p, q] = [pointOf(grid, a), pointOf(grid, b)];
  if (grid.hex) {
    const laps = (axis: "x" | "y") => (wraps(grid, axis) ? [-1, 0, 1] : [0]);
    const copies = laps("x").flatMap((i) => laps("y").map((j) => ({ x: q.x + i * grid.width, y: q.y + j * grid.height })));
    return Math.min(...copies.map((copy) => hexSteps(grid.hex, p, copy))) ** 2;
  }
  const gap = (axis: "x" | "y", side: number) => {
    const direct = Math.abs(p[axis] - q[axis]);
    return wraps(grid, axis) ? Math.min(direct, side - direct) : direct;
  };
  return gap("x", grid.width) ** 2 + gap("y", grid.height) ** 2;
}

/** The tiles beside one, in the order of DIRECTIONS. Each is -1 off the map. */
export function neighboursOf(grid: PlainGrid, tile: number) {
  const { x, y } = pointOf(grid, tile);
  const { hex } = grid;
  return DIRECTIONS.slice(0, hex ? 8 : grid.moves).flatMap(([dx, dy], direction) => {
    if (!hex) return [{ tile: tileAt(grid, x + dx, y + dy), direction, dx, dy }];
    const rows = hex.endsWith("r");
    if (rows ? dx === 0 : dy === 0) return [];
    // A step to the next line goes half a tile along it.
    const half = (step: number, line: number) => (step > 0 === isShifted(hex, line) ? step : 0);
    const next = rows ? tileAt(grid, x + (dy ? half(dx, y) : dx), y + dy) : tileAt(grid, x + dx, y + (dx ? half(dy, x) : dy));
    return [{ tile: next, direction, dx: 0, dy: 0 }];
  });
}

/** The legal steps from a tile: to its neighbours in the order of DIRECTIONS, and then along its other links. */
export function stepsFrom(grid: PlainGrid, tile: number) {
  const { x, y } = pointOf(grid, tile);
  const open = (dx: number, dy: number) => +(grid.costs[tileAt(grid, x + dx, y + dy)] > 0);
  const links = grid.links?.get(tile);
  const neighbours = neighboursOf(grid, tile);
  const steps = neighbours.map(({ tile: next, direction, dx, dy }) => {
    const diagonal = dx !== 0 && dy !== 0;
    const squeezed = diagonal && open(dx, 0) + open(0, dy) < { never: 2, one: 1, always: 0 }[grid.cutCorners ?? "never"];
    const ordinary = squeezed ? 0 : grid.costs[next] * (diagonal ? (grid.diagonalCost ?? Math.SQRT2) : 1);
    return { tile: next, direction, cost: links?.get(next) ?? ordinary };
  });
  for (const [next, cost] of links ?? [])
    if (neighbours.every((other) => other.tile !== next)) steps.push({ tile: next, direction: -1, cost });
  return steps.filter((step) => step.cost > 0 && grid.costs[step.tile] > 0 && !grid.occupied?.has(step.tile));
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
    for (const step of tile !== start && grid.stops?.has(tile) ? [] : stepsFrom(grid, tile)) {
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
  for (let i = 1; i < tiles.length; i++) {
    if (i > 1 && grid.stops?.has(tiles[i - 1])) return Number.NaN;
    cost += stepsFrom(grid, tiles[i - 1]).find((step) => step.tile === tiles[i])?.cost ?? Number.NaN;
  }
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
  const map = JSON.stringify({ ...grid, costs: grid.costs.join() }, (_, value) => (value?.size >= 0 ? [...value] : value));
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

/** A random grid under any mixture of rules. */
export function randomRuledGrid(random: Random, longestSide = 24): PlainGrid {
  const grid = randomGrid(random, longestSide);
  const tiles = grid.costs.length;
  if (random.chance(0.35)) {
    grid.moves = 4;
    grid.hex = random.pick(["odd-r", "even-r", "odd-q", "even-q"] as const);
    const [axis, side] = grid.hex.endsWith("r") ? (["y", grid.height] as const) : (["x", grid.width] as const);
    if (wraps(grid, axis) && side % 2 === 1) grid.wrap = grid.wrap === axis ? "none" : axis === "x" ? "y" : "x";
  } else if (grid.moves === 8) {
    grid.diagonalCost = random.pick([Math.SQRT2, 1, 1.5]);
    grid.cutCorners = random.pick(["never", "one", "always"] as const);
  }
  grid.links = new Map();
  const [steps, portals] = [random.pick([0, 0, 3, tiles >> 1]), random.pick([0, 0, 2, 30])];
  for (let i = 0; i < steps + portals; i++) {
    const from = random.int(tiles);
    const to = i < steps ? random.pick(neighboursOf(grid, from)).tile : random.int(tiles);
    if (to >= 0 && to !== from) grid.links.set(from, (grid.links.get(from) ?? new Map()).set(to, random.pick([0, 0, 1, 2, 9, 65535])));
  }
  grid.occupied = new Set(Array.from({ length: random.pick([0, 0, 2, tiles >> 3]) }, () => random.int(tiles)));
  return grid;
}
