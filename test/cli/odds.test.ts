import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, temporaryFolder } from "../helpers.js";

const ATTACK = ["--attackers", "rifle,artillery,plane,tank", "--defender", "pistol"];

function oddsOf(lua: string, ...flags: string[]) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "set.lua"), lua);
  return runCli(["odds", "set.lua", ...flags], folder);
}

test("previews an attack from the starter set, with both distributions", () => {
  const { status, stdout } = runCli(["odds", ...ATTACK]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/destroyed: 85\.9%[\s\S]*rifle +0\.4%/);
  expect(stdout).toMatch(/^ +7 +[\d.]+% +█+\S? +16\.7% +█{24}$/m);
});

test("prints JSON", () => {
  const { kill, losses, defense } = JSON.parse(runCli(["odds", ...ATTACK, "--json"]).stdout);
  expect(kill).toBeCloseTo(0.8588, 3);
  expect(losses).toEqual([1 / 256, 0, 0, 0]);
  expect(defense.distribution).toHaveLength(11);
});

test("a hundred dice a side fit on a screen", () => {
  const lua = "cards.a = { type = 'tank', attack = { SOFT = '100d100' }, defense = '100d100' }";
  const { stdout } = oddsOf(lua, "--attackers", "a", "--defender", "a");
  expect(stdout).toContain("destroyed: 50.0%");
  expect(stdout.split("\n").length).toBeLessThan(55);
});

test("the matrix points out outclassed cards, and warnings go to stderr", () => {
  const { stdout, stderr } = oddsOf(
    "cards.меч = { type = 'weapon', defense = 'd6', imgae = '' }; cards.b = { type = 'weapon', defense = 'd8' }",
    "--matrix",
  );
  expect(stdout).toContain("меч is outclassed by b");
  expect(stderr).toMatch(/^warning: set.lua:1: .*Did you mean "image"/);
});

test("mistakes exit with 2 and name the cause", () => {
  expect(oddsOf("\ncards.a = { defense = 'd6[1..5]' }", "--matrix")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: set.lua:2: cards.a.defense: .*the list has 5/),
  });
  expect(runCli(["odds", "--defender", "tank"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--attackers") });
});
