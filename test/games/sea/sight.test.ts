import { expect, test } from "vitest";
import { build, distance, idsOf, MONSTER, pointOf, range, ruleBook, SHIP } from "./worlds.js";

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
