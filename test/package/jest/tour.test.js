// Jest runs this with its default settings, once in each environment. tour.js is the tour, compiled to CommonJS.
const { readFileSync } = require("node:fs");
const { loadSeaWorld } = require("tilesim/sea");
const expected = require("./expected.json");
const { createEngine, tour } = require("./tour.js");

test.each(expected.entries)("%s loads", (name) => {
  expect(() => require(name)).not.toThrow();
});

test("the tour gives Node's answers", async () => {
  const engine = await createEngine({ threads: 2 });
  expect(await tour(engine)).toEqual({ threads: globalThis.window ? 1 : 2, answers: expected.answers });
  engine.dispose();
}, 120_000);

test("a save that Node has read loads", async () => {
  const world = await loadSeaWorld(await createEngine(), readFileSync(require.resolve("tilesim/samples/sea/classic-game-v1.sea")));
  expect(world.ports.length).toBeGreaterThan(0);
}, 120_000);
