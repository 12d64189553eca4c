import { type Engine, Grid, Random } from "../../src/index.js";
import { type PlainGrid, randomGrid } from "../reference/dijkstra.js";

export const seeded = (name: string | number) => new Random(`${process.env.TEST_SEED ?? 1} ${name}`);

export function forRandomGrids(
  engine: Engine,
  count: number,
  longestSide: number,
  check: (grid: Grid, plain: PlainGrid, random: Random) => void,
) {
  const random = seeded(count);
  for (let i = 0; i < count; i++) {
    const plain = randomGrid(random, longestSide);
    const grid = new Grid(engine, plain);
    check(grid, plain, random);
    grid.dispose();
  }
}

/** Half the time, some tiles to block for one search, and the grid as that search sees it. */
export function withBlocked(plain: PlainGrid, random: Random) {
  if (random.chance(0.5)) return { blocked: undefined, seen: plain };
  const blocked = Array.from({ length: random.int(2 + (plain.costs.length >> 2)) }, () => random.int(plain.costs.length));
  return { blocked, seen: { ...plain, costs: plain.costs.map((cost, tile) => (blocked.includes(tile) ? 0 : cost)) } };
}
