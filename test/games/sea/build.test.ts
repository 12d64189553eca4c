import { describe, expect, test } from "vitest";
import { createSeaWorld, type SeaWorld } from "../../../src/games/sea/index.js";
import { createEngine, Grid, NoiseField } from "../../../src/index.js";
import { mean } from "../../../src/support/statistics.js";
import { failure } from "../../helpers.js";
import {
  build,
  DEEP,
  engine,
  idsOf,
  LAND,
  MONSTER,
  neighbours,
  pointAt,
  pointOf,
  range,
  regions,
  ruleBook,
  run,
  SHALLOW,
  SHIP,
  share,
  tileOf,
  tilesApart,
} from "./worlds.js";

const GOLDEN_HASH = "8d50bc9565a49cc5";

const SHAPES = [
  { preset: "classic" },
  { width: 67, height: 45 },
  { width: 40, height: 40, terrain: { land: 0.45, featureSize: 3 }, players: 3 },
  { width: 33, height: 17, terrain: { land: 0.7, shallows: 0.1, featureSize: 2 }, monsters: { tilesEach: 50 } },
] as const;

function checkPorts(world: SeaWorld, ocean: Set<number>, check: (holds: unknown, rule: string) => void) {
  const portTiles = new Set(world.ports.map((port) => tileOf(world, port)));
  check(portTiles.size === world.ports.length, "each port has a tile of its own");
  check(regions(world, (tile) => ocean.has(tile) && !portTiles.has(tile)).length === 1, "no port plugs a strait");
  const shores = regions(world, (tile) => world.terrain[tile] === LAND, true)
    .map((island) => new Set([...island].flatMap((tile) => neighbours(world, tile)).filter((tile) => ocean.has(tile))))
    .filter((shore) => shore.size > 0);
  for (const port of world.ports) {
    const isHome = (shore: Set<number>) => shore.size === port.size && shore.has(tileOf(world, port));
    check(shores.some(isHome), "a port lies on a shore of its size");
  }
  const sizes = (items: readonly { size: number }[]) => String(items.map(({ size }) => size).sort());
  check(world.settings.terrain.land > 0.4 || sizes(world.ports) === sizes(shores), "every island on the ocean has one port");
  const plugs = (site: number) => regions(world, (tile) => ocean.has(tile) && tile !== site && !portTiles.has(tile)).length !== 1;
  const wallsIn = (site: number) =>
    [...portTiles, site].some((port) => neighbours(world, port).every((side) => side === site || portTiles.has(side) || !ocean.has(side)));
  for (const shore of shores.filter((shore) => ![...portTiles].some((tile) => shore.has(tile)))) {
    check(
      [...shore].every((site) => plugs(site) || wallsIn(site)),
      "an island goes without a port only where any would be in the way",
    );
  }
}

function checkRoutes(world: SeaWorld, check: (holds: unknown, rule: string) => void) {
  const { ports, routes, width, height, terrain } = world;
  const costs = terrain.map((kind) => [1, 3, 0][kind]);
  const grid = new Grid(engine, { width, height, costs, wrap: "both", moves: 8 });
  for (const { from, to, tiles } of routes) {
    check(tiles[0] === tileOf(world, ports[from]) && tiles.at(-1) === tileOf(world, ports[to]), "a route joins its ports");
    let cost = 0;
    for (let step = 1; step < tiles.length; step++) {
      const [a, b] = [pointAt(world, tiles[step - 1]), pointAt(world, tiles[step])];
      check(tilesApart(world, a, b) === 1 && terrain[tiles[step]] !== LAND, "a route goes tile by tile over water");
      cost += costs[tiles[step]] * (a.x !== b.x && a.y !== b.y ? Math.SQRT2 : 1);
    }
    check(Math.abs(cost - (grid.findRoute(ports[from], ports[to])?.cost ?? 0)) < 1e-9, "a route is a cheapest one");
  }
  grid.dispose();
  check(new Set(routes.map(({ from, to }) => String([from, to].sort()))).size === routes.length, "two ports share at most one route");
  for (const [port, { size }] of ports.entries()) {
    const wanted = Math.min(ports.length - 1, Math.floor(Math.sqrt(size) / world.settings.routes.divisor));
    check(routes.filter(({ from, to }) => from === port || to === port).length >= wanted, "a port has its share of routes");
  }
  check(ports.length < 2 || routes.length > 0, "two ports have a route");
  check(idsOf(world, SHIP).length === routes.length, "each route has a ship");
}

