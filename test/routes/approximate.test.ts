import { expect, test } from "vitest";
import { edited, longWalls } from "../../src/bench/inputs/edits.js";
import { type CostMap, caveMap, drawTrips, roomMap, terrainMap } from "../../src/bench/inputs/maps.js";
import { createEngine, Grid, type Random, type Route } from "../../src/index.js";
import { distanceSquared, expectRoute, type PlainGrid, pointOf, randomRuledGrid, walkedCost } from "../reference/dijkstra.js";
import { allowOnly, gridOf, lastMethod, seeded } from "./cases.js";

const engine = await createEngine();
const approximate = { approximate: true };
const terrain = await terrainMap(512, 1);
const trips = drawTrips(terrain, 24, 1);
const [longTrip] = [...trips].sort((a, b) => Math.abs(b.from.x - b.to.x) - Math.abs(a.from.x - a.to.x));
const terrainGrid = (map: CostMap = terrain, on = engine) => new Grid(on, { ...map, moves: 8 });
const routesOn = (grid: Grid, options = {}) => trips.map(({ from, to }) => grid.findRoute(from, to, { ...approximate, ...options }));

/** A map under any mixture of rules but portals, and long enough for corridors. */
function longGrid(random: Random) {
  for (;;) {
    const plain = randomRuledGrid(random, 300);
    if (Math.max(plain.width, plain.height) < 220) continue;
    for (const [from, ends] of plain.links) {
      for (const to of ends.keys()) if (distanceSquared(plain, from, to) > (plain.moves === 8 ? 2 : 1)) ends.delete(to);
    }
    return plain;
  }
}

function randomLongQuery(grid: Grid, plain: PlainGrid, random: Random) {
  const anyTile = () => random.int(plain.costs.length);
  const start = anyTile();
  const [goal] = Array.from({ length: 6 }, anyTile).sort((a, b) => distanceSquared(plain, start, b) - distanceSquared(plain, start, a));
  const [from, to] = [pointOf(plain, start), pointOf(plain, goal)];
  const [blocked, stopAt] = [0, 1].map(() => Array.from({ length: random.pick([0, 0, 0, 200]) }, anyTile));
  const seen = { ...plain, costs: plain.costs.slice(), stops: new Set(stopAt) };
  for (const tile of blocked) seen.costs[tile] = 0;
  const options = { blocked, stopAt, maxCost: Infinity, range: random.pick([0, 0, 1.5, 9]), nearest: random.chance(0.5) };
  if (random.chance(0.4)) options.maxCost = (grid.findRoute(from, to, options)?.cost ?? 100) * random.pick([0.9, 1, 1.1]);
  const exact = grid.findRoute(from, to, options);
  const miss = ({ tiles }: Route) => Math.max(options.range, Math.sqrt(distanceSquared(plain, tiles.at(-1), goal)));
  const check = (route: Route | null) => {
    expect(route === null).toBe(exact === null);
    if (!route) return;
    expectRoute(seen, route, start, route.tiles.at(-1), walkedCost(seen, route.tiles));
    expect(miss(route)).toBe(miss(exact));
    expect(route.cost).toBeLessThanOrEqual(options.maxCost);
  };
  return { from, to, options: { ...options, ...approximate }, check };
}

test("under any rules and options, a route is found whenever there is one, and is walkable at the cost given", () => {
  const random = seeded("rules");
  let answered = 0;
  for (let i = 0; i < 50; i++) {
    const plain = longGrid(random);
    using grid = gridOf(engine, plain);
    if (i % 2) allowOnly(grid, "CORRIDORS");
    for (let queries = 0; queries < 3; queries++) {
      const { from, to, options, check } = randomLongQuery(grid, plain, random);
      check(grid.findRoute(from, to, options));
      answered += +(lastMethod(grid) === "CORRIDORS");
      using search = grid.startRoute(from, to, options);
      while (!search.advance(50));
      check(search.result);
    }
  }
  expect(answered).toBeGreaterThan(25);
});

