import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine, Grid, type Route } from "../../src/index.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations, resealed } from "../mutations.js";
import { pointOf, randomGrid } from "../reference/dijkstra.js";
import { forRandomGrids, forRuledGrids, seeded, withBlocked } from "./cases.js";

const engine = await createEngine();
const threaded = await createEngine({ threads: 3 });
afterAll(() => threaded.dispose());
const origin = { x: 0, y: 0 };
const corner = { x: 3, y: 2 };
const summary = (routes: (Route | null)[]) => routes.map((route) => route && `${route.cost} ${route.tiles.join()}`);

describe("arguments", () => {
  const grid = new Grid(engine, { width: 4, height: 3 });
  test.each([
    [() => new Grid(engine, { width: 8193, height: 1 }), /width must be a whole number from 1 to 8192/],
    [() => new Grid(engine, { width: 2, height: 2, costs: [1, 1, 1] }), /costs.length must be 4/],
    [() => new Grid(engine, { width: 2, height: 1, costs: [1, 256] }), /costs\[1\] must be a whole number from 0 to 255, but is 256/],
    [() => new Grid(engine, { width: 2, height: 1, costs: new Float32Array([1.5, 1]) }), /costs\[0\]/],
    [() => new Grid(engine, { width: 1, height: 1, moves: 6 as never }), /moves must be one of 4, 8/],
    [() => grid.setCost(0, 3, 1), /y must be a whole number from 0 to 2/],
    [() => grid.setCost(0, 0, Number.NaN), /cost must be/],
    [() => grid.findRoute({ x: 0.5, y: 0 }, corner), /from.x must be/],
    [() => grid.findRoute(origin, null as never), /to must be a point/],
    [() => grid.findRoute(origin, corner, { maxCost: -1 }), /maxCost must be/],
    [() => grid.findRoute(origin, corner, { maxcost: 1 } as never), /Unknown field "maxcost"/],
    [() => grid.findRoute(origin, corner, { blocked: [1, 12] }), /from 0 to 11, but is 12/],
    [() => grid.findRouteInto(origin, corner, [] as never), /out must be a Uint32Array/],
    [() => grid.flowField(origin as never), /goals must be an array/],
    [() => grid.flowField([origin], { into: { costs: new Float64Array(1), next: new Int32Array(1) } }), /into must be/],
    [() => grid.cutTiles([{ x: 4, y: 0 }], [origin]), /starts.x must be/],
  ])("refuses a bad one, and stays whole: %#", (call, message) => {
    const used = engine.memory.used;
    expect(call).toThrow(failure("INVALID_ARGUMENT", message));
    expect(engine.memory.used - used).toBeLessThan(100);
    expect(grid.costs.join("")).toBe("111111111111");
    expect(grid.findRoute(origin, corner)?.cost).toBe(5);
  });

  test("findRouteInto fills what fits and counts the rest", () => {
    const out = new Uint32Array(3);
    expect(grid.findRouteInto(origin, corner, out)).toBe(6);
    expect(out).toEqual(grid.findRoute(origin, corner)?.tiles.slice(0, 3));
    expect(grid.findRouteInto(origin, corner, out, { maxCost: 4 })).toBe(0);
  });
});

describe("memory", () => {
  test("dispose returns it all", async () => {
    const used = threaded.memory.used;
    const grid = new Grid(threaded, { width: 50, height: 50 });
    await grid.findRoutes(Array(9).fill({ from: origin, to: corner }), { blocked: [1] });
    grid.flowField([origin]);
    grid.dispose();
    expect(threaded.memory.used).toBe(used);
    expect(() => grid.findRoute(origin, origin)).toThrow(failure("DISPOSED"));
  });

  test("a search that cannot get its scratch leaves the grid usable", async () => {
    const tight = await createEngine({ maxMemory: 9 * 2 ** 20 });
    const grid = new Grid(tight, { width: 1024, height: 1024 });
    expect(() => grid.reachable(origin, Infinity, { blocked: [5] })).toThrow(failure("OUT_OF_MEMORY"));
    expect(grid.cost(5, 0)).toBe(1);
    expect(grid.findRoute(origin, { x: 9, y: 0 }, { blocked: [5] })?.cost).toBe(11);
  });
});

