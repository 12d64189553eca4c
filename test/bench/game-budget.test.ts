// Follows docs/game-budget.md step by step, in an empty folder.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codeBlocks } from "../docs/pages.js";
import { projectPath, runCli } from "../helpers.js";
import { userFolder } from "./user.js";

const block = (name) => codeBlocks("docs/game-budget.md").find(({ info }) => info.endsWith(` ${name}`)).code;
const argumentsIn = (code) =>
  code
    .match(/npx tilesim ([^>\n]+)/)[1]
    .trim()
    .split(" ");

test("a reader gets from nothing to a failing pull request", { timeout: 120_000 }, () => {
  const files = ["game.mjs", "scene.mjs", "budgets.test.mjs"];
  const folder = userFolder(Object.fromEntries(files.map((name) => [name, block(name)])), "vitest");
  expect(runCli(argumentsIn(block("start")), folder)).toMatchObject({ status: 0, stderr: "" });
  const [budget] = JSON.parse(readFileSync(join(folder, "budgets.json"), "utf8")).budgets;
  expect([budget.scene, Object.keys(budget.max)]).toEqual(["./scene.mjs", ["relativeTime", "memory", "expansions", "hunts"]]);

  // No test measures time, so only the counters are kept.
  writeFileSync(
    join(folder, "budgets.json"),
    JSON.stringify({ version: 1, budgets: [{ ...budget, max: { ...budget.max, relativeTime: undefined } }] }),
  );
  const check = () => runCli(argumentsIn(block("workflow")), folder);
  expect(check()).toMatchObject({ status: 0, stdout: expect.stringContaining("3 within budget, 0 over") });

  const [before, after] = block("change")
    .split("\n")
    .map((line) => line.slice(1));
  writeFileSync(join(folder, "game.mjs"), block("game.mjs").replace(before, after));
  const { status, stderr } = check();
  expect([status, stderr.replace(/[\d,]+ against [\d,]+/g, "… against …")]).toEqual([1, expect.stringContaining(block("failure"))]);

  const vitest = spawnSync(process.execPath, [projectPath("node_modules/vitest/vitest.mjs"), "run"], { cwd: folder, encoding: "utf8" });
  expect([vitest.status, vitest.stderr]).toEqual([1, expect.stringContaining("is over its hunts budget")]);
});
