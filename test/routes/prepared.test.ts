import { beforeAll, describe, expect, it } from "vitest";
import { caveMap, drawTrips, roomMap, terrainMap, weightedMap } from "../../src/bench/inputs/maps.js";
import { createEngine, type Engine, Grid, type Random } from "../../src/index.js";
import { dijkstra, expectRoute, type PlainGrid, pointOf, randomGrid, randomRuledGrid } from "../reference/dijkstra.js";
import { allowOnly, gridOf, lastMethod, randomQuery, seeded } from "./cases.js";

let engine: Engine;
beforeAll(async () => {
  engine = await createEngine();
  return () => engine.dispose();
});

/** Half of them uniform, since those take another way through preparation. */
function drawGrid(random: Random, longestSide: number, draw = randomGrid): PlainGrid {
  const plain = draw(random, longestSide);
  if (random.chance(0.5)) return plain;
  const cost = random.pick([1, 1, 9]);
  const obstacles = random.pick([0.02, 0.2, 1]);
  return { ...plain, costs: plain.costs.map((old) => (old || !random.chance(obstacles) ? cost : 0)) };
}

/** Returns how many of the routes the hierarchy gave. */
function expectCheapestRoutes(grid: Grid, plain: PlainGrid, random: Random, goals: number, start = random.int(plain.costs.length)) {
  const best = dijkstra(plain, start);
  let answered = 0;
  for (let i = 0; i < goals; i++) {
    const goal = random.int(plain.costs.length);
    const route = grid.findRoute(pointOf(plain, start), pointOf(plain, goal));
    expectRoute(plain, route, start, goal, best[goal]);
    if (route && lastMethod(grid) === "PREPARED") answered++;
  }
  return answered;
}

/** The hierarchy then answers even the trips that jump points would be quicker on. */
const favourHierarchy = (grid: Grid) => allowOnly(grid, "LINE", "PREPARED", "JUMPS", "SWEEPS", "BIDIRECTIONAL", "A_STAR");

/** Links between neighbours in a row that forbid the step or make it dear, which a preparation can serve. */
function thinWalls({ width, costs }: PlainGrid, random: Random) {
  const tiles = [...costs.keys()].filter((tile) => tile % width > 0 && random.chance(0.1));
  return new Map(tiles.map((tile) => [tile, new Map([[tile - 1, random.pick([0, 0, 9, 300])]])]));
}

function setCost(grid: Grid, plain: PlainGrid, tile: number, cost: number) {
  const { x, y } = pointOf(plain, tile);
  plain.costs[tile] = cost;
  grid.setCost(x, y, cost);
}

