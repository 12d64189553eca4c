import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playDuel } from "../../src/games/cards/index.js";
import { createSeaWorld } from "../../src/games/sea/index.js";
import { adjustLevel, generateLevel, playLevel } from "../../src/games/towers/index.js";
import { createEngine } from "../../src/index.js";
import { projectPath, runCli, temporaryFolder } from "../helpers.js";
import { folderWith, LONG_SEA, read, rowsOf, SEA, startCli, until } from "../sweep/helpers.js";

const engine = await createEngine();

test("a sea sweep has the library's results, a row for each failed run, and a table", async () => {
  const folder = folderWith(SEA);
  const { status, stdout } = runCli(["sweep", "spec.json", "--threads", "2"], folder);
  const rows = rowsOf(read(folder, "spec.jsonl"));
  const world = await createSeaWorld(engine, { ...SEA.options.settings, seed: 2, terrain: { land: 0.2, shallows: 0 } });
  while (world.turn < 5) world.step();
  expect(rows.map(({ run, seed }) => `${run}:${seed}`)).toEqual(["1:1", "2:2", "3:3", "4:1", "5:2", "6:3"]);
  expect(rows[1]).toMatchObject({ version: 1, "settings.terrain.land": 0.2, hash: world.hash(), ports: world.ports.length, error: null });
  expect(rows[3]).toMatchObject({ hash: null, error: expect.stringContaining("no water") });
  expect(stdout).toMatch(/0\.2 +3 +0 +[\d.]+ ± [\d.]+/);
  expect(stdout).toMatch(/left out of the figures: 3\. The first is run 4/);
  expect(status).toBe(1);
});

test("a towers sweep generates a level from each seed", () => {
  const options = { generate: { width: 8, height: 6, waves: 2 }, money: 130, bot: { abilities: [1] } };
  const folder = folderWith({ version: 1, game: "towers", seeds: [4, 5], options, vary: { "settings.towers.basic.cost": [33] } });
  const { status, stdout } = runCli(["sweep", "spec.json", "--json", "--threads", "1"], folder);
  const changes = { money: 130, settings: { towers: { basic: { cost: 33 } } } };
  const games = [4, 5].map((seed) => playLevel(engine, adjustLevel(generateLevel({ ...options.generate, seed }), changes), options.bot));
  const expected = games.map(({ won, money, lives, seconds }) => ({ won, moneyLeft: money, livesLeft: lives, gameSeconds: seconds }));
  expect(rowsOf(read(folder, "spec.jsonl"))).toMatchObject(expected);
  expect(JSON.parse(stdout).combinations[0].measures.moneyLeft.value).toBe((games[0].money + games[1].money) / 2);
  expect(status).toBe(0);
});

test.each(["cards.jsonl", "towers.csv"])("the stored version 1 results %s resume", (out) => {
  const folder = temporaryFolder();
  cpSync(projectPath("samples/sweeps/v1"), folder, { recursive: true });
  const stored = read(folder, out);
  const { status, stdout, stderr } = runCli(["sweep", join(folder, out.replace(/\w+$/, "json")), "--out", join(folder, out)]);
  expect([status, stdout, stderr]).toEqual([0, expect.stringContaining("all 4 runs"), expect.stringMatching(/Resuming.* 3 of 4 runs/)]);
  expect(read(folder, out).slice(0, stored.length)).toBe(stored);
  const added = read(folder, out).slice(stored.length);
  if (out.endsWith("csv")) return expect(added).toMatch(/^1,[\w-]+,4,[^,]+,1,120,10,.*\n$/);
  const { winner, turns } = playDuel(read(folder, "squads.lua"), { decks: ["trio", "pair"], seed: "two" });
  expect(JSON.parse(added)).toMatchObject({ run: 4, seed: "two", winner, turnsPlayed: turns });
});

test("a sweep that is stopped, and then killed, ends with the rows of one left alone", async () => {
  const folder = folderWith(LONG_SEA);
  const args = ["sweep", "spec.json", "--threads", "1"];
  async function interrupt(signal) {
    const before = read(folder, "spec.jsonl");
    const sweep = startCli(args, folder);
    await until(() => read(folder, "spec.jsonl") !== before);
    sweep.child.kill(signal);
    return { status: await sweep.exit, stderr: sweep.stderr };
  }
  expect(await interrupt("SIGINT")).toEqual({ status: 130, stderr: expect.stringMatching(/Stopped.* of 70 runs.*same command/) });
  expect((await interrupt("SIGKILL")).status).toBe(null);
  const resumed = runCli([...args, "--json"], folder);
  const whole = runCli(["sweep", "spec.json", "--out", "whole.jsonl", "--json", "--threads", "2"], folder);
  expect(resumed).toEqual({ status: 0, stdout: whole.stdout, stderr: expect.stringContaining("Resuming") });
  expect(read(folder, "spec.jsonl")).toBe(read(folder, "whole.jsonl"));
});

test.each([
  [["--out", "spec.json"], /must end in \.jsonl or \.csv/],
  [["--out", "absent/out.csv"], /cannot write it/],
  [["--queue", "://:hunter2@"], /--queue must be redis:/],
])("%j is refused with one line", (flags, message) => {
  const { status, stderr } = runCli(["sweep", "spec.json", ...flags], folderWith(SEA));
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n.|hunter2/);
});
