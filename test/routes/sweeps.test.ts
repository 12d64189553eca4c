import { expect, test } from "vitest";
import { createEngine, type Grid, type Random } from "../../src/index.js";
import { distanceSquared, expectRoute, type PlainGrid, pointOf } from "../reference/dijkstra.js";
import { allowOnly, forRandomGrids, forRuledGrids, lastMethod, randomQuery, withOverlay } from "./cases.js";

const engine = await createEngine({ threads: 2 });

const anyPoint = (plain: PlainGrid, random: Random) => pointOf(plain, random.int(plain.costs.length));

function editSome(grid: Grid, plain: PlainGrid, random: Random) {
  for (let edits = random.int(4); edits > 0; edits--) {
    const { x, y } = anyPoint(plain, random);
    plain.costs[y * plain.width + x] = random.pick([0, 1, 9]);
    grid.setCost(x, y, plain.costs[y * plain.width + x]);
  }
}

test.each([
  ["plain", forRandomGrids],
  ["ruled", forRuledGrids],
])("routes on %s grids match Dijkstra, through edits", (_, forGrids) => {
  let swept = 0;
  forGrids(engine, 120, 40, (grid, plain, random) => {
    allowOnly(grid, "SWEEPS");
    for (let i = 0; i < 6; i++) {
      editSome(grid, plain, random);
      const { from, to, options, check } = randomQuery(plain, random);
      const route = grid.findRoute(from, to, options);
      check(route);
      if (route && lastMethod(grid) === "SWEEPS") swept++;
    }
  });
  expect(swept).toBeGreaterThan(60);
});

test("long routes under any rules cost the very same as the general search's", () => {
  let swept = 0;
  forRuledGrids(engine, 150, 130, (grid, plain, random) => {
    for (let i = 0; i < 6; i++) {
      const goals = Array.from({ length: random.pick([1, 1, 4]) }, () => anyPoint(plain, random));
      const from = anyPoint(plain, random);
      const { seen, ...overlay } = withOverlay(plain, random);
      const options = { ...overlay, range: random.pick([0, 0, 1.5, 12]) };
      const find = () => (goals.length > 1 ? grid.findRouteToAny(from, goals, options) : grid.findRoute(from, goals[0], options));
      allowOnly(grid);
      const expected = find();
      allowOnly(grid, "SWEEPS");
      const route = find();
      expect(route?.cost).toBe(expected?.cost);
      if (!route || lastMethod(grid) !== "SWEEPS") continue;
      swept++;
      const end = route.tiles.at(-1);
      expectRoute(seen, route, from.y * plain.width + from.x, end, route.cost);
      expect(goals.some(({ x, y }) => distanceSquared(plain, end, y * plain.width + x) <= options.range ** 2)).toBe(true);
    }
  });
  expect(swept).toBeGreaterThan(60);
});

test("flow fields under any rules have the general search's costs and steps, bit for bit", () => {
  let swept = 0;
  forRuledGrids(engine, 400, 70, (grid, plain, random) => {
    editSome(grid, plain, random);
    const goals = Array.from({ length: random.pick([0, 1, 1, 3, 40]) }, () => anyPoint(plain, random));
    const { seen: _, ...overlay } = withOverlay(plain, random);
    const options = { ...overlay, maxCost: random.pick([Infinity, Infinity, 6, 50 * Math.SQRT2, 900]) };
    allowOnly(grid);
    const expected = grid.flowField(goals, options);
    allowOnly(grid, "SWEEPS");
    const { costs, next } = grid.flowField(goals, options);
    if (lastMethod(grid) === "SWEEPS") swept++;
    expect(costs.findIndex((cost, tile) => !Object.is(cost, expected.costs[tile]) || next[tile] !== expected.next[tile])).toBe(-1);
  });
  expect(swept).toBeGreaterThan(100);
});
