import { describe, expect, it } from "vitest";
import { habitsOf, resolveBotOptions } from "../../../src/games/towers/bot/bot.js";
import { Planner } from "../../../src/games/towers/bot/planner.js";
import { adjustLevel, generateLevel, LEVELS, playLevel, TowersBot, TowersGame } from "../../../src/games/towers/index.js";
import { failure } from "../../helpers.js";
import { build, engine, eventsOf, FIELD, gameOf, levelOf } from "./fixtures.js";

/** Two roads too far apart for one tower. */
const TWO_ROADS = ["1=======X", ".........", "#########", "#########", "#########", ".........", "2=======X"];
const BASIC = ["basic"];
const ALL = [1, 2, 3, 4, 5];

function firstMoves(game, options) {
  const before = game.events.length;
  new TowersBot(game, options).act();
  return game.events.slice(before);
}

describe("ability 1", () => {
  const waves = [
    { spawn: 1, count: 2 },
    { spawn: 2, count: 20 },
  ];

  it("weighs tiles by strength and by how soon, within the horizon, and drops past waves", () => {
    const game = gameOf(TWO_ROADS, waves);
    const roads = (horizon) => {
      const weights = new TowersBot(game, { horizon }).weights();
      return [weights[4], weights[9], weights[58]];
    };
    expect(roads("all")).toEqual([150, 0, 1500 / 2]);
    expect(roads(1)).toEqual([150, 0, 0]);
    game.step(300);
    expect(roads(1)).toEqual([0, 0, 1500]);
  });

  it("builds where most weight is in reach", () => {
    const row = (options) => firstMoves(gameOf(TWO_ROADS, waves, { money: 60 }), { towers: BASIC, ...options })[0].y;
    expect([row({ abilities: [1] }), row({ abilities: [1], horizon: 1 }), row({ abilities: [] })]).toEqual([5, 1, 1]);
  });

  it("builds in the middle of a wave, on the tick when it can pay", () => {
    const result = playLevel(engine, levelOf(TWO_ROADS, [{ count: 25, toughness: 0.25 }, { count: 30 }], { money: 60 }), {
      abilities: [1],
      towers: BASIC,
    });
    const [, secondWave] = eventsOf(result, "wave-start");
    const builds = eventsOf(result, "build").filter(({ tick }) => tick < secondWave.tick);
    expect(builds.map(({ money }) => money)).toEqual([60, 60, 60]);
  });
});

describe("ability 2", () => {
  it("does not steer creeps away from its own guns", () => {
    // The best place by weight is the one open tile of the upper road, and a tower there sends creeps along the lower.
    const map = ["##.#####.#", "1==.=====X", "=########=", "=########=", "=########=", "=========="];
    const passesGuns = (abilities) => {
      const game = gameOf(map, [{ count: 10 }], { money: 120 });
      build(game, 2, 0);
      expect(firstMoves(game, { abilities, towers: BASIC })).toHaveLength(1);
      return game.routes(1)[0].tiles.includes(13);
    };
    expect([passesGuns([1]), passesGuns([1, 2]), passesGuns([2])]).toEqual([false, true, true]);
  });
});

describe("ability 3", () => {
  const firstMove = (abilities, basic) => {
    const game = gameOf(TWO_ROADS, [{ count: 10 }], { money: 120, settings: { towers: { basic } } });
    build(game, 4, 1);
    return firstMoves(game, { abilities, towers: BASIC })[0].type;
  };

  it("upgrades when that gains more damage per coin", () => {
    expect(firstMove([3], { upgradeDamage: 20 })).toBe("upgrade");
    expect(firstMove([1, 2], { upgradeDamage: 20 })).toBe("build");
    expect(firstMove([1, 3], { upgradeDamage: 2 })).toBe("build");
  });

  it("counts the larger range", () => {
    expect([0, 2].map((upgradeRange) => firstMove([1, 3], { upgradeDamage: 7, upgradeRange }))).toEqual(["build", "upgrade"]);
  });
});