/** Terrain made dearer, with winding roads one tile wide. */
function withRoads({ width, height, costs }: CostMap) {
  const random = seeded("roads");
  const paved = costs.map((cost) => cost && cost + 3);
  for (let road = 0; road < 24; road++) {
    let [x, y, heading] = [random.int(width), random.int(height), random.int(628) / 100];
    for (let left = 500; left > 0 && x >= 0 && y >= 0 && x < width && y < height; left--) {
      paved[Math.floor(y) * width + Math.floor(x)] &&= 1;
      heading += random.between(-10, 10) / 100;
      [x, y] = [x + 0.7 * Math.cos(heading), y + 0.7 * Math.sin(heading)];
    }
  }
  return { width, height, costs: paved };
}

/** Passages of this width between thin walls, with a few loops. */
function maze(passage: number) {
  const random = seeded("maze");
  const pitch = passage + 1;
  const rooms = Math.floor(400 / pitch);
  const side = rooms * pitch + 1;
  const costs = new Uint8Array(side * side);
  const dig = (a: number, b: number) => {
    const [first, last] = [Math.min(a, b), Math.max(a, b)].map((room) => pointOf({ width: rooms }, room));
    for (let y = first.y * pitch + 1; y < (last.y + 1) * pitch; y++)
      costs.fill(1, y * side + first.x * pitch + 1, y * side + (last.x + 1) * pitch);
  };
  const seen = new Set([0]);
  for (const trail = [0]; trail.length > 0; ) {
    const room = trail.pop();
    const sideways = [room - 1, room + 1].filter((other) => Math.floor(other / rooms) === Math.floor(room / rooms));
    const around = [...sideways, room - rooms, room + rooms].filter((other) => other >= 0 && other < rooms * rooms);
    const unseen = around.filter((other) => !seen.has(other));
    if (unseen.length === 0 && !random.chance(0.1)) continue;
    const next = random.pick(unseen.length > 0 ? unseen : around);
    dig(room, next);
    if (unseen.length > 0) trail.push(room, next);
    seen.add(next);
  }
  return { width: side, height: side, costs };
}

/** Leaves out the first rows and columns, so that walls do not lie on the borders of cells, and the last cells are narrow. */
function cropped({ width, height, costs }: CostMap, by: number) {
  return { width: width - by, height: height - by, costs: costs.filter((_, tile) => tile % width >= by && tile >= by * width) };
}

const diggable = (map: CostMap) => ({ ...map, costs: map.costs.map((cost) => cost || 30) });

test.each([
  ["terrain", terrain, { moves: 8 }],
  ["terrain with 4 moves", terrain, { moves: 4 }],
  ["terrain of hexes", terrain, { hex: "even-q" }],
  ["terrain with king moves", terrain, { moves: 8, diagonalCost: 1, cutCorners: "always" }],
  ["wrapped terrain", cropped(terrain, 15), { moves: 8, wrap: "both" }],
  ["terrain with walls", edited(terrain, longWalls(terrain, 1)), { moves: 8 }],
  ["terrain with roads", withRoads(terrain), { moves: 8 }],
  ["rooms", cropped(roomMap(512, 1), 5), { moves: 8 }],
  ["rooms with walls two tiles off the borders", cropped(roomMap(512, 1), 2), { moves: 4 }],
  ["rooms whose walls can be dug through", diggable(cropped(roomMap(512, 1), 5)), { moves: 4 }],
  ["a maze", maze(4), { moves: 8 }],
  ["caves", caveMap(512, 1), { moves: 8 }],
] as const)("on %s, the mean excess is at most 1%, and 99 routes in 100 are within 5%", (_, map, rules) => {
  using grid = new Grid(engine, { ...map, ...rules });
  using exact = grid.clone();
  allowOnly(grid, "CORRIDORS");
  let answered = 0;
  const excesses = drawTrips(map, 100, 2).map(({ from, to }) => {
    const { cost } = grid.findRoute(from, to, approximate);
    answered += +(lastMethod(grid) === "CORRIDORS");
    return cost / exact.findRoute(from, to).cost - 1;
  });
  expect(answered).toBeGreaterThan(70);
  expect(excesses.reduce((sum, excess) => sum + excess) / 100).toBeLessThan(0.01);
  expect(excesses.filter((excess) => excess > 0.05).length).toBeLessThanOrEqual(1);
});

