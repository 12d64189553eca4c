import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { isTiming } from "../../src/bench/figures.js";
import { caveMap, drawTrips } from "../../src/bench/inputs/maps.js";
import { measureHere } from "../../src/bench/measure.js";
import { createRun, parseRun } from "../../src/bench/run.js";
import { SCENES } from "../../src/bench/scenes/index.js";
import { timeCalibrated } from "../../src/bench/timing.js";
import { FORMATS } from "../../src/reports/bench/formats.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";

const SAVED = readFileSync(projectPath("samples/bench/run-v1.json"), "utf8");
const parse = (text) => parseRun(text, { file: "old.json" });
const fileFor = (scene) => projectPath(`samples/bench/yard.map${scene.startsWith("map") ? "" : ".scen"}`);
const jobOf = (scene, seed = "1") => ({ scene, size: 64, seed, threads: 1, routes: 10, file: fileFor(scene) });

test.each(SCENES)("$name gives the counters that it offers, the same each time", async (scene) => {
  const request = { job: jobOf(scene.name), measures: scene.measures.filter((measure) => !isTiming(measure)) };
  const { figures, items } = await measureHere(scene, request);
  expect(Object.keys(figures).sort()).toEqual([...request.measures].sort());
  expect(items).toBeGreaterThan(0);
  expect((await measureHere(scene, request)).figures).toEqual(figures);
});

test("the smallest cave map has room for trips, whatever the seed", () => {
  for (let seed = 0; seed < 40; seed++) expect(drawTrips(caveMap(32, seed), 2, seed)).toHaveLength(2);
});

test("relative time follows the work, and not the machine's speed", async () => {
  const clock = vi.spyOn(performance, "now");
  onTestFinished(() => clock.mockRestore());
  const timeOn = (slowness, work) => {
    let now = 0;
    clock.mockImplementation(() => (now += 10 * slowness));
    return timeCalibrated({ round() {}, items: 1000, milliseconds: work * slowness });
  };
  const [base, slowMachine, regressed] = [await timeOn(1, 20), await timeOn(4, 20), await timeOn(1, 80)];
  expect([base.nanoseconds, slowMachine.nanoseconds]).toEqual([20_000, 80_000]);
  expect(slowMachine.relativeTime).toBeCloseTo(base.relativeTime);
  expect(regressed.relativeTime).toBeCloseTo(4 * base.relativeTime);
});

const result = (name, more = {}) => ({
  name,
  job: jobOf("routes"),
  item: "route",
  items: 10,
  phases: [],
  nanoseconds: 500,
  figures: {},
  ...more,
});

test("the version 1 sample of a run is compared scene by scene", () => {
  const old = parse(SAVED);
  const { nanoseconds, figures } = old.results.find(({ name }) => name === "routes/64");
  const now = [
    result("routes/64", { nanoseconds: nanoseconds / 2, figures: { expansions: figures.expansions * 1.25 } }),
    result("routes/128", { job: jobOf("routes", "2") }),
    result("flock/64"),
  ];
  const text = FORMATS.table(createRun(now), old);
  expect(text).toMatch(/routes\/64 +time per route .* -50\.0%\nroutes\/64 +expansions .* \+25\.0%/);
  expect(text).toMatch(/routes\/128 +the old run has seed 1\nflock\/64 +not in the old run/);
});

test("a damaged or newer run gives our own error", async () => {
  expect(() => parse('{ "version": 2 }')).toThrow(failure("UNSUPPORTED_VERSION"));
  expect(() => parse("[".repeat(100_000))).toThrow(failure("LIMIT_EXCEEDED"));
  const compare = (text) => FORMATS.markdown(createRun([result("routes/64", { figures: { memory: 1 } })]), parse(text));
  expect((await expectSurvivesMutations(SAVED, compare)).refused).toBeGreaterThan(50);
});

test("the formats for other tools carry every figure", () => {
  const run = createRun([result("__proto__", { figures: { relativeTime: 2, memory: 64 } })]);
  expect(JSON.parse(FORMATS["github-action-benchmark"](run))).toEqual([
    { name: "__proto__ latency", unit: "ns per route", value: 500 },
    { name: "__proto__ relativeTime", unit: "calibration steps", value: 2 },
    { name: "__proto__ memory", unit: "bytes", value: 64 },
  ]);
  expect(Object.entries(JSON.parse(FORMATS.bencher(run)))).toEqual([
    ["__proto__", { latency: { value: 500 }, "relative-time": { value: 2 }, memory: { value: 64 } }],
  ]);
});

test("a budget's name stays text in Markdown", () => {
  const name = "a|<b>\n[c](d)";
  const text = FORMATS.markdown(createRun([result(name)], [{ name, measure: "memory", budget: 1, figure: 2, status: "over" }]));
  expect(text).toContain("| a\\|\\<b\\> \\[c\\](d) | memory | 2 | 1 | OVER |");
  expect(text).not.toContain("<b>");
});
