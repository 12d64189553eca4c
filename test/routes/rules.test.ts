// Every rule of movement, alone and mixed, with every query, against Dijkstra.
import { afterAll, expect, test } from "vitest";
import { createEngine, Grid, type Route } from "../../src/index.js";
import { dijkstra, distanceSquared, expectRoute, neighboursOf, pointOf, sameCost, stepsFrom } from "../reference/dijkstra.js";
import { allowOnly, forRandomGrids, forRuledGrids, gridOf, lastMethod, type Method, randomQuery, seeded, withOverlay } from "./cases.js";

const engine = await createEngine({ threads: 2 });
afterAll(() => engine.dispose());
const summary = (route: Route | null | undefined) => route && `${route.cost} ${route.tiles.join()}`;

test("routes are cheapest under any mixture of rules and options", () => {
  forRuledGrids(engine, 1200, 20, (grid, plain, random) => {
    for (let i = 0; i < 3; i++) {
      const { from, to, options, check } = randomQuery(plain, random);
      check(grid.findRoute(from, to, options));
    }
    expect(grid.costs).toEqual(plain.costs);
  });
});

test("and on maps of many pages", () => {
  forRuledGrids(engine, 50, 110, (grid, plain, random) => {
    const { from, to, options, check } = randomQuery(plain, random);
    check(grid.findRoute(from, to, options));
    const start = random.int(plain.costs.length);
    const best = dijkstra(plain, start);
    for (let i = 0; i < 10; i++) {
      const goal = random.int(best.length);
      expectRoute(plain, grid.findRoute(pointOf(plain, start), pointOf(plain, goal)), start, goal, best[goal]);
    }
  });
});

test.each<Method>(["LINE", "BIDIRECTIONAL", "A_STAR", "GENERAL"])("%s gives cheapest routes where it is the only method", (method) => {
  let answered = 0;
  forRandomGrids(engine, 400, 24, (grid, plain, random) => {
    allowOnly(grid, method);
    plain.occupied = new Set(Array.from({ length: random.pick([0, 0, 3, 40]) }, () => random.int(plain.costs.length)));
    for (const tile of plain.occupied) grid.setOccupied(pointOf(plain, tile).x, pointOf(plain, tile).y, true);
    for (let i = 0; i < 3; i++) {
      const { from, to, options, check } = randomQuery(plain, random);
      const route = grid.findRoute(from, to, options);
      check(route);
      if (route && route.tiles.length > 1 && lastMethod(grid) === method) answered++;
    }
  });
  expect(answered).toBeGreaterThan(10);
});

test("a batch gives the bits of findRoute", async () => {
  const cases = [];
  forRuledGrids(engine, 60, 30, (grid, plain, random) => {
    const { options } = randomQuery(plain, random);
    const queries = Array.from({ length: 20 }, () => randomQuery(plain, random));
    cases.push({
      copy: grid.clone(),
      queries,
      options,
      expected: queries.map(({ from, to }) => summary(grid.findRoute(from, to, options))),
    });
  });
  for (const { copy, queries, options, expected } of cases)
    expect((await copy.findRoutes(queries, options)).map(summary)).toEqual(expected);
});

test("connected and routes follow edits of costs, links and units, and do not depend on them having been edits", () => {
  forRuledGrids(engine, 70, 70, (grid, plain, random) => {
    const tiles = plain.costs.length;
    const favourites = Array.from({ length: 12 }, () => random.int(tiles));
    for (let round = 0; round < 12; round++) {
      for (let edits = random.pick([1, 2, 9]); edits > 0; edits--) {
        const tile = random.chance(0.5) ? random.pick(favourites) : random.int(tiles);
        const { x, y } = pointOf(plain, tile);
        const other = random.chance(0.5) ? random.pick(neighboursOf(plain, tile)).tile : random.pick(favourites);
        if (random.chance(0.8)) {
          plain.costs[tile] = random.pick([0, 0, 0, 1, 2, 200]);
          grid.setCost(x, y, plain.costs[tile]);
        } else if (plain.occupied.size > 0 && random.chance(0.5)) {
          if (!plain.occupied.delete(tile)) plain.occupied.add(tile);
          grid.setOccupied(x, y, plain.occupied.has(tile));
        } else if (plain.links.get(tile)?.delete(other)) grid.removeLink({ x, y }, pointOf(plain, other));
        else if (plain.links.size > 0 && other >= 0 && other !== tile) {
          plain.links.set(tile, (plain.links.get(tile) ?? new Map()).set(other, random.int(3)));
          grid.setLink({ x, y }, pointOf(plain, other), plain.links.get(tile).get(other));
        }
      }
      const fresh = gridOf(engine, plain);
      const { from, to, options } = randomQuery(plain, random);
      expect(summary(grid.findRoute(from, to, options))).toBe(summary(fresh.findRoute(from, to, options)));
      fresh.dispose();
      if (round % 2) continue;
      const start = random.pick(favourites);
      const best = dijkstra({ ...plain, occupied: undefined }, start);
      const goals = [...favourites, ...favourites.map(() => random.int(tiles))];
      expect(goals.map((goal) => grid.connected(pointOf(plain, start), pointOf(plain, goal)))).toEqual(
        goals.map((goal) => best[goal] < Infinity),
      );
    }
  });
});