test("a maze with more openings than gates gets the cheapest routes", () => {
  const map = maze(1);
  using grid = terrainGrid({ ...map, costs: map.costs.map((cost, tile) => cost * (1 + (tile % 3))) });
  for (const { from, to } of drawTrips(map, 20, 1)) expect(grid.findRoute(from, to, approximate).cost).toBe(grid.findRoute(from, to).cost);
});

test("a route too dear for the sweeps still keeps to its corridor", () => {
  using grid = terrainGrid({ ...terrain, costs: terrain.costs.map((cost) => cost && 95 + 20 * cost) });
  const { cost } = grid.findRoute(longTrip.from, longTrip.to, approximate);
  expect(lastMethod(grid)).toBe("CORRIDORS");
  expect(cost).toBeGreaterThan(50_000);
  expect(cost).toBeLessThan(1.05 * grid.findRoute(longTrip.from, longTrip.to).cost);
});

test("a uniform map is left to jump points, and gets no charts", () => {
  const rooms = roomMap(512, 1);
  using grid = terrainGrid(rooms);
  const before = engine.memory.used;
  const [{ from, to }] = drawTrips(rooms, 1, 1);
  grid.findRoute(from, to, approximate);
  expect(lastMethod(grid)).toBe("JUMPS");
  expect(engine.memory.used).toBe(before);
});

test("a route depends on the map and the query alone, through edits, links, units and blocked tiles", () => {
  const random = seeded("history");
  using grid = terrainGrid();
  const onRoutes = (count: number) =>
    routesOn(grid).flatMap((route) => Array.from({ length: count }, () => random.pick(route?.tiles ?? [0])));
  const wall = Array.from({ length: 400 }, (_, y) => y * 512 + 250);
  const changes = [
    () => routesOn(grid, { blocked: wall }),
    () => {
      for (const { x, y } of onRoutes(20).map((tile) => pointOf(grid, tile))) grid.setCost(x, y, random.pick([0, 0, 1, 200]));
    },
    () => {
      for (const from of onRoutes(5).map((tile) => pointOf(grid, tile))) grid.setLink(from, { x: from.x ^ 1, y: from.y }, 0);
    },
    () => {
      for (const { x, y } of onRoutes(2).map((tile) => pointOf(grid, tile))) grid.setOccupied(x, y, true);
    },
    () => grid.setCosts({ x: 100, y: 100, width: 200, height: 200 }, 2),
  ];
  for (const change of changes) {
    change();
    using fresh = grid.clone();
    expect(routesOn(grid)).toEqual(routesOn(fresh));
  }
});

test("a thin wall or a row of units sends the route to the gap", () => {
  const costs = Uint8Array.from({ length: 300 * 300 }, (_, tile) => 2 + ((tile >> 2) % 2));
  const [from, to] = [10, 290].map((x) => ({ x, y: 20 }));
  for (const x of [143, 144, 150]) {
    using linked = new Grid(engine, { width: 300, height: 300, costs });
    using manned = linked.clone();
    for (let y = 0; y < 300; y++) {
      if (y === 203) continue;
      linked.setLink({ x, y }, { x: x + 1, y }, 0);
      manned.setOccupied(x, y, true);
    }
    const { cost } = linked.findRoute(from, to, approximate);
    expect(lastMethod(linked)).toBe("CORRIDORS");
    expect(cost).toBeLessThan(1.01 * linked.findRoute(from, to).cost);
    expect(manned.findRoute(from, to, approximate).cost).toBe(manned.findRoute(from, to).cost);
  }
});

test("the charts are made as routes need them, and an edit costs a few cells", () => {
  using grid = terrainGrid();
  const upkeepOf = (work: () => void) => {
    const before = grid.upkeep;
    work();
    return grid.upkeep - before;
  };
  const { from } = longTrip;
  const { tiles } = grid.findRoute(from, longTrip.to);
  expect(upkeepOf(() => grid.findRoute(from, pointOf(grid, tiles[130]), approximate))).toBeLessThan(512 ** 2 / 4);
  expect(lastMethod(grid)).toBe("CORRIDORS");
  expect(upkeepOf(() => routesOn(grid))).toBeGreaterThan(512 ** 2 / 2);
  expect(upkeepOf(() => routesOn(grid))).toBe(0);
  const { x, y } = pointOf(grid, tiles[200]);
  grid.setCost(x, y, grid.cost(x, y) === 2 ? 3 : 2);
  const mending = upkeepOf(() => routesOn(grid));
  expect(mending).toBeGreaterThan(0);
  expect(mending).toBeLessThanOrEqual(8 * 16 ** 2);
});

