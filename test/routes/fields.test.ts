import { expect, test } from "vitest";
import { createEngine, Grid } from "../../src/index.js";
import { dijkstra, type PlainGrid, pointOf, sameCost, stepsFrom } from "../reference/dijkstra.js";
import { forRandomGrids, withBlocked } from "./cases.js";

const engine = await createEngine();

const costToGoals = (plain: PlainGrid, start: number, goals: number[]) => {
  const best = dijkstra(plain, start);
  return Math.min(...goals.map((goal) => best[goal]));
};

test("a flow field holds each tile's cheapest cost, and the first of its cheapest steps", () => {
  forRandomGrids(engine, 250, 10, (grid, plain, random) => {
    const goals = Array.from({ length: random.int(4) }, () => random.int(plain.costs.length));
    const { blocked, seen } = withBlocked(plain, random);
    const maxCost = random.pick([Infinity, Infinity, 6]);
    const field = grid.flowField(
      goals.map((goal) => pointOf(plain, goal)),
      { blocked, maxCost },
    );
    const costs = [...plain.costs].map((cost, tile) => {
      const best = costToGoals(seen, tile, goals);
      return best > maxCost || (cost === 0 && best > 0) ? Infinity : best;
    });
    const next = costs.map((cost, tile) => {
      if (cost === Infinity || cost === 0) return -1;
      return stepsFrom(seen, tile).find((step) => sameCost(step.cost + costs[step.tile], cost))?.tile;
    });
    expect(costs.filter((cost, tile) => !sameCost(cost, field.costs[tile]))).toEqual([]);
    expect([...field.next]).toEqual(next);
  });
});

test("a large flow field has the very costs of findRoute, and can be written into an old one", () => {
  forRandomGrids(engine, 12, 400, (grid, plain, random) => {
    const goal = pointOf(plain, random.int(plain.costs.length));
    const into = grid.flowField([{ x: 0, y: 0 }]);
    expect(grid.flowField([goal], { into })).toBe(into);
    for (let i = 0; i < 10; i++) {
      const tile = random.int(plain.costs.length);
      if (plain.costs[tile]) expect(into.costs[tile]).toBe(grid.findRoute(pointOf(plain, tile), goal)?.cost ?? Infinity);
    }
  });
});

test("every tile can be a goal", () => {
  const grid = new Grid(engine, { width: 200, height: 200 });
  const field = grid.flowField(Array.from({ length: 40_000 }, (_, tile) => pointOf(grid, tile)));
  expect(field.costs.every((cost) => cost === 0)).toBe(true);
});

test("reachable lists the tiles within the budget, in order", () => {
  forRandomGrids(engine, 300, 40, (grid, plain, random) => {
    const start = random.int(plain.costs.length);
    const { blocked, seen } = withBlocked(plain, random);
    const maxCost = random.pick([0, 4, 30, 700, Infinity]);
    const { tiles, costs } = grid.reachable(pointOf(plain, start), maxCost, { blocked });
    const best = dijkstra(seen, start);
    expect(tiles.join()).toBe([...best.keys()].filter((tile) => best[tile] <= maxCost && best[tile] < Infinity).join());
    expect(costs.every((cost, i) => sameCost(cost, best[tiles[i]]))).toBe(true);
  });
});

test("cutTiles marks what blocking each tile in turn shows", () => {
  let marked = 0;
  forRandomGrids(engine, 400, 8, (grid, plain, random) => {
    const [starts, goals] = [0, 0].map(() => Array.from({ length: random.between(1, 3) }, () => random.int(plain.costs.length)));
    const served = starts.filter((start) => costToGoals(plain, start, goals) < Infinity);
    const expected = plain.costs.map((_, tile) => {
      const without = { ...plain, costs: plain.costs.map((cost, other) => (other === tile ? 0 : cost)) };
      return +served.some((start) => costToGoals(without, start, goals) === Infinity);
    });
    const points = (tiles: number[]) => tiles.map((tile) => pointOf(plain, tile));
    expect(grid.cutTiles(points(starts), points(goals))).toEqual(expected);
    marked += expected.filter(Boolean).length;
  });
  expect(marked).toBeGreaterThan(200);
});

test("a whole-map query on a large grid gives its memory back", () => {
  const grid = new Grid(engine, { width: 2000, height: 1000 });
  const used = engine.memory.used;
  expect(grid.cutTiles([{ x: 0, y: 0 }], [{ x: 9, y: 9 }]).indexOf(1)).toBe(9 * 2000 + 9);
  expect(engine.memory.used - used).toBeLessThan(1000);
});

test.each([1, 9])("a portal leads to a goal on a stop, which starts at %i", (startCost) => {
  using grid = Grid.fromRows(engine, [".#...", ".####"], { ".": 1, "#": 0 });
  grid.setLink({ x: 0, y: 1 }, { x: 4, y: 0 }, 2);
  const goals = [2, 4].map((x) => ({ x, y: 0 }));
  const { costs, next } = grid.flowField(goals, { startCosts: [0, startCost], stopAt: [4] });
  expect([costs[5], next[5], costs[0], next[0]]).toEqual([startCost + 2, 4, startCost + 3, 5]);
});
