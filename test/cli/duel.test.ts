import { expect, test } from "vitest";
import { playDuels, STARTER_SET } from "../../src/games/cards/index.js";
import { runCli } from "../helpers.js";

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

test.each([
  [["--players", "genius"], /computer, greedy, random/],
  [["--decks", "navy"], /no deck "navy".*armour, airborne/],
  [["samples/cards/designer-style.lua"], /has no decks/],
])("%j exits with 2", (flags, message) => {
  expect(runCli(["duel", ...flags])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
