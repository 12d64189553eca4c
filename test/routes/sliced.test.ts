import { expect, test } from "vitest";
import { createEngine, Grid, type SlicedSearch } from "../../src/index.js";
import { failure } from "../helpers.js";
import { dijkstra, expectRoute, pointOf, sameCost, walkedCost } from "../reference/dijkstra.js";
import { allowOnly, editAtRandom, forRandomGrids, forRuledGrids, randomQuery, seeded } from "./cases.js";

const engine = await createEngine();

/** Runs a search to its end, and returns how many slices that took. */
function finish(search: SlicedSearch<unknown>, work: number, between = () => {}) {
  for (let slices = 1; slices < 1e5; slices++) {
    if (search.advance(work)) return slices;
    between();
  }
  throw new Error("The search does not end.");
}

function speckled(side: number) {
  const random = seeded("speckle");
  const costs = Uint8Array.from({ length: side * side }, () => random.between(1, 8));
  return new Grid(engine, { width: side, height: side, costs, moves: 8 });
}

test("several searches under way at once, with other queries between their slices, each give a cheapest route", () => {
  forRuledGrids(engine, 150, 40, (grid, plain, random) => {
    const queries = [0, 1, 2].map(() => randomQuery(plain, random));
    const searches = queries.map(({ from, to, options }) => grid.startRoute(from, to, options));
    const work = random.pick([1, 7, 200]);
    while (searches.filter((search) => !search.advance(work)).length > 0) grid.connected(queries[0].from, queries[1].to);
    for (const [i, search] of searches.entries()) {
      search.dispose();
      queries[i].check(search.result);
      expect(search.stale).toBe(false);
    }
  });
});

test.each([
  ["plain", forRandomGrids],
  ["ruled", forRuledGrids],
])("on %s grids, a search that is edited between slices ends, and is right unless it is stale", (_, forGrids) => {
  const outcomes = { stale: 0, untouched: 0 };
  forGrids(engine, 250, 120, (grid, plain, random) => {
    const start = random.int(plain.costs.length);
    const from = pointOf(plain, start);
    const near = (place: number, side: number) => Math.min(side - 1, place + random.int(25));
    const to = { x: near(from.x, plain.width), y: near(from.y, plain.height) };
    const search = grid.startRoute(from, to);
    let edits = 0;
    finish(search, 20, () => {
      if (edits++ >= 2) return;
      const tile = random.int(plain.costs.length);
      plain.costs[tile] = random.pick([0, 0, 1, 255]);
      grid.setCost(pointOf(plain, tile).x, pointOf(plain, tile).y, plain.costs[tile]);
    });
    if (edits > 0) outcomes[search.stale ? "stale" : "untouched"]++;
    const goal = to.y * plain.width + to.x;
    if (!search.stale) expectRoute(plain, search.result, start, goal, dijkstra(plain, start)[goal]);
    search.dispose();
  });
  expect(Math.min(outcomes.stale, outcomes.untouched)).toBeGreaterThan(3);
});

test("that holds for every kind of edit and every option", () => {
  let untouched = 0;
  forRuledGrids(engine, 300, 60, (grid, plain, random) => {
    const { from, to, options } = randomQuery(plain, random);
    const all = { ...options, fewestTurns: random.chance(0.3) };
    using search = grid.startRoute(from, to, all);
    let edits = random.pick([1, 1, 30]);
    finish(search, random.pick([1, 5, 50]), () => random.chance(0.3) && edits-- > 0 && editAtRandom(grid, plain, random));
    for (const tile of search.result?.tiles ?? []) expect(tile).toBeLessThan(plain.costs.length);
    if (edits > 0) editAtRandom(grid, plain, random);
    if (search.stale) return;
    untouched++;
    const fresh = grid.findRoute(from, to, all);
    expect(search.result?.cost).toBe(fresh?.cost);
    if (fresh) expect(walkedCost(plain, search.result.tiles)).toBeCloseTo(fresh.cost);
  });
  expect(untouched).toBeGreaterThan(10);
});

