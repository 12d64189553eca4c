import { expect, test } from "vitest";
import { resolveSeaSettings } from "../../../src/games/sea/index.js";
import { mean, sum } from "../../../src/support/statistics.js";
import {
  build,
  distance,
  idsOf,
  MONSTER,
  NO_MONSTERS,
  OPEN_WATER,
  ofType,
  PLAYER,
  pointOf,
  range,
  ruleBook,
  run,
  SHIP,
  share,
  tilesApart,
} from "./worlds.js";

const [SERPENT] = resolveSeaSettings().monsters.species;
/** Two players within gunshot on an empty sea. */
const DUEL = { width: 6, height: 6, terrain: OPEN_WATER, monsters: NO_MONSTERS, players: 2, humans: 2 };

test("the odds before a shot are exact, and shots follow them", async () => {
  const light = { aim: "d20", damage: "2d4", ap: 1 };
  const world = await build({ ...DUEL, playerShips: { hull: 10_000, armour: 3, evasion: 5, light } });
  const [me, rival] = world.players;
  const hit = (20 - 5 - tilesApart(world, me, rival)) / 20;
  const result = world.command(0, { type: "fire", target: rival.unit });
  const chances = [1 - (hit * 13) / 16, ...[3, 4, 3, 2, 1].map((ways) => (hit * ways) / 16)];
  const damage = chances.map((chance, total) => ({ total, chance: expect.closeTo(chance, 12) }));
  const average = sum(chances.map((chance, total) => chance * total));
  expect(result).toMatchObject({ odds: { hit: expect.closeTo(hit, 12), sink: 0, mean: expect.closeTo(average, 12), damage } });

  const shots = ofType(run(world, 400), "attack");
  expect(shots).toHaveLength(400 * 12);
  expect(share(shots, (shot) => shot.hit)).toBeCloseTo(hit, 1.3);
  for (const [total, chance] of chances.entries()) expect(share(shots, (shot) => shot.damage === total)).toBeCloseTo(chance, 1.3);
  expect(world.players[1].hull).toBe(10_000 - sum(shots.map((shot) => shot.damage)));
});

test("the chance to sink counts the target's hull", async () => {
  const world = await build({ ...DUEL, playerShips: { hull: 3, armour: 2, light: { aim: "100", damage: "d6" } } });
  const result = world.preview(0, { type: "fire", target: world.players[1].unit });
  expect(result).toMatchObject({ odds: { hit: 1, sink: expect.closeTo(2 / 6, 12) } });
});

test("a broadside is slower than the light gun", async () => {
  const world = await build({ ...DUEL, playerShips: { hull: 10_000 } });
  const [first, second] = world.players;
  world.command(0, { type: "fire", target: second.unit, gun: "light" });
  world.command(1, { type: "fire", target: first.unit, gun: "broadside" });
  const shots = ofType(run(world, 6), "attack");
  expect([first, second].map(({ unit }) => shots.filter((shot) => shot.unit === unit).length)).toEqual([12, 4]);
});

test("torn sails make moving dearer", async () => {
  const world = await build({ ...DUEL, playerShips: { maxTears: 2, light: { aim: "100", damage: "12" } } });
  const sail = { type: "sail", direction: "e", tiles: 12 } as const;
  expect(world.preview(1, sail)).toMatchObject({ ap: 48, turns: 4 });
  world.command(0, { type: "fire", target: world.players[1].unit });
  expect(ofType(run(world, 2), "sail-torn")).toHaveLength(2);
  world.command(0, { type: "wait" });
  expect(world.command(1, sail)).toMatchObject({ ap: 72, turns: 6 });
  expect(range(7).map(() => world.step().moves)).toEqual([2, 2, 2, 2, 2, 2, 0]);
});

