import { afterAll, describe, expect, it } from "vitest";
import { createEngine, Grid, type Random } from "../../src/index.js";
import { dijkstra, distanceSquared, expectRoute, neighboursOf, type PlainGrid, pointOf, walkedCost } from "../reference/dijkstra.js";
import { allowOnly, gridOf, lastMethod, randomQuery, seeded } from "./cases.js";

const engine = await createEngine({ threads: 2 });
afterAll(() => engine.dispose());

/** Round the sizes of a byte, a vector, a scan's window, a word and the longest ray. */
const LONG_SIDES = [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 53, 54, 55, 56, 57, 63, 64, 65, 109, 128, 217, 260];

function uniformGrid(random: Random): PlainGrid {
  const long = random.pick(LONG_SIDES);
  const short = random.between(1, Math.min(60, Math.floor(2400 / long)));
  const [width, height] = random.chance(0.5) ? [long, short] : [short, long];
  const [cost, rocks] = [random.pick([1, 1, 3, 255]), random.pick([0, 0, 0.003, 0.02, 0.06])];
  const costs = Uint8Array.from({ length: width * height }, () => (random.chance(rocks) ? 0 : cost));
  for (let walls = random.int(8); walls > 0; walls--) {
    const [stepX, stepY] = [random.between(-1, 1), random.between(0, 1)];
    for (let left = random.int(30), x = random.int(width), y = random.int(height); left > 0; left--, x += stepX, y += stepY) {
      if (x >= 0 && x < width && y < height) costs[y * width + x] = 0;
    }
  }
  costs[random.int(costs.length)] = cost;
  const wrap = random.pick(["none", "none", "x", "y", "both"] as const);
  const plain: PlainGrid = { width, height, costs, wrap, moves: random.pick([4, 8, 8] as const) };
  if (plain.moves === 8 && random.chance(0.5)) {
    plain.diagonalCost = random.pick([Math.SQRT2, 1, 1.5]);
    plain.cutCorners = random.pick(["never", "one", "always"] as const);
  }
  plain.occupied = new Set(Array.from({ length: random.pick([0, 0, costs.length >> 5]) }, () => random.int(costs.length)));
  return plain;
}

function forUniformGrids(name: string, count: number, check: (grid: Grid, plain: PlainGrid, random: Random) => void) {
  const random = seeded(name);
  for (let i = 0; i < count; i++) {
    const plain = uniformGrid(random);
    using grid = gridOf(engine, plain);
    allowOnly(grid, "JUMPS");
    check(grid, plain, random);
  }
}

/** Opens, closes, occupies or frees a tile, often one on an edge. */
function edit(grid: Grid, plain: PlainGrid, random: Random) {
  const along = (side: number) => random.pick([0, side - 1, random.int(side), random.int(side)]);
  const [x, y] = [along(plain.width), along(plain.height)];
  const tile = y * plain.width + x;
  if (plain.occupied.size > 0 && random.chance(0.5)) {
    if (!plain.occupied.delete(tile)) plain.occupied.add(tile);
    return grid.setOccupied(x, y, plain.occupied.has(tile));
  }
  plain.costs[tile] = plain.costs[tile] ? 0 : (plain.costs.find((cost) => cost > 0) ?? 1);
  grid.setCost(x, y, plain.costs[tile]);
}

const anyPoint = (plain: PlainGrid, random: Random) => pointOf(plain, random.int(plain.costs.length));

