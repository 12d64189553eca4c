// Every `ts` block is a program, compiled against the built package and run from the project's root.
// A `ts continued` block adds to the program before it, and a `text output` block is what that program must print.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { node, outsideFolder, tsc } from "../package/tools.js";
import { codeBlocks, PAGES } from "./pages.js";

function examplesOf(page: string) {
  const examples = [];
  for (const { info, code, line } of codeBlocks(page)) {
    if (info === "ts" || info === "typescript") examples.push({ place: `${page}:${line}`, name: `${basename(page)}-${line}`, source: "" });
    const example = examples.at(-1);
    // Padding keeps the page's line numbers in error messages.
    if (/^(ts|typescript)\b/.test(info)) example.source += "\n".repeat(line - example.source.split("\n").length) + code;
    if (info === "text output") example.output = code;
  }
  return examples;
}

const examples = PAGES.flatMap(examplesOf);
const folder = outsideFolder();
let compilerErrors: string;

beforeAll(async () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath(), join(folder, "node_modules/tilesim"), "junction");
  for (const { name, source } of examples) writeFileSync(join(folder, `${name}.mts`), source);
  const flags = ["--module", "nodenext", "--types", "node", "--typeRoots", projectPath("node_modules/@types")];
  compilerErrors = await tsc(folder, ...flags, ...examples.map(({ name }) => `${name}.mts`)).catch((error) => error.message);
});

test("the examples compile strictly", () => {
  expect(examples.length).toBeGreaterThan(20);
  expect(compilerErrors).toBe("");
});

test.for(examples.map((example) => [example.place, example]))("%s runs", async ([, { name, output }]) => {
  expect(await node(projectPath(), join(folder, `${name}.mjs`))).toEqual(output ?? expect.any(String));
});