describe("ability 4", () => {
  const sells = (abilities, waves) => {
    const game = gameOf(TWO_ROADS, waves, { money: 60 });
    build(game, 4, 1);
    return firstMoves(game, { abilities }).some(({ type }) => type === "sell");
  };
  const [upper, lower] = [
    { spawn: 1, count: 10 },
    { spawn: 2, count: 10 },
  ];

  it("sells a tower that the next wave will not meet, when another place is more than twice as good", () => {
    expect(sells([1, 4], [lower, lower, upper])).toBe(true);
    expect(sells([1, 2, 3], [lower, lower, upper])).toBe(false);
  });

  it("keeps it when the next wave meets it, or later waves need it", () => {
    expect(sells([1, 4], [{ ...upper, count: 1 }, lower, lower])).toBe(false);
    expect(sells([1, 4], [lower, upper, upper])).toBe(false);
  });
});

describe("ability 5", () => {
  const level = adjustLevel(generateLevel({ seed: 2, waves: 6, difficulty: 1.3 }), { money: 200 });

  it("passes a level that the rules lose, by a longer route", () => {
    const [rules, planner] = [[1, 2, 3, 4], ALL].map((abilities) => {
      const game = new TowersGame(engine, level);
      new TowersBot(game, { abilities, trials: 15 }).play();
      return { outcome: game.outcome, steps: game.routes(1)[0].tiles.length };
    });
    expect([rules.outcome, planner.outcome]).toEqual(["lost", "won"]);
    expect(planner.steps).toBeGreaterThan(rules.steps);
  });

  it("spends a fixed number of trials on a decision, and leaves the game as it was", () => {
    const game = new TowersGame(engine, level);
    const planner = new Planner(habitsOf(resolveBotOptions({})), 7);
    const before = game.hash();
    planner.decide(game.simulation);
    expect([planner.trialsRun, game.hash()]).toEqual([4 * 7, before]);
    game.command({ type: "call-wave" });
    planner.decide(game.simulation);
    expect(planner.trialsRun).toBe(5 * 7);
  });

  it("answers flyers and armour with towers that hurt them, even by itself", () => {
    const built = (creep) => {
      const { events } = playLevel(engine, levelOf(FIELD, [{ creep, count: 12, spacing: 0.5 }], { money: 240 }), { abilities: [5] });
      return events.filter(({ type, tick }) => type === "build" && tick === 0).map(({ tower }) => tower);
    };
    expect(built("armoured").filter((tower) => tower === "splash" || tower === "line")).not.toEqual([]);
    expect(built("flying").filter((tower) => tower === "splash")).toEqual([]);
  });
});

describe("the bot", () => {
  it.each(Object.keys(LEVELS))("passes %s, and frees its memory", (name) => {
    const used = engine.memory.used;
    expect(playLevel(engine, LEVELS[name])).toMatchObject({ won: true, wavesSurvived: LEVELS[name].waves.length });
    expect(engine.memory.used).toBe(used);
  });

  it.each([[[1]], [[1, 2, 3, 4]], [ALL]])("with abilities %j plays the same game tick by tick as at full speed", (abilities) => {
    const level = generateLevel({ seed: 5, waves: 6 });
    const options = { abilities, trials: 5 };
    const game = new TowersGame(engine, level);
    const bot = new TowersBot(game, options);
    while (game.outcome === "playing") game.advance(7, () => bot.act());
    expect(game.events).toEqual(playLevel(engine, level, options).events);
  });

  it("counts the waves before the fatal one as survived", () => {
    const level = levelOf(["1====X"], [{ count: 2 }, { count: 1 }, { count: 1 }], { lives: 3 });
    expect(playLevel(engine, level, { abilities: ALL })).toMatchObject({ won: false, wavesSurvived: 1, lives: 0, towers: 0 });
  });

  it("refuses bad options", () => {
    for (const options of [{ abilities: [6] }, { abilities: 1 }, { towers: [] }, { horizon: 0 }, { trials: 0 }, { ability: [1] }]) {
      expect(() => playLevel(engine, LEVELS.meadow, options)).toThrow(failure("INVALID_ARGUMENT", new RegExp(Object.keys(options)[0])));
    }
  });
});
