import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseBudgets } from "../../src/bench/budgets/file.js";
import { checkBudgets, updateBudgets } from "../../src/bench/budgets/index.js";
import { TilesimError } from "../../src/index.js";
import { failure, projectPath, temporaryFolder } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";

const SAMPLE = readFileSync(projectPath("samples/bench/budgets-v1.json"), "utf8");
const fileOf = (...budgets) => JSON.stringify({ version: 1, budgets }, null, 2);
const parse = (text) => parseBudgets(text, { file: "ci/budgets.json" });
const job = (scene, size = 512) => ({ scene, size, seed: "1", threads: 1 });

/** A request whose measurements are these figures in turn, and then the last for ever. */
function requestOn(text, ...figures) {
  const folder = temporaryFolder();
  const file = join(folder, "budgets.json");
  if (text !== undefined) writeFileSync(file, text);
  const measured = [];
  const measurer = async ({ job: { scene } }) => {
    const next = figures[Math.min(measured.push(scene), figures.length) - 1];
    if (next instanceof Error) throw next;
    return { item: "route", items: 1, phases: [], figures: next };
  };
  return { folder, file, measured, measurer, onProgress() {}, text: () => readFileSync(file, "utf8") };
}

describe("reading", () => {
  test("the version 1 sample opens, also as Windows saves it", () => {
    const budgets = parse(SAMPLE);
    expect(budgets.map(({ name }) => name)).toEqual(["routes/64", "yard", "board game", "file-size/yard.map"]);
    expect(budgets[0].job).toEqual({ scene: "routes", size: 64, seed: "7", threads: 1, routes: 20 });
    expect(budgets[1].job.file).toBe(join("ci", "yard.map.scen"));
    expect(parse(`\uFEFF${SAMPLE.replaceAll("\n", "\r\n")}`)).toEqual(budgets);
  });

  test("the project's own file opens", () => {
    expect(parse(readFileSync(projectPath("bench/budgets.json"), "utf8")).length).toBeGreaterThan(10);
  });

  const max = { memory: 1 };
  test.each([
    [[{ max }], /budgets\.json:4: budgets\[0\] names no scene/],
    [[{ scene: "rotues", max }], /budgets\.json:5: .*Did you mean "routes"/],
    [[{ scene: "constructor", max }], /no scene "constructor"/],
    [[{ scene: "noise" }], /sets no limit/],
    [[{ scene: "noise", max: { expansions: 1 } }], /limits expansions, which the scene noise does not have/],
    [[{ scene: "noise", max: { memroy: 1 } }], /Did you mean "memory"/],
    [[{ scene: "noise", max: { memory: -1 } }], /memory must be at least 0/],
    [[{ scene: "noise", size: 9000, max }], /size must be at most 8192/],
    [[{ scene: "noise", world: {}, max }], /"world", which the scene noise does not take/],
    [[{ scene: "scenario", max }], /needs a "file"/],
    [[{ scene: "world-turn", world: { widht: 9 }, max }], /fault in its world.*Did you mean "width"/],
    [Array(2).fill({ scene: "noise", max }), /budgets\[1\] is the second budget called "noise\/512"/],
    [[], /has no budgets/],
  ])("%j is refused", (budgets, message) => {
    expect(() => parse(fileOf(...budgets))).toThrow(failure("INVALID_FILE", message));
  });

  test("a newer, oversized or deeply nested file is refused", () => {
    expect(() => parse('{ "version": 2, "other": 1 }')).toThrow(failure("UNSUPPORTED_VERSION"));
    expect(() => parse(" ".repeat(2 ** 20))).toThrow(failure("LIMIT_EXCEEDED"));
    expect(() => parse("[".repeat(100_000))).toThrow(failure("LIMIT_EXCEEDED"));
  });

  test("mutations give a result or our own error", async () => {
    expect((await expectSurvivesMutations(SAMPLE, parse)).refused).toBeGreaterThan(50);
  });
});

