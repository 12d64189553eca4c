import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createEngine } from "../../src/index.js";
import { parseDynamic } from "../../src/movingai/dynamic/parse.js";
import { runDynamic } from "../../src/movingai/dynamic/run.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";

const engine = await createEngine();
const [SCENARIO, PATCHES] = ["scen", "patch"].map((ending) => readFileSync(projectPath(`samples/movingai/doors.${ending}`), "utf8"));
const parse = (text: string, patches = PATCHES) => parseDynamic(text, "a.scen", () => ({ file: "a.patch", text: patches }));
const run = (text: string, patches = PATCHES, prepare = false) => runDynamic(engine, parse(text, patches), { prepare, route: {} });

test.each([false, true])("each query sees the patches before it, with prepare: %s", async (prepare) => {
  const { results, editMilliseconds } = await run(SCENARIO, PATCHES, prepare);
  expect(results.map(({ cost }) => cost?.toFixed(2))).toEqual(["7.66", undefined, "3.83", "8.83", "7.66", undefined]);
  expect(results.map(({ matches }) => matches)).toEqual(Array(6).fill(true));
  expect(editMilliseconds).toHaveLength(4);
  expect(engine.memory.used).toBe(0);
});

test("a query that disagrees does not match", async () => {
  const { results } = await run(SCENARIO.replace("P 2 1 3 0", ""));
  expect(results.filter(({ matches }) => !matches).map(({ scenario }) => scenario.line)).toEqual([12]);
});

test("the octile length is picked from several", () => {
  const text = SCENARIO.replace("cost 1 octile", "cost 3 anyangle octile other").replace(/^(Q.*) (\S+)$/gm, "$1 5 $2 6");
  expect(parse(text)).toEqual(parse(SCENARIO));
});

test("untidy files read like clean ones", () => {
  const untidy = (text: string) => `\uFEFF${text.toLowerCase().replaceAll(" ", "\t").replaceAll("\n", " \r\n")}\r\n`;
  expect(parse(untidy(SCENARIO), untidy(PATCHES))).toEqual(parse(SCENARIO));
});

test.each([
  ["P 1 0 2 0", "P 1 3 2 0", /^a.scen:8: there is no patch 3/],
  ["P 1 0 2 0", "P 1 0 5 0", /^a.scen:8: patch 0 is 3×5, so at 5,0 it runs off/],
  ["P 1 0 2 0", "P 1 0 2", /^a.scen:8: this command has 3 numbers, and needs 4/],
  ["P 1 0 2 0", "R 1", /^a.scen:8: a command starts with P or Q/],
  ["Q 0 0 0 6", "Q 0 0 0 7", /^a.scen:7: the goal 7,4 is off/],
  ["1 octile", "1 anyangle", /^a.scen:4: only "octile"/],
  ["patch 1", "patch 2", /^a.patch:12: .*must be patch 1/],
  ["patches 3", "patches 2", /^a.patch:17: .*goes on/],
  ["T@.", "T@x", /^a.patch:11: unknown letter "x"/],
])("refuses %s changed to %s", (before, after, message) => {
  expect(() => parse(SCENARIO.replace(before, after), PATCHES.replace(before, after))).toThrow(failure("INVALID_FILE", message));
});

test("survives mutations", async () => {
  expect((await expectSurvivesMutations(SCENARIO, run)).refused).toBeGreaterThan(50);
  expect((await expectSurvivesMutations(PATCHES, (patches) => run(SCENARIO, patches))).refused).toBeGreaterThan(50);
});
