import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { demandLikeNoise } from "../../bench/agreement.js";
import { drawChart } from "../../bench/chart.js";
import { checkAnswers } from "../../bench/contest.js";
import { meetsTarget, partOf, ratioOf } from "../../bench/findings.js";
import { LIMITS } from "../../bench/limits.js";
import { jobFor, lineup, SECTIONS } from "../../bench/lineup.js";
import { simplexTorus } from "../../bench/peers/noise.js";
import { publicMapsIn } from "../../bench/public-maps.js";
import { ratiosTable } from "../../bench/report.js";
import { peerOf, RIVALS } from "../../bench/rivals.js";
import { HEADLINES, headlineTable, withSection } from "../../bench/write-docs.js";
import { SCENES, sceneOf } from "../../src/bench/scenes/index.js";
import { timeRound } from "../../src/bench/timing.js";
import { createEngine } from "../../src/index.js";
import { failure, projectPath } from "../helpers.js";

const engine = await createEngine();
afterAll(() => engine.dispose());

const YARDSTICKS = ["memoryFill", "simplexAlone", "kdbushPerUnit", "smallerMap"];
const PAIRS = Object.entries(RIVALS).flatMap(([name, { scenes }]) =>
  YARDSTICKS.includes(name) ? [] : scenes.map((scene) => [name, scene]),
);
const smallJob = (scene) =>
  jobFor(scene, 96, { routes: 12, file: projectPath(`samples/bench/yard.map${scene.startsWith("map") ? "" : ".scen"}`) });

async function open(name, scene) {
  const job = smallJob(scene);
  const ours = await sceneOf(job).setUp({ ...job, engine });
  return { ours, theirs: await RIVALS[name].open(ours, job) };
}

describe("answers", () => {
  test.each(PAIRS)("%s agrees with tilesim on %s", async (name, scene) => {
    const { ours, theirs } = await open(name, scene);
    await expect(checkAnswers(ours, theirs, Number.POSITIVE_INFINITY)).resolves.toBeUndefined();
  });

  const anotherRound = (ours) => timeRound(ours);
  test.each([
    ["screeps", "routes", (ours) => ours.costs[3]++],
    ["plain", "terrain-8", (ours) => (ours.costs[3] += 1e-4)],
    ["plain", "terrain-approximate", (ours) => (ours.costs[3] /= 2)],
    ["plainThroughPortals", "terrain-portals", (ours) => ours.costs[3]++],
    ["plainFields", "terrain-field", (ours) => ours.grid.flowField([ours.course.trips[0].from], { into: ours.field() })],
    ["plainOnChangingCaves", "caves-changing", (ours) => ours.costs[3]++],
    [
      "rotSight",
      "caves-sight",
      ({ sight }) => sight.opaque.forEach((_, tile) => void sight.setOpaque(tile % 96, Math.floor(tile / 96), false)),
    ],
    ["literalLoop", "scheduler-batch", anotherRound],
    ["flatQueue", "scheduler", anotherRound],
    ["kdbushBatch", "neighbours", anotherRound],
    ["kdbushSingly", "neighbours-singly", anotherRound],
    ["plainFlock", "flock", (ours) => ours.round()],
    ["simplex", "noise", (ours) => ours.field.values.fill(0)],
    ["noiseOnOneThread", "noise-octaves", (ours) => ours.field.values.fill(0, 5, 6)],
  ])("%s notices a wrong answer on %s", async (name, scene, spoil) => {
    const { ours, theirs } = await open(name, scene);
    await checkAnswers(ours, theirs, 0);
    await spoil(ours);
    expect(() => theirs.verify()).toThrow(failure("INVALID_STATE", /The answers disagree/));
  });

  test("noise with a seam, or with other features, is not taken for the same work", () => {
    const field = (featureSize) => {
      const { values, fill } = simplexTorus(128, featureSize, 1, "1");
      fill();
      return values;
    };
    const tilted = field(32).map((value, tile) => value / 2 + (tile % 128) / 256);
    expect(() => demandLikeNoise(tilted, field(32))).toThrow(/has a seam/);
    expect(() => demandLikeNoise(field(32), field(4))).toThrow(/times the detail/);
  });
});

