import { readFileSync } from "node:fs";
import { subset } from "semver";
import { expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { ENTRIES, MANIFEST } from "./tools.js";

const locked = Object.entries(JSON.parse(readFileSync(projectPath("package-lock.json"), "utf8")).packages);

test("every Node that `engines` names can run the tools that an install from git fetches", () => {
  const stricter = locked.filter(([, { engines, optional }]) => !optional && engines?.node && !subset(MANIFEST.engines.node, engines.node));
  expect(stricter.map(([path, { engines }]) => `${path} needs ${engines.node}`)).toEqual([]);
});

test("the lock file names no registry", () => {
  expect(locked.filter(([, { resolved }]) => resolved).map(([path]) => path)).toEqual([]);
});

// Node takes "module-sync" and bundlers take "module", so a program that mixes import and require gets one copy.
test.each(ENTRIES.filter(({ name }) => name !== "tilesim/worker"))(
  "$name gives CommonJS only to a require that needs it",
  ({ name, script }) => {
    const [, ...conditions] = Object.entries(MANIFEST.exports[name.replace("tilesim", ".")]);
    const [module, commonJs] = [`./${script}`, `./${script.replace("dist/", "dist/cjs/")}`];
    expect(conditions).toEqual(Object.entries({ module, "module-sync": module, require: commonJs, default: module }));
  },
);
