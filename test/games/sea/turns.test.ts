import { describe, expect, test } from "vitest";
import type { SeaFlock, SeaWorld } from "../../../src/games/sea/index.js";
import { mean, sum } from "../../../src/support/statistics.js";
import {
  build,
  DEEP,
  distance,
  engine,
  idsOf,
  LAND,
  MONSTER,
  OPEN_WATER,
  ofType,
  pointOf,
  range,
  ruleBook,
  run,
  SHIP,
  share,
  tileOf,
  tilesApart,
} from "./worlds.js";

type Check = ReturnType<typeof ruleBook>["check"];

/** Steps once, and checks who moved where. */
function stepAndCheckMoves(world: SeaWorld, check: Check) {
  const { units } = world;
  const before = structuredClone(units);
  const report = world.step();
  const portTiles = new Set(world.ports.map((port) => tileOf(world, port)));
  for (const id of range(units.count).filter((id) => before.alive[id] && units.alive[id])) {
    const tile = tileOf(world, pointOf(world, id));
    const moved = tilesApart(world, pointOf(world, id), { x: before.x[id], y: before.y[id] });
    check(world.terrain[tile] !== LAND, "nobody is on land");
    check(moved <= units.speed[id], "nobody outruns its speed");
    check(units.previousX[id] === before.x[id] && units.previousY[id] === before.y[id], "previous positions are kept");
    if (units.kind[id] === SHIP) check(world.routes[units.route[id]].tiles.includes(tile), "a ship keeps to its route");
    else check(!portTiles.has(tile), "only trading ships enter a port");
    if (units.kind[id] === MONSTER && !before.hunting[id]) check(moved === 1, "a wandering monster moves exactly one tile");
  }
  const monsters = idsOf(world, MONSTER).filter((id) => units.alive[id]);
  for (const port of world.ports) {
    const isThreatened = monsters.some((id) => distance(world, port, pointOf(world, id)) <= 2);
    check(port.terrorised === isThreatened, "a port is terrorised just when a monster is close by");
  }
  return report;
}

const shareInDeepWater = (world: SeaWorld) =>
  share(idsOf(world, MONSTER), (id) => world.terrain[tileOf(world, pointOf(world, id))] === DEEP);

describe("the rules hold", () => {
  test.each([
    { preset: "classic" },
    { preset: "classic", players: 3, flocks: true },
    { width: 50, height: 50, terrain: { land: 0.42, featureSize: 4 }, fights: true, monsters: { tilesEach: 80 } },
  ] as const)("for every move in %j", async (options) => {
    const { broken, check } = ruleBook();
    for (const seed of range(8)) {
      const world = await build({ ...options, seed });
      for (const turn of range(50)) check(stepAndCheckMoves(world, check).turn === turn + 1, "turns are counted");
    }
    expect([...broken]).toEqual([]);
  });

  test("a monster hunts the nearest thing it sees, gives up after 2 to 4 turns, and rests for 8 to 12", async () => {
    const { broken, check } = ruleBook();
    const chases: number[] = [];
    for (const seed of range(8)) {
      const world = await build({ preset: "classic", seed });
      const { units } = world;
      const monsters = idsOf(world, MONSTER);
      const changed = new Map(monsters.map((id) => [id, units.hunting[id] ? 0 : -Infinity]));
      for (let turn = 1; turn <= 150; turn++) {
        const { events } = world.step();
        const prey = [...world.ports, ...idsOf(world, SHIP).map((id) => pointOf(world, id))];
        const nearest = (id: number) => Math.min(...prey.map((point) => distance(world, point, pointOf(world, id))));
        const since = (id: number) => turn - (changed.get(id) as number);
        for (const { unit, target, port } of ofType(events, "hunt-started")) {
          const seen = distance(world, pointOf(world, unit), port === null ? pointOf(world, target as number) : world.ports[port]);
          check(seen <= units.sight[unit] && Math.abs(seen - nearest(unit)) < 1e-9, "the prey is the nearest in sight");
          check(since(unit) >= 8, "a rest lasts");
          changed.set(unit, turn);
        }
        for (const { unit } of ofType(events, "hunt-ended")) {
          chases.push(since(unit));
          changed.set(unit, turn);
        }
        for (const id of monsters) {
          if (units.hunting[id]) check(since(id) < 4, "a chase ends");
          else check(since(id) < 12 || nearest(id) > units.sight[id], "a rested monster misses nothing");
        }
      }
    }
    expect([...broken]).toEqual([]);
    expect([...new Set(chases)].sort()).toEqual([2, 3, 4]);
  });

  test("a hunter finds its way round islands to a port", async () => {
    const arrivals: boolean[] = [];
    for (const seed of range(10)) {
      const monsters = { chaseTurns: { min: 12, max: 12 }, sight: { min: 8, max: 8 }, tilesEach: 60 };
      const world = await build({ preset: "classic", seed, monsters, routes: { divisor: 100 } });
      const hunters = idsOf(world, MONSTER).filter((id) => world.units.port[id] >= 0);
      run(world, 11);
      arrivals.push(...hunters.map((id) => tilesApart(world, pointOf(world, id), world.ports[world.units.port[id]]) === 1));
    }
    expect(arrivals.length).toBeGreaterThan(100);
    expect(share(arrivals, Boolean)).toBeGreaterThan(0.97);
  });

  test("ships sail at their speed, and leave each port by one of its routes", async () => {
    const world = await build({ preset: "classic", monsters: { tilesEach: 1e9 } });
    const { units, routes } = world;
    const used = new Set<number>();
    for (const _ of range(100)) {
      const { moves, events } = world.step();
      expect(moves).toBe(sum(units.speed));
      for (const [unit, port] of new Map(ofType(events, "ship-arrived").map(({ unit, port }) => [unit, port]))) {
        const { from, to } = routes[units.route[unit]];
        expect([port, units.port[unit]].sort()).toEqual([from, to].sort());
        used.add(units.route[unit]);
      }
    }
    expect(used.size).toBeGreaterThan(0.9 * routes.length);
  });

  test("reputation comes from land, up to its cap", async () => {
    const coast = await build({ preset: "classic", monsters: { maxReputation: 9 } });
    const open = await build({ preset: "classic", terrain: OPEN_WATER });
    for (const world of [coast, open]) run(world, 300);
    expect([Math.max(...coast.units.reputation), Math.max(...open.units.reputation)]).toEqual([9, 0]);
  });

  test("engine memory is the same after 10,000 turns as after 100", async () => {
    const world = await build({ preset: "classic", fights: true, flocks: true });
    run(world, 100);
    const before = engine.memory.used;
    while (world.turn < 10_000) world.step();
    expect(engine.memory.used).toBe(before);
  });
});

