import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCli, temporaryFolder } from "../helpers.js";

const OURS = "samples/towers/logs/ridge-v1.log";
const THEIRS = "samples/towers/logs/other-game.log";

it("reports reactions and idle stretches, and marks estimates", () => {
  const { status, stdout, stderr } = runCli(["towers", "log", THEIRS]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/other-game +2 +0 +~4\.2 s +quicker by 5\.9 s a game +8\.5 → 2\.6/);
  expect(stdout).toMatch(/9\.8 s +38\.5 s +28\.7 s +2 of 2/);
  expect(stdout).toContain("~ marks an estimate");
  expect(stderr).toMatch(/line 13: unknown event "screenshot".*\n.*line 24: this line is cut short/);
  expect(runCli(["towers", "log", THEIRS, "--level", "samples/towers/logs/ridge-v1.json"]).stdout).not.toContain("~");
});

it("prints one event a line as JSON, with the warnings beside them", () => {
  const { events, warnings, players } = JSON.parse(runCli(["towers", "log", THEIRS, OURS, "--json"]).stdout);
  expect(events).toHaveLength(22 + readFileSync(OURS, "utf8").trim().split("\n").length);
  expect(events[2]).toMatchObject({ game: 0, player: "other-game", level: "ridge.lvl", line: 3, type: "build", tile: { x: 6, y: 10 } });
  expect(warnings.map(({ line }) => line)).toEqual([13, 24]);
  expect(players.map(({ player }) => player)).toEqual(["other-game", "bot"]);
});

it("writes a self-contained report in which names stay text", () => {
  const folder = temporaryFolder();
  const text = readFileSync(OURS, "utf8").replace("; bot;", "; <script>x;").replaceAll("ridge", '"><img src=x>');
  writeFileSync(join(folder, "a.log"), `${text}x; 1; <iframe>;\n`);
  expect(runCli(["towers", "log", "a.log", "--level", "ridge", "--report", "out.html"], folder).status).toBe(0);
  const html = readFileSync(join(folder, "out.html"), "utf8");
  expect(html).toMatch(/When players act.*Where players build.*&#60;script&#62;x/s);
  expect(html).not.toMatch(/<script|<img|<iframe|https?:|NaN/);
});

it("keeps the output of a folder of a thousand logs short", () => {
  const folder = temporaryFolder();
  const text = readFileSync(THEIRS, "utf8");
  for (let i = 0; i < 1000; i++) writeFileSync(join(folder, `tester${i}.log`), text);
  const { stdout, stderr } = runCli(["towers", "log", ".", "--report", "out.html"], folder);
  expect(stdout).toContain("2,000 games by 1,000 players");
  expect(stderr).toContain("and 1,950 more");
  expect((stdout + stderr).split("\n").length).toBeLessThan(150);
  expect(readFileSync(join(folder, "out.html")).length).toBeLessThan(200_000);
});

it.each([
  [["missing.log"], /missing.log: cannot read it/],
  [["package.json"], /package.json:1: .*No game was found/],
  [[THEIRS, "--report", THEIRS], /it is also an input/],
])("refuses %j", (args, message) => {
  expect(runCli(["towers", "log", ...args])).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