test("findRouteToAny ends on the cheapest goal", () => {
  forRuledGrids(engine, 600, 20, (grid, plain, random) => {
    const start = random.int(plain.costs.length);
    const goals = Array.from({ length: random.pick([0, 1, 2, 3, 40]) }, () => random.int(plain.costs.length));
    const { seen, ...overlay } = withOverlay(plain, random);
    const [range, maxCost, fewestTurns] = [random.pick([0, 0, 1.5, 3, 4.9, 7]), random.pick([Infinity, Infinity, 9]), random.chance(0.2)];
    const points = goals.map((goal) => pointOf(plain, goal));
    const route = grid.findRouteToAny(pointOf(plain, start), points, { ...overlay, range, maxCost, fewestTurns });
    const isEnd = (tile: number) => goals.some((goal) => distanceSquared(plain, tile, goal) <= range ** 2);
    const best = Math.min(...dijkstra(seen, start).filter((cost, tile) => cost <= maxCost && isEnd(tile)));
    expectRoute(seen, route, start, route && isEnd(route.tiles.at(-1)) ? route.tiles.at(-1) : -1, best);
  });
});

test("findRouteToAny stays put within range of a goal, with no search", () => {
  using grid = new Grid(engine, { width: 1000, height: 1000 });
  const used = engine.memory.used;
  expect(grid.findRouteToAny(pointOf(grid, 0), [pointOf(grid, 999), pointOf(grid, 999_999)], { range: Infinity }).cost).toBe(0);
  expect(engine.memory.used - used).toBeLessThan(1000);
});

test("far units add no work to a short search", () => {
  using grid = new Grid(engine, { width: 60, height: 60, costs: Array.from({ length: 3600 }, (_, tile) => (tile ? 3 : 1)) });
  allowOnly(grid, "A_STAR");
  const ends = [pointOf(grid, 1830), pointOf(grid, 2016)] as const;
  grid.findRoute(...ends);
  const alone = grid.counters.expansions;
  grid.setOccupied(0, 0, true);
  expect(alone).toBeGreaterThan(90);
  grid.findRoute(...ends);
  expect(grid.counters.expansions).toBe(2 * alone);
});

test("fewestTurns gives a cheapest route with the fewest legs", () => {
  let turns = 0;
  forRuledGrids(engine, 700, 14, (grid, plain, random) => {
    // On a wrapped side this short, two directions lead to one tile.
    if (plain.wrap !== "none" && Math.min(plain.width, plain.height) < 3) return;
    const [start, goal] = [random.int(plain.costs.length), random.int(plain.costs.length)];
    const { seen, ...overlay } = withOverlay(plain, random);
    const route = grid.findRoute(pointOf(plain, start), pointOf(plain, goal), { ...overlay, fewestTurns: true });
    const best = dijkstra(seen, start);
    expectRoute(seen, route, start, goal, best[goal]);
    if (!route) return;
    // By tile, the fewest legs for each direction of arrival. A portal is a leg of its own.
    const legs = Array.from(best, (_, tile) => new Map(tile === start ? [[-1, 0]] : []));
    for (const tile of [...best.keys()].filter((other) => best[other] < Infinity).sort((a, b) => best[a] - best[b])) {
      for (const step of tile !== start && seen.stops.has(tile) ? [] : stepsFrom(seen, tile)) {
        if (!sameCost(best[tile] + step.cost, best[step.tile])) continue;
        const ways = [...legs[tile]].map(([arrival, count]) => count + +(arrival !== step.direction || arrival < 0));
        legs[step.tile].set(step.direction, Math.min(legs[step.tile].get(step.direction) ?? Infinity, ...ways));
      }
    }
    const taken = [...route.tiles].slice(1).map((tile, i) => stepsFrom(seen, route.tiles[i]).find((step) => step.tile === tile).direction);
    const count = taken.filter((direction, i) => direction !== taken[i - 1] || direction < 0).length;
    expect(count).toBe(Math.min(...legs[goal].values()));
    turns += count;
  });
  expect(turns).toBeGreaterThan(400);
});

