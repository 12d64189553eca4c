import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectPath, runCli, temporaryFolder } from "../helpers.js";

const bench = (line: string, folder?: string) => runCli(["bench", ...line.split(" ")], folder);

test("it shows time, phases, throughput and memory by size, and compares with a saved run", () => {
  const folder = temporaryFolder();
  const first = bench("--scene world-build --sizes 48,96 --seed sea --json old.json", folder);
  expect(first).toMatchObject({ status: 0, stderr: "" });
  expect(first.stdout).toMatch(/Per second +Growth +Memory[\s\S]*world-build\/96 +9,216 +tile .*\d× .*iB[\s\S]*Phases/);
  const { version, results } = JSON.parse(readFileSync(join(folder, "old.json"), "utf8"));
  expect([version, results.map(({ job }) => job.size)]).toEqual([1, [48, 96]]);
  expect(results[0].phases.length).toBeGreaterThan(2);

  const second = bench("--scene world-build --sizes 48 --seed sea --compare old.json", folder);
  expect(second.stdout).toMatch(/world-build\/48 +time per tile .*%[\s\S]*world-build\/48 +memory .* 0%/);
});

test("a regression on a user's own map exits 1, and names the scene, the budget and the figure", () => {
  const folder = temporaryFolder();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const drawMap = (row) =>
    write("a.map", `type octile\nheight 20\nwidth 20\nmap\n${Array.from({ length: 20 }, (_, y) => row(y)).join("\n")}`);
  write("a.map.scen", "version 1\n0\ta.map\t20\t20\t0\t0\t19\t0\t19\n");
  write(
    "budgets.json",
    '{ "version": 1, "budgets": [{ "name": "keep", "scene": "scenario", "file": "a.map.scen", "max": { "expansions": 0 } }] }',
  );
  drawMap(() => ".".repeat(20));
  expect(bench("--budget budgets.json --update", folder).status).toBe(0);
  expect(bench("--budget budgets.json", folder)).toMatchObject({ status: 0, stdout: expect.stringContaining("1 within budget, 0 over") });

  drawMap((y) => `${".".repeat(15)}${y < 19 ? "@" : "."}....`);
  const { status, stdout, stderr } = bench("--budget budgets.json --format bencher", folder);
  const figure = JSON.parse(stdout).keep.expansions.value;
  const budget = JSON.parse(readFileSync(join(folder, "budgets.json"), "utf8")).budgets[0].max.expansions;
  expect([status, stderr]).toEqual([1, `error: keep is over its expansions budget: ${figure} against ${budget} expansions.\n`]);
});

test("the sample budgets hold, from another folder, and a missing map is a bad file", () => {
  const folder = temporaryFolder();
  const sample = projectPath("samples/bench/budgets-v1.json");
  const { status, stdout } = runCli(["bench", "--budget", sample, "--scene", "scenario-8,world-turn,file-size", "--json"], folder);
  expect([status, JSON.parse(stdout).checks.map((check) => check.status)]).toEqual([0, ["ok", "ok", "ok"]]);

  cpSync(sample, join(folder, "moved.json"));
  expect(bench("--budget moved.json --scene scenario-8", folder)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: The budget yard: yard\.map\.scen: cannot read it/),
  });
});

test.each([
  ["--scene nosie", /Did you mean "noise"/],
  ["--sizes 512,9000", /from 32 to 8192/],
  ["--update", /--budget FILE/],
  ["--scene scenario", /reads a file/],
  ["--budget package.json --sizes 64", /Each budget has its own size/],
  ["--compare package.json", /package\.json:\d+: version must be 1/],
])("%s is refused before any work", (line, message) => {
  expect(bench(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