describe("the map", () => {
  test.each(SHAPES)("is playable for every seed: %j", async (shape) => {
    const { broken, check } = ruleBook();
    for (const seed of range(10)) {
      const world = await build({ ...shape, seed });
      const [ocean] = regions(world, (tile) => world.terrain[tile] !== LAND);
      const everything = [...world.ports, ...world.grounds, ...range(world.units.count).map((id) => pointOf(world, id))];
      for (const point of everything) check(ocean.has(tileOf(world, point)), "everything starts in the ocean");
      checkPorts(world, ocean, check);
      checkRoutes(world, check);
    }
    expect([...broken]).toEqual([]);
  });

  test.each([7, 46])("has cheapest routes where the sea is large enough for its own search, with a feature of %i tiles", async (size) => {
    const { broken, check } = ruleBook();
    const world = await build({ width: 300, height: 131, terrain: { featureSize: size }, routes: { divisor: 2 } });
    checkRoutes(world, check);
    expect([...broken]).toEqual([]);
    expect(world.counters.searches).toBeGreaterThanOrEqual(world.routes.length);
  });

  test("joins islands and waters across the seams of narrow and ragged maps", async () => {
    const { broken, check } = ruleBook();
    for (const seed of range(120)) {
      const terrain = { land: (1 + (seed % 7)) / 10, featureSize: 1 + (seed % 3) };
      const world = await build({ width: 3 + ((7 * seed) % 33), height: 3 + (seed % 8), seed, terrain });
      const bodies = regions(world, (tile) => world.terrain[tile] !== LAND);
      checkPorts(world, bodies[0], (holds, rule) => check(holds || rule.startsWith("every island"), `${rule} (seed ${seed})`));
    }
    expect([...broken]).toEqual([]);
  });

  test("is cut by share of tiles, in the order of the noise", async () => {
    const { terrain, heights } = await build({ width: 101, height: 51, seed: "reef", terrain: { land: 0.3, featureSize: 20 } });
    const shares = [DEEP, SHALLOW, LAND].map((kind) => share([...terrain], (tile) => tile === kind));
    expect(shares).toEqual([0.5, 0.2, 0.3].map((wanted) => expect.closeTo(wanted, 3)));
    expect(terrain).toEqual(heights.map((height) => (height < 128 ? DEEP : height < 160 ? SHALLOW : LAND)));

    const field = new NoiseField(engine, { width: 101, height: 51 });
    await field.fill({ seed: "reef", featureSize: 20, octaves: 4 });
    const valuesOf = (kind: number) => field.values.filter((_, tile) => terrain[tile] === kind);
    expect(Math.max(...valuesOf(DEEP))).toBeLessThan(Math.min(...valuesOf(LAND)));
    field.dispose();
  });

  test("of the classic preset has about 15 ports of 5 routes, and nearly 50 units", async () => {
    const worlds = [];
    for (const seed of range(30)) worlds.push(await build({ preset: "classic", seed }));
    expect(mean(worlds.map(({ ports }) => ports.length)) / 15).toBeCloseTo(1, 0.4);
    expect(mean(worlds.map(({ ports, routes }) => (2 * routes.length) / ports.length)) / 5).toBeCloseTo(1, 0.4);
    expect(mean(worlds.map(({ unitCount }) => unitCount)) / 48).toBeCloseTo(1, 0.4);
  });

  test("has a monster per 200 tiles, ten to a ground in mid-ocean, each with its own traits", async () => {
    const world = await build({ width: 300, height: 200 });
    const { units, grounds } = world;
    const monsters = idsOf(world, MONSTER);
    const valuesOf = (values: Uint8Array, ids = monsters) => [...new Set(ids.map((id) => values[id]))].sort();
    expect([monsters.length, grounds.length, world.unitCount]).toEqual([300, 30, 300 + world.routes.length]);
    expect(share(grounds, (ground) => world.terrain[tileOf(world, ground)] === DEEP)).toBe(1);
    expect(Math.max(...monsters.map((id) => tilesApart(world, pointOf(world, id), grounds[units.ground[id]])))).toBe(6);
    expect(valuesOf(units.sight)).toEqual([4, 5, 6, 7, 8]);
    expect(valuesOf(units.speed)).toEqual([2, 3, 4]);
    expect(valuesOf(units.strength)).toEqual([1, 2, 3]);
    expect(valuesOf(units.species)).toEqual([0, 1, 2, 3]);
    expect(valuesOf(units.speed, idsOf(world, SHIP))).toEqual([1, 2, 3, 4]);
  });

  test.each([
    [1, 1],
    [1, 9],
    [2, 2],
    [3, 2],
    [400, 1],
    [2, 300],
    [8192, 3],
  ])("may be %i×%i", async (width, height) => {
    for (const seed of range(3)) {
      const world = await build({ width, height, seed, players: 2, flocks: true, monsters: { tilesEach: Math.min(width * height, 50) } });
      run(world, 15);
      expect(share(range(world.units.count), (id) => world.terrain[tileOf(world, pointOf(world, id))] === LAND)).toBe(0);
    }
  });

  test("may be all water or all land", async () => {
    const water = await build({ width: 40, height: 40, terrain: { land: 0 } });
    expect([water.ports.length, water.unitCount, water.step().moves]).toEqual([0, 8, 8]);
    const dry = { width: 40, height: 40, terrain: { land: 1, shallows: 0 }, flocks: true };
    const land = await build(dry);
    expect([land.ports.length, land.unitCount, land.step().moves]).toEqual([0, 0, 0]);
    await expect(build({ ...dry, players: 1 })).rejects.toThrow(failure("INVALID_ARGUMENT", /no water for its players/));
  });
});