test("the last player afloat wins, and the sea lives on", async () => {
  const world = await build({ ...DUEL, playerShips: { hull: 8, light: { aim: "100", damage: "10" } } });
  const [loser, winner] = world.players;
  world.command(1, { type: "fire", target: loser.unit });
  expect(world.step().events).toEqual([
    { type: "attack", unit: winner.unit, target: loser.unit, hit: true, damage: 8 },
    { type: "sunk", unit: loser.unit, by: winner.unit, bounty: 0 },
    { type: "game-over", winner: 1 },
  ]);
  expect([world.over, world.winner, world.step().turn]).toEqual([true, 1, 2]);
  expect([0, 1].map((player) => world.command(player, { type: "wait" }))).toMatchObject([{ reason: "sunk" }, { reason: "game-over" }]);
  expect(world.view(0).units).toEqual([]);
  expect(world.view(0).fog).not.toContain(2);
});

test("a lone player who sinks has lost to nobody", async () => {
  const world = await build({ ...DUEL, players: 1, humans: 1, monsters: { tilesEach: 4 }, playerShips: { hull: 5 } });
  expect(world.over).toBe(false);
  expect(ofType(run(world, 60), "game-over")).toEqual([{ type: "game-over", winner: null }]);
});

test("the dead return: monsters at their breeding ground, trading ships at a port", async () => {
  const { broken, check } = ruleBook();
  const returns = [0, 0];
  for (const seed of range(10)) {
    const world = await build({ preset: "classic", seed, players: 3, ships: { hull: 8 } });
    const { units } = world;
    const sunkAt = new Map<number, number>();
    while (world.turn < 150) {
      const { events, turn } = world.step();
      for (const { unit } of ofType(events, "sunk")) sunkAt.set(unit, turn);
      for (const { unit } of ofType(events, "returned")) {
        const isShip = units.kind[unit] === SHIP;
        const homes = isShip ? world.ports : [world.grounds[units.ground[unit]]];
        const isHome = homes.some((home) => tilesApart(world, home, pointOf(world, unit)) === 0);
        check(isHome && units.alive[unit] && units.kind[unit] !== PLAYER, "it returns at home");
        check(turn - (sunkAt.get(unit) as number) === (isShip ? 10 : 20), "it returns on time");
        check(units.reputation[unit] === 0, "it returns with no reputation");
        returns[units.kind[unit]]++;
      }
    }
  }
  expect([...broken]).toEqual([]);
  expect(Math.min(...returns)).toBeGreaterThan(20);
});

test("a monster strikes once a turn, within the reach of its species", async () => {
  const world = await build({
    ...DUEL,
    width: 20,
    height: 20,
    players: 1,
    humans: 1,
    monsters: { tilesEach: 10 },
    playerShips: { hull: 10_000 },
  });
  const { units } = world;
  const farthest = [0, 0, 0, 0];
  for (const _ of range(200)) {
    const attacks = ofType(world.step().events, "attack");
    expect(new Set(attacks.map(({ unit }) => unit)).size).toBe(attacks.length);
    for (const { unit } of attacks) {
      farthest[units.species[unit]] = Math.max(farthest[units.species[unit]], tilesApart(world, pointOf(world, unit), world.players[0]));
    }
  }
  expect(farthest).toEqual([1, 3, 1, 1]);
});

test("reputation adds to a monster's damage and to its bounty", async () => {
  const species = [{ ...SERPENT, hull: 1, aim: "100", damage: "5" }];
  const monsters = { species, strength: { min: 1, max: 1 }, maxReputation: 12, reputationPerStrength: 4, tilesEach: 50 };
  const playerShips = { hull: 10_000, armour: 0, light: { aim: "100" } };
  const world = await build({ preset: "classic", players: 1, humans: 1, monsters, playerShips, ships: { gun: { aim: "0" } } });
  const me = world.players[0].unit;
  const bites = range(400).flatMap(() => {
    const reputation = world.units.reputation.slice();
    const hits = ofType(world.step().events, "attack").filter(({ hit }) => hit);
    return hits.map(({ unit, damage }) => ({ damage, expected: 6 + Math.floor(reputation[unit] / 4) }));
  });
  expect(bites.filter(({ damage, expected }) => damage !== expected)).toEqual([]);
  expect(new Set(bites.map(({ damage }) => damage)).size).toBeGreaterThan(2);

  const fireOnAny = () => idsOf(world, MONSTER).find((target) => world.command(0, { type: "fire", target }).ok);
  while (fireOnAny() === undefined) world.step();
  const target = fireOnAny() as number;
  expect(world.preview(0, { type: "fire", target })).toMatchObject({ bounty: 32 });
  let sunk = ofType(world.step().events, "sunk").find(({ by }) => by === me);
  while (!sunk) sunk = fireOnAny() === undefined ? void world.step() : ofType(world.step().events, "sunk").find(({ by }) => by === me);
  expect([sunk.bounty, world.players[0].gold]).toEqual([32, 132]);
});

