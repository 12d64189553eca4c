import { expect, test } from "vitest";
import { resolveSeaSettings } from "../../../src/games/sea/index.js";
import { failure } from "../../helpers.js";
import { expectSurvivesMutations } from "../../mutations.js";
import { build, run } from "./worlds.js";

test("the defaults are a large world with no players, fights or flocks", () => {
  expect(resolveSeaSettings()).toMatchObject({
    width: 1024,
    height: 1024,
    players: 0,
    fights: false,
    flocks: false,
    terrain: { land: 0.2, shallows: 0.2, octaves: 4, featureSize: 64 },
  });
});

test("features shrink with a small map, and players bring fights", () => {
  expect(resolveSeaSettings({ width: 80, height: 200 }).terrain.featureSize).toBe(25);
  expect(resolveSeaSettings({ players: 2 }).fights).toBe(true);
  expect(resolveSeaSettings({ players: 2, fights: false }).fights).toBe(false);
});

test("options override a preset field by field, and undefined overrides nothing", () => {
  const options = { preset: "classic", width: 90, height: undefined, terrain: { land: 0.1 }, monsters: { sight: { max: 5 } } } as const;
  expect(resolveSeaSettings(options)).toMatchObject({
    width: 90,
    height: 34,
    terrain: { land: 0.1, featureSize: 6, octaves: 2 },
    routes: { divisor: 1 },
    monsters: { sight: { min: 4, max: 5 } },
  });
});

test("resolved settings are frozen, and come through JSON unchanged", () => {
  const settings = resolveSeaSettings({ preset: "classic", players: 3 });
  expect(Object.isFrozen(settings.monsters.species[0])).toBe(true);
  expect(resolveSeaSettings(JSON.parse(JSON.stringify(settings)))).toEqual(settings);
});

test.each([
  [null, /options must be an object/],
  [[], /options must be an object/],
  [{ preset: "constructor" }, /preset must be one of "default", "classic"/],
  [{ width: 8193 }, /width must be at most 8192, but is 8193/],
  [{ width: "60" }, /width must be a number/],
  [{ height: 1.5 }, /height must be a whole number/],
  [{ widht: 5 }, /Did you mean "width"/],
  [{ seed: Number.NaN }, /seed must be a number or text/],
  [{ fights: "yes" }, /fights must be true or false/],
  [{ terrain: null }, /terrain must be an object/],
  [{ terrain: { land: 0.9 } }, /terrain.shallows must be no more than the share that terrain.land leaves, but is 0.2/],
  [{ players: 1, humans: 2 }, /humans must be no more than players, but is 2/],
  [{ monsters: { sight: { min: 9 } } }, /monsters.sight.max must be no less than min, but is 8/],
  [{ monsters: { species: [{ name: "eel" }] } }, /monsters.species\[0\].pace is missing/],
  [{ ships: { gun: { damage: "2x6" } } }, /ships.gun.damage must be a roll such as/],
  [{ ships: { gun: { damage: "5000d6" } } }, /at most 100 dice/],
  [{ onPhase: 3 }, /onPhase must be a function/],
])("%j is refused", async (options, message) => {
  await expect(build(options as never)).rejects.toThrow(failure("INVALID_ARGUMENT", message));
});

test("deep nesting and __proto__ do no harm", () => {
  const nested = JSON.parse(`${'{"terrain":'.repeat(3000)}1${"}".repeat(3000)}`);
  expect(() => resolveSeaSettings(nested)).toThrow(failure("INVALID_ARGUMENT", /terrain.terrain is not a known field/));
  expect(() => resolveSeaSettings(JSON.parse('{"terrain":{"__proto__":{"polluted":1},"land":2}}'))).toThrow(failure("INVALID_ARGUMENT"));
  expect({}).not.toHaveProperty("polluted");
});

test("mutated settings give a world that runs, or our own error", async () => {
  const sample = JSON.stringify(resolveSeaSettings({ preset: "classic", players: 2, flocks: true }));
  const parse = (text: string) => Promise.resolve(text).then(JSON.parse);
  const { refused } = await expectSurvivesMutations(sample, async (text) => {
    const options = await parse(text).catch(() => null);
    run(await build(options as never), 3);
  });
  expect(refused).toBeGreaterThan(0);
});
