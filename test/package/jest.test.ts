// Jest is installed into the user's project, as it would double the time of everybody's `npm ci`.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { codeBlocks } from "../docs/pages.js";
import { projectPath } from "../helpers.js";
import { installInto, packTarball } from "./install.js";
import { ENTRIES, node, outsideFolder } from "./tools.js";

const JEST = ["jest@30.5.2", "jest-environment-jsdom@30.5.2"];
const ENVIRONMENTS = ["node", "jsdom"];

const folder = outsideFolder();
const app = join(folder, "app");

beforeAll(async () => {
  await installInto(app, [await packTarball(folder), ...JEST], "commonjs");
  cpSync(projectPath("test/package/jest"), app, { recursive: true });
  const entryPoints = [projectPath("test/package/app/tour.ts")];
  buildSync({ entryPoints, outdir: app, bundle: true, packages: "external", format: "cjs", target: "es2022" });

  const script = 'const { createEngine, tour } = require("./tour.js"); createEngine().then(tour).then(JSON.stringify).then(console.log)';
  const { answers } = JSON.parse(await node(app, "--eval", script));
  const entries = ENTRIES.map(({ name }) => name).filter((name) => name !== "tilesim/worker");
  writeFileSync(join(app, "expected.json"), JSON.stringify({ entries, answers }));
});

async function expectJestPasses(nodeFlags: string[], ...args: string[]) {
  const report = await node(
    app,
    ...nodeFlags,
    "node_modules/jest/bin/jest.js",
    "--json",
    "--cacheDirectory",
    join(folder, "cache"),
    ...args,
  );
  expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTestSuites: 1 });
}

test.each(ENVIRONMENTS)("default Jest requires every entry, in its %s environment", (environment) =>
  expectJestPasses([], "tour.test.js", "--env", environment),
);

test("Jest with modules imports it", () => expectJestPasses(["--experimental-vm-modules"], "import.test.js"));

test("Jest with modules imports it under jsdom, after the documented setup", () => {
  const setup = join(app, "jest.setup.cjs");
  writeFileSync(setup, codeBlocks("docs/installing.md").find(({ info }) => info === "js jest.setup.cjs").code);
  return expectJestPasses(["--experimental-vm-modules"], "import.test.js", "--env", "jsdom", "--setupFiles", setup);
});
