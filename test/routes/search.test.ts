import { describe, expect, test } from "vitest";
import { createEngine, Grid, type Route } from "../../src/index.js";
import { dijkstra, distanceSquared, expectRoute, pointOf } from "../reference/dijkstra.js";
import { forRandomGrids, withBlocked } from "./cases.js";

const engine = await createEngine();

describe("against Dijkstra", () => {
  test("routes are legal and cheapest", () => {
    forRandomGrids(engine, 400, 40, (grid, plain, random) => {
      const start = random.int(plain.costs.length);
      const best = dijkstra(plain, start);
      for (let i = 0; i < 12; i++) {
        const goal = random.int(best.length);
        expectRoute(plain, grid.findRoute(pointOf(plain, start), pointOf(plain, goal)), start, goal, best[goal]);
        expect(grid.connected(pointOf(plain, start), pointOf(plain, goal))).toBe(best[goal] < Infinity);
      }
    });
  });

  test("long routes on larger maps", () => {
    forRandomGrids(engine, 40, 200, (grid, plain, random) => {
      const start = random.int(plain.costs.length);
      const best = dijkstra(plain, start);
      for (let i = 0; i < 20; i++) {
        const goal = random.int(best.length);
        expectRoute(plain, grid.findRoute(pointOf(plain, start), pointOf(plain, goal)), start, goal, best[goal]);
      }
    });
  });

  test("maxCost includes its edge and nothing beyond", () => {
    forRandomGrids(engine, 300, 60, (grid, plain, random) => {
      const [from, to] = [0, 0].map(() => pointOf(plain, random.int(plain.costs.length)));
      const cost = grid.findRoute(from, to)?.cost;
      if (!cost) return;
      expect(grid.findRoute(from, to, { maxCost: cost })?.cost).toBe(cost);
      expect(grid.findRoute(from, to, { maxCost: cost * (1 - 2 ** -52) })).toBeNull();
    });
  });

  test("range, nearest, blocked and maxCost in any mix", () => {
    forRandomGrids(engine, 2500, 20, (grid, plain, random) => {
      const [start, goal] = [random.int(plain.costs.length), random.int(plain.costs.length)];
      const { blocked, seen } = withBlocked(plain, random);
      const range = random.pick([0, 0, 0.5, 1, 1.5, Math.sqrt(13), 5, Infinity]);
      const maxCost = random.pick([Infinity, Infinity, 0, 3, 12.5, 400]);
      const nearest = random.chance(0.5);
      const route = grid.findRoute(pointOf(plain, start), pointOf(plain, goal), { range, maxCost, nearest, blocked });
      expect(grid.costs.every((cost, tile) => cost === plain.costs[tile])).toBe(true);

      const best = dijkstra(seen, start);
      const miss = (tile: number) => Math.max(0, Math.sqrt(distanceSquared(plain, tile, goal)) - range);
      const [end] = [...best.keys()]
        .filter((tile) => best[tile] <= maxCost && best[tile] < Infinity)
        .sort((a, b) => miss(a) - miss(b) || best[a] - best[b]);
      if (miss(end) > 0 && !nearest) return expect(route).toBeNull();
      const last = route?.tiles.at(-1) ?? -1;
      expectRoute(seen, route, start, last, best[end]);
      expect(miss(last)).toBe(miss(end));
    });
  });

  test("edits keep answers right, and equal to those of a fresh grid", () => {
    forRandomGrids(engine, 60, 90, (grid, plain, random) => {
      const anywhere = () => pointOf(plain, random.int(plain.costs.length));
      for (let round = 0; round < 40; round++) {
        const edited = Array.from({ length: random.pick([1, 1, 2, 9]) }, anywhere);
        for (const { x, y } of edited) {
          plain.costs[y * plain.width + x] = random.pick([0, 0, 0, 1, 2, 200]);
          grid.setCost(x, y, plain.costs[y * plain.width + x]);
        }
        const fresh = new Grid(engine, plain);
        const near = ({ x, y }: { x: number; y: number }) => ({
          x: (x + random.int(3)) % plain.width,
          y: (y + random.int(3)) % plain.height,
        });
        const pairs = Array.from({ length: 30 }, (_, i) => [near(random.pick(edited)), i % 2 ? anywhere() : near(edited[0])]);
        expect(pairs.map(([a, b]) => grid.connected(a, b)).join()).toBe(pairs.map(([a, b]) => fresh.connected(a, b)).join());
        const [from, to] = pairs[1];
        expect(grid.findRoute(from, to)?.tiles.join()).toBe(fresh.findRoute(from, to)?.tiles.join());
        fresh.dispose();
      }
    });
  });
});

