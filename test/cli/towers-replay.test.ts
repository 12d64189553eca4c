import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, temporaryFolder } from "../helpers.js";

const LEVEL = "samples/towers/logs/ridge-v1.json";
const OURS = "samples/towers/logs/ridge-v1.log";
const THEIRS = "samples/towers/logs/other-game.log";
const LOG = readFileSync(OURS, "utf8");
const replay = (...args: string[]) => runCli(["towers", "replay", LEVEL, ...args]);

function saved(text: string) {
  const file = join(temporaryFolder(), "game.log");
  writeFileSync(file, text);
  return file;
}

it("replays our own log exactly", () => {
  expect(replay(OURS)).toEqual({
    status: 0,
    stderr: "",
    stdout: expect.stringMatching(/Replayed exactly: (\d+) of \1 .*\nThe game is won/),
  });
});

it("does not call a log without checkpoints exact", () => {
  expect(replay(saved(`${LOG.split("\n", 2).join("\n")}\n`)).stdout).toContain("the log stops before its first checkpoint");
});

it("fails at the first checkpoint that differs", () => {
  const line = LOG.split("\n").findIndex((text) => text.includes("killlast; wave2")) + 1;
  const { status, stdout } = replay(saved(LOG.replace(/killlast; (wave[23]); [\d.]+/g, "killlast; $1; 0.10")));
  expect(status).toBe(1);
  expect(stdout).toMatch(new RegExp(`first checkpoint that differs is at line ${line}:\n.*wave 2 dies on 0\\.10`));
});

it("lists each correction to another game's log", () => {
  const { status, stdout } = replay(THEIRS, "--resync", "--tower", "frost_tower=line");
  expect(status).toBe(0);
  expect(stdout).toContain("active_tower as basic, frost_tower as line");
  expect(stdout).toMatch(/Game 2.*corrections:\n.*line 20 \(33\.80 s\): removed \d+ creeps of wave 1/s);
});

it("plays the games of this level, or the one asked for, as JSON", () => {
  const file = saved(`mill start; 11/05/2026 14:02:51;\n${LOG}`);
  expect(JSON.parse(replay(file, "--json").stdout)).toMatchObject({
    exact: true,
    games: [{ game: 2, sameLevel: true, end: { outcome: "won" } }],
  });
  expect(JSON.parse(replay(file, "--json", "--game", "1").stdout).games).toMatchObject([{ level: "mill" }]);
});

it("knows a level by its name as `towers log` does", () => {
  const file = saved(["mill", "levels/Ridge.json"].map((level) => `${level} start; 11/05/2026 14:02:51;\n`).join(""));
  expect(JSON.parse(runCli(["towers", "replay", "ridge", file, "--json"]).stdout).games).toMatchObject([{ game: 2 }]);
});

it.each([
  [[OURS, "--game", "2"], /holds 1 game, so there is no game 2/],
  [[OURS, "--tower", "gun=huge"], /one of basic, splash, slow, line/],
])("refuses %j", (args, message) => {
  expect(replay(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
