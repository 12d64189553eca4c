import fc from "fast-check";
import { expect, test } from "vitest";
import { createSeaWorld, loadSeaWorld } from "../../../src/games/sea/index.js";
import { failure } from "../../helpers.js";
import { build, engine, LAND, pointOf, range, tileOf } from "./worlds.js";

const whole = (min: number, max: number) => fc.integer({ min, max });
const oneOf = fc.constantFrom;
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const side = fc.oneof(whole(1, 3), whole(1, 24));

/** Cramped maps, and settings at their bounds. */
const options = fc.record({
  width: side,
  height: side,
  seed: whole(0, 1e6),
  players: whole(1, 3),
  fights: fc.boolean(),
  flocks: fc.boolean(),
  secrets: fc.boolean(),
  landBlocksSight: fc.boolean(),
  terrain: fc.record({ land: oneOf(0, 0.2, 0.5), shallows: oneOf(0, 0.3), featureSize: oneOf(1, 2, 6) }),
  routes: some({ divisor: oneOf(0.1, 1), deepCost: oneOf(1, 255) }),
  ships: some({ hull: oneOf(1, 30), returnTurns: oneOf(1, 3), speed: oneOf({ max: 32 }) }),
  monsters: some({ tilesEach: oneOf(5, 40), returnTurns: oneOf(1, 3), wanderRange: oneOf(1, 10), restTurns: oneOf({ min: 0 }) }),
  playerShips: some({
    speed: oneOf(1, 32),
    sight: oneOf(1, 2, 64),
    hull: oneOf(5, 10_000),
    shallowAp: oneOf(0, 1000),
    tearDamage: oneOf(1),
  }),
  flocking: fc.record({ tilesPerFish: oneOf(3), tilesPerBird: oneOf(9), fish: some({ maxSpeed: oneOf(32), minSpeed: oneOf(0) }) }),
});

const command = fc.oneof(
  fc.record({ type: oneOf("sail"), direction: oneOf("n", "ne", "e", "se", "s", "sw", "w", "nw"), tiles: oneOf(1, 2, 50) }),
  fc.record({ type: oneOf("sail"), to: fc.record({ x: whole(0, 23), y: whole(0, 23) }) }),
  fc.record({ type: oneOf("fire"), target: whole(0, 99), gun: oneOf("light", "broadside"), shots: oneOf(undefined, 1, 3) }),
  fc.record({ type: oneOf("trade"), deal: oneOf("buy", "sell", "repair"), amount: oneOf(undefined, 1) }),
  fc.record({ type: oneOf("wait", "hand-over") }),
);

function aimedAt(world, given) {
  if (given.to) return { ...given, to: { x: given.to.x % world.width, y: given.to.y % world.height } };
  return given.type === "fire" ? { ...given, target: given.target % world.units.count } : given;
}

test("no legal play makes a save that does not load, or that goes on differently", async () => {
  let accepted = 0;
  const plays = fc.array(fc.tuple(whole(0, 2), command), { minLength: 4, maxLength: 12 });
  const holds = fc.asyncProperty(options, plays, async (settings, commands) => {
    using world = await createSeaWorld(engine, settings).catch((error) => {
      expect(error).toEqual(failure("INVALID_ARGUMENT", /no water/));
      return null;
    });
    for (const [player, given] of world ? commands : []) {
      if (world.command(player % settings.players, aimedAt(world, given)).ok) accepted++;
      using copy = await loadSeaWorld(engine, world.save());
      world.preview(0, { type: "sail", to: { x: 0, y: 0 } });
      for (const _ of range(2)) expect(copy.step()).toEqual(world.step());
      expect(copy.hash()).toBe(world.hash());
      expect(range(world.units.count).filter((id) => world.terrain[tileOf(world, pointOf(world, id))] === LAND)).toEqual([]);
    }
  });
  await fc.assert(holds, { numRuns: Number(process.env.MUTATIONS ?? 120) });
  expect(accepted).toBeGreaterThan(100);
});

test.each([
  [{ width: 1, height: 8 }, ["e", "w"]],
  [{ width: 8, height: 1 }, ["n", "s"]],
])("a sea of %j has no way to sail %j", async (size, directions) => {
  const world = await build({ ...size, seed: 55, players: 1, terrain: { land: 0.5, shallows: 0, featureSize: 2 } });
  const before = world.hash();
  for (const direction of directions) expect(world.command(0, { type: "sail", direction })).toMatchObject({ reason: "already-there" });
  expect(world.hash()).toBe(before);
});
