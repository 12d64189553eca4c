import { readFileSync } from "node:fs";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  adjustLevel,
  formatLog,
  generateLevel,
  type Level,
  parseLevel,
  parseLog,
  Replay,
  type ReplayOptions,
  TOWER_TYPES,
  TowersGame,
} from "../../../../src/games/towers/index.js";
import { createEngine, Random } from "../../../../src/index.js";
import { failure, projectPath } from "../../../helpers.js";
import { expectSurvivesMutations } from "../../../mutations.js";
import { asOtherGames, HEADING, LANE, loggedGame, playLane } from "./games.js";

const engine = await createEngine();
const played = playLane(engine);
const LOG = formatLog(played, HEADING);
const lineOf = (text: string, log = LOG) => log.split("\n").findIndex((line) => line.includes(text)) + 1;
const sample = (name: string) => readFileSync(projectPath("samples/towers/logs", name), "utf8");

function replayed(log: string | string[], options: ReplayOptions = {}, level: Level = LANE) {
  const replay = new Replay(engine, level, typeof log === "string" ? parseLog(log).games[0] : loggedGame(log), options);
  onTestFinished(() => replay.dispose());
  replay.seek(Infinity);
  return replay;
}

function playAtRandom(level: Level, seed: number) {
  const random = new Random(seed);
  const game = new TowersGame(engine, level);
  while (game.outcome === "playing") {
    const place = game.towers.length > 0 && random.int(3) === 0 ? random.pick(game.towers) : undefined;
    if (place) game.command({ type: random.int(4) === 0 ? "sell" : "upgrade", x: place.x, y: place.y });
    else if (random.int(30) === 0) game.command({ type: "call-wave" });
    else game.command({ type: "build", tower: random.pick(TOWER_TYPES), x: random.int(game.width), y: random.int(game.height) });
    game.step(random.int(40));
  }
  onTestFinished(() => game.dispose());
  return game;
}

describe("our logs", () => {
  it("hold every kind of event", () => {
    expect(LOG).toMatch(
      /^lane start; 11\/05\/2026 14:02:51;\nlane; 0.00; tilesim-log; 1; Ada; [0-9a-f]{16};\nlane; 1.00; build; basic; 3.0; 250;\n/,
    );
    const { games, warnings } = parseLog(LOG);
    const types = "start format build wave-start pause upgrade resume speed killlast call-wave lifelose sell won end";
    expect(new Set(games[0].events.map(({ type }) => type))).toEqual(new Set(types.split(" ")));
    expect(warnings).toEqual([]);
  });

  it("cannot be broken by a name", () => {
    const level = { ...LANE, name: "a; 1; win;\nb start" };
    const log = formatLog(playLane(engine, level), { ...HEADING, player: "x;\r\ny\u2028z" });
    expect(parseLog(log)).toMatchObject({ warnings: [], games: [{ player: "x, y z", level: "a, 1, win, b start" }] });
    expect(replayed(log).differences).toEqual([]);
  });

  it.each([1, 2, 3, 4, 5, 6])("replay exactly, and write the same log again (seed %i)", (seed) => {
    const level = adjustLevel(generateLevel({ seed, waves: 6 }), { money: 400 * seed, lives: 3 * seed });
    const game = playAtRandom(level, seed);
    const log = formatLog(game, HEADING);
    for (const resync of [false, true]) {
      const replay = replayed(log, { resync }, level);
      expect(replay).toMatchObject({ differences: [], sameLevel: true, matched: replay.checkpoints });
      expect(replay.game.hash()).toBe(game.hash());
      expect(formatLog(replay.game, HEADING)).toBe(log);
    }
  });

  it("replay as far as they go when cut at any line", () => {
    const lines = LOG.split("\n");
    for (let count = 1; count < lines.length; count++) expect(replayed(lines.slice(0, count).join("\n")).differences).toEqual([]);
  });

  it("of version 1 still replay exactly", () => {
    const replay = replayed(sample("ridge-v1.log"), {}, parseLevel(sample("ridge-v1.json")));
    expect(replay).toMatchObject({ differences: [], sameLevel: true, matched: replay.checkpoints, game: { outcome: "won" } });
    expect(replay.checkpoints).toBeGreaterThan(5);
  });

  it("can be scrubbed both ways, and give their memory back", () => {
    const before = engine.memory.used;
    const replay = replayed(LOG);
    replay.seek(12);
    const early = replay.game.hash();
    expect(replay.game).toMatchObject({ seconds: 12, wave: 1, outcome: "playing" });
    for (const seconds of [3, 29.5, 7, 11.95, 12]) replay.seek(seconds);
    expect(replay.game.hash()).toBe(early);
    replay.dispose();
    expect(engine.memory.used).toBe(before);
    expect(() => replay.seek(1)).toThrow(failure("DISPOSED"));
  });
});

