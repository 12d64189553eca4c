import { beforeAll, describe, expect, it } from "vitest";
import { createEngine, type Engine, Grid, Random } from "../../src/index.js";
import { dijkstra, expectRoute, type PlainGrid, pointOf, randomGrid } from "../reference/dijkstra.js";

let engine: Engine;
beforeAll(async () => {
  engine = await createEngine();
  return () => engine.dispose();
});

/** Half of them uniform, since those take another way through preparation. */
function drawGrid(random: Random, longestSide: number): PlainGrid {
  const plain = randomGrid(random, longestSide);
  if (random.chance(0.5)) return plain;
  const cost = random.pick([1, 1, 9]);
  const obstacles = random.pick([0.02, 0.2, 1]);
  return { ...plain, costs: plain.costs.map((old) => (old || !random.chance(obstacles) ? cost : 0)) };
}

function expectCheapestRoutes(grid: Grid, plain: PlainGrid, random: Random, goals: number) {
  const start = random.int(plain.costs.length);
  const best = dijkstra(plain, start);
  for (let i = 0; i < goals; i++) {
    const goal = random.int(plain.costs.length);
    expectRoute(plain, grid.findRoute(pointOf(plain, start), pointOf(plain, goal)), start, goal, best[goal]);
  }
}

describe("a prepared grid", () => {
  it.each([
    { side: 3, grids: 60 },
    { side: 10, grids: 200 },
    { side: 40, grids: 150 },
    { side: 160, grids: 12 },
  ])("finds cheapest routes on grids of up to $side tiles a side", async ({ side, grids }) => {
    const random = new Random(`sides ${side}`);
    for (let i = 0; i < grids; i++) {
      const plain = drawGrid(random, side);
      using grid = new Grid(engine, plain);
      await grid.prepare();
      for (let starts = 0; starts < 3; starts++) expectCheapestRoutes(grid, plain, random, 15);
    }
  });

  it.each([4, 8] as const)("follows a winding corridor past the range of its narrow numbers, with %d moves", async (moves) => {
    const side = 301;
    const costs = new Uint8Array(side * side).fill(255);
    for (let y = 1; y < side; y += 2) costs.fill(0, y * side + +(y % 4 === 3), (y + 1) * side - +(y % 4 === 1));
    for (const firstCost of [255, 1]) {
      const plain: PlainGrid = { width: side, height: side, costs: costs.slice().fill(firstCost, 0, 1), wrap: "none", moves };
      using grid = new Grid(engine, plain);
      await grid.prepare();
      const best = dijkstra(plain, 0);
      for (const goal of [100 * side, costs.length - 1]) {
        expectRoute(plain, grid.findRoute({ x: 0, y: 0 }, pointOf(plain, goal)), 0, goal, best[goal]);
      }
    }
  });

  it("stays exact as costs rise, fall and come back", async () => {
    const random = new Random("edits");
    for (let i = 0; i < 150; i++) {
      const plain = drawGrid(random, 24);
      const built = plain.costs.slice();
      using grid = new Grid(engine, plain);
      await grid.prepare();
      const tiles = Array.from({ length: 5 }, () => random.int(built.length));
      for (let edit = 0; edit < 10; edit++) {
        const tile = random.pick(tiles);
        const { x, y } = pointOf(plain, tile);
        plain.costs[tile] = random.pick([0, 1, built[tile], random.pick(built), random.int(256)]);
        grid.setCost(x, y, plain.costs[tile]);
        expectCheapestRoutes(grid, plain, random, 10);
      }
    }
  });

  it("gives the costs of an unprepared one under every option", async () => {
    const random = new Random("options");
    for (let i = 0; i < 150; i++) {
      const plain = drawGrid(random, 30);
      using grid = new Grid(engine, plain);
      using unprepared = new Grid(engine, plain);
      await grid.prepare();
      const tile = () => random.int(plain.costs.length);
      for (let query = 0; query < 30; query++) {
        const [from, to] = [pointOf(plain, tile()), pointOf(plain, tile())];
        const cost = unprepared.findRoute(from, to)?.cost ?? 0;
        const options = {
          maxCost: random.pick([Infinity, Infinity, cost, cost * 0.999]),
          range: random.pick([0, 0, 0, 2]),
          nearest: random.chance(0.3),
          blocked: random.pick([undefined, Array.from({ length: 12 }, tile)]),
        };
        expect(grid.findRoute(from, to, options)?.cost).toBe(unprepared.findRoute(from, to, options)?.cost);
      }
    }
  });
});
