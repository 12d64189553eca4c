import { describe, expect, it } from "vitest";
import { adjustLevel, generateLevel, LEVELS, playLevel, TOWER_TYPES, TowersGame } from "../../../src/games/towers/index.js";
import { Random } from "../../../src/index.js";
import { failure } from "../../helpers.js";
import { referenceGame } from "../../reference/towers.js";
import { build, engine, eventsOf, FIELD, gameOf } from "./fixtures.js";

const RICH = { money: 2000 };
const refused = (reason) => ({ ok: false, reason, message: expect.any(String) });

describe("creeps", () => {
  it("walk 0.8 tiles a second and take a life at the exit", () => {
    const game = gameOf(FIELD, [{ count: 1 }]);
    game.step(20 + 100);
    expect(game.creeps).toMatchObject([{ type: "plain", health: 75, x: expect.closeTo(4), y: 1 }]);
    game.step(Infinity);
    expect(game.events).toEqual([
      { tick: 20, type: "wave-start", wave: 1 },
      { tick: 220, type: "life-lost", wave: 1, lives: 19 },
      { tick: 220, type: "won" },
    ]);
  });

  it("end the game with its last life", () => {
    const game = gameOf(FIELD, [{ count: 5, spacing: 0 }], { lives: 2 });
    game.step(Infinity);
    expect([game.outcome, game.lives]).toEqual(["lost", 0]);
    expect(build(game, 1, 0)).toEqual(refused("game-over"));
  });

  it("go round a tower built in their way, while flyers cross it", () => {
    const game = gameOf(FIELD, [
      [
        { count: 1, toughness: 100 },
        { count: 1, creep: "flying", toughness: 100 },
      ],
    ]);
    game.step(30);
    build(game, 4, 1);
    const visited = { plain: new Set(), flying: new Set() };
    for (; game.outcome === "playing"; game.step())
      for (const { type, x, y } of game.creeps) visited[type].add(Math.round(y) * 9 + Math.round(x));
    expect([visited.plain.has(13), visited.flying.has(13)]).toEqual([false, true]);
    expect(game.routes(1).map(({ tiles }) => [...tiles])).toEqual([[...visited.plain], [...visited.flying]]);
  });
});

describe("towers", () => {
  it("deal 10 twice a second, and a kill pays 6", () => {
    const game = gameOf(FIELD, [{ count: 1 }]);
    build(game, 1, 0);
    game.step(20 + 39);
    expect(game.creeps[0].health).toBe(75 - 40);
    game.step(Infinity);
    expect(eventsOf(game, "last-kill")).toEqual([{ tick: 90, type: "last-kill", wave: 1, x: 3, y: 1, bounty: 6 }]);
    expect(game.money).toBe(250 - 60 + 6);
  });

  it.each([
    ["basic", "plain", [10, 0]],
    ["basic", "armoured", [5, 0]],
    ["splash", "plain", [24, 24]],
    ["splash", "flying", [0, 0]],
    ["slow", "armoured", [1, 1]],
    ["line", "flying", [36, 36]],
  ])("a %s shot at two %s creeps deals %j", (tower, creep, damage) => {
    const game = gameOf(FIELD, [{ count: 2, spacing: 0, creep }]);
    build(game, 1, 0, tower);
    game.step(21);
    expect(game.creeps.map(({ health, maxHealth }) => maxHealth - health)).toEqual(damage);
    expect(game.creeps[0].slowed).toBe(tower === "slow");
  });

  it("gain damage and range by upgrades, and sell for half of all that was paid", () => {
    const game = gameOf(FIELD, [{ count: 1 }]);
    const at = { x: 2, y: 0 };
    build(game, at.x, at.y);
    game.command({ type: "upgrade", ...at });
    expect(game.towers).toEqual([{ type: "basic", ...at, rank: 2, damage: 17, range: 2.6, upgradeCost: 50, refund: 55, shot: null }]);
    game.command({ type: "sell", ...at });
    expect(game.events.map(({ type, money }) => `${type} ${money}`)).toEqual(["build 250", "upgrade 190", "sell 140"]);
    expect([game.money, game.towers]).toEqual([195, []]);
  });
});