describe("findRoutes", () => {
  test("gives the bits of findRoute, on any number of threads", async () => {
    const random = seeded("batches");
    for (let i = 0; i < 40; i++) {
      const plain = randomGrid(random, 50);
      const anywhere = () => pointOf(plain, random.int(plain.costs.length));
      const queries = Array.from({ length: i === 0 ? 5000 : random.int(60) }, () => ({ from: anywhere(), to: anywhere() }));
      const { blocked } = withBlocked(plain, random);
      const options = { blocked, range: random.pick([0, 0, 2]), nearest: random.chance(0.2), maxCost: random.pick([Infinity, 90]) };
      const [one, many] = [new Grid(engine, plain), new Grid(threaded, plain)];
      const expected = summary(queries.map(({ from, to }) => one.findRoute(from, to, options)));
      expect(summary(await many.findRoutes(queries, options))).toEqual(expected);
      expect(many.counters).toEqual(one.counters);
    }
  });

  test("makes room for searches and routes that outgrow their first scratch", async () => {
    const [width, height] = [2100, 1801];
    const costs = new Uint8Array(width * height).fill(1);
    for (let y = 7; y < height; y += 8) costs.fill(0, y * width + (y % 16 === 7 ? 0 : 1), (y + 1) * width - (y % 16 === 7 ? 1 : 0));
    const grid = new Grid(threaded, { width, height, costs });
    const queries = [1800, 3, 300, 40].map((y) => ({ from: origin, to: { x: 5, y } }));
    const progress: number[] = [];
    const routes = await grid.findRoutes(queries, { onProgress: (fraction) => progress.push(fraction) });
    expect(summary(routes.slice(1))).toEqual(summary(queries.slice(1).map(({ from, to }) => grid.findRoute(from, to))));
    expect(routes[0]?.cost).toBe(226 * (width - 1) + 1800 - 5);
    expect(progress).toEqual([...progress].sort());
    expect(progress.at(-1)).toBe(1);
    grid.dispose();
  });

  test("keeps others out while it runs, and can be stopped", async () => {
    const grid = new Grid(threaded, { width: 4, height: 3 });
    const queries = Array(50).fill({ from: origin, to: corner });
    const running = grid.findRoutes(queries);
    expect(() => grid.setCost(0, 0, 2)).toThrow(failure("BUSY", /findRoutes/));
    expect(() => grid.dispose()).toThrow(failure("BUSY"));
    await running;
    const stop = new AbortController();
    const stopped = grid.findRoutes(queries, { blocked: [1, 4], signal: stop.signal, onProgress: () => stop.abort("enough") });
    await expect(stopped).rejects.toBe("enough");
    expect(grid.findRoute(origin, corner)?.cost).toBe(5);
  });
});

describe("saves", () => {
  const sample = new Uint8Array(readFileSync(projectPath("samples/saves/grid-v1.bin")));
  const ruledSample = new Uint8Array(readFileSync(projectPath("samples/saves/grid-v2.bin")));
  const contents = ({ width, height, wrap, moves, costs }: Grid) => ({ width, height, wrap, moves, costs: costs.join() });

  test("a loaded grid equals the saved one", () => {
    forRandomGrids(engine, 100, 30, (grid) => expect(contents(Grid.load(threaded, grid.save()))).toEqual(contents(grid)));
    expect(new Grid(engine, { width: 500, height: 500 }).save().length).toBeLessThan(32);
  });

  test("version 1 opens", () => {
    const costs = "1,1,1,1,1,1,2,0,0,9,255,3,4,4,4,4,0,1";
    expect(contents(Grid.load(engine, sample))).toEqual({ width: 6, height: 3, wrap: "x", moves: 8, costs });
  });

  test("only a grid with other rules, links or units needs version 2, which keeps them", () => {
    forRandomGrids(engine, 20, 9, (grid) => expect(grid.save()[4]).toBe(1));
    forRuledGrids(engine, 100, 20, (grid) => {
      using loaded = Grid.load(engine, grid.save());
      expect([loaded.hex, loaded.diagonalCost, loaded.cutCorners]).toEqual([grid.hex, grid.diagonalCost, grid.cutCorners]);
      expect(loaded.flowField([origin])).toEqual(grid.flowField([origin]));
    });
  });

  test("version 2 opens", () => {
    const grid = Grid.load(engine, ruledSample);
    expect(contents(grid)).toEqual({ width: 6, height: 3, wrap: "y", moves: 8, costs: "1,1,0,3,1,1,1,1,0,1,1,1,3,1,0,1,1,1" });
    expect([grid.diagonalCost, grid.cutCorners, grid.occupied(5, 0)]).toEqual([1.5, "one", true]);
    expect(grid.findRoute(origin, { x: 5, y: 1 })?.cost).toBe(1.5 + 300 + 1 + 1.5);
  });

  test.each([sample, ruledSample])("a damaged one is refused: %#", async (saved) => {
    expect(() => Grid.load(engine, saved.slice(0, -1))).toThrow(failure("INVALID_FILE", /checksum/));
    const { refused } = await expectSurvivesMutations(saved, (bytes) => Grid.load(engine, resealed(bytes)).dispose());
    expect(refused).toBeGreaterThan(150);
  });
});