describe("ties", () => {
  test.each([4, 8] as const)("open ground with %i moves gives the straight line, without a search", (moves) => {
    const grid = new Grid(engine, { width: 300, height: 300, moves });
    const { tiles } = grid.findRoute({ x: 0, y: 0 }, { x: 290, y: 100 }) as Route;
    const offLine = [...tiles].map((tile) => Math.abs(pointOf(grid, tile).y - (pointOf(grid, tile).x * 100) / 290));
    expect(Math.max(...offLine)).toBeLessThan(1);
    expect(grid.counters).toEqual({ searches: 1, expansions: 0 });
  });

  test.each([4, 8] as const)("a rock on the line costs few expansions and a small swerve, with %i moves", (moves) => {
    const grid = new Grid(engine, { width: 300, height: 300, moves });
    grid.setCost(145, 50, 0);
    const { tiles } = grid.findRoute({ x: 0, y: 0 }, { x: 290, y: 100 }) as Route;
    const offLine = [...tiles].map((tile) => Math.abs(pointOf(grid, tile).y - (pointOf(grid, tile).x * 100) / 290));
    expect(Math.max(...offLine)).toBeLessThan(4);
    expect(grid.counters.expansions).toBeLessThan(2 * tiles.length);
  });
});

describe("size", () => {
  test("the dearest kind of route does not overflow", () => {
    // A snake through tiles of cost 255. Its price in the kernel's units passes 2⁵³, where floats stop being exact.
    const [width, height] = [8192, 301];
    const costs = new Uint8Array(width * height).fill(255);
    for (let y = 1; y < height; y += 2) costs.fill(0, y * width + (y % 4 === 1 ? 0 : 1), (y + 1) * width - (y % 4 === 1 ? 1 : 0));
    const grid = new Grid(engine, { width, height, costs, moves: 8 });
    const route = grid.findRoute({ x: 0, y: 0 }, { x: width - 1, y: height - 1 }) as Route;
    expect(route.tiles.length).toBe(151 * width + 150);
    expect(route.cost).toBe(255 * (route.tiles.length - 1));
    grid.dispose();
  });

  test("short searches on a large map take no more memory, and an unreachable goal no search", () => {
    const before = engine.memory.used;
    const grid = new Grid(engine, { width: 2048, height: 2048, moves: 8, wrap: "both" });
    for (let x = 0; x < 3; x++) for (let y = 0; y < 3; y++) grid.setCost(x + 100, y + 100, x === 1 && y === 1 ? 1 : 0);
    const used = engine.memory.used;
    expect(used - before).toBeLessThan(6.5 * 2048 * 2048);
    expect(grid.findRoute({ x: 0, y: 0 }, { x: 101, y: 101 })).toBeNull();
    expect(grid.findRoute({ x: 0, y: 0 }, { x: 101, y: 101 }, { range: 1.5 })).toBeNull();
    expect(grid.counters.expansions).toBe(0);
    expect(grid.findRoute({ x: 101, y: 95 }, { x: 101, y: 101 }, { nearest: true })?.cost).toBe(4);
    expect(grid.findRoute({ x: 99, y: 101 }, { x: 103, y: 101 })?.cost).toBe(8);
    expect(grid.counters.expansions).toBeLessThan(100);
    expect(engine.memory.used).toBe(used);
    grid.dispose();
  });
});
