import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { checkBudgets, measureScene } from "../../src/bench/index.js";
import { Grid } from "../../src/index.js";
import { failure, projectPath, runCli } from "../helpers.js";
import { userFolder } from "./user.js";

const budgetsOf = (...budgets) => JSON.stringify({ version: 1, budgets });
const COUNTING = `export default ({ size }) => {
  let rounds = 0;
  console.log("setting up");
  return { items: 4, async round() { rounds++; }, counters: () => ({ rounds, size }) };
};`;

test("a function is measured here, with its counters as they stood after the first round", async () => {
  const { items, nanoseconds, figures } = await measureScene(
    ({ engine, size, seed }) => {
      const grid = new Grid(engine, { width: size, height: size });
      return { items: Number(seed), round: () => grid.flowField([{ x: 0, y: 0 }]), counters: () => ({ searches: grid.counters.searches }) };
    },
    { size: 40, seed: 3 },
  );
  expect([items, Object.keys(figures), figures.searches]).toEqual([3, ["relativeTime", "memory", "searches"], 1]);
  expect(Math.min(nanoseconds, figures.memory - 40 * 40)).toBeGreaterThan(0);
});

test.each([
  [() => ({}), /must return an object with a round\(\) method/],
  [() => ({ *round() {} }), /has a generator as round\(\)/],
  [() => ({ round: () => Promise.reject(new Error("no wolves")) }), /threw: no wolves/],
  [() => ({ round() {}, items: 0 }), /gave 0 as its items/],
  [() => ({ round() {}, counters: () => ({ hunts: Number.NaN }) }), /gave NaN for the counter "hunts"/],
  [() => ({ round() {}, counters: () => ({ memory: 1 }) }), /measures itself/],
  [() => ({ round() {}, counters: () => ({ prototype: 1 }) }), /a budget cannot name/],
])("a faulty scene is rejected: %s", async (scene, message) => {
  await expect(measureScene(scene)).rejects.toThrow(failure("WORKER_FAILED", message));
});

test.each([
  ["nosie", {}, /Did you mean "noise"/],
  ["noise", { sise: 64 }, /Did you mean "size"/],
  ["noise", { routes: 5 }, /"routes", which the scene noise does not take/],
  ["map", {}, /needs a "file"/],
  [7, {}, /a name, a path or a function/],
])("measureScene(%j, %j) is refused", async (scene, options, message) => {
  await expect(measureScene(scene, options)).rejects.toThrow(failure("INVALID_ARGUMENT", message));
});

