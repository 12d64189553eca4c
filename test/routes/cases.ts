import { A_STAR, BIDIRECTIONAL, CORRIDORS, GENERAL, JUMPS, LINE, PREPARED, SWEEPS } from "../../src/engine/generated/kernels.js";
import { type Engine, Grid, Random } from "../../src/index.js";
import { routerOf } from "../../src/routes/grid.js";
import {
  dijkstra,
  distanceSquared,
  expectRoute,
  neighboursOf,
  type PlainGrid,
  pointOf,
  randomGrid,
  randomRuledGrid,
} from "../reference/dijkstra.js";

export const seeded = (name: string | number) => new Random(`${process.env.TEST_SEED ?? 1} ${name}`);

export function gridOf(engine: Engine, { links, occupied, stops: _, ...options }: PlainGrid) {
  const grid = new Grid(engine, options);
  for (const [from, ends] of links ?? []) for (const [to, cost] of ends) grid.setLink(pointOf(grid, from), pointOf(grid, to), cost);
  for (const tile of occupied ?? []) grid.setOccupied(pointOf(grid, tile).x, pointOf(grid, tile).y, true);
  return grid;
}

const forGridsOf =
  (draw: typeof randomGrid) =>
  (engine: Engine, count: number, longestSide: number, check: (grid: Grid, plain: PlainGrid, random: Random) => void) => {
    const random = seeded(count);
    for (let i = 0; i < count; i++) {
      const plain = draw(random, longestSide);
      const grid = gridOf(engine, plain);
      check(grid, plain, random);
      grid.dispose();
    }
  };

export const forRandomGrids = forGridsOf(randomGrid);
export const forRuledGrids = forGridsOf(randomRuledGrid);

const someTiles = (plain: PlainGrid, random: Random) =>
  Array.from({ length: random.int(2 + (plain.costs.length >> 2)) }, () => random.int(plain.costs.length));

/** Half the time, some tiles to block for one search, and the grid as that search sees it. */
export function withBlocked(plain: PlainGrid, random: Random) {
  if (random.chance(0.5)) return { blocked: undefined, seen: plain };
  const blocked = someTiles(plain, random);
  const costs = plain.costs.slice();
  for (const tile of blocked) costs[tile] = 0;
  return { blocked, seen: { ...plain, costs } };
}

/** The same, and sometimes tiles to stop at too. */
export function withOverlay(plain: PlainGrid, random: Random) {
  const { blocked, seen } = withBlocked(plain, random);
  const stopAt = random.chance(0.3) ? someTiles(plain, random) : undefined;
  return { blocked, stopAt, seen: { ...seen, stops: new Set(stopAt) } };
}

/** A query with any mixture of options, and a check of its answer against Dijkstra. */
export function randomQuery(plain: PlainGrid, random: Random) {
  const [start, goal] = [random.int(plain.costs.length), random.int(plain.costs.length)];
  const { seen, ...overlay } = withOverlay(plain, random);
  const range = random.pick([0, 0, 0, 0.5, 1, 1.5, Math.sqrt(13), 5, Infinity]);
  const maxCost = random.pick([Infinity, Infinity, Infinity, 0, 3, 12.5, 400]);
  const nearest = random.chance(0.5);
  const check = (route: { cost: number; tiles: Uint32Array } | null) => {
    const best = dijkstra(seen, start);
    const miss = (tile: number) => Math.max(0, Math.sqrt(distanceSquared(plain, tile, goal)) - range);
    const [end] = [...best.keys()]
      .filter((tile) => best[tile] <= maxCost && best[tile] < Infinity)
      .map((tile) => ({ miss: miss(tile), cost: best[tile] }))
      .sort((a, b) => a.miss - b.miss || a.cost - b.cost);
    const last = route?.tiles.at(-1) ?? goal;
    expectRoute(seen, route, start, route && miss(last) === end.miss ? last : goal, end.miss > 0 && !nearest ? Infinity : end.cost);
  };
  return { from: pointOf(plain, start), to: pointOf(plain, goal), options: { range, maxCost, nearest, ...overlay }, check };
}

/** Changes a cost, a rectangle, a unit or a link, in both grids. */
export function editAtRandom(grid: Grid, plain: PlainGrid, random: Random) {
  const tile = random.int(plain.costs.length);
  const { x, y } = pointOf(plain, tile);
  const kind = random.pick(["cost", "area", "unit", "link", "wall", "removal"]);
  const link = (from: number, to: number, cost: number) => {
    if (to < 0 || to === from) return;
    plain.links.set(from, (plain.links.get(from) ?? new Map()).set(to, cost));
    grid.setLink(pointOf(plain, from), pointOf(plain, to), cost);
  };
  const beside = random.pick(neighboursOf(plain, tile)).tile;
  if (kind === "cost") grid.setCost(x, y, random.pick([0, 0, 1, 255]));
  if (kind === "area")
    grid.setCosts({ x, y, width: random.int(plain.width - x + 1), height: random.int(plain.height - y + 1) }, random.int(3));
  if (kind === "unit" && !plain.occupied.delete(tile)) plain.occupied.add(tile);
  if (kind === "unit") grid.setOccupied(x, y, plain.occupied.has(tile));
  if (kind === "link") link(tile, random.pick([beside, random.int(plain.costs.length)]), random.int(4));
  if (kind === "wall" && beside >= 0)
    for (const [from, to] of [
      [tile, beside],
      [beside, tile],
    ])
      link(from, to, 0);
  if (kind === "removal" && plain.links.size > 0) {
    const [from, ends] = random.pick([...plain.links]);
    for (const to of ends.keys()) grid.removeLink(pointOf(plain, from), pointOf(plain, to));
    plain.links.delete(from);
  }
  plain.costs = grid.costs.slice();
}

const METHODS = { LINE, PREPARED, CORRIDORS, JUMPS, SWEEPS, BIDIRECTIONAL, A_STAR, GENERAL };
export type Method = keyof typeof METHODS;

/** Leaves a grid only these methods, and the general search for what they do not serve. */
export function allowOnly(grid: Grid, ...allowed: Method[]) {
  const { lease, terrain } = routerOf(grid);
  lease.kernels.barMethods(terrain.pointer, ~allowed.reduce((bits, method) => bits | (1 << METHODS[method]), 0));
}

/** The method that answered the last search or made the last flow field. */
export function lastMethod(grid: Grid) {
  const { lease, space } = routerOf(grid);
  return Object.keys(METHODS).find((method) => METHODS[method] === lease.kernels.lastMethod(space.pointer));
}