test("monsters hunt trading ships too, but much prefer players", async () => {
  const choices: boolean[] = [];
  let shipsHunted = 0;
  for (const seed of range(6)) {
    const world = await build({ preset: "classic", seed, players: 8, humans: 8, playerShips: { hull: 10_000 } });
    const { units } = world;
    while (world.turn < 200) {
      for (const { unit, target } of ofType(world.step().events, "hunt-started")) {
        const kind = target === null ? undefined : units.kind[target];
        const seesPlayer = world.players.some((player) => distance(world, player, pointOf(world, unit)) <= units.sight[unit]);
        if (seesPlayer) choices.push(kind === PLAYER);
        if (kind === SHIP) shipsHunted++;
      }
    }
  }
  expect(Math.min(choices.length, shipsHunted)).toBeGreaterThan(20);
  expect(share(choices, Boolean)).toBeGreaterThan(0.95);
});

test("a trading ship shoots back, and fires first only near a terrorised port", async () => {
  const { broken, check } = ruleBook();
  const shots = { back: 0, first: 0 };
  for (const seed of range(6)) {
    const world = await build({ preset: "classic", seed, fights: true });
    const { units } = world;
    const attackers = new Map<number, number>();
    while (world.turn < 200) {
      const terrorised = world.ports.filter((port) => port.terrorised);
      const alarmed = idsOf(world, SHIP).filter((id) => terrorised.some((port) => distance(world, port, pointOf(world, id)) <= 8));
      for (const { unit, target } of ofType(world.step().events, "attack")) {
        if (units.kind[unit] === MONSTER) attackers.set(target, unit);
        else if (attackers.get(unit) === target) shots.back++;
        else {
          shots.first++;
          check(alarmed.includes(unit), "an unprovoked shot comes from near a terrorised port");
        }
      }
    }
  }
  expect([...broken]).toEqual([]);
  expect(Math.min(shots.back, shots.first)).toBeGreaterThan(50);
});

test.each([
  { preset: "classic", players: 2 },
  { preset: "classic", players: 5, flocks: true },
  { width: 200, height: 200, players: 4 },
] as const)("games between computer captains end with a winner: %j", async (options) => {
  const [winners, byRivals, deals]: [Set<number | null>, boolean[], number[]] = [new Set(), [], []];
  for (const seed of range(10)) {
    const world = await build({ ...options, seed });
    const events = [];
    while (!world.over && world.turn < 600) events.push(...world.step().events);
    expect(world.players.flatMap(({ afloat }, player) => (afloat ? [player] : []))).toEqual([world.winner]);
    winners.add(world.winner);
    const { kind } = world.units;
    byRivals.push(...ofType(events, "sunk").flatMap(({ unit, by }) => (kind[unit] === PLAYER ? [kind[by] === PLAYER] : [])));
    deals.push(ofType(events, "traded").length);
  }
  expect(winners.size).toBeGreaterThan(1);
  expect(share(byRivals, Boolean)).toBeGreaterThan(0.5);
  expect(mean(deals)).toBeGreaterThan(1);
});

test("a computer captain beats a player who only waits", async () => {
  const winners = [];
  for (const seed of range(8)) {
    const world = await build({ preset: "classic", seed, players: 2, humans: 1 });
    while (!world.over && world.turn < 600) world.step();
    winners.push(world.winner);
  }
  expect(share(winners, (winner) => winner === 1)).toBeGreaterThan(0.8);
});