describe("the line-up", () => {
  const lines = Object.values(lineup(publicMapsIn(projectPath("samples/bench")))).flat();

  test("every row sets a scene against a rival that knows it", () => {
    for (const { rival, entries } of lines) for (const { job } of entries) expect(RIVALS[rival].scenes).toContain(job.scene);
  });

  test("every row has a name of its own, and the README's rows exist", () => {
    const ids = [...lines, ...LIMITS].map(({ id }) => id);
    expect(new Set([...ids, ...Object.keys(SECTIONS), "limits"]).size).toBe(ids.length + 4);
    expect(ids).toEqual(expect.arrayContaining(HEADLINES.flat()));
  });

  test("a scene offers timeOverPeer only if it has a peer", () => {
    for (const { name, measures } of SCENES) expect([name, measures.includes("timeOverPeer")]).toEqual([name, !!peerOf(jobFor(name))]);
  });

  test("every scene is in the manual", () => {
    const manual = readFileSync(projectPath("docs/budgets.md"), "utf8");
    for (const { name } of SCENES) expect(manual).toContain(`\`${name}\``);
  });
});

describe("the report", () => {
  const parts = [[1, 2, 9], [8], [32]].map((ratios, i) => {
    return partOf({ ours: 1, theirs: 2, ratios, prepare: { milliseconds: 10 * (i + 1), bytes: 2 ** (22 - i) } }, "route", `map ${i}`);
  });
  const standing = (target) => ({ title: "Rooms", against: "A*", target, parts });
  const firstRow = (target) => ratiosTable({ standings: { games: standing(target) } }, "routes").rows[0];

  test("a line is the geometric mean of all its maps' medians, and says whether it meets its target", () => {
    expect(ratioOf(standing(1))).toBeCloseTo(8);
    expect(firstRow(7.9)).toEqual(["Rooms", "A*", "8×", "7.9×", "yes"]);
    expect(firstRow(8.1)[4]).toBe("NO");
  });

  test("a fast line misses its target if its routes cost too much", () => {
    const met = (excess) => meetsTarget({ target: 1, parts: [{ ratio: 2, excess }] });
    expect([met({ mean: 0.01, p99: 0.05 }), met({ mean: 0.011, p99: 0 }), met({ mean: 0, p99: 0.06 })]).toEqual([true, false, false]);
  });

  test("the README gives the worst cost of prepare() beside its gain", () => {
    const { rows } = headlineTable({ standings: { games: standing(), "games-prepared": standing() } });
    expect(rows).toEqual([["Rooms (mean of 3 maps)", "A*", "8×", "8×", "≤ 30.0 ms, 4.00 MiB"]]);
  });

  test("rewriting the page changes only what is between the markers", () => {
    expect(withSection("a <!-- x -->old<!-- /x --> b", "page.md", "x", "new")).toBe("a <!-- x -->\n\nnew\n\n<!-- /x --> b");
    expect(() => withSection("a <!-- x -->", "page.md", "x", "new")).toThrow(failure("INVALID_FILE", /page\.md/));
    const page = readFileSync(projectPath("docs/performance.md"), "utf8");
    for (const name of ["hardware", ...Object.keys(SECTIONS), "limits"])
      expect(withSection(page, "page.md", name, "MARK")).toContain("MARK");
  });

  test("the chart's scale is logarithmic, and a missed target stands out", () => {
    const chart = drawChart([10, 100].map((ratio) => ({ title: "a < b", against: "c", ratio, target: 50 })));
    const bars = [...chart.matchAll(/width="(\d+)"[^>]*class="(met|short)"/g)].map(([, width, style]) => [Number(width), style]);
    expect(bars).toEqual([
      [bars[1][0] / 2, "short"],
      [bars[1][0], "met"],
    ]);
    expect(chart).not.toContain("a < b");
  });
});
