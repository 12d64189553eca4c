import { expect, test } from "vitest";
import { projectPath, runCli } from "../helpers.js";
import { readDeclarations } from "./declarations.js";
import { ENTRIES, MANIFEST } from "./tools.js";

const HEADER = `The public API. Every later release keeps all of it, so a change here should only add.
A test compares this file with the built package. To update it: npm test -- test/package/api --update`;

/** The terms in the left column of one section of a help text, each with the choices and default that its description names. */
function helpTerms(help: string, heading: string) {
  const [, section = ""] = help.match(new RegExp(`^${heading}:\\n((?:  .*\\n)+)`, "m")) ?? [];
  const rows = section.replace(/\n {3,}/g, "  ").match(/\S.*/g) ?? [];
  return rows.map((row) => [row.split("  ")[0], ...(row.replace(/ +/g, " ").match(/\((?:choices|default): .*\)$/) ?? [])].join("  "));
}

function describeCommand(words: string[]) {
  const { stdout, status } = runCli([...words, "--help"]);
  expect(status).toBe(0);
  const flags = helpTerms(stdout, "Options").filter((flag) => flag !== "-h, --help");
  const commands = helpTerms(stdout, "Commands").map((term) => term.split(/[ |]/)[0]);
  const own = [stdout.match(/^Usage: (.*)/)[1], ...flags].join("\n  ");
  return [own, ...commands.filter((name) => name !== "help").flatMap((name) => describeCommand([...words, name]))];
}

const { entries, unnamed } = readDeclarations();
const textsOf = (declarations) => declarations.map(({ text }) => text);

test("the public API is the one in api.txt", async () => {
  const sections = [
    [
      "Paths",
      [
        Object.keys(MANIFEST.exports)
          .map((path) => path.replace(".", MANIFEST.name))
          .join("\n"),
      ],
    ],
    ...entries.filter(({ exports }) => exports.length > 0).map(({ name, exports }) => [`"${name}"`, textsOf(exports)]),
    ["Mentioned by exports, but not exported", textsOf(unnamed)],
    ["Command line", describeCommand([])],
  ];
  const listing = [HEADER, ...sections.flatMap(([title, items]) => [`## ${title}`, ...items])].join("\n\n");
  await expect(`${listing}\n`).toMatchFileSnapshot(projectPath("api.txt"));
});

test.each(entries)("every export of $name has a doc comment", ({ exports }) => {
  expect(exports.filter(({ comment }) => !comment).map(({ name }) => name)).toEqual([]);
});

test.each(ENTRIES.filter(({ name }) => name !== "tilesim/worker"))(
  "$name exports at run time what it declares",
  async ({ name, script }) => {
    const { exports } = entries.find((entry) => entry.name === name);
    const values = exports.filter(({ text }) => /^(abstract class|class|function|const|enum) /m.test(text));
    expect(Object.keys(await import(projectPath(script))).sort()).toEqual(values.map((value) => value.name));
  },
);
