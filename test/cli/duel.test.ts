import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playDuels, STARTER_SET } from "../../src/games/cards/index.js";
import { runCli, temporaryFolder } from "../helpers.js";

const FLAGS = ["--players", "greedy,random", "--decks", "armour,airborne", "--duels", "10", "--seed", "3"];

test("reports win rates, the first player's edge and each card", () => {
  const { status, stdout } = runCli(["duel", ...FLAGS]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/greedy +armour +\d+ +[\d.]+% +[\d.]+% to [\d.]+%/);
  expect(stdout).toMatch(/first player won .* an edge of/);
  expect(stdout.match(/^bazooka /gm)).toHaveLength(2);
});

test("its JSON is the library's report", async () => {
  const report = await playDuels(STARTER_SET, { players: ["greedy", "random"], decks: ["armour", "airborne"], duels: 10, seed: 3 });
  expect(JSON.parse(runCli(["duel", "samples/cards/starter.lua", ...FLAGS, "--json"]).stdout)).toEqual(report);
});

test("a set without decks duels with a sample of its cards, and says so", () => {
  const { status, stdout, stderr } = runCli(["duel", "samples/cards/designer-style.lua", "--duels", "2"]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("has no decks")]);
  expect(stdout).toMatch(/computer +sample +\d/);
  for (const card of ["ополченец", "mortar", "walker", "forêt", "woodcutter"]) expect(stdout).toMatch(new RegExp(`^${card} +[1-9]`, "m"));
});

test("says which cards cannot be paid for and that no duel was fought out, beside unchanged JSON", () => {
  const file = join(temporaryFolder(), "dear.lua");
  writeFileSync(file, 'cards.guard = { type = "soldier", cost_initiative = 5 } decks.mine = { "guard" }');
  const { status, stdout, stderr } = runCli(["duel", file, "--duels", "10", "--json"]);
  expect([status, JSON.parse(stdout).draws]).toEqual([0, 10]);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/^warning: In the deck "mine", guard can never be paid for: .*rules.base_initiative/),
    expect.stringMatching(/^warning: Every duel ended at the turn limit.*No card was played/),
  ]);
});

test.each([
  [["--players", "genius"], /computer, greedy, random/],
  [["--decks", "navy"], /no deck "navy".*armour, airborne/],
  [["samples/cards/designer-style.lua", "--decks", "mine"], /no deck "mine"/],
])("%j exits with 2", (flags, message) => {
  expect(runCli(["duel", ...flags])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
