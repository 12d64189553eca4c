// The sea's own search for trade routes, against a Grid.
import { expect, test } from "vitest";
import { leaseForSea } from "../../../src/engine/sea-lease.js";
import { Pilot } from "../../../src/games/sea/map/pilot.js";
import { resolveSeaSettings } from "../../../src/games/sea/settings/resolve.js";
import { Geometry, Grid, Random } from "../../../src/index.js";
import { engine, range } from "./worlds.js";

/** Gives `use` a function that checks the pilot's route between two tiles, if it has one, and returns it. */
async function withPilot(width: number, height: number, routes, costOf, use) {
  const lease = await leaseForSea(engine);
  const costs = lease.array(Uint8Array, width * height);
  const geometry = new Geometry({ width, height, wrap: "both", moves: 8 });
  const pointAt = (tile) => ({ x: tile % width, y: Math.floor(tile / width) });
  costs.set(costs.map((_, tile) => costOf(pointAt(tile))));
  using grid = new Grid(engine, { width, height, costs, wrap: "both", moves: 8 });
  const pilot = new Pilot(lease, costs, resolveSeaSettings({ width, height, routes }));
  use((from, to) => {
    const tiles = pilot.findRoute(from, to);
    const cheapest = grid.findRoute(from, to)?.cost;
    if (!tiles) return { cheapest };
    const points = Array.from(tiles, pointAt);
    const stepCosts = points.slice(1).map((point, step) => {
      const { x, y } = points[step];
      const isLegal =
        geometry.line(points[step], point).length === 2 && grid.cost(x, point.y) && grid.cost(point.x, y) && grid.cost(point.x, point.y);
      return isLegal ? grid.cost(point.x, point.y) * (x !== point.x && y !== point.y ? Math.SQRT2 : 1) : Infinity;
    });
    expect([points[0], points.at(-1)]).toEqual([from, to]);
    expect(stepCosts.reduce((sum, cost) => sum + cost, 0)).toBeCloseTo(cheapest, 8);
    return { cheapest, points };
  });
  lease.release();
}

test("a route is a cheapest one, and only a dear one is left to the grid", async () => {
  let found = 0;
  for (const seed of range(150)) {
    const random = new Random(seed);
    const side = () => random.between(1, random.pick([6, 40, 200, 200]));
    const [width, height, patch, land] = [side(), side(), random.pick([1, 3, 11, 30]), random.pick([0, 0.1, 0.3])];
    const [deepCost, shallowCost] = random.pick([
      [1, 3],
      [1, 1],
      [5, 2],
      [1, 255],
      [200, 255],
    ]);
    const patches = range(997).map(() => (random.chance(land) ? 0 : random.chance(0.3) ? shallowCost : deepCost));
    const costOf = ({ x, y }) => patches[(Math.floor(x / patch) + 211 * Math.floor(y / patch)) % patches.length];
    await withPilot(width, height, { deepCost, shallowCost }, costOf, (sail) => {
      for (const _ of range(20)) {
        const [from, to] = range(2).map(() => ({ x: random.int(width), y: random.int(height) }));
        if (!costOf(from) || !costOf(to)) continue;
        const { cheapest, points } = sail(from, to);
        if (points) found++;
        else expect(cheapest ?? Infinity).toBeGreaterThanOrEqual(Math.min(239, width / 2, height / 2));
      }
    });
  }
  expect(found).toBeGreaterThan(300);
});

test("it draws a straight line over open water, across both seams", () =>
  withPilot(
    300,
    300,
    {},
    () => 1,
    (sail) => {
      const [from, to] = [
        { x: 280, y: 10 },
        { x: 51, y: 281 },
      ];
      expect(sail(from, to).points).toEqual(new Geometry({ width: 300, height: 300, wrap: "both", moves: 8 }).line(from, to));
    },
  ));

test("it gives up where 239/169 cannot be told from √2, where the stores run out, and where the sheets do", async () => {
  await withPilot(
    1000,
    1000,
    {},
    () => 1,
    (sail) => {
      const reaches = ([x, y]) => sail({ x: 0, y: 0 }, { x, y }).points !== undefined;
      expect(
        [
          [168, 168],
          [169, 169],
          [387, 0],
          [388, 0],
        ].map(reaches),
      ).toEqual([true, false, true, false]);
    },
  );
  const ringed = ({ x, y }) => +(Math.max(Math.abs(x - 500), Math.abs(y - 500)) !== 2);
  await withPilot(1000, 1000, {}, ringed, (sail) => {
    expect(sail({ x: 490, y: 500 }, { x: 500, y: 500 }).points).toBeUndefined();
    expect(sail({ x: 490, y: 500 }, { x: 510, y: 500 }).points).toHaveLength(21);
  });
});
