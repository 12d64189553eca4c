// An `sh` block that a `text output` block follows is run, in a folder that holds the samples, and must print that.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectPath, temporaryFolder } from "../helpers.js";
import { run } from "../package/tools.js";
import { codeBlocks, PAGES, patternOf } from "./pages.js";

/** Warnings and errors are part of what a user sees, and a check that fails may be the point of the example. */
const PRELUDE = 'exec 2>&1; tilesim() { "$NODE" "$CLI" "$@" || true; }; npx() { "$@"; }';

const blocks = PAGES.flatMap((page) => codeBlocks(page).map((block) => ({ ...block, place: `${page}:${block.line}` })));
const isExample = (block) => /^(sh|ts|typescript)\b/.test(block?.info);

test("an example's output is marked `text output`, so that it is compared", () => {
  const isOutput = ({ info, adjoins }, at: number) => adjoins && /^(text)?$/.test(info) && isExample(blocks[at - 1]);
  const isStray = ({ info }, at: number) => info === "text output" && !isExample(blocks[at - 1]);
  expect([...blocks.filter(isOutput), ...blocks.filter(isStray)].map(({ place }) => place)).toEqual([]);
});

const commands = blocks.filter(({ info, output }) => info === "sh" && output !== undefined);

test.for(commands.map((block) => [block.place, block]))("%s prints what it states", async ([, { code, output }]) => {
  const folder = temporaryFolder();
  cpSync(projectPath("samples"), join(folder, "samples"), { recursive: true });
  const printed = await run(
    folder,
    "env",
    `NODE=${process.execPath}`,
    `CLI=${projectPath("dist/cli.js")}`,
    "sh",
    "-c",
    `${PRELUDE}\n${code}`,
  );
  expect(printed.trimEnd()).toMatch(patternOf(output.trimEnd()));
});
