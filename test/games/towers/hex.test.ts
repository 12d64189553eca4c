import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import {
  checkLevel,
  formatLog,
  generateLevel,
  HEX_LEVELS,
  LEVELS,
  levelHash,
  parseLevel,
  parseLog,
  playLevel,
  Replay,
  TowersBot,
  TowersGame,
} from "../../../src/games/towers/index.js";
import { Terrain } from "../../../src/games/towers/terrain.js";
import { Grid } from "../../../src/index.js";
import { failure, projectPath } from "../../helpers.js";
import { centreOf } from "../../reference/towers.js";
import { build, engine, eventsOf, gameOf } from "./fixtures.js";

function replayed(level, text: string) {
  const replay = new Replay(engine, level, parseLog(text).games[0]);
  replay.seek(Infinity);
  return replay;
}

describe.each(["odd-r", "even-r", "odd-q", "even-q"])("a level of %s hexes", (hex) => {
  it("joins its tiles as a Grid does, and has two steps within a range of 2 everywhere", () => {
    const terrain = new Terrain(Array(13).fill(".".repeat(12)), hex);
    const grid = new Grid(engine, { width: 12, height: 13, hex });
    const tiles = [...Array(terrain.size).keys()];
    for (const tile of tiles) {
      const within = (steps) => tiles.filter((other) => grid.geometry.distance(terrain.pointOf(tile), terrain.pointOf(other)) <= steps);
      expect(new Set([tile, ...terrain.neighbours.slice(6 * tile, 6 * tile + 6).filter((next) => next >= 0)])).toEqual(new Set(within(1)));
      expect(tiles.filter((other) => terrain.distance(tile, other) <= 2)).toEqual(within(2));
    }
    grid.dispose();
  });

  it("puts creeps and shots on the drawn map, and towers on their column and row", () => {
    const game = gameOf([".....", ".1..X", "....."], [{ count: 1 }], { hex });
    build(game, 1, 2);
    game.step(20);
    const { x, y } = centreOf(hex, 1, 1);
    const place = { x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) };
    expect([game.creeps, game.towers]).toMatchObject([[place], [{ x: 1, y: 2, shot: place }]]);
    expect(game.geometry.toPixel({ x: 1, y: 1 }, 1)).toEqual({ x: expect.closeTo(x + 0.5), y: expect.closeTo(y + 0.5) });
    expect(game.command({ type: "sell", x: 1, y: 2 }).ok).toBe(true);
    expect(game.events.filter((event) => "tower" in event)).toMatchObject(Array(2).fill({ x: 1, y: 2 }));
  });

  it("keeps flights along its ragged edges on the map", () => {
    for (const map of [["1.....X"], ["1", ".", ".", ".", ".", ".", "X"], [".1....X", "......."], ["..", ".1", "..", "..", "..", ".X"]]) {
      const game = gameOf(map, [{ count: 1, creep: "flying" }], { hex });
      const [{ tiles }] = game.routes(1);
      expect([tiles[0], tiles.at(-1)]).toEqual(["1", "X"].map((symbol) => map.join("").indexOf(symbol)));
      expect(Math.max(...tiles)).toBeLessThan(map.join("").length);
    }
  });

  it("is generated, played by the planner, logged and replayed exactly", () => {
    const level = generateLevel({ seed: hex, hex, width: 14, height: 9, waves: 6 });
    const game = new TowersGame(engine, level);
    new TowersBot(game, { abilities: [1, 2, 3, 4, 5], trials: 10 }).play();
    const replay = replayed(level, formatLog(game, { player: "bot", date: new Date() }));
    expect([replay.sameLevel, replay.differences, replay.game.hash()]).toEqual([true, [], game.hash()]);
    expect(new Set(eventsOf(game, "last-kill").map((tile) => game.geometry.contains(tile)))).toEqual(new Set([true]));
  });
});

it("lets creeps through a gap that only hexes have, and will not let it be sealed", () => {
  const game = gameOf(["#.#", "1#X"], [{ count: 1 }], { hex: "odd-q" });
  expect([...game.routes(1)[0].tiles]).toEqual([3, 1, 5]);
  expect(build(game, 1, 0).reason).toBe("seals-route");
});

it("refuses to generate an unknown layout", () => {
  expect(() => generateLevel({ seed: 1, hex: "flat" })).toThrow(failure("INVALID_ARGUMENT", /hex must be/));
});

it.each(Object.entries(HEX_LEVELS))("the bot passes %s, whose damage the check predicts closely", async (_, level) => {
  expect(playLevel(engine, level).won).toBe(true);
  const { waves } = await checkLevel(engine, level);
  for (const { predictedDamage, simulatedDamage } of waves) expect(Math.abs(predictedDamage / simulatedDamage - 1)).toBeLessThan(0.3);
});

it("replays the stored log of a version 2 level exactly", () => {
  const sample = (name) => readFileSync(projectPath("samples/towers/logs", name), "utf8");
  const replay = replayed(parseLevel(sample("hex-v2.json")), sample("hex-v2.log"));
  expect(replay).toMatchObject({ sameLevel: true, differences: [], matched: replay.checkpoints });
  expect(replay.checkpoints).toBeGreaterThan(5);
});

it("plays levels of squares to the hashes that release 1.0.0 gives", () => {
  const played = [LEVELS.canyon, LEVELS.siege, generateLevel({ seed: 1 })].map((level) => {
    const game = new TowersGame(engine, level);
    new TowersBot(game).play();
    return [level.name, [levelHash(level), game.hash()]];
  });
  expect(Object.fromEntries(played)).toEqual({
    canyon: ["6586d24b9e0d1172", "1514be802e265f37"],
    siege: ["700727d273290fc3", "951dfa61689cbf13"],
    "seed-1": ["cc195fd011e59445", "2366c546fb1afe0d"],
  });
});
