import { expect, test } from "vitest";
import { createEngine, Grid, type Point } from "../../src/index.js";
import { pointOf, randomGrid } from "../reference/dijkstra.js";
import { forRuledGrids, seeded } from "./cases.js";

const engine = await createEngine();
const SAMPLES = 400;

/** The cost of walking straight from centre to centre, by small steps. It is NaN through a blocked tile. */
function walked(grid: Grid, points: Point[]) {
  const centres = points.map((point) => grid.geometry.toPixel(point, 1));
  let sum = 0;
  for (let i = 1; i < centres.length; i++) {
    const [a, b] = [centres[i - 1], centres[i]];
    for (let sample = 0.5; sample < SAMPLES; sample++) {
      const share = sample / SAMPLES;
      const { x, y } = grid.geometry.fromPixel({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share }, 1);
      sum += ((grid.cost(x, y) || Number.NaN) * Math.hypot(b.x - a.x, b.y - a.y)) / SAMPLES;
    }
  }
  return sum;
}

test("legs stay on open ground, and cost no more than the tiles that they replace", () => {
  const random = seeded("waypoints");
  let saved = 0;
  for (let i = 0; i < 250; i++) {
    const plain = randomGrid(random, 25);
    const hex = random.pick([undefined, undefined, "odd-r", "even-q"] as const);
    const costs = plain.costs.map((cost) => Math.min(cost, 4));
    using grid = new Grid(engine, { ...plain, costs, wrap: "none", hex, moves: hex ? 4 : plain.moves });
    const [from, to] = [0, 1].map(() => pointOf(plain, random.int(costs.length)));
    const route = grid.cost(from.x, from.y) ? grid.findRoute(from, to) : null;
    if (!route) continue;
    const waypoints = grid.waypoints(route);
    const steps = Array.from(route.tiles, (tile) => pointOf(plain, tile));
    expect([waypoints[0], waypoints.at(-1)]).toEqual([from, to]);
    expect(walked(grid, waypoints)).toBeLessThanOrEqual(walked(grid, steps) * 1.01);
    saved += steps.length - waypoints.length;
  }
  expect(saved).toBeGreaterThan(200);
});

test("under any rules they are tiles of the route in its order, with both ends of each link", () => {
  forRuledGrids(engine, 200, 20, (grid, plain, random) => {
    const [from, to] = [0, 1].map(() => pointOf(plain, random.int(plain.costs.length)));
    const tiles = [...(grid.findRoute(from, to)?.tiles ?? [])];
    const kept = grid.waypoints({ tiles: Uint32Array.from(tiles) }).map((point) => grid.geometry.tileOf(point));
    const linked = (i: number) => plain.links.get(tiles[i])?.has(tiles[i + 1]);
    expect(tiles.filter((tile, i) => kept.includes(tile) || linked(i) || linked(i - 1))).toEqual(kept);
  });
});

test("open ground is one leg, across a seam too, unless a unit is in the way", () => {
  using grid = new Grid(engine, { width: 40, height: 20, wrap: "x" });
  const ends = [
    { x: 36, y: 2 },
    { x: 6, y: 2 },
  ] as const;
  expect(grid.waypoints(grid.findRoute(ends[0], { x: 6, y: 9 }))).toEqual([ends[0], { x: 6, y: 9 }]);
  const options = { blocked: [2 * 40 + 1] };
  expect(grid.waypoints(grid.findRoute(...ends, options))).toEqual(ends);
  expect(grid.waypoints(grid.findRoute(...ends, options), options).length).toBeGreaterThan(2);
});
