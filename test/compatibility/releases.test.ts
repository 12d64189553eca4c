// Each folder here is a release as it went out, and is never edited: a user's program, the API listing and the samples' checksums.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { installInto, packTarball, tourInNode } from "../package/install.js";
import { outsideFolder } from "../package/tools.js";

/** What each release's own build gave for its program, less the games' play, which may take another of equally cheap routes. */
const ANSWERS = {
  "v1.0.0": {
    noise: 88864.32228582348,
    routeCost: 6,
    order: [1, 2, 2],
    neighbours: [7],
    fish: 4.800000190734863,
    roll: 98,
    towers: "b93391502e38e160",
    sharesErrorClass: true,
  },
};

/** A type that no entry exported may have been exported since. */
const UNEXPORTED = "Mentioned by exports, but not exported";

const read = (path: string) => readFileSync(projectPath(path), "utf8");

/** A flag may gain choices, so each of them counts as a line of its own. */
function linePerChoice(line: string) {
  const choices = line.match(/(?<=choices: )"[^"]*"(, "[^"]*")*/)?.[0];
  return choices?.split(", ").map((choice) => line.replace(choices, choice)) ?? [line];
}

/** Each declaration or command of a listing, with the title of its section. */
function itemsOf(listing: string) {
  const [, ...sections] = listing.trimEnd().split("\n\n## ");
  return sections.flatMap((section) => {
    const [title, ...items] = section.split("\n\n");
    return items.map((item) => ({ title, lines: item.split("\n").flatMap(linePerChoice) }));
  });
}

/** The lines of `released` that are missing from their own declaration in `current`. */
function lostLines(released: string, current: string) {
  const items = itemsOf(current);
  return itemsOf(released).flatMap(({ title, lines }) => {
    const successors = items.filter((item) => (item.title === title || title === UNEXPORTED) && item.lines.includes(lines[0]));
    const kept = new Set(successors.flatMap((item) => item.lines));
    return lines.filter((line) => !kept.has(line)).map((line) => `${title} > ${lines[0]} > ${line.trim()}`);
  });
}

test("a line that moves to another declaration is lost, and a new one is not", () => {
  const listing = (a: string, b: string) => `Header\n\n## "x"\n\nclass A {\n${a}}\n\nclass B {\n${b}}\n`;
  expect(lostLines(listing("  f();\n", ""), listing("  g();\n  f();\n", ""))).toEqual([]);
  expect(lostLines(listing("  f();\n", ""), listing("", "  f();\n"))).toEqual(['"x" > class A { > f();']);
});

test("a flag may gain a choice, but not lose one or change its default", () => {
  const listing = (flag: string) => `Header\n\n## CLI\n\nrun\n  --as (choices: ${flag})\n`;
  const released = listing('"a", "b", default: "a"');
  expect(lostLines(released, listing('"a", "c", "b", default: "a"'))).toEqual([]);
  expect(lostLines(released, listing('"a", "c", default: "a"'))).toEqual(['CLI > run > --as (choices: "b", default: "a")']);
  expect(lostLines(released, listing('"a", "b", default: "b"'))).toHaveLength(2);
});

const folder = outsideFolder();

describe.each(Object.entries(ANSWERS))("release %s", (release, answers) => {
  const frozen = `test/compatibility/${release}`;

  test("its program compiles against the packed build, and gives the same answers", async () => {
    const app = join(folder, release);
    await installInto(app, [await packTarball(folder)]);
    expect(await tourInNode(app, `${frozen}/app`)).toMatchObject({ threads: 2, answers });
  });

  // test/package/api.test.ts holds api.txt to the build.
  test("every line of its API is still there", () => {
    const released = read(`${frozen}/api.txt`);
    expect(itemsOf(released).length).toBeGreaterThan(100);
    expect(lostLines(released, read("api.txt"))).toEqual([]);
  });

  test("its samples are unchanged", () => {
    const checksums = read(`${frozen}/samples.sha256`);
    const checksumOf = (path: string) =>
      createHash("sha256")
        .update(readFileSync(projectPath(path)))
        .digest("hex");
    const paths = checksums.match(/samples\/.+/g);
    expect(paths.map((path) => `${checksumOf(path)}  ${path}\n`).join("")).toBe(checksums);
  });
});
