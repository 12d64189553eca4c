import { describe, expect, it } from "vitest";
import { findLeastMoney } from "../../../src/games/towers/check/least-money.js";
import { adjustLevel, checkLevel, generateLevel, LEVELS, playLevel } from "../../../src/games/towers/index.js";
import { engine, FIELD, levelOf } from "./fixtures.js";

describe("findLeastMoney", () => {
  const search = (survives, own = 250) => findLeastMoney(async (money) => survives(money), own, 5);

  it("finds a plain threshold from either side, to the next 10", async () => {
    for (const own of [0, 5, 137, 250]) {
      for (const need of [0, 10, 140, 990])
        expect(await search((money) => money >= need, own)).toMatchObject({ least: need, steady: need });
    }
  });

  it("looks past gaps on both sides", async () => {
    expect(await search((money) => money === 90 || (money >= 120 && money !== 150))).toMatchObject({ least: 90, steady: 160 });
  });

  it("gives up at a ceiling", async () => {
    const { least, steady, tried } = await search(() => false);
    expect([least, steady, tried.at(-1)]).toEqual([null, null, { money: 16_000, survived: false }]);
  });
});

describe("checkLevel", () => {
  it("reports amounts that replay as it says, and predicts damage closely", async () => {
    const used = engine.memory.used;
    const progress = [];
    const check = await checkLevel(engine, LEVELS.meadow, { onProgress: (done) => progress.push(done) });
    expect(check).toMatchObject({ passable: true, passableWithBasic: true, noRealChoice: false });
    const goals = {
      level: ({ won }) => won,
      firstWaves: ({ wavesSurvived }) => wavesSurvived >= 3,
      firstWavesUnharmed: ({ events }) => !events.some(({ type, wave }) => type === "life-lost" && wave <= 3),
    };
    for (const [name, isMet] of Object.entries(goals)) {
      const { least } = check.leastMoney[name];
      const survives = (money) =>
        [{}, { towers: ["basic"] }].some((bot) => isMet(playLevel(engine, adjustLevel(LEVELS.meadow, { money }), bot)));
      expect([name, survives(least), survives(least - 10)]).toEqual([name, true, false]);
    }
    for (const { predictedDamage, simulatedDamage } of check.waves)
      expect(Math.abs(predictedDamage / simulatedDamage - 1)).toBeLessThan(0.3);
    expect([progress, progress.at(-1), engine.memory.used]).toEqual([[...progress].sort((a, b) => a - b), 1, used]);
  });

  it("tells spikes from walkovers", async () => {
    const { waves } = await checkLevel(
      engine,
      levelOf(FIELD, [
        { count: 10, toughness: 0.3 },
        { count: 10, toughness: 1.1 },
        { count: 10, toughness: 6 },
      ]),
    );
    expect(waves.map(({ verdict }) => verdict)).toEqual(["walkover", "fair", "spike"]);
    expect(waves.map(({ damageDealt, health }) => damageDealt === health)).toEqual([true, true, false]);
  });

  it("flags a level whose places run out by its middle", async () => {
    const check = await checkLevel(
      engine,
      levelOf(["##.#.#.##", "1=======X"], Array(3).fill({ count: 10, toughness: 0.5 }), { money: 60 }),
      {
        abilities: [1],
      },
    );
    expect(check.waves[0].goodPlaces).toBe(2);
    expect(check).toMatchObject({ passable: true, noRealChoice: true });
  });

  it("sees when basic towers are not enough", async () => {
    const level = levelOf(FIELD, [{ creep: "armoured", count: 10 }], {
      money: 400,
      lives: 3,
      settings: { towers: { basic: { upgradeDamage: 1 } }, creeps: { armoured: { armour: 12, health: 150 } } },
    });
    expect(await checkLevel(engine, level)).toMatchObject({ passable: true, passableWithBasic: false });
  });

  it("measures every wave of a level that cannot be passed", async () => {
    const check = await checkLevel(engine, levelOf(["1=====X"], [{ count: 3 }, { count: 3 }], { lives: 2 }));
    expect(check).toMatchObject({
      passable: false,
      leastMoney: { level: { least: null } },
      waves: [{ reached: true }, { reached: false }],
    });
    expect(check.scenes.timeline.at(-1).lives).toBe(0);
  });

  it("blames the wave whose creep took the last life, and counts no more lives than there are", async () => {
    const { game, waves } = await checkLevel(engine, generateLevel({ seed: 1 }));
    expect(game).toMatchObject({ wavesSurvived: 7, lostInWave: 9 });
    expect(waves.map(({ livesLost }) => livesLost)).toEqual([0, 0, 2, 0, 5, 0, 2, 1, 10, 0]);
    expect(waves.map(({ leaked }) => leaked)).toEqual([0, 0, 2, 0, 5, 0, 2, 2, 19, 0]);
  });

  it("stops on a signal, and frees its memory", async () => {
    const used = engine.memory.used;
    const controller = new AbortController();
    const stopped = checkLevel(engine, LEVELS.ridge, {
      signal: controller.signal,
      onProgress: () => controller.abort(new Error("enough")),
    });
    await expect(stopped).rejects.toThrow("enough");
    expect(engine.memory.used).toBe(used);
  });
});