test("whenever a wall cuts off a search for the fewest turns, nearest gives a route, which is right unless it is stale", () => {
  const [from, to] = [5, 194].map((x) => ({ x, y: 1 }));
  const options = { nearest: true, fewestTurns: true };
  for (let wallAt = 1, slices = Infinity; wallAt < slices; wallAt++) {
    using grid = new Grid(engine, { width: 200, height: 3 });
    using search = grid.startRoute(from, to, options);
    let slice = 0;
    slices = finish(search, 20, () => ++slice === wallAt && grid.setCosts({ x: 100, y: 0, width: 1, height: 3 }, 0));
    expect(search.result).not.toBeNull();
    if (!search.stale) expect(search.result.cost).toBe(grid.findRoute(from, to, options).cost);
  }
});

test("a flow field that is edited between slices ends, and is right unless it is stale", () => {
  forRuledGrids(engine, 80, 50, (grid, plain, random) => {
    const goals = [pointOf(plain, random.int(plain.costs.length))];
    const options = { maxCost: random.pick([12, Infinity]) };
    const search = grid.startFlowField(goals, options);
    finish(search, 100, () => grid.setCost(random.int(plain.width), random.int(plain.height), random.pick([0, 1, 9])));
    const { costs } = grid.flowField(goals, options);
    expect(search.stale || costs.every((cost, tile) => sameCost(cost, search.result.costs[tile]))).toBe(true);
    search.dispose();
  });
});

test("advance(Infinity) finishes a search, though it outgrows its scratch", () => {
  using grid = speckled(300);
  grid.setCosts({ x: 1, y: 0, width: 1, height: 299 }, 0);
  using route = grid.startRoute({ x: 0, y: 0 }, { x: 2, y: 0 });
  using field = grid.startFlowField([{ x: 2, y: 0 }]);
  expect([route.advance(Infinity), field.advance(Infinity)]).toEqual([true, true]);
  expect(route.result.cost).toBe(field.result.costs[0]);
});

test("a first search from a tile to itself is that tile", async () => {
  using fresh = await createEngine();
  const here = { x: 2, y: 1 };
  const search = new Grid(fresh, { width: 4, height: 4 }).startRoute(here, here);
  expect([search.advance(1), search.result]).toEqual([true, { cost: 0, tiles: Uint32Array.of(6) }]);
});

test("a slice does about the work that it is given", () => {
  using grid = speckled(400);
  for (using search of [grid.startRoute({ x: 0, y: 0 }, { x: 399, y: 399 }), grid.startFlowField([{ x: 9, y: 9 }])]) {
    let before = grid.counters.expansions;
    const slices = finish(search, 2000, () => {
      expect(grid.counters.expansions - before).toBeLessThan(4000);
      expect(search.result).toBeUndefined();
      before = grid.counters.expansions;
    });
    expect(slices).toBeGreaterThan(10);
  }
});

test("an edit on a finished route makes it stale, and a far one does not", () => {
  using grid = new Grid(engine, { width: 300, height: 300, moves: 8 });
  using search = grid.startRoute({ x: 5, y: 5 }, { x: 60, y: 5 });
  finish(search, 100);
  grid.setCost(250, 250, 0);
  expect(search.stale).toBe(false);
  grid.setCost(30, 5, 0);
  expect(search.stale).toBe(true);
});

test("opening the far end of a portal makes a search stale", () => {
  using grid = new Grid(engine, { width: 300, height: 300, moves: 8 });
  const [here, beside, far] = [5, 6, 250].map((x) => ({ x, y: 5 }));
  grid.setCost(far.x, far.y, 0);
  grid.setLink(far, beside, 1);
  using search = grid.startFlowField([here], { maxCost: 5 });
  finish(search, 1000);
  grid.setCost(150, 250, 0);
  expect(search.stale).toBe(false);
  grid.setCost(far.x, far.y, 1);
  expect(search.stale).toBe(true);
});