describe("commands", () => {
  it("are refused with a reason, and then change nothing", () => {
    const game = gameOf(["..#.=....", "1.......X"], [{ count: 1 }], { money: 250 });
    build(game, 6, 0);
    for (let i = 0; i < 3; i++) game.command({ type: "upgrade", x: 6, y: 0 });
    game.step(21);
    const before = [game.hash(), game.events.length];
    const places = { "outside-map": [9, 0], "not-buildable": [4, 0], occupied: [6, 0], "creep-in-the-way": [1, 1], "seals-route": [2, 1] };
    for (const [reason, [x, y]] of Object.entries(places)) expect(build(game, x, y)).toEqual(refused(reason));
    expect(build(game, 0, 0)).toEqual({ ok: false, reason: "not-enough-money", message: "That costs 60, and you have 40." });
    expect(game.command({ type: "upgrade", x: 6, y: 0 })).toEqual(refused("fully-upgraded"));
    expect(game.command({ type: "sell", x: 0, y: 0 })).toEqual(refused("no-tower"));
    expect(game.command({ type: "call-wave" })).toEqual(refused("no-more-waves"));
    expect(game.preview({ type: "sell", x: 6, y: 0 })).toEqual({ ok: true });
    expect([game.hash(), game.events.length]).toEqual(before);
  });

  it("cannot seal in a creep, or a spawn that no wave uses", () => {
    const game = gameOf(["1.......X", ".#######.", "........."], [{ count: 1, toughness: 100 }], RICH);
    game.step(20 + 100);
    expect(build(game, 1, 0).ok).toBe(true);
    expect(build(game, 7, 0)).toEqual(refused("seals-route"));
    expect(build(gameOf(["1.X.2"], [{ count: 1 }]), 3, 0)).toEqual(refused("seals-route"));
  });

  it("throw when malformed", () => {
    const game = gameOf(FIELD, [{ count: 1 }]);
    for (const command of [
      null,
      { type: "dig" },
      { type: "build", tower: "laser", x: 1, y: 0 },
      { type: "sell", x: 0.5, y: 0 },
      { type: "speed", speed: 0 },
    ]) {
      expect(() => game.command(command)).toThrow(failure("INVALID_ARGUMENT", /command/));
    }
  });

  it("call a wave early, beside the one on the map", () => {
    const game = gameOf(FIELD, [{ count: 3 }, { count: 1 }, { count: 1 }], { settings: { earlyCallBonus: 2 } });
    game.step(20);
    expect(game.nextWaveIn).toBe(22);
    game.command({ type: "call-wave" });
    game.step();
    expect([game.wave, game.money, game.creeps.map(({ wave }) => wave)]).toEqual([2, 250 + 44, [1, 2]]);
    expect(game.nextWaveIn).toBe(19.95);
  });
});

describe("time", () => {
  it("obeys pause and speed in advance, and ends the same at any speed", () => {
    const hashes = [0.5, 1, 37].map((speed) => {
      const game = gameOf(FIELD, [{ count: 6 }]);
      build(game, 4, 1);
      game.command({ type: "speed", speed });
      game.command({ type: "pause", paused: true });
      game.advance(5);
      game.command({ type: "pause", paused: false });
      for (let frame = 0; frame < 12; frame++) game.advance(1 / 60);
      expect(game.tick).toBe(4 * speed);
      while (game.outcome === "playing") game.advance(1 / 60, () => {});
      return game.hash();
    });
    expect(new Set(hashes).size).toBe(1);
  });

  it("plays another game's events back to the same end", () => {
    const { events, lives } = playLevel(engine, LEVELS.canyon);
    const game = new TowersGame(engine, LEVELS.canyon);
    game.playBack(events);
    expect([game.events, game.lives]).toEqual([events, lives]);
    const poorer = new TowersGame(engine, adjustLevel(LEVELS.canyon, { money: 0 }));
    expect(() => poorer.playBack(events)).toThrow(failure("INVALID_ARGUMENT", /events\[0\].*you have 0/));
  });

  it.each([[1], [2], [3], [4], [5, "odd-r"], [6, "even-r"], [7, "odd-q"], [8, "even-q"]])(
    "agrees with the reference on every tick of generated level %i (hexes: %s)",
    (seed, hex) => {
      // Odd numbers keep creeps from the very edge of a range, where the two may round differently.
      const creeps = { plain: { speed: 0.8123 }, fast: { speed: 1.6371 }, armoured: { speed: 0.6077 }, flying: { speed: 0.9191 } };
      const generated = generateLevel({ seed, hex, width: 12, height: 8, waves: 6 });
      const level = adjustLevel(generated, { money: 900, lives: 1000, settings: { creeps } });
      const game = new TowersGame(engine, level);
      const random = new Random(seed);
      const states = [];
      while (game.outcome === "playing") {
        if (random.chance(0.02)) build(game, random.int(12), random.int(8), random.pick(TOWER_TYPES));
        game.step();
        states.push({ money: game.money, lives: game.lives, health: game.creeps.map(({ health }) => health) });
      }
      const reference = referenceGame(level, game.settings, eventsOf(game, "build"));
      expect(game.towers.length).toBeGreaterThan(6);
      expect(states.findIndex((state) => JSON.stringify(state) !== JSON.stringify(reference.next().value))).toBe(-1);
    },
  );
});

describe("clones", () => {
  it("go their own way, outlive the original, and leave no engine memory behind", () => {
    const used = engine.memory.used;
    const game = gameOf(FIELD, [{ count: 40, spacing: 0.1 }], RICH);
    build(game, 1, 0, "slow");
    game.step(100);
    const [twin, other] = [game.clone(), game.clone()];
    build(other, 6, 1);
    for (const each of [game, twin, other]) each.step(100);
    expect([twin.hash(), twin.events]).toEqual([game.hash(), game.events]);
    expect(other.hash()).not.toBe(game.hash());
    game.dispose();
    game.dispose();
    expect(() => game.step()).toThrow(failure("DISPOSED"));
    expect(twin.command({ type: "sell", x: 1, y: 0 }).ok).toBe(true);
    twin.dispose();
    other.dispose();
    expect(engine.memory.used).toBe(used);
  });
});
