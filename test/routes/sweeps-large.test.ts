import { describe, expect, test } from "vitest";
import { drawTrips, terrainMap, weightedMap } from "../../src/bench/inputs/maps.js";
import { createEngine, Grid, type Point } from "../../src/index.js";
import { dijkstra, expectRoute, type PlainGrid, pointOf, sameCost } from "../reference/dijkstra.js";
import { allowOnly, gridOf, lastMethod, seeded } from "./cases.js";

const engine = await createEngine({ threads: 2 });
const SIDE = 200;
const terrain: PlainGrid = { ...(await terrainMap(SIDE, process.env.TEST_SEED ?? 1)), wrap: "none", moves: 8 };
const tileOf = ({ x, y }: Point) => y * SIDE + x;
const longTrips = (map: PlainGrid) => drawTrips(map, 60, 1).filter(({ from, to }) => Math.abs(Math.abs(from.x - to.x) - SIDE / 2) < 35);
const trips = longTrips(terrain);

function finish<Result>(search: { advance(work: number): boolean; result: Result | undefined }, between = () => {}) {
  let slices = 1;
  for (; !search.advance(100); slices++) between();
  return { result: search.result, slices };
}

describe("on terrain", () => {
  const { from, to } = trips[0];
  test.each<[string, Partial<PlainGrid>]>([
    ["8 moves", {}],
    ["4 moves, wrapped", { moves: 4, wrap: "both" }],
    ["hexes", { moves: 4, hex: "even-q" }],
    ["king moves", { diagonalCost: 1, cutCorners: "always" }],
    ["a unit", { occupied: new Set([tileOf(from)]) }],
    ["a portal", { links: new Map([[tileOf(trips[1].from), new Map([[tileOf(to), 1]])]]) }],
  ])("the sweeps are chosen, and match Dijkstra: %s", (_, rules) => {
    const plain = { ...terrain, ...rules };
    using grid = gridOf(engine, plain);
    const best = dijkstra(plain, tileOf(from))[tileOf(to)];
    expectRoute(plain, grid.findRoute(from, to), tileOf(from), tileOf(to), best);
    expect(lastMethod(grid)).toBe("SWEEPS");
    expect(sameCost(grid.flowField([to]).costs[tileOf(from)], best)).toBe(true);
    expect(lastMethod(grid)).toBe("SWEEPS");
  });

  test("maxCost holds to the last bit", () => {
    using grid = new Grid(engine, terrain);
    for (const { from, to } of trips) {
      const { cost } = grid.findRoute(from, to);
      expect(grid.findRoute(from, to, { maxCost: cost })?.cost).toBe(cost);
      expect(grid.findRoute(from, to, { maxCost: cost * (1 - 1e-14) })).toBeNull();
      expect(lastMethod(grid)).toBe("SWEEPS");
    }
  });

  test("landmarks steer them to routes of the same cost, in fewer visits", async () => {
    using grid = new Grid(engine, terrain);
    const run = () => {
      const before = grid.counters.expansions;
      const answers = trips.map(({ from, to }, index) => [grid.findRoute(from, to, { range: index % 3 }).cost, lastMethod(grid)]);
      return { answers, work: grid.counters.expansions - before };
    };
    const plain = run();
    await grid.prepare();
    const steered = run();
    expect(steered.answers).toEqual(plain.answers);
    expect(steered.work).toBeLessThan(plain.work);
  });

  test("slices and batches give the very routes and fields of one call", async () => {
    using grid = new Grid(engine, terrain);
    const routes = trips.map(({ from, to }) => grid.findRoute(from, to));
    expect(await grid.findRoutes(trips)).toEqual(routes);
    using search = grid.startRoute(from, to);
    const sliced = finish(search);
    expect(sliced.result).toEqual(routes[0]);
    expect(sliced.slices).toBeGreaterThan(3);
    using field = grid.startFlowField([to]);
    expect(finish(field).result).toEqual(grid.flowField([to]));
  });

  test("an edit between slices makes the search stale, and leaves a route that can be walked and a field without loops", () => {
    const random = seeded("edits");
    const plain = { ...terrain, costs: terrain.costs.slice() };
    using grid = new Grid(engine, plain);
    const edit = () => {
      for (let i = 0; i < 30; i++) {
        const tile = random.int(plain.costs.length);
        if (plain.costs[tile]) grid.setCost(tile % SIDE, Math.floor(tile / SIDE), random.between(1, 8));
      }
    };
    for (const { from, to } of trips.slice(0, 8)) {
      using search = grid.startRoute(from, to);
      const { tiles } = finish(search, edit).result;
      expect([search.stale, tiles[0], tiles.at(-1)]).toEqual([true, tileOf(from), tileOf(to)]);
      expect(tiles.every((tile) => plain.costs[tile] > 0)).toBe(true);
    }
    using field = grid.startFlowField([to]);
    const { next } = finish(field, edit).result;
    expect(field.stale).toBe(true);
    const ends = trips.map((trip) => {
      let tile = tileOf(trip.from);
      for (let steps = 0; steps < next.length && next[tile] >= 0; steps++) tile = next[tile];
      return tile;
    });
    expect(new Set(ends)).toEqual(new Set([tileOf(to)]));
  });

  test("whole start costs are swept, and give the general search's steps", () => {
    using grid = new Grid(engine, terrain);
    const goals = trips.map((trip) => trip.to);
    const options = { startCosts: goals.map((_, index) => 17 * index - 100), maxCost: 150 };
    const { costs, next } = grid.flowField(goals, options);
    expect(lastMethod(grid)).toBe("SWEEPS");
    allowOnly(grid);
    const expected = grid.flowField(goals, options);
    expect(costs.findIndex((cost, tile) => !sameCost(cost, expected.costs[tile]) || next[tile] !== expected.next[tile])).toBe(-1);
  });
});