test("so does freeing a flow field's goal", () => {
  using grid = new Grid(engine, { width: 100, height: 100, moves: 8 });
  grid.setOccupied(5, 5, true);
  using search = grid.startFlowField([{ x: 5, y: 5 }]);
  finish(search, 1000);
  grid.setOccupied(5, 5, false);
  expect(search.stale).toBe(true);
});

test("so does opening a tile within range, which a search from the ends had left out", () => {
  using grid = new Grid(engine, { width: 200, height: 200, costs: new Uint8Array(200 * 200).fill(9) });
  grid.setCost(0, 0, 1);
  allowOnly(grid, "SWEEPS");
  grid.setCosts({ x: 60, y: 60, width: 30, height: 80 }, 0);
  using search = grid.startRoute({ x: 5, y: 100 }, { x: 100, y: 100 }, { range: 35 });
  search.advance(1);
  grid.setCosts({ x: 60, y: 100, width: 8, height: 1 }, 9);
  expect(search.stale).toBe(true);
});

test("and joining such a tile to the start's region, in a search for the fewest turns", () => {
  using grid = new Grid(engine, { width: 200, height: 200 });
  grid.setCosts({ x: 0, y: 0, width: 200, height: 200 }, 0);
  // Two lanes run east: the start's leads to the far side of the range, and the other, shut off, to the near side.
  grid.setCosts({ x: 0, y: 10, width: 190, height: 1 }, 9);
  grid.setCosts({ x: 189, y: 10, width: 1, height: 91 }, 9);
  grid.setCosts({ x: 0, y: 10, width: 1, height: 91 }, 1);
  grid.setCosts({ x: 2, y: 100, width: 180, height: 1 }, 1);
  const [from, to] = [
    { x: 0, y: 10 },
    { x: 185, y: 100 },
  ];
  const options = { range: 5, fewestTurns: true };
  grid.connected(from, to);
  using search = grid.startRoute(from, to, options);
  finish(search, 1000);
  grid.setCost(1, 100, 1);
  expect(grid.findRoute(from, to, options).cost).toBeLessThan(search.result.cost);
  expect(search.stale).toBe(true);
});

test("the searched tiles grow with each slice, and come to hold the route", () => {
  using grid = speckled(70);
  grid.setCost(1, 1, 0);
  using search = grid.startRoute({ x: 0, y: 0 }, { x: 69, y: 69 });
  search.advance(300);
  const early = search.searched();
  finish(search, 300);
  const all = new Set(search.searched());
  expect(early.length).toBeGreaterThan(0);
  expect(all.size).toBeGreaterThan(early.length);
  expect([...all].filter((tile) => !(grid.costs[tile] > 0))).toEqual([]);
  expect(search.result.tiles.filter((tile) => !all.has(tile)).length).toBeLessThan(search.result.tiles.length / 10);
});

test("dispose returns the memory, and a search does not outlive its grid", () => {
  const grid = speckled(100);
  const ends = [pointOf(grid, 0), pointOf(grid, 9999)] as const;
  grid.findRoute(...ends);
  const used = engine.memory.used;
  const search = grid.startRoute(...ends);
  search.advance(50);
  expect(() => search.advance(0)).toThrow(failure("INVALID_ARGUMENT", /work must be/));
  search.dispose();
  expect(engine.memory.used).toBe(used);
  expect(() => search.advance(50)).toThrow(failure("DISPOSED", /search/));
  const orphan = grid.startRoute(...ends);
  grid.dispose();
  expect(() => orphan.advance(50)).toThrow(failure("DISPOSED", /Grid/));
  expect(() => orphan.dispose()).not.toThrow();
});

test("a batch heeds its signal inside one long search", async () => {
  using grid = speckled(1500);
  const query = { from: { x: 0, y: 0 }, to: { x: 1499, y: 1499 } };
  grid.findRoute(query.from, query.to);
  const whole = grid.counters.expansions;
  const stop = new AbortController();
  const batch = grid.findRoutes([query], { signal: stop.signal });
  setTimeout(() => stop.abort("enough"));
  await expect(batch).rejects.toBe("enough");
  expect(grid.counters.expansions - whole).toBeLessThan(whole);
});
