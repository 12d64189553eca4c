import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createEngine } from "../../src/index.js";
import { dispatch } from "../../src/sweep/dispatch.js";
import { GAME_NAMES } from "../../src/sweep/games/index.js";
import { Plan } from "../../src/sweep/plan.js";
import { failure, projectPath, temporaryFolder } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";
import { read } from "./helpers.js";

const engine = await createEngine();
const SAMPLES = projectPath("samples/sweeps");
const planOf = (fields: object, folder = SAMPLES) =>
  new Plan(JSON.stringify({ version: 1, game: "sea", ...fields }, null, 2), { file: join(folder, "spec.json"), engine });

describe("a spec", () => {
  test("crosses its values, with seeds changing fastest and no binary noise in a range", () => {
    const vary = { turns: [5, 7], "settings.terrain.land": { from: 0.1, to: 0.3, step: 0.1 } };
    const plan = planOf({ seeds: [1, "b"], options: { turns: 9, settings: { terrain: { gain: 1 } } }, vary });
    const runs = Array.from({ length: plan.runs }, (_, i) => plan.job(i + 1));
    const expected = [5, 7].flatMap((turns) =>
      [0.1, 0.2, 0.3].flatMap((land) => [1, "b"].map((seed) => ({ seed, task: { turns, settings: { terrain: { gain: 1, land } } } }))),
    );
    expect(runs).toMatchObject(expected);
  });

  test("puts the contents of files, found beside it, in each job", () => {
    const cards = planOf({ game: "cards", options: { file: "v1/squads.lua", decks: ["pair", "pair"] }, vary: { "decks[1]": ["trio"] } });
    expect(cards.job(1).task).toEqual({ lua: read(SAMPLES, "v1/squads.lua"), decks: ["pair", "trio"] });
    const towers = planOf({ game: "towers", vary: { level: ["v1/pass.json", "Meadow"] } });
    expect([1, 2].map((run) => towers.job(run).task.level.map[1])).toEqual(["1..#...X", expect.any(String)]);
  });

  test.each([
    [{ version: 2, novelty: 1 }, /:2: it has version 2/],
    [{ game: "chess" }, /:3: game must be/],
    [{ seed: 1 }, /Did you mean "seeds"/],
    [{ seeds: 10 }, /seeds must be a list, or a range/],
    [{ seeds: [7, "7"] }, /:6: seeds has "7" twice/],
    [{ seeds: [null] }, /seeds\[0\] must be a number, or text/],
    [{ seeds: { from: 5, to: 1 } }, /from 5 down to 1/],
    [{ seeds: { from: 1, to: 5, step: 0 } }, /step must be above 0/],
    [{ seeds: { from: 1, to: 1e15 } }, /1,000,000,000,000,000 runs, and the limit is 1,000,000/],
    [{ vary: { turns: { from: -1e308, to: 1e308 } } }, /countless combinations/],
    [{ vary: { turns: [] } }, /empty list/],
    [{ vary: { turns: [1, 2, -3] } }, /:5: turns must be at least 0.*turns = -3/],
    [{ vary: { "settings.terain.land": [0.1] } }, /:5: settings.terain is not a known field. Did you mean "terrain"/],
    [{ vary: { "settings.__proto__.x": [1] } }, /not the name of an option/],
    [{ vary: { "constructor.prototype.x": [1] } }, /constructor is not a known field/],
    [{ vary: { settings: [{}], "settings.width": [9] } }, /cannot both vary/],
    [{ options: { settings: { seed: 1 } } }, /:6: settings.seed has no place/],
    [{ options: [] }, /options must be an object/],
    [{ game: "cards", vary: { "decks[0]": ["armour"] } }, /options.decks is a list with that item/],
    [{ game: "cards", options: { decks: ["armour", "armor"] } }, /"armor"/],
    [{ game: "cards", options: { players: ["greedy"] } }, /players must be a list of two/],
    [{ game: "cards", options: { file: "absent.lua" } }, /absent.lua: cannot read it/],
    [{ game: "cards", vary: { "settings.startingHand": [5, 50] } }, /at most the hand limit/],
    [{ game: "towers", seeds: [1, 2], options: { level: "meadow" } }, /more seeds would only repeat/],
    [{ game: "towers", options: { level: "medow" } }, /one of meadow, ridge/],
    [{ game: "towers", options: { level: "meadow", generate: {} } }, /generate cannot go with level/],
    [{ game: "towers", options: { bot: { abilities: [9] } } }, /abilities must be/],
  ])("refuses %j before any run", (fields, message) => {
    expect(() => planOf(fields)).toThrow(failure(expect.any(String), message));
  });

  test("refuses oversized and deeply nested text", () => {
    for (const text of [" ".repeat(2 ** 21), "[".repeat(100_000)]) {
      expect(() => new Plan(text, { file: "spec.json", engine })).toThrow(failure("LIMIT_EXCEEDED"));
    }
  });

  test.each(GAME_NAMES)("survives mutations of the %s example", async (game) => {
    const file = join(SAMPLES, `${game}.json`);
    expect(new Plan(read(file), { file, engine }).runs).toBeGreaterThan(50);
    const { refused } = await expectSurvivesMutations(read(file), (text) => new Plan(text, { file, engine }), 80);
    expect(refused).toBeGreaterThan(0);
  });

  test("has a source that changes with what is played, and not with how it is written", () => {
    const folder = temporaryFolder();
    cpSync(join(SAMPLES, "v1"), folder, { recursive: true });
    const fields = { game: "cards", seeds: [1, 2], options: { file: "squads.lua", decks: ["pair", "trio"] } };
    const { source } = planOf(fields, folder);
    writeFileSync(join(folder, "squads.lua"), `\uFEFF${read(folder, "squads.lua").replaceAll("\n", "\r\n")}`);
    const rewritten = { description: "x", seeds: { from: 1, to: 2 }, options: { decks: ["pair", "trio"], file: "squads.lua" } };
    expect(planOf({ ...fields, ...rewritten }, folder).source).toBe(source);
    expect(planOf({ ...fields, seeds: [1, 3] }, folder).source).not.toBe(source);
  });

  test("has a JSON Schema with the same fields and games", () => {
    const { properties } = JSON.parse(read(projectPath("schemas/sweep-v1.schema.json")));
    expect(properties.game.enum).toEqual(GAME_NAMES);
    expect(() => planOf({ unheardOf: 1 })).toThrow(`The fields are ${Object.keys(properties).join(", ")}.`);
  });
});

test("outcomes are reported in order, and a run that hangs back stops the rest from piling up", async () => {
  const plan = planOf({ seeds: { from: 1, to: 30_000 } });
  const reported = [];
  let furthestAhead = 0;
  let release = () => {};
  async function play({ run }) {
    furthestAhead = Math.max(furthestAhead, run - reported.length);
    if (run === 1) await new Promise((resolve) => (release = resolve));
    // A timer fires only once the sweep has started all that it may.
    if (run === 2) setTimeout(release);
    return { cells: { run } };
  }
  const onOutcome = (_run, { cells }) => reported.push(cells.run);
  await dispatch(plan, { capacity: 8, play }, { firstRun: 1, onOutcome, signal: new AbortController().signal });
  expect(reported).toEqual(Array.from({ length: 30_000 }, (_, i) => i + 1));
  expect(furthestAhead).toBe(10_001);
});
