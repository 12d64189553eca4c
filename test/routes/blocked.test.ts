// Goals that only units could cut off: looking for a pocket must cost little where there is none, and end the search where there is.
import { afterAll, expect, test } from "vitest";
import { caveMap, drawTrips } from "../../src/bench/inputs/maps.js";
import { createEngine, Grid, type Point } from "../../src/index.js";
import { allowOnly, lastMethod, seeded } from "./cases.js";

const engine = await createEngine({ threads: 2 });
afterAll(() => engine.dispose());

function expansionsOf(grid: Grid, search: () => unknown) {
  const before = grid.counters.expansions;
  search();
  return grid.counters.expansions - before;
}

/** The tiles of a square's outline. */
function ring(grid: Grid, { x, y }: Point, radius: number) {
  const along = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return along.flatMap((i) => [-radius, radius].flatMap((j) => [(y + i) * grid.width + x + j, (y + j) * grid.width + x + i]));
}

test.each(["A_STAR", "JUMPS", "SWEEPS", "GENERAL"] as const)("a blocked tile adds little work to a long way round: %s", (method) => {
  using grid = new Grid(engine, { width: 200, height: 200, moves: 8 });
  allowOnly(grid, method);
  for (let x = 3; x < 200; x += 3) for (let y = 1; y < 200; y += 3) grid.setCost(x, y, 0);
  grid.setCosts({ x: 100, y: 0, width: 1, height: 198 }, 0);
  const workWith = (blocked: number[]) => expansionsOf(grid, () => grid.findRoute({ x: 98, y: 2 }, { x: 103, y: 2 }, { blocked }));
  const alone = workWith([]);
  expect(alone).toBeGreaterThan(2000);
  expect(workWith([0])).toBeLessThan(1.15 * alone);
  expect(lastMethod(grid)).toBe(method);
});

test.each([1, 6, 20])("a goal ringed at %i tiles takes work by the ring and not by the map, whole or in slices", (radius) => {
  const [small, large] = [1024, 2048].map((side) => {
    using grid = new Grid(engine, { width: side, height: side, moves: 8 });
    grid.setCost(0, 0, 2);
    const from = { x: side / 2 - 25, y: side / 2 };
    const to = { x: side / 2, y: side / 2 };
    const blocked = ring(grid, to, radius);
    return expansionsOf(grid, () => {
      expect(grid.findRoute(from, to, { blocked })).toBeNull();
      expect(grid.findRoute(from, to, { blocked, nearest: true }).cost).toBe(24 - radius);
      using search = grid.startRoute(from, to, { blocked, nearest: true });
      while (!search.advance(5));
      expect(search.result.cost).toBe(24 - radius);
    });
  });
  expect(large).toBe(small);
});

test.each([
  ["SWEEPS", 8],
  ["BIDIRECTIONAL", 4],
] as const)("a search from both ends takes work by the ring, whichever end is in it: %s", (method, moves) => {
  const [small, large] = [512, 1024].map((side) => {
    using grid = new Grid(engine, { width: side, height: side, moves, costs: new Uint8Array(side * side).fill(2) });
    grid.setCost(0, 0, 1);
    allowOnly(grid, method);
    const outside = { x: side / 2 - 40, y: side / 2 };
    const inside = { x: side / 2, y: side / 2 };
    const blocked = ring(grid, inside, 3);
    return expansionsOf(grid, () => {
      expect(grid.findRoute(outside, inside, { blocked })).toBeNull();
      expect(lastMethod(grid)).toBe(method);
      expect(grid.findRoute(inside, outside, { blocked })).toBeNull();
      expect(grid.findRoute(outside, inside, { blocked, nearest: true }).cost).toBe(2 * 36);
      expect(grid.findRoute(outside, inside, { stopAt: blocked, nearest: true }).cost).toBe(2 * 37);
      expect(grid.findRoute(inside, outside, { blocked, nearest: true }).cost).toBe(2 * 2);
    });
  });
  expect(large).toBeLessThan(1.1 * small);
});

test.each([4, 8] as const)("jump points take blocked tiles for walls, and forget them afterwards, with %i moves", async (moves) => {
  const map = caveMap(200, 1);
  const trips = drawTrips(map, 30, 1);
  const random = seeded("blocked");
  using grid = new Grid(engine, { ...map, moves, wrap: "x" });
  const routesOn = (on: Grid, options = {}) => trips.map(({ from, to }) => on.findRoute(from, to, options));
  const before = routesOn(grid);
  const blocked = before.map(({ tiles }) => tiles[random.int(tiles.length)]);
  using walled = grid.clone();
  for (const tile of blocked) walled.setCost(tile % 200, Math.floor(tile / 200), 0);

  const methods = trips.map(({ from, to }) => {
    const route = grid.findRoute(from, to, { blocked });
    const method = lastMethod(grid);
    using search = grid.startRoute(from, to, { blocked });
    while (!search.advance(10)) grid.findRoute(from, to);
    expect(search.result).toEqual(route);
    expect(route?.cost).toBe(walled.findRoute(from, to)?.cost);
    expect(route?.tiles.slice(1).some((tile) => blocked.includes(tile))).toBeFalsy();
    return method;
  });
  expect(methods.filter((method) => method === "JUMPS").length).toBeGreaterThan(20);
  expect(await grid.findRoutes(trips, { blocked })).toEqual(routesOn(grid, { blocked }));
  expect(routesOn(grid)).toEqual(before);
});
