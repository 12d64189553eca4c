// Every `ts` block is a program, compiled against the built package and run from the project's root.
// A `ts continued` block adds to the program before it, and a `text output` block is what that program must print.
// A comment that trails a console.log is what that line must print: see `statedAs`.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { node, outsideFolder, tsc } from "../package/tools.js";
import { codeBlocks, PAGES, patternOf } from "./pages.js";

function examplesOf(page: string) {
  const examples = [];
  for (const { info, code, line, output } of codeBlocks(page)) {
    if (info === "ts" || info === "typescript") examples.push({ place: `${page}:${line}`, name: `${basename(page)}-${line}`, source: "" });
    if (!/^(ts|typescript)\b/.test(info)) continue;
    const example = examples.at(-1);
    // Padding keeps the page's line numbers in error messages.
    example.source += "\n".repeat(line - example.source.split("\n").length) + code;
    example.output ??= output;
  }
  return examples;
}

const numberLogs = (source: string) =>
  source
    .split("\n")
    .map((text, at) => text.replaceAll("console.log(", `console.log(${at + 1}, `))
    .join("\n");

const statedOutputs = (source: string) =>
  source.split("\n").flatMap((text, at) => {
    const stated = text.match(/console\.log\(.*?; \/\/ (.+)/)?.[1];
    return stated ? [{ line: at + 1, stated }] : [];
  });

/** Padding in brackets and the kind of quotes do not count. "…" stands for any text, and ", then " parts the runs of one line. */
function statedAs(stated: string, runs: string[]) {
  const tidy = (text: string) =>
    text
      .replace(/(?<=[[{])\s+|\s+(?=[\]}])/g, "")
      .replace(/\s+/g, " ")
      .replaceAll("'", '"');
  return runs.length > 0 && patternOf(tidy(stated)).test(tidy(runs.join(", then ")));
}

const examples = PAGES.flatMap(examplesOf);
const folder = outsideFolder();
let compilerErrors: string;

beforeAll(async () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(projectPath(), join(folder, "node_modules/tilesim"), "junction");
  for (const { name, source } of examples) writeFileSync(join(folder, `${name}.mts`), numberLogs(source));
  const flags = ["--module", "nodenext", "--types", "node", "--typeRoots", projectPath("node_modules/@types")];
  compilerErrors = await tsc(folder, ...flags, ...examples.map(({ name }) => `${name}.mts`)).catch((error) => error.message);
});

test("the examples compile strictly", () => {
  expect(examples.length).toBeGreaterThan(20);
  expect(compilerErrors).toBe("");
});

test.for([
  ["[0.25…, 'a'] {x: 1}", ["[ 0.2561, 'a' ] { x: 1 }"], true],
  ["1, then 2", ["1", "2"], true],
  ["1", ["1", "2"], false],
  ["12", ["1 2"], false],
  ["0.25", ["0.2561"], false],
  ["…", [], false],
])("the comment %j states the output %j: %s", ([stated, runs, matches]) => expect(statedAs(stated, runs)).toBe(matches));

test.for(examples.map((example) => [example.place, example]))("%s prints what it states", async ([, { name, source, output }]) => {
  const recorder = pathToFileURL(projectPath("test/docs/recorder.mjs")).href;
  const records = await node(projectPath(), "--import", recorder, join(folder, `${name}.mjs`));
  const logs = (records.match(/.+/g) ?? []).map((record) => JSON.parse(record));
  if (output !== undefined)
    expect(
      logs
        .map(({ text }) => `${text}\n`)
        .join("")
        .trimEnd(),
    ).toMatch(patternOf(output.trimEnd()));
  const wrong = statedOutputs(source).flatMap(({ line, stated }) => {
    const runs = logs.filter((log) => log.line === line).map(({ text }) => text);
    return statedAs(stated, runs) ? [] : `line ${line} states "${stated}" and prints "${runs.join(", then ")}"`;
  });
  expect(wrong.join("\n")).toBe("");
});