test("threads that share the charts, and slices, give the same routes as single calls", async () => {
  using team = await createEngine({ threads: 3 });
  using single = terrainGrid();
  const blocked = routesOn(single).map((route) => route.tiles[route.tiles.length >> 1]);
  for (const options of [approximate, { ...approximate, blocked }]) {
    using shared = terrainGrid(terrain, team);
    expect(await shared.findRoutes(trips, options)).toEqual(routesOn(single, options));
    using sliced = terrainGrid();
    using search = sliced.startRoute(longTrip.from, longTrip.to, options);
    let slices = 1;
    while (!search.advance(500)) slices++;
    expect(slices).toBeGreaterThan(10);
    expect(search.result).toEqual(single.findRoute(longTrip.from, longTrip.to, options));
  }
});

test("a sliced search ends although the map is edited between all its slices, and is walkable unless it is stale", () => {
  const random = seeded("slices");
  using grid = terrainGrid();
  for (const [i, { from, to }] of trips.entries()) {
    using search = grid.startRoute(from, to, approximate);
    for (let slices = 0; !search.advance(300); slices++) {
      expect(slices).toBeLessThan(20_000);
      if (i % 2 === 0 || slices === 30) grid.setCost(random.int(512), random.int(512), random.int(9));
      if (i % 6 === 0 && slices === 3) grid.setCosts({ x: 0, y: 0, width: 150, height: 150 }, 1 + (i % 7));
      if (i === 22 && slices % 10 === 0) grid.setLink({ x: slices % 500, y: 0 }, { x: slices % 500, y: 1 }, 1);
    }
    const plain = { width: 512, height: 512, costs: grid.costs, wrap: "none", moves: 8 } as const;
    if (!search.stale && search.result) expect(walkedCost(plain, search.result.tiles)).toBeCloseTo(search.result.cost, 6);
  }
});

test("a sliced route is made stale by an edit on it, and not by a far one", () => {
  using grid = terrainGrid();
  const { from } = longTrip;
  using search = grid.startRoute(from, pointOf(grid, grid.findRoute(from, longTrip.to).tiles[130]), approximate);
  while (!search.advance(300)) grid.setCost(from.x < 256 ? 511 : 0, from.y < 256 ? 511 : 0, 1 + (grid.upkeep % 7));
  expect(search.stale).toBe(false);
  const { x, y } = pointOf(grid, search.result.tiles[60]);
  grid.setCost(x, y, 0);
  expect(search.stale).toBe(true);
});

test("the largest map, wrapped, takes under two and a half bytes a tile", () => {
  const side = 8192;
  const costs = new Uint8Array(side * side).fill(2);
  for (let y = 0; y < side; y += 50) costs.fill(3, y * side, (y + 9) * side);
  using grid = new Grid(engine, { width: side, height: side, costs, moves: 8, wrap: "both" });
  const [from, to] = [
    { x: 8000, y: 8100 },
    { x: 150, y: 30 },
  ];
  const exact = grid.findRoute(from, to);
  const before = engine.memory.used;
  const route = grid.findRoute(from, to, approximate);
  expect(lastMethod(grid)).toBe("CORRIDORS");
  expect(route.cost).toBeLessThan(1.01 * exact.cost);
  expect(engine.memory.used - before).toBeLessThan(2.5 * side * side);
});

test("an exact search answers a trip of middle length where it is faster: on speckle, and when landmarks steer it", async () => {
  const random = seeded("speckle");
  using speckled = terrainGrid({ ...terrain, costs: terrain.costs.map(() => random.between(1, 8)) });
  using prepared = terrainGrid();
  const methodOn = (grid: Grid) => grid.findRoute(longTrip.from, longTrip.to, approximate) && lastMethod(grid);
  expect(methodOn(prepared)).toBe("CORRIDORS");
  await prepared.prepare();
  expect([methodOn(speckled), methodOn(prepared)]).toEqual(["SWEEPS", "SWEEPS"]);
});