describe("checking", () => {
  const TWO = fileOf({ scene: "routes", max: { relativeTime: 10, expansions: 100 } }, { scene: "noise", max: { memory: 5 } });
  const statuses = ({ checks }) => checks.map(({ status }) => status);

  test("a counter one over its limit fails at once", async () => {
    const request = requestOn(TWO, { relativeTime: 10, expansions: 101 }, { memory: 5 });
    expect(statuses(await checkBudgets(request))).toEqual(["ok", "over", "ok"]);
    expect(request.measured).toEqual(["routes", "noise"]);
  });

  test("a slow spell is forgiven when a rerun is in time", async () => {
    const request = requestOn(TWO, { relativeTime: 50, expansions: 100 }, { memory: 5 }, { relativeTime: 9, expansions: 100 });
    expect(statuses(await checkBudgets(request))).toEqual(["ok", "ok", "ok"]);
    expect(request.measured).toEqual(["routes", "noise", "routes"]);
  });

  test("a timing that is over three times fails with its best figure", async () => {
    const request = requestOn(TWO, ...[50, 0, 11, 30].map((relativeTime) => ({ relativeTime, expansions: 1, memory: 5 })));
    const { checks } = await checkBudgets(request);
    expect(checks[0]).toEqual({ name: "routes/512", measure: "relativeTime", budget: 10, figure: 11, status: "over" });
    expect(request.measured).toHaveLength(4);
  });

  test("a run that would check nothing is an error", async () => {
    await expect(checkBudgets({ ...requestOn(TWO), scenes: ["flock"] })).rejects.toThrow(/no budget for the scene flock/);
    const peersOnly = fileOf({ scene: "routes", max: { timeOverPeer: 1 } });
    await expect(checkBudgets(requestOn(peersOnly, { memory: 1 }))).rejects.toThrow(/nothing was checked/);
  });
});

describe("rewriting", () => {
  const FIGURES = { relativeTime: 1.111, expansions: 1000, memory: 100, bytes: 2000 };

  test("changes only the limits, from the slower of two runs, and none that is fixed", async () => {
    const request = requestOn(SAMPLE, { ...FIGURES, relativeTime: 0.5 }, FIGURES);
    const { checks } = await updateBudgets(request, [], "nothing");
    const expected = SAMPLE.replace(/: (40000|200)\b/g, ": 1020").replace(/: [48]000000/g, ": 102");
    expect(request.text()).toBe(expected.replace("1000000", "3.33"));
    expect(checks.filter(({ status }) => status !== "ok")).toMatchObject([{ name: "file-size/yard.map", status: "over" }]);
    expect(readdirSync(request.folder)).toEqual(["budgets.json"]);
  });

  test("starts a file, and adds a scene or a size without touching the rest", async () => {
    const request = requestOn(undefined, { relativeTime: 1.111, expansions: 1000, memory: 100 }, { memory: 200 });
    await updateBudgets(request, [job("routes")], "nothing");
    await updateBudgets({ ...request, scenes: ["noise"] }, [job("noise", 64)], "scenes");
    await updateBudgets({ ...request, scenes: ["noise"] }, [job("noise")], "scenes");
    await updateBudgets({ ...request, scenes: ["noise"] }, [job("noise", 64), job("noise", 128)], "sizes");
    expect(JSON.parse(request.text()).budgets).toEqual([
      { scene: "routes", size: 512, max: { relativeTime: 3.33, memory: 102, expansions: 1020 } },
      { scene: "noise", size: 64, max: { memory: 204 } },
      { scene: "noise", size: 128, max: { memory: 204 } },
    ]);
  });

  test("a run that fails halfway leaves the file as it was", async () => {
    const request = requestOn(SAMPLE, FIGURES, FIGURES, new TilesimError("INVALID_FILE", "no such map"));
    await expect(updateBudgets(request, [], "nothing")).rejects.toThrow("The budget yard: no such map");
    expect(request.text()).toBe(SAMPLE);
  });
});