test("short trips, open ground and four moves on speckle keep the methods that are faster there", () => {
  const methodOn = (plain: PlainGrid, { from, to } = longTrips(plain)[0]) => {
    using grid = new Grid(engine, plain);
    grid.findRoute(from, to, { range: 1 });
    return lastMethod(grid);
  };
  const noisy = weightedMap(SIDE, 1).costs.map((cost) => cost || 8);
  expect(methodOn({ ...terrain, costs: noisy }, { from: { x: 9, y: 9 }, to: { x: 20, y: 15 } })).toBe("A_STAR");
  expect(methodOn({ ...terrain, costs: noisy.map((cost) => (cost === 5 ? 3 : 1)) })).toBe("A_STAR");
  expect(methodOn({ ...terrain, ...weightedMap(SIDE, 1), moves: 4 })).toBe("BIDIRECTIONAL");
});

describe("routes too dear for 32 bits", () => {
  const random = seeded("dear");
  const costs = Uint8Array.from({ length: 40 * 400 }, () => random.between(200, 255));
  const dear: PlainGrid = { width: 400, height: 40, costs, wrap: "none", moves: 8 };
  const from = { x: 0, y: 0 };

  test("are handed on, and those just short of it are exact", () => {
    using grid = new Grid(engine, dear);
    allowOnly(grid, "SWEEPS");
    const best = dijkstra(dear, 0);
    for (let x = 190; x < 400; x += 3) {
      const goal = 39 * 400 + x;
      expectRoute(dear, grid.findRoute(from, pointOf(dear, goal)), 0, goal, best[goal]);
      expect(lastMethod(grid)).toBe(best[goal] <= 47_000 ? "SWEEPS" : "GENERAL");
    }
  });

  test("as are such fields, unless maxCost keeps them short", () => {
    using grid = new Grid(engine, dear);
    const whole = grid.flowField([from]).costs;
    expect(lastMethod(grid)).toBe("A_STAR");
    expect(grid.flowField([from], { maxCost: 46_000 }).costs).toEqual(whole.map((cost) => (cost > 46_000 ? Infinity : cost)));
    expect(lastMethod(grid)).toBe("SWEEPS");
  });

  test("are not mistaken for none, where one block or one link leaps past the limit", () => {
    const plain: PlainGrid = { ...dear, costs: costs.map((cost, tile) => (tile % 400 === 30 ? 0 : cost)) };
    using linked = gridOf(engine, { ...plain, links: new Map([[29, new Map([[31, 65535]])]]) });
    expect(linked.findRoute(from, { x: 60, y: 0 })?.cost).toBeGreaterThan(65535);
    expect(linked.flowField([{ x: 60, y: 0 }]).costs[0]).toBeLessThan(Infinity);
    const isWall = (x: number, y: number) => x % 2 === 1 && y !== (x % 4 === 1 ? 15 : 0);
    using maze = new Grid(engine, {
      width: 31,
      height: 16,
      moves: 8,
      costs: Array.from({ length: 31 * 16 }, (_, tile) => (isWall(tile % 31, Math.floor(tile / 31)) ? 0 : 255)),
    });
    allowOnly(maze, "SWEEPS");
    expect(maze.findRoute(from, { x: 30, y: 0 })?.cost).toBe(270 * 255);
    expect(maze.flowField([{ x: 30, y: 0 }]).costs[0]).toBe(270 * 255);
  });

  test("are no matter without √2", () => {
    using grid = new Grid(engine, { ...dear, diagonalCost: 1.5 });
    expectRoute(
      { ...dear, diagonalCost: 1.5 },
      grid.findRoute(from, { x: 399, y: 0 }),
      0,
      399,
      dijkstra({ ...dear, diagonalCost: 1.5 }, 0)[399],
    );
    expect(lastMethod(grid)).toBe("SWEEPS");
  });
});