test("a scene that throws, hangs, exits or lacks a counter fails by name, and the others are still checked", {
  timeout: 120_000,
}, async () => {
  const max = { rounds: 1 };
  const folder = userFolder({
    "scenes/good.mjs": COUNTING,
    "scenes/throws.mjs": "export default () => ({\n  round() { throw new Error('no wolves'); } });",
    "scenes/spins.mjs": "export default () => ({ round() { for (;;); } });",
    "scenes/waits.mjs": "export default () => new Promise(() => {});",
    "scenes/exits.mjs": "export default () => process.exit(0);",
    "ci/budgets.json": budgetsOf(
      ...["throws", "waits", "exits", "good"].map((name) => ({ name, scene: `../scenes/${name}.mjs`, max })),
      { name: "spins", scene: "../scenes/spins.mjs", timeout: 1, max },
      { name: "misspelt", scene: "..\\scenes\\good.mjs", max: { round: 1 } },
    ),
  });
  const { problems, checks } = await checkBudgets(join(folder, "ci/budgets.json"));
  expect(checks).toEqual([{ name: "good", measure: "rounds", budget: 1, figure: 1, status: "ok" }]);
  expect(problems).toEqual(
    [
      /^throws failed.*threw: no wolves \(throws\.mjs:2\)/,
      /^waits failed.*nothing will settle/,
      /^exits failed.*exit code 0 before it was measured/,
      /^spins failed.*no progress for 1 s/,
      /^misspelt failed.*no counter "round"\. Did you mean "rounds"/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("on the command line, what a scene prints stays out of the output, and a failure exits 1", () => {
  const folder = userFolder({ "good.mjs": COUNTING, "bad.mjs": "export default 5;" });
  const { status, stdout, stderr } = runCli("bench --scene ./bad.mjs,good.mjs --sizes 40 --format csv".split(" "), folder);
  expect(stdout).toMatch(/^name,status,size,.*,rounds,size counter\ngood\.mjs\/40,ok,40,.*,1,40\nbad\.mjs\/40,failed,+\n$/);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/setting up\nerror: bad\.mjs\/40 failed.*must export a function/)]);
});

test("--update leaves the file alone if a scene fails", () => {
  const text = budgetsOf({ scene: "./good.mjs", max: { gone: 1 } });
  const folder = userFolder({ "good.mjs": COUNTING, "budgets.json": text });
  expect(runCli(["bench", "--budget", "budgets.json", "--update"], folder).status).toBe(1);
  expect(readFileSync(join(folder, "budgets.json"), "utf8")).toBe(text);
});

test("a budget can name a map with its costs, and a pattern sums the files that it matches", async () => {
  const files = { "dist/index-a1.js": "let a = 1;".repeat(50), "dist/chunks/x-b2.js": "let b;", "dist/index.css": "p {}" };
  const sizes = { scene: "file-size", file: "dist/**/*.js", max: { bytes: 505, brotliBytes: 1000 } };
  const folder = userFolder({
    ...files,
    "level.csv": "7,7,7\n7,9,7\n7,7,7\n",
    "budgets.json": budgetsOf(sizes, { scene: "map", file: "level.csv", map: { costs: "9=0,*=1", moves: 4 }, max: { memory: 1e6 } }),
    "none.json": budgetsOf({ ...sizes, file: "dist/*.mjs" }),
  });
  const brotli = brotliCompressSync(files["dist/index-a1.js"]).length + brotliCompressSync(files["dist/chunks/x-b2.js"]).length;
  expect((await checkBudgets(join(folder, "budgets.json"))).checks).toMatchObject([
    { measure: "bytes", figure: 506, status: "over" },
    { measure: "brotliBytes", figure: brotli },
    { name: "map/level.csv", status: "ok" },
  ]);
  await expect(checkBudgets(join(folder, "none.json"))).rejects.toThrow(failure("INVALID_FILE", /no file matches this pattern/));
});

test.each([
  ["an error", "async () => { throw new Error('no wolves'); }", /threw: no wolves/],
  ["one of tilesim's errors", "async () => new Grid(engine, { width: 0, height: 0 })", /threw: .*width/],
])("a scene fails if work that it does not await throws %s", async (_, turn, message) => {
  const scene = `import { Grid } from "tilesim"; export default ({ engine }) => ({ round() { (${turn})(); } });`;
  const folder = userFolder({ "game.mjs": scene, "budgets.json": budgetsOf({ scene: "./game.mjs", max: { memory: 1e6 } }) });
  expect((await checkBudgets(join(folder, "budgets.json"))).problems).toEqual([expect.stringMatching(message)]);
});

test("a module compiled to CommonJS runs, and one that cannot be loaded says why", async () => {
  const files = {
    "built.cjs": 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = () => ({ round() {} });',
    "50%.cjs": "module.exports = () => { throw new Error('no wolves'); };",
    "typo.mjs": "export default () => ({ round( {} });",
    "view.tsx": "",
  };
  const budgets = [...Object.keys(files), "gone.mjs"].map((name) => ({ name, scene: `./${name}`, max: { memory: 0 } }));
  const folder = userFolder({ ...files, "budgets.json": budgetsOf(...budgets) });
  const { problems, checks } = await checkBudgets(join(folder, "budgets.json"));
  expect(checks).toMatchObject([{ name: "built.cjs", status: "ok" }]);
  expect(problems).toEqual(
    [/no wolves \(50%\.cjs:1\)/, /with node to see where/, /Build it to JavaScript/, /no such file\.$/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test("a scene that spins ends when the command is killed", async ({ onTestFailed }) => {
  const scene = 'import { writeSync } from "node:fs"; export default () => { writeSync(2, String(process.pid)); for (;;); };';
  const cwd = userFolder({ "spins.mjs": scene });
  const command = spawn(process.execPath, [projectPath("dist/cli.js"), "bench", "--scene", "./spins.mjs"], { cwd });
  const [pid] = await once(command.stderr, "data");
  onTestFailed(() => void process.kill(Number(pid), "SIGKILL"));
  command.kill("SIGKILL");
  // The scene's process holds the pipe open for as long as it lives.
  await once(command, "close");
});
