// Making grids, copying them and changing them.
import { expect, test } from "vitest";
import { createEngine, Grid } from "../../src/index.js";
import { failure } from "../helpers.js";
import { dijkstra, expectRoute, pointOf } from "../reference/dijkstra.js";
import { forRuledGrids } from "./cases.js";

const engine = await createEngine();
const LEGEND = { ".": 1, "~": 3, "#": 0 };
const origin = { x: 0, y: 0 };

test("setCosts changes a rectangle, small or large, and a clone keeps what was there", () => {
  forRuledGrids(engine, 120, 50, (grid, plain, random) => {
    const before = { ...plain, costs: plain.costs.slice() };
    using copy = grid.clone();
    const { x, y } = pointOf(plain, random.int(plain.costs.length) >> 2);
    const area = { x, y, width: random.int(plain.width - x + 1), height: random.int(plain.height - y + 1) };
    const one = random.pick([undefined, 0, 2]);
    const costs = Array.from({ length: area.width * area.height }, () => one ?? random.int(4));
    grid.connected(origin, { x, y });
    grid.setCosts(area, one ?? costs);
    for (const [i, cost] of costs.entries()) plain.costs[(y + Math.floor(i / area.width)) * plain.width + x + (i % area.width)] = cost;
    const [start, goal] = [random.int(plain.costs.length), random.int(plain.costs.length)];
    const ends = [pointOf(plain, start), pointOf(plain, goal)] as const;
    expect(grid.costs).toEqual(plain.costs);
    expectRoute(plain, grid.findRoute(...ends), start, goal, dijkstra(plain, start)[goal]);
    expectRoute(before, copy.findRoute(...ends), start, goal, dijkstra(before, start)[goal]);
  });
});

test.each([false, true])("a door in a new wall soon costs little, though no one search is long: nearest %s", (nearest) => {
  using grid = new Grid(engine, { width: 1024, height: 1024, moves: 8 });
  grid.setCosts({ x: 100, y: 0, width: 1, height: 1024 }, 0);
  const workOfSwings = () => {
    const before = grid.counters.expansions + grid.upkeep;
    for (let swing = 0; swing < 200; swing++) {
      grid.setCost(100, 500, swing % 2);
      expect(grid.findRoute({ x: 98, y: 500 }, { x: 103, y: 500 }, { nearest })?.cost).toBe(swing % 2 ? 5 : nearest ? 1 : undefined);
    }
    return grid.counters.expansions + grid.upkeep - before;
  };
  workOfSwings();
  expect(workOfSwings()).toBeLessThan(200 * 100);
});

test("a bad rectangle changes nothing", () => {
  using grid = new Grid(engine, { width: 3, height: 2 });
  const area = { x: 1, y: 0, width: 2, height: 1 };
  expect(() => grid.setCosts({ ...area, width: 3 }, 2)).toThrow(failure("INVALID_ARGUMENT", /area.width .* 0 to 2/));
  expect(() => grid.setCosts(area, [5, 256])).toThrow(failure("INVALID_ARGUMENT", /costs\[1\]/));
  expect(() => grid.setCosts(area, [5])).toThrow(failure("INVALID_ARGUMENT", /must be 2, for 2×1 tiles/));
  expect(grid.costs.join("")).toBe("111111");
});

test("setCost repairs a write through costs", () => {
  using grid = Grid.fromRows(engine, ["..#.."], LEGEND);
  expect(grid.connected(origin, { x: 4, y: 0 })).toBe(false);
  grid.costs[2] = 1;
  grid.setCost(2, 0, 1);
  expect(grid.findRoute(origin, { x: 4, y: 0 })?.cost).toBe(4);
});

test("costs can be read, and a clone edited, while a grid is busy", async () => {
  using grid = Grid.fromRows(engine, ["..~.."], LEGEND);
  const batch = grid.findRoutes([{ from: origin, to: { x: 4, y: 0 } }], { blocked: [1] });
  using copy = grid.clone();
  copy.setCost(0, 0, 9);
  expect([grid.cost(1, 0), grid.costs.join(""), copy.costs.join("")]).toEqual([1, "11311", "91311"]);
  expect(await batch).toEqual([null]);
});

test("a unit slips between two occupied tiles, but not between two blocked ones", () => {
  using grid = new Grid(engine, { width: 9, height: 9, moves: 8 });
  const ends = [pointOf(grid, 40), pointOf(grid, 50)] as const;
  expect(grid.findRoute(...ends, { blocked: [41, 49] })?.tiles.length).toBe(7);
  grid.setOccupied(5, 4, true);
  grid.setOccupied(4, 5, true);
  expect(grid.findRoute(...ends)?.tiles.length).toBe(2);
});

test("king moves reach 49 tiles in three steps", () => {
  using grid = new Grid(engine, { width: 9, height: 9, moves: 8, diagonalCost: 1 });
  expect(grid.reachable({ x: 4, y: 4 }, 3).tiles.length).toBe(49);
});

test("fromRows reads a drawing however it is indented, and names what it cannot read", () => {
  using grid = Grid.fromRows(engine, "\r\n  . . #\r\n   ~ . .\r\n", LEGEND, { hex: "odd-r" });
  expect([grid.width, grid.height, grid.hex, grid.costs.join("")]).toEqual([3, 2, "odd-r", "110311"]);
  using spaced = Grid.fromRows(engine, ["🌲 "], { " ": 1, "🌲": 2 });
  expect(spaced.costs.join("")).toBe("21");
  expect(() => Grid.fromRows(engine, ["..", ".x"], LEGEND)).toThrow(failure("INVALID_ARGUMENT", /lacks "x", which is at x 1, y 1/));
  expect(() => Grid.fromRows(engine, ["..", "."], LEGEND)).toThrow(failure("INVALID_ARGUMENT", /Row 1 has 1 tiles, but row 0 has 2/));
});

test.each([
  [{ hex: "odd-r", wrap: "y" }, /even/],
  [{ hex: "odd-q", moves: 8 }, /[Hh]ex/],
  [{ diagonalCost: 1 }, /Add moves: 8/],
  [{ moves: 8, diagonalCost: 1.4 }, /Math.SQRT2, 1 or 1.5/],
] as const)("rules without a meaning are refused: %j", (rules, message) => {
  expect(() => new Grid(engine, { width: 3, height: 3, ...rules })).toThrow(failure("INVALID_ARGUMENT", message));
});
