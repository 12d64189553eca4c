import { expect, test } from "vitest";
import { Sight } from "../../../src/index.js";
import { build, distance, engine, idsOf, LAND, MONSTER, pointAt, pointOf, range, ruleBook, SHIP } from "./worlds.js";

test("sight and terror reach across the seams, whatever the map's size and the radius", async () => {
  const { broken, check } = ruleBook();
  const seen = new Set<boolean>();
  for (const seed of range(60)) {
    const terrorRadius = 1 + (seed % 7) * 1.5;
    const monsters = { tilesEach: 15 + 10 * (seed % 9), sight: { min: 1, max: 2 + (seed % 19) } };
    const shape = { width: 3 + ((13 * seed) % 90), height: 3 + ((7 * seed) % 50), terrain: { land: 0.05, featureSize: 9 } };
    const world = await build({ ...shape, seed, monsters, ports: { terrorRadius }, routes: { divisor: 1 } });
    const prey = [...world.ports, ...idsOf(world, SHIP).map((id) => pointOf(world, id))];
    const ids = idsOf(world, MONSTER);
    // No monster is resting before the first turn.
    for (const id of ids) {
      const seesPrey = prey.some((point) => distance(world, point, pointOf(world, id)) <= world.units.sight[id] + 1e-9);
      check(seesPrey === (world.units.hunting[id] === 1), `a monster hunts if it sees prey (seed ${seed})`);
      seen.add(seesPrey);
    }
    for (const _ of range(5)) {
      world.step();
      for (const port of world.ports) {
        const isClose = ids.some((id) => distance(world, port, pointOf(world, id)) <= terrorRadius + 1e-9);
        check(isClose === port.terrorised, `a monster close by terrorises a port (seed ${seed})`);
      }
    }
  }
  expect([...broken]).toEqual([]);
  expect(seen.size).toBe(2);
});

test("with landBlocksSight, players and monsters see only what a Sight over the land does", async () => {
  const { broken, check } = ruleBook();
  const hidden = new Set<string>();
  for (const seed of range(8)) {
    const shape = { width: 12 + 9 * seed, height: 40 - 4 * seed, terrain: { land: 0.3, featureSize: 4 } };
    const world = await build({ ...shape, seed, players: 2, landBlocksSight: true, monsters: { tilesEach: 25 }, routes: { divisor: 1 } });
    const { width, height, units } = world;
    using sight = new Sight(engine, { width, height, wrap: "both", opaque: world.terrain.map((kind) => Number(kind === LAND)) });
    const sees = (id, point) => sight.canSee(pointOf(world, id), point, units.sight[id]);
    const isNear = (id, point) => distance(world, point, pointOf(world, id)) <= units.sight[id];
    const prey = [...world.ports, ...world.players, ...idsOf(world, SHIP).map((id) => pointOf(world, id))];
    for (const id of idsOf(world, MONSTER)) {
      check(prey.some((point) => sees(id, point)) === (units.hunting[id] === 1), "a monster hunts if it sees prey");
      if (!units.hunting[id] && prey.some((point) => isNear(id, point))) hidden.add("prey");
    }
    const { unit } = world.players[0];
    for (; world.turn < 15 && units.alive[unit] && !world.over; world.step()) {
      const view = world.view(0);
      check(
        view.fog.every((state, tile) => (state === 2) === sees(unit, pointAt(world, tile))),
        "the fog lifts where the player sees",
      );
      for (const id of range(units.count).filter((id) => id !== unit && units.alive[id])) {
        const isSeen = sees(unit, pointOf(world, id));
        check(view.units.includes(id) === isSeen, "the view lists the units seen");
        check((world.preview(0, { type: "fire", target: id }).reason !== "out-of-sight") === isSeen, "only those can be fired on");
        if (!isSeen && isNear(unit, pointOf(world, id))) hidden.add("unit");
      }
    }
  }
  expect([...broken]).toEqual([]);
  expect([...hidden].sort()).toEqual(["prey", "unit"]);
});

test("a switch that is off leaves no trace in the settings or the hash", async () => {
  const [plain, off] = [await build({ preset: "classic" }), await build({ preset: "classic", secrets: false, landBlocksSight: false })];
  expect([off.settings, off.hash()]).toStrictEqual([plain.settings, plain.hash()]);
});
