import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generateLevel, parseLevel } from "../../src/games/towers/index.js";
import { runCli, temporaryFolder } from "../helpers.js";

function folderWithLevels() {
  const folder = temporaryFolder();
  const write = (file, toughness, more = {}) => {
    const waves = [{ groups: [{ count: 10, toughness }] }];
    writeFileSync(join(folder, file), JSON.stringify({ version: 1, lives: 2, map: [".......", "1.....X", "......."], waves, ...more }));
  };
  write("easy.json", 0.4, { name: "../<script>x</script>" });
  write("fair.json", 1);
  write("hard.json", 4);
  write("broken.json", -1);
  return folder;
}

describe("towers check", () => {
  it("answers for a shipped level by its name", () => {
    const { status, stdout } = runCli(["towers", "check", "meadow", "--abilities", "1,2-3"]);
    expect(stdout).toMatch(/Passable +yes.*Least money to pass the level +\d+.*Predicted damage +Simulated damage/s);
    expect(status).toBe(0);
  });

  it("ranks levels, marks the failure, and writes a page and logs", () => {
    const folder = folderWithLevels();
    const { status, stdout } = runCli(
      ["towers", "check", "hard.json", "fair.json", "easy.json", "--report", "r.html", "--logs", "logs"],
      folder,
    );
    expect(stdout).toMatch(/1 +easy.json +pass.*\n +2 +fair.json +pass.*\n +3 +hard.json +FAIL/);
    expect(status).toBe(1);
    const page = readFileSync(join(folder, "r.html"), "utf8");
    for (const label of ["The weight map", "Routes of wave 1", "Money over time", "Lives over time"])
      expect(page).toContain(`aria-label="${label}"`);
    expect(page).not.toMatch(/<script|https?:|NaN|undefined/);
    expect(readdirSync(join(folder, "logs"))).toEqual(["fair.log", "hard.log", "script-x-script.log"]);
    expect(runCli(["towers", "replay", "fair.json", "logs/fair.log"], folder).status).toBe(0);
  });

  it("names the fatal wave and explains its words, in the terminal and on the page", () => {
    const folder = temporaryFolder();
    runCli(["towers", "generate", "--out", "one.json"], folder);
    const { stdout } = runCli(["towers", "check", "one.json", "--report", "r.html"], folder);
    for (const text of [stdout, readFileSync(join(folder, "r.html"), "utf8")]) {
      for (const words of ["lost in wave 9 of 10", "Got through", "A spike is", "A walkover has", "2 (looks one move ahead)"])
        expect(text).toContain(words);
    }
  });

  it("checks, logs, replays and draws hex levels, shipped and generated", () => {
    const folder = temporaryFolder();
    const towers = (...args) => runCli(["towers", ...args], folder);
    towers("generate", "--hex", "even-q", "--waves", "3", "--out", "mine.json");
    expect(towers("check", "hive", "mine.json", "--report", "check.html", "--logs", "logs").status).toBe(0);
    expect(towers("replay", "mine.json", "logs/even-q-seed-1.log").stdout).toContain("Replayed exactly");
    expect(towers("log", "logs/hive.log", "--level", "hive", "--report", "log.html").status).toBe(0);
    for (const page of ["check.html", "log.html"]) {
      // Nineteen hexes and a half across, and fifteen rows that overlap.
      expect(readFileSync(join(folder, page), "utf8")).toMatch(/^(?!.*(NaN|undefined)).*viewBox="0 0 19.5 13.28"/s);
    }
  });

  it("prints JSON", () => {
    const { status, stdout } = runCli(["towers", "check", "hard.json", "--money", "2000", "--json"], folderWithLevels());
    const level = { rank: 1, source: "hard.json", money: 2000, passable: true, leastMoney: { level: { least: expect.any(Number) } } };
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { abilities: [1, 2, 3, 4], levels: [level] }]);
  });

  it.each([
    [["fair.json", "broken.json"], /broken.json:1: waves\[0\].groups\[0\].toughness must be at least/],
    [["rigde"], /Did you mean "ridge"/],
    [["fair.json", "--abilities", "6"], /--abilities.*from 1 to 5/],
    [["fair.json", "--report", "fair.json"], /also an input/],
  ])("refuses %j before any work", (args, message) => {
    expect(runCli(["towers", "check", ...args], folderWithLevels())).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

describe("towers generate", () => {
  it("prints one level, or fills a folder", () => {
    expect(parseLevel(runCli(["towers", "generate", "--seed", "7", "--waves", "4"]).stdout)).toEqual(generateLevel({ seed: 7, waves: 4 }));
    const folder = temporaryFolder();
    runCli(["towers", "generate", "--seed", "7", "--count", "2", "--out", "levels"], folder);
    expect(readdirSync(join(folder, "levels"))).toEqual(["seed-7.json", "seed-8.json"]);
  });
});