test("reachable gives each tile's cost and route", () => {
  forRuledGrids(engine, 300, 20, (grid, plain, random) => {
    const start = random.int(plain.costs.length);
    const { seen, ...overlay } = withOverlay(plain, random);
    const maxCost = random.pick([0, 4, 30, Infinity]);
    const { tiles, costs, routeTo } = grid.reachable(pointOf(plain, start), maxCost, { ...overlay, routes: true });
    const best = dijkstra(seen, start).map((cost) => (cost <= maxCost ? cost : Infinity));
    expect([...tiles]).toEqual([...best.keys()].filter((tile) => best[tile] < Infinity));
    expect(costs.every((cost, i) => sameCost(cost, best[tiles[i]]))).toBe(true);
    for (const [tile, cost] of best.entries()) expectRoute(seen, routeTo(pointOf(plain, tile)), start, tile, cost);
  });
});

test("a flow field holds each tile's cheapest cost and a step that has it, whole or sliced", () => {
  forRuledGrids(engine, 400, 9, (grid, plain, random) => {
    const goals = Array.from({ length: random.int(5) }, () => random.int(plain.costs.length));
    const { seen, ...overlay } = withOverlay(plain, random);
    const startCosts = random.chance(0.5) ? goals.map(() => random.pick([0, 2, -7.2, 0.123456789, 40])) : undefined;
    const options = { ...overlay, startCosts, maxCost: random.pick([Infinity, Infinity, 6.25]) };
    const points = goals.map((goal) => pointOf(plain, goal));
    const field = grid.flowField(points, options);
    const ownCost = (tile: number) => Math.min(...goals.map((goal, i) => (goal === tile ? (startCosts?.[i] ?? 0) : Infinity)));
    const costs = [...plain.costs].map((cost, tile) => {
      const best = cost === 0 ? ownCost(tile) : Math.min(...dijkstra(seen, tile).map((way, end) => way + ownCost(end)));
      return best > options.maxCost ? Infinity : best;
    });
    expect(costs.filter((cost, tile) => !sameCost(cost, field.costs[tile]))).toEqual([]);
    for (const [tile, cost] of costs.entries()) {
      const onward = (next: number) => (seen.stops.has(next) ? ownCost(next) : costs[next]);
      const steps = cost === Infinity || sameCost(cost, ownCost(tile)) ? [] : stepsFrom(seen, tile);
      const cheapest = steps.filter((step) => sameCost(step.cost + onward(step.tile), cost));
      const portals = cheapest.filter((step) => step.direction < 0).map((step) => step.tile);
      // Round a wrapped side of one hex, two directions lead to one tile.
      const isThin = plain.hex && Math.min(plain.width, plain.height) === 1;
      if (isThin && cheapest.length > 0) expect(cheapest.map((step) => step.tile)).toContain(field.next[tile]);
      else expect(field.next[tile]).toBe(portals.length > 0 ? Math.max(...portals) : (cheapest[0]?.tile ?? -1));
    }
    using search = grid.startFlowField(points, options);
    while (!search.advance(7));
    expect(search.result).toEqual(field);
  });
});

test("with links, many starts cost cutTiles a few passes and not one each", () => {
  using grid = new Grid(engine, { width: 100, height: 100 });
  grid.setCosts({ x: 50, y: 0, width: 1, height: 100 }, 0);
  grid.setLink({ x: 0, y: 0 }, { x: 1, y: 0 }, 0);
  const random = seeded("starts");
  const starts = Array.from({ length: 200 }, () => pointOf(grid, random.int(10_000)));
  const before = grid.upkeep;
  grid.cutTiles(starts, [{ x: 9, y: 9 }]);
  expect(grid.upkeep - before).toBeGreaterThan(5000);
  expect(grid.upkeep - before).toBeLessThan(150_000);
});

test("cutTiles marks what blocking each tile in turn shows", () => {
  let marked = 0;
  forRuledGrids(engine, 700, 7, (grid, plain, random) => {
    const [starts, goals] = [0, 0].map(() => Array.from({ length: random.pick([1, 2, 3, 6]) }, () => random.int(plain.costs.length)));
    const serves = (costs: Uint8Array, start: number) =>
      dijkstra({ ...plain, costs, occupied: undefined }, start).some((cost, tile) => cost < Infinity && goals.includes(tile));
    const served = starts.filter((start) => serves(plain.costs, start));
    const without = (tile: number) => plain.costs.map((cost, other) => (other === tile ? 0 : cost));
    const expected = plain.costs.map((_, tile) => +served.some((start) => !serves(without(tile), start)));
    const points = (tiles: number[]) => tiles.map((tile) => pointOf(plain, tile));
    expect(grid.cutTiles(points(starts), points(goals))).toEqual(expected);
    marked += expected.filter(Boolean).length;
  });
  expect(marked).toBeGreaterThan(200);
});