describe("the build", () => {
  test.each([1, 2])("reaches the golden hash on %i threads", async (threads) => {
    const own = await createEngine({ threads });
    const world = await createSeaWorld(own, { width: 640, height: 512, seed: "golden", players: 4, flocks: true });
    run(world, 30);
    expect(own.threads).toBe(threads);
    expect(world.hash()).toBe(GOLDEN_HASH);
    own.dispose();
  });

  test("depends on the seed alone, and 7 is the same seed as '7'", async () => {
    const world = await build({ preset: "classic", seed: 7 });
    expect((await build(world.settings)).hash()).toBe(world.hash());
    expect((await build({ preset: "classic", seed: "7" })).hash()).toBe(world.hash());
    expect((await build({ preset: "classic", seed: 8 })).terrain).not.toEqual(world.terrain);
  });

  test("reports phases and progress, yields, and stays within 24 bytes a tile", async () => {
    const own = await createEngine();
    const [phases, fractions]: [string[], number[]] = [[], []];
    const seenByTimer = new Set();
    const timer = setInterval(() => seenByTimer.add(fractions.at(-1)), 0);
    await createSeaWorld(own, { flocks: true, onPhase: (phase) => phases.push(phase), onProgress: (done) => fractions.push(done) });
    clearInterval(timer);
    expect(phases).toEqual(["terrain", "ocean", "ports", "routes", "units", "flocks"]);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
    expect(seenByTimer.size).toBeGreaterThan(0);
    expect(own.memory.peak).toBeLessThan(24 * 1024 * 1024);
    own.dispose();
  });

  test.each(["terrain", "ocean", "ports", "routes", "units", "flocks"])("stops in the %s phase and frees its memory", async (last) => {
    const before = engine.memory.used;
    const controller = new AbortController();
    const onPhase = (phase: string) => phase === last && controller.abort(new Error("Enough"));
    await expect(build({ preset: "classic", flocks: true, onPhase, signal: controller.signal })).rejects.toThrow("Enough");
    expect(engine.memory.used).toBe(before);
  });

  test("leaves the engine usable when memory runs out", async () => {
    const small = await createEngine({ maxMemory: 2 ** 22 });
    await expect(createSeaWorld(small)).rejects.toThrow(failure("OUT_OF_MEMORY"));
    expect(small.memory.used).toBe(0);
    const world = await createSeaWorld(small, { preset: "classic" });
    small.dispose();
    expect(() => world.step()).toThrow(failure("DISPOSED"));
  });

  test("gives its memory back on dispose, and then refuses to be used", async () => {
    const before = engine.memory.used;
    const world = await build({ preset: "classic", players: 2, flocks: true });
    world.dispose();
    expect(engine.memory.used).toBe(before);
    for (const use of [world.step, world.save, world.hash, () => world.view(0), () => world.command(0, { type: "wait" })]) {
      expect(use).toThrow(failure("DISPOSED", /sea world/));
    }
  });
});