/** The mean cosine between the headings of members that are near each other. */
function alignment(world: SeaWorld, { count, x, y, vx, vy }: SeaFlock) {
  const cosines = range(count).flatMap((a) =>
    range(a)
      .filter((b) => distance(world, { x: x[a], y: y[a] }, { x: x[b], y: y[b] }) < 4)
      .map((b) => (vx[a] * vx[b] + vy[a] * vy[b]) / Math.hypot(vx[a], vy[a]) / Math.hypot(vx[b], vy[b])),
  );
  return mean(cosines);
}

function shareInGroups(world: SeaWorld) {
  const points = idsOf(world, MONSTER).map((id) => pointOf(world, id));
  return share(points, (point) => points.filter((other) => distance(world, point, other) <= 6).length >= 3);
}

describe("behaviour emerges", () => {
  test("at turn 3,000 most monsters are in deep water, and under a quarter of the ports are terrorised", async () => {
    for (const seed of range(3)) {
      const world = await build({ width: 200, height: 200, seed });
      while (world.turn < 3000) world.step();
      expect(shareInDeepWater(world)).toBeGreaterThan(0.8);
      expect(share(world.ports, (port) => port.terrorised)).toBeLessThan(0.25);
    }
  });

  test("with flocks on, monsters stay in groups and in deep water, where without they scatter", async () => {
    const groups = async (flocks: boolean) => {
      const samples = [];
      for (const seed of range(3)) {
        const world = await build({ width: 160, height: 160, seed, flocks, flocking: { maxCount: 0 } });
        for (const _ of range(3)) {
          run(world, 200);
          samples.push(shareInGroups(world));
          expect(shareInDeepWater(world)).toBeGreaterThan(0.8);
        }
      }
      return mean(samples);
    };
    expect(await groups(true)).toBeGreaterThan(0.8);
    expect(await groups(false)).toBeLessThan(0.5);
  });

  test("fish and birds line up and cross the seams, and only birds cross land", async () => {
    for (const seed of range(3)) {
      const world = await build({ width: 160, height: 120, seed, flocks: true });
      const { fish, birds } = world;
      const isOverLand = ({ count, x, y }: SeaFlock) =>
        range(count).some((i) => world.terrain[tileOf(world, { x: x[i] | 0, y: y[i] | 0 })] === LAND);
      const seen = new Set<string>();
      for (const flock of [fish, birds]) expect(Math.abs(alignment(world, flock))).toBeLessThan(0.25);
      for (const _ of range(200)) {
        const [x, y] = [birds.x.slice(), birds.y.slice()];
        world.step();
        if (isOverLand(fish)) seen.add("fish on land");
        if (isOverLand(birds)) seen.add("birds over land");
        if (x.some((before, i) => Math.abs(before - birds.x[i]) + Math.abs(y[i] - birds.y[i]) > 100)) seen.add("birds across a seam");
      }
      expect([...seen].sort()).toEqual(["birds across a seam", "birds over land"]);
      for (const flock of [fish, birds]) expect(alignment(world, flock)).toBeGreaterThan(0.6);
    }
  });

  test("fish flee monsters", async () => {
    const meetings = async (flee: number) => {
      const world = await build({ width: 100, height: 100, terrain: OPEN_WATER, flocks: true, flocking: { fish: { flee } } });
      const { fish } = world;
      const monsters = idsOf(world, MONSTER);
      const isBeside = (i: number) =>
        monsters.some((id) => distance(world, pointOf(world, id), { x: fish.x[i] - 0.5, y: fish.y[i] - 0.5 }) < 2);
      return sum(range(80).map(() => run(world, 10) && range(fish.count).filter(isBeside).length));
    };
    expect(await meetings(0.3)).toBeLessThan((await meetings(0)) / 2);
  });

  test("nothing of the game is there unless asked for", async () => {
    const world = await build({ preset: "classic" });
    expect(ofType(run(world, 200), "attack")).toEqual([]);
    expect([world.fish.count, world.birds.count, world.players.length, world.over, world.units.count]).toEqual([
      0,
      0,
      0,
      false,
      world.unitCount,
    ]);
  });
});