describe("jump point search", () => {
  it("finds the cheapest routes under every rule that it serves, through edits", () => {
    let [routes, jumped] = [0, 0];
    forUniformGrids("edits", 120, (grid, plain, random) => {
      for (let round = 0; round < 2; round++) {
        const start = random.int(plain.costs.length);
        const best = dijkstra(plain, start);
        for (let i = 0; i < 20; i++) {
          const [goal, range] = [random.int(plain.costs.length), i < 16 ? 0 : random.pick([1, 1.5, 4.2, 9, 25])];
          const route = grid.findRoute(pointOf(plain, start), pointOf(plain, goal), { range });
          const inRange = (tile: number) => distanceSquared(plain, tile, goal) <= range ** 2;
          const end = route && inRange(route.tiles.at(-1)) ? route.tiles.at(-1) : goal;
          expectRoute(plain, route, start, end, range ? Math.min(...best.filter((_, tile) => inRange(tile))) : best[goal]);
          routes += +!!route;
          jumped += +(!!route && lastMethod(grid) === "JUMPS");
        }
        for (let i = 0; i < 8; i++) edit(grid, plain, random);
      }
    });
    expect(jumped).toBeGreaterThan(0.8 * routes);
  });

  it("heeds range, maxCost and nearest", () => {
    let jumped = 0;
    forUniformGrids("options", 80, (grid, plain, random) => {
      for (let i = 0; i < 6; i++) {
        const { from, to, options, check } = randomQuery(plain, random);
        if (options.blocked?.length || options.stopAt?.length) continue;
        check(grid.findRoute(from, to, options));
        jumped += +(lastMethod(grid) === "JUMPS");
      }
    });
    expect(jumped).toBeGreaterThan(40);
  });

  it("gives the same route after edits as on a new grid, and in slices", () => {
    forUniformGrids("history", 100, (grid, plain, random) => {
      grid.findRoute(anyPoint(plain, random), anyPoint(plain, random));
      for (let i = 0; i < 20; i++) edit(grid, plain, random);
      using fresh = gridOf(engine, plain);
      allowOnly(fresh, "JUMPS");
      for (let i = 0; i < 5; i++) {
        const [from, to, options] = [anyPoint(plain, random), anyPoint(plain, random), { range: random.pick([0, 2.5]) }];
        const route = fresh.findRoute(from, to, options);
        expect(grid.findRoute(from, to, options)).toEqual(route);
        using search = grid.startRoute(from, to, options);
        while (!search.advance(random.between(1, 5)));
        expect(search.result).toEqual(route);
      }
    });
  });

  it("is right after edits between slices, unless it says that it is stale", () => {
    let unspoilt = 0;
    forUniformGrids("slices", 300, (grid, plain, random) => {
      const [start, goal] = [random.int(plain.costs.length), random.int(plain.costs.length)];
      using search = grid.startRoute(pointOf(plain, start), pointOf(plain, goal));
      let edits = 0;
      for (; !search.advance(random.between(1, 20)); edits++) if (edits < 2) edit(grid, plain, random);
      if (search.stale) return;
      expectRoute(plain, search.result, start, goal, dijkstra(plain, start)[goal]);
      unspoilt += +(edits > 0);
    });
    expect(unspoilt).toBeGreaterThan(20);
  });

  it("has read nothing away from the blocks that it calls searched", () => {
    const random = seeded("unseen");
    const [side, block] = [96, 16];
    let checked = 0;
    for (let i = 0; i < 60; i++) {
      const costs = new Uint8Array(side * side).fill(1);
      for (let walls = 0; walls < 40; walls++) {
        const [first, stride] = [random.int(costs.length), random.pick([1, side])];
        for (let step = random.int(25); step >= 0; step--) costs[(first + step * stride) % costs.length] = 0;
      }
      const plain: PlainGrid = { width: side, height: side, costs, wrap: random.pick(["none", "both"]), moves: random.pick([4, 8]) };
      using grid = gridOf(engine, plain);
      allowOnly(grid, "JUMPS");
      const [start, goal] = [random.int(costs.length), random.int(costs.length)];
      using search = grid.startRoute(pointOf(plain, start), pointOf(plain, goal));
      if (search.advance(random.between(30, 90))) continue;
      const blockOf = (tile: number) => Math.floor(tile / side / block) * side + Math.floor((tile % side) / block);
      const seen = new Set(search.searched().map(blockOf));
      for (let tile = 0; tile < costs.length; tile++) {
        if (costs[tile] || neighboursOf({ ...plain, moves: 8 }, tile).some((next) => seen.has(blockOf(next.tile)))) continue;
        costs[tile] = 1;
        grid.setCost(tile % side, Math.floor(tile / side), 1);
      }
      search.advance(Infinity);
      if (search.stale) continue;
      expectRoute(plain, search.result, start, goal, dijkstra(plain, start)[goal]);
      checked++;
    }
    expect(checked).toBeGreaterThan(20);
  });

  it("shares its boards among the threads of a batch, and draws them again after many edits", async () => {
    const random = seeded("batch");
    const area = { x: 0, y: 0, width: 90, height: 70 };
    const rocks = () => Uint8Array.from({ length: area.width * area.height }, () => +random.chance(0.85));
    using grid = new Grid(engine, { width: area.width, height: area.height, moves: 8, wrap: "x", costs: rocks().fill(2, 0, 9) });
    for (let round = 0; round < 2; round++) {
      const plain: PlainGrid = { ...area, moves: 8, wrap: "x", costs: rocks() };
      grid.setCosts(area, plain.costs);
      const start = plain.costs.indexOf(1, 3000);
      const goals = Array.from({ length: 200 }, () => random.int(plain.costs.length));
      const routes = await grid.findRoutes(goals.map((goal) => ({ from: pointOf(plain, start), to: pointOf(plain, goal) })));
      const best = dijkstra(plain, start);
      for (const [i, goal] of goals.entries()) expectRoute(plain, routes[i], start, goal, best[goal]);
      grid.findRoute(pointOf(plain, start), pointOf(plain, best.findLastIndex(Number.isFinite)));
      expect(lastMethod(grid)).toBe("JUMPS");
    }
  });

  it("gives way while a tile costs more, and keeps up with edits meanwhile", () => {
    using grid = new Grid(engine, { width: 9, height: 9, moves: 4 });
    const costAcross = () => grid.findRoute({ x: 0, y: 4 }, { x: 8, y: 4 }).cost;
    grid.setCost(4, 0, 9);
    grid.setCosts({ x: 4, y: 1, width: 1, height: 8 }, 0);
    expect([costAcross(), lastMethod(grid) === "JUMPS"]).toEqual([24, false]);
    grid.setCost(4, 0, 1);
    expect([costAcross(), lastMethod(grid) === "JUMPS"]).toEqual([16, true]);
  });

  it("slips past the first unit, placed between slices", () => {
    using grid = new Grid(engine, { width: 400, height: 3, moves: 8 });
    allowOnly(grid, "JUMPS");
    using search = grid.startRoute({ x: 0, y: 1 }, { x: 399, y: 1 });
    search.advance(1);
    for (const [x, y] of [
      [390, 0],
      [390, 1],
      [391, 2],
    ]) {
      grid.setOccupied(x, y, true);
    }
    search.advance(Infinity);
    expect([search.stale, search.result?.cost]).toEqual([false, 397 + 2 * Math.SQRT2]);
  });

  it.each([4, 8] as const)("straightens the longest routes round rocks and not through them, with %i moves", (moves) => {
    const random = seeded("long");
    for (const [width, height] of [
      [8192, 150],
      [150, 8192],
    ]) {
      const plain: PlainGrid = { width, height, moves, wrap: "none", costs: new Uint8Array(width * height).fill(1) };
      for (let i = 0; i < 300; i++) plain.costs[random.int(plain.costs.length)] = 0;
      using grid = gridOf(engine, plain);
      allowOnly(grid, "JUMPS");
      for (let i = 0; i < 10; i++) {
        const route = grid.findRoute(anyPoint(plain, random), anyPoint(plain, random));
        if (route) expect(walkedCost(plain, route.tiles)).toBeCloseTo(route.cost);
      }
    }
  });

  it("leaves a route as straight as the line, where that is open", () => {
    const random = seeded("lines");
    using four = new Grid(engine, { width: 140, height: 140, moves: 4 });
    using eight = new Grid(engine, { width: 140, height: 140, moves: 8 });
    for (let i = 0; i < 300; i++) {
      const grid = random.pick([four, eight]);
      const [from, to] = [0, 1].map(() => ({ x: random.int(140), y: random.int(140) }));
      allowOnly(grid, "LINE");
      const line = grid.findRoute(from, to);
      allowOnly(grid, "JUMPS");
      expect(grid.findRoute(from, to)).toEqual(line);
    }
  });
});