describe("a prepared grid", () => {
  it.each([
    { side: 3, grids: 60, least: 0 },
    { side: 10, grids: 200, least: 200 },
    { side: 40, grids: 100, least: 300 },
    { side: 160, grids: 16, least: 20 },
  ])("finds cheapest routes on grids of up to $side tiles a side", async ({ side, grids, least }) => {
    const random = seeded(`sides ${side}`);
    let answered = 0;
    for (let i = 0; i < grids; i++) {
      const plain = drawGrid(random, side);
      using grid = new Grid(engine, plain);
      await grid.prepare();
      favourHierarchy(grid);
      for (let starts = 0; starts < 3; starts++) answered += expectCheapestRoutes(grid, plain, random, 15);
    }
    expect(answered).toBeGreaterThanOrEqual(least);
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

  it.each([
    { side: 12, grids: 250 },
    { side: 48, grids: 60 },
  ])("stays exact as costs rise, fall and come back, up to $side tiles a side", async ({ side, grids }) => {
    const random = seeded(`edits ${side}`);
    let answered = 0;
    for (let i = 0; i < grids; i++) {
      const plain = drawGrid(random, side);
      const built = plain.costs.slice();
      using grid = new Grid(engine, plain);
      await grid.prepare();
      favourHierarchy(grid);
      const first = random.int(built.length);
      const tiles = [0, 1, plain.width, random.int(built.length), random.int(built.length)].map((gap) => (first + gap) % built.length);
      for (let edit = 0; edit < 10; edit++) {
        const tile = random.pick(tiles);
        setCost(grid, plain, tile, random.pick([0, 1, built[tile], random.pick(built), random.int(256)]));
        answered += expectCheapestRoutes(grid, plain, random, 10);
      }
    }
    expect(answered).toBeGreaterThan(grids * 3);
  });

  it.each([
    { name: "rooms", draw: roomMap, rules: { moves: 8 } },
    { name: "rooms", draw: roomMap, rules: { moves: 8, diagonalCost: 1 } },
    { name: "caves", draw: caveMap, rules: { moves: 8, diagonalCost: 1.5 } },
    { name: "caves", draw: caveMap, rules: { moves: 4, wrap: "both" } },
    { name: "speckle", draw: weightedMap, rules: { moves: 4 } },
  ] as const)("has its hierarchy answer many searches of $name $rules while walls open and close", async ({ name, draw, rules }) => {
    const random = seeded(name);
    const plain: PlainGrid = { ...draw(160, random.int(1000)), wrap: "none", ...rules };
    const { costs } = plain;
    const starts = drawTrips(plain, 8, 1).map(({ from }) => from.y * plain.width + from.x);
    using grid = new Grid(engine, plain);
    await grid.prepare();
    favourHierarchy(grid);
    for (const [round, start] of starts.entries()) {
      let tile = random.int(costs.length);
      while (round % 2 === 0 && (costs[tile] || !costs[tile + 1])) tile = random.int(costs.length);
      setCost(grid, plain, tile, costs[tile] ? 0 : 1);
      expectCheapestRoutes(grid, plain, random, 60, start);
    }
    expect(grid.preparation.answered).toBeGreaterThan(0.3);
  });

  it.each([{ moves: 8 }, { moves: 8, cutCorners: "always", diagonalCost: 1.5 }, { moves: 4, hex: "odd-q" }] as const)(
    "stays exact on terrain with %o while edits wear its landmarks down",
    async (rules) => {
      const random = seeded("landmarks");
      const plain: PlainGrid = { ...(await terrainMap(160, random.int(1000))), wrap: "none", ...rules };
      const starts = drawTrips(plain, 6, 1).map(({ from }) => from.y * plain.width + from.x);
      using grid = new Grid(engine, plain);
      await grid.prepare();
      for (const [round, start] of starts.entries()) {
        allowOnly(grid, "PREPARED", (["SWEEPS", "A_STAR", "GENERAL"] as const)[round % 3]);
        expectCheapestRoutes(grid, plain, random, 30, start);
        if (round === 0) expect(grid.preparation.steered).toBeGreaterThan(0.4);
        const row = random.int(plain.height);
        for (let x = 0; x < plain.width; x++) setCost(grid, plain, row * plain.width + x, 1);
      }
    },
  );

  it("matches Dijkstra under any rules and options, through edits", async () => {
    const random = seeded("rules");
    const served = { answered: 0, steered: 0 };
    for (let i = 0; i < 300; i++) {
      const plain = drawGrid(random, 30, random.pick([randomGrid, randomRuledGrid]));
      if (random.chance(0.8)) plain.links = random.chance(0.3) ? thinWalls(plain, random) : undefined;
      using grid = gridOf(engine, plain);
      await grid.prepare();
      if (random.chance(0.7)) favourHierarchy(grid);
      for (let query = 0; query < 20; query++) {
        if (query >= 10 && query % 3 === 0) setCost(grid, plain, random.int(plain.costs.length), random.pick([0, 1, 9]));
        const { from, to, options, check } = randomQuery(plain, random);
        check(grid.findRoute(from, to, options));
      }
      const { searches, answered, steered } = grid.preparation;
      served.answered += searches * answered;
      served.steered += searches * steered;
    }
    expect(Math.min(served.answered, served.steered)).toBeGreaterThan(100);
  });
});