describe("differences", () => {
  it.each([
    ["tile", /(killlast; wave1); \d+\.\d+/, "$1; 9.10", "killlast; wave1", /dies on 9\.10/],
    ["time", /[\d.]+(; killlast; wave1)/, "14.95$1", "killlast; wave1", /at 14\.95 s/],
    ["lives", /(lifelose; wave2); 9/, "$1; 7", "lifelose", /leaving 7.*leaving 9/],
    ["result", /; win;/, "; loss;", "; win;", /is lost.*is won/],
  ])("name the line of a checkpoint with another %s", (_, pattern, replacement, original, message) => {
    const { differences } = replayed(LOG.replace(pattern, replacement));
    expect(differences).toMatchObject([
      { line: lineOf(original), kind: "checkpoint", message: expect.stringMatching(message), correction: null },
    ]);
  });

  it("include a life that the log does not lose", () => {
    expect(replayed(LOG.replace(/^.*lifelose.*\n/gm, "")).differences[0].message).toMatch(/takes a life.*not in the log/);
  });

  it("report a wrong sum of money once, and a changed level", () => {
    expect(replayed(LOG, {}, adjustLevel(LANE, { money: 300 }))).toMatchObject({
      sameLevel: false,
      differences: [{ line: 3, kind: "money" }],
    });
  });

  it("allow another game its own frame times, last fields and tower names", () => {
    const log = asOtherGames(LOG)
      .replace(/([\d.]+)(; killlast; \w+; [\d.]+); \d+/g, (_, time, middle) => `${(Number(time) + 0.08).toFixed(2)}${middle}; whatever`)
      .replaceAll("basic", "active_tower")
      .replace("splash", "Bomb Tower");
    expect(replayed(log)).toMatchObject({ differences: [], sameLevel: null, towers: { active_tower: "basic", "Bomb Tower": "splash" } });
    expect(replayed(log, { tolerance: 0 }).differences[0].line).toBe(lineOf("killlast", log));
    expect(replayed(log, { towers: { ACTIVE_tower: "slow" } }).game.towers[0].type).toBe("slow");
  });
});

describe("resync", () => {
  const corrections = (replay: Replay) => replay.differences.map(({ correction }) => correction);

  it("removes creeps that the log says are dead, and takes the lives it says are lost", () => {
    const replay = replayed(["6.5; killlast; wave1; 1.1; 6", "19; lifelose; wave2; 9", "19.5; end"], { resync: true });
    expect(corrections(replay)).toEqual(["removed 3 creeps of wave 1", "let a creep of wave 2 through"]);
    expect(replay.game.lives).toBe(9);
    expect(replay.game.creeps.map(({ wave }) => wave)).toEqual([2, 2]);
  });

  it("gives back lives, even the last, and ends as the log does", () => {
    const replay = replayed(["100; win"], { resync: true }, adjustLevel(LANE, { lives: 1 }));
    expect(corrections(replay)).toEqual([...Array(9).fill("gave the life back"), "ended the game as won"]);
    expect(replay.game).toMatchObject({ outcome: "won", lives: 1 });
  });

  it("takes a life that is lost just as the game ends", () => {
    const log = asOtherGames(LOG).replace(/^(.*); win;/m, "$1; lifelose; wave3; 0;\n$&");
    expect(replayed(log, { resync: true }).game).toMatchObject({ outcome: "won", lives: played.lives - 1 });
  });

  it("carries out refused commands where the map allows", () => {
    const lines = ["1; build; gun; 5.0; 20", "2; upgrade; 7.0; 0", "3; build; gun; 50.0; 0", "7.5; build; gun; 2.1; 0"];
    const replay = replayed(lines, { resync: true });
    expect(corrections(replay)).toEqual([
      "set the money to 20",
      "let it go ahead for the money there was",
      "built a basic tower there first",
      "skipped the line",
      expect.stringMatching(/^removed \d creeps? from 2.1 and built/),
    ]);
    expect(replay.game.towers.map(({ x, rank }) => `${x}:${rank}`)).toEqual(["5:1", "7:2", "2:1"]);
  });

  it.each([1, 2, 3, 4, 5, 6])("reaches the log's result and lives under other rules (seed %i)", (seed) => {
    const level = adjustLevel(generateLevel({ seed, waves: 6 }), { money: 400 * seed });
    const game = playAtRandom(level, seed);
    const creeps = { plain: seed % 2 ? { health: 20 } : { health: 300, speed: 1.5 } };
    const replay = replayed(formatLog(game, HEADING), { resync: true }, adjustLevel(level, { settings: { creeps } }));
    expect(replay.differences.length).toBeGreaterThan(0);
    expect(replay.game).toMatchObject({ outcome: game.outcome, lives: game.lives, tick: game.tick });
  });

  it("survives mutations, and the latest time that a log may have", async () => {
    expect(replayed(["86400; build; gun; 1.0; 250"], { resync: true }).game.towers).toHaveLength(1);
    await expectSurvivesMutations(LOG, (text) =>
      parseLog(text).games.map((game, index) => {
        const replay = new Replay(engine, LANE, game, { resync: (text.length + index) % 3 > 0 });
        replay.seek(Infinity);
        return replay.dispose();
      }),
    );
  });
});
