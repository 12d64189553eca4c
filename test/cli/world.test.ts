import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { createSeaWorld } from "../../src/games/sea/index.js";
import { createEngine } from "../../src/index.js";
import { runCli, temporaryFolder } from "../helpers.js";

const world = (flags, cwd) => runCli(["world", ...flags.split(" ")], cwd);

test("reports each phase, and draws the terrain where it lies", async () => {
  const folder = temporaryFolder();
  const { status, stdout } = world("--preset classic --size 80x20 --seed 3 --turns 5 --out sea.png", folder);
  expect([status, readdirSync(folder)]).toEqual([0, ["sea.png"]]);
  for (const phase of ["terrain", "ports", "routes", "turns", "picture"])
    expect(stdout).toMatch(new RegExp(`${phase} +[\\d.]+ \\S?s +[\\d.]+ \\w*B`));

  const { terrain } = await createSeaWorld(await createEngine(), { preset: "classic", width: 80, height: 20, seed: 3 });
  const { width, data } = decode(readFileSync(join(folder, "sea.png")));
  const margin = (width - 1600) / 2;
  const looksWet = (tile) => {
    const at = 3 * ((margin + 20 * Math.floor(tile / 80) + 10) * width + margin + 20 * (tile % 80) + 10);
    return data[at + 2] > data[at];
  };
  expect(terrain.filter((kind, tile) => looksWet(tile) === kind < 2).length / terrain.length).toBeGreaterThan(0.85);
});

test("goes on from a save as if it had never stopped, on any number of threads", () => {
  const folder = temporaryFolder();
  const flags = "--size 96x64 --players 3 --flocks --set terrain.land=0.25 --json";
  const whole = JSON.parse(world(`${flags} --turns 30 --threads 2`).stdout);
  world(`${flags} --turns 10 --save sea.save`, folder);
  const resumed = JSON.parse(world("--load sea.save --turns 20 --json", folder).stdout);
  expect(resumed).toMatchObject({ width: 96, height: 64, players: 3, turns: 20, turn: 30, hash: whole.hash });
  expect(whole.threads).toBe(2);
});

test.each([
  ["--size 9000", /--size.*1 to 8192/],
  ["--turns -1", /--turns/],
  ["--preset huge", /default, classic/],
  ["--set terrain.lnad=0.3", /terrain.lnad.*"land"/],
  ["--out missing/sea.png", /missing.sea.png: cannot write it: no such file or folder/],
  ["--load nothing.save", /nothing.save: cannot read it/],
  ["--load notes.txt", /notes.txt: This is not a/],
  ["--load notes.txt --seed 2", /cannot be used with/],
])("exits 2 without a stack trace for %s", (flags, message) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "notes.txt"), "buy rope");
  const { status, stderr } = world(flags, folder);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});
