import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { terrainMap } from "../../src/bench/inputs/maps.js";
import { disagreement, excessOf } from "../../src/bench/routes/answers.js";
import { gridsOf } from "../../src/bench/routes/courses.js";
import { enterWay } from "../../src/bench/routes/entrants.js";
import { verdictOn } from "../../src/bench/routes/pathfinder.js";
import { timeQueries } from "../../src/bench/routes/queries.js";
import { createEngine, Grid } from "../../src/index.js";
import { codeBlocks } from "../docs/pages.js";
import { runCli } from "../helpers.js";
import { userFolder } from "./user.js";

const engine = await createEngine();
afterAll(() => engine.dispose());

const terrain = await terrainMap(64, 1);
const csvOf = ({ width, height, costs }) =>
  Array.from({ length: height }, (_, y) => costs.subarray(y * width, (y + 1) * width).join()).join("\n");
const MINE = codeBlocks("docs/map-benchmark.md").find(({ info }) => info === "js mine.mjs").code;
const bench = (line, folder) => runCli(["bench", ...line.split(" ")], folder);

describe("the command", () => {
  test("compares the ways and the manual's pathfinder, and writes a run, its queries and a report", () => {
    const folder = userFolder({ "=<b>.csv": csvOf(terrain), "mine.mjs": MINE }, "pathfinding");
    const read = (name) => readFileSync(join(folder, name), "utf8");
    const first = bench("--map =<b>.csv --against mine.mjs --routes 6 --json run.json --queries q.csv --report a.html", folder);
    expect(first).toMatchObject({ status: 0, stderr: "" });
    expect(first.stdout).toMatch(
      /64×64\nWay +Trips +Mean +Median +99th[\s\S]*\nprepared +6 [\s\S]*of its 6 routes cost more[\s\S]*Advice: /,
    );

    const { results } = JSON.parse(read("run.json"));
    const [exact, theirs] = [results[0], results.at(-1)];
    expect([exact.routes.excess.worst, theirs.name, exact.detail]).toEqual([0, "against/=<b>.csv", undefined]);
    expect(Math.min(theirs.routes.excess.mean, theirs.routes.afterEditsNanoseconds)).toBeGreaterThan(0);

    const [header, ...rows] = read("q.csv")
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    expect([header.join(), rows.length]).toEqual(["name,trip,fromX,fromY,toX,toY,steps,cost,nanoseconds", 6 * results.length]);
    const [, , ...ends] = rows[0].slice(0, 6).map(Number);
    const { grid } = gridsOf(engine, { map: terrain, rules: { moves: 8 } });
    expect(Number(rows[0][7])).toBeCloseTo(grid.findRoute({ x: ends[0], y: ends[1] }, { x: ends[2], y: ends[3] }).cost);

    expect(read("a.html")).toMatch(/Time by route length[\s\S]*data:image\/png/);
    expect(read("a.html")).not.toMatch(/<b>|NaN|<script|https?:/);
  });

  test("studies parts of a map by size, and charts the change since a saved run", () => {
    const folder = userFolder({ "a.csv": csvOf(terrain) });
    const line = "--map a.csv --scene map --routes 4 --sizes 32,64";
    expect(bench(`${line} --json old.json --format csv`, folder).stdout).toMatch(
      /p99Nanoseconds.*\nmap\/a.csv\/32,ok,32,.*\nmap\/a.csv\/64,ok,64,/,
    );
    expect(bench(`${line} --compare old.json --report a.html`, folder).stdout).toMatch(/map\/a.csv\/64 +expansions .* 0%/);
    expect(readFileSync(join(folder, "a.html"), "utf8")).toMatch(/The change in each figure[\s\S]*Time per route by map size/);
  });

  test("a comparison shows the trips and rules that differ", () => {
    const folder = userFolder({ "a.csv": "1,1\n1,1" });
    bench("--map a.csv --scene map --routes 2 --wrap --json old.json", folder);
    const { stdout } = bench("--map a.csv --scene map --routes 3 --wrap --moves 4 --compare old.json", folder);
    expect(stdout).toMatch(/Change\nmap\/a.csv +items +2 +3\nmap\/a.csv +moves +– +4\nmap\/a.csv +time per route/);
  });

  test.each([
    ["--hex even-q", { hex: "even-q" }, 1],
    ["--unit-size 2 --cut-corners one --diagonal-cost 1.5 --wrap", { moves: 8, cutCorners: "one", diagonalCost: 1.5, wrap: "both" }, 2],
  ])("follows %s in every way", (flags, rules, size) => {
    const folder = userFolder({ "a.csv": csvOf(terrain) });
    expect(bench(`--map a.csv --routes 4 --queries q.csv ${flags}`, folder)).toMatchObject({ status: 0, stderr: "" });
    const rows = readFileSync(join(folder, "q.csv"), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
    expect([...new Set(rows.map(([name]) => name))]).toEqual(["map/a.csv", "map-approximate/a.csv", "map-prepared/a.csv"]);
    const grid = new Grid(engine, { ...terrain, ...rules }).derive({ size });
    for (const [name, , fromX, fromY, toX, toY, , cost] of rows) {
      const route = grid.findRoute({ x: +fromX, y: +fromY }, { x: +toX, y: +toY }, { approximate: name.includes("approximate") });
      expect(Number(cost)).toBeCloseTo(route.cost);
    }
  });

  test("exits 1 for a pathfinder whose answers cannot be right, or that throws", () => {
    const throwing = "export default () => async () => { throw new Error('lost'); };";
    const folder = userFolder({ "a.csv": csvOf(terrain), "cheap.mjs": "export default () => () => 0.5;", "throws.mjs": throwing });
    const against = (module) => bench(`--map a.csv --scene map --routes 3 --against ${module}`, folder);
    expect(against("cheap.mjs")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/disagree on 3 of 3 trips\. From .* costs 0\.5/),
    });
    expect(against("throws.mjs")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/throws\.mjs threw on the trip from .*: lost/),
    });
  });

  test("awaits another library's promise, and names a setCost that is no function", () => {
    const thenable = "export default () => () => ({ then: (resolve) => resolve(1e6) });";
    const folder = userFolder({
      "a.csv": "1,1",
      "then.mjs": thenable,
      "bad.mjs": "export default () => ({ findRoute() {}, setCost: 5 });",
    });
    expect(bench("--map a.csv --scene map --routes 1 --against then.mjs", folder).status).toBe(0);
    expect(bench("--map a.csv --scene map --routes 1 --against bad.mjs", folder).stderr).toMatch(/gave 5 as setCost/);
  });

  test("adds a map's budget with paths from the budgets file", () => {
    const folder = userFolder({ "maps/a.csv": csvOf(terrain), "ci/budgets.json": '{ "version": 1, "budgets": [] }' });
    expect(bench("--map maps/a.csv --moves 4 --scene map --routes 2 --budget ci/budgets.json --update", folder).status).toBe(0);
    const { budgets } = JSON.parse(readFileSync(join(folder, "ci/budgets.json"), "utf8"));
    expect(budgets).toMatchObject([{ scene: "map", file: "../maps/a.csv", map: { moves: 4 }, max: { expansions: expect.any(Number) } }]);
  });

  test("warns of flags that a budget in the file overrules", () => {
    const budgets = [{ scene: "map", file: "a.csv", routes: 2, map: { moves: 4, layer: "cells" }, max: { memory: 1 } }];
    const folder = userFolder({ "a.csv": "1,1", "b.json": JSON.stringify({ version: 1, budgets }) });
    const update = (flags) => bench(`--map a.csv --scene map --budget b.json --update ${flags}`, folder).stderr;
    expect(update("--moves 4 --layer cells --routes 2")).toBe("");
    expect(update("--moves 8 --seed 2 --routes 2")).toMatch(/^warning: b\.json: map\/a\.csv keeps its own seed, moves\./);
  });

  test.each([
    ["--moves 4", /--moves is for a map of your own/],
    ["--map a.csv --against gone.mjs", /gone\.mjs: cannot read it/],
    ["--map a.csv --scene noise", /chooses among map/],
    ["--map a.csv --report a.csv", /it is also an input/],
    ["--map a.csv --sizes 128", /it is 2×2, so it has no part of size 128/],
    ["--map a.scen", /this is a scenario file/],
    ["--map a.csv", /no two open tiles that connect/],
  ])("%s is a bad flag or file", (line, message) => {
    expect(bench(line, userFolder({ "a.csv": "1,0\n0,1", "a.scen": "version 1" }))).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

test("a prepare() that runs out of time becomes a note", async () => {
  const course = { map: await terrainMap(512, 1), rules: { moves: 8 }, trips: [{ from: { x: 0, y: 0 }, to: { x: 1, y: 1 } }] };
  const patience = { threads: 1, prepareMilliseconds: 0, onProgress() {} };
  expect(await enterWay("map-prepared", { prepared: true }, course, patience)).toMatch(/stopped after .* --scene map-prepared/);
});

test("once the first runner has done enough, every runner keeps to the same trips", async () => {
  const searched = new Set();
  const runner = { search: (trip) => searched.add(trip), keep: (_, trip) => trip };
  const passes = await timeQueries([runner, runner], ["a", "b", "c"], { isEnough: (count) => count === 2 });
  expect([...searched]).toEqual(["a", "b"]);
  expect(passes).toMatchObject(Array(2).fill({ found: ["a", "b"], milliseconds: { length: 2 } }));
});

describe("a pathfinder's answers", () => {
  // 1 2 3
  // 4 0 6
  const course = { map: { width: 3, height: 2, costs: Uint8Array.of(1, 2, 3, 4, 0, 6) }, rules: { moves: 8 } };
  const trip = { from: { x: 0, y: 0 }, to: { x: 2, y: 1 } };
  const priced = (found, rules = {}) => verdictOn(found, trip, gridsOf(engine, course).grid, { rules: { moves: 8, ...rules } });

  test.each([
    [[0, 1, 2, 5], {}, 11],
    [Uint32Array.of(1, 2, 5), {}, 11],
    [[5, 2, 1, 0].map((tile) => [tile % 3, Math.floor(tile / 3)]), {}, 11],
    [[{ x: 1, y: 0 }, trip.to], { cutCorners: "one", diagonalCost: 1.5 }, 11],
    [[0, 2, 5], { wrap: "x" }, 9],
    [[0, 1, 5], {}, { fault: "it cuts a corner from 1,0 to 2,1" }],
    [[0, 3, 4, 5], {}, { fault: "it walks into a wall from 0,1 to 1,1" }],
    [[0, 2, 5], {}, { fault: "it jumps from 0,0 to 2,0" }],
    [[0, 1], {}, { fault: "it ends at 1,0" }],
    [{ cost: 7 }, {}, 7],
    [[], {}, Number.POSITIVE_INFINITY],
    [-1, {}, Number.POSITIVE_INFINITY],
    ["11", {}, undefined],
    [[{ row: 0, column: 1 }], {}, undefined],
  ])("%j under %j comes to %j", (found, rules, verdict) => {
    expect(priced(found, rules)).toEqual(verdict);
  });

  test("a dearer route is excess, and a missing one a disagreement", () => {
    expect(excessOf([10, 12, Number.POSITIVE_INFINITY], [10, 10, 10])).toMatchObject({ routes: 1, mean: expect.closeTo(0.1) });
    expect(disagreement([10, 12], [10, 10], [trip, trip])).toBeUndefined();
    expect(disagreement([10, Number.POSITIVE_INFINITY], [10, 10], [trip, trip])).toMatch(
      /1 of 2 trips\. From 0,0 to 2,1 it finds no route/,
    );
  });
});
