import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { linksOf, PAGES } from "../docs/pages.js";
import { projectPath } from "../helpers.js";
import { MANIFEST, node, run, tsc } from "./tools.js";

/** Packs a copy, as `prepare` would rebuild dist/ under the other tests, and npm 10 runs it in spite of --ignore-scripts. */
export async function packTarball(folder: string) {
  const copy = join(folder, "copy");
  for (const path of [...MANIFEST.files, "README.md", "LICENSE"]) cpSync(projectPath(path), join(copy, path), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...MANIFEST, scripts: { ...MANIFEST.scripts, prepare: undefined } }));
  await run(copy, "npm", "pack", "--pack-destination", folder);
  return join(folder, `${MANIFEST.name}-${MANIFEST.version}.tgz`);
}

/** Makes `app` a new project, and installs packages there: tarballs, URLs or names. */
export async function installInto(app: string, packages: string[], type = "module") {
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), JSON.stringify({ name: "app", private: true, type }));
  await run(app, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages);
}

/** Compiles a copy of a user's program in `folder`, and gives what its tour finds in Node. */
export async function tourInNode(folder: string, program = "test/package/app") {
  cpSync(projectPath(program), folder, { recursive: true });
  await tsc(folder, "--module", "nodenext", "main.ts", "types.ts");
  return JSON.parse(await node(folder, "main.js"));
}

/** What has to hold however the package got into `app`. */
export function testInstalled(app: string) {
  test("npx tilesim world runs", async () => {
    await run(app, "npx", "--no", "--", "tilesim", "world", "--size", "128", "--turns", "5", "--out", "world.png");
    expect(decode(readFileSync(join(app, "world.png"))).width).toBeGreaterThanOrEqual(128);
  });

  test("it holds all that it exports, and brings no sources and no optional peer", () => {
    const installed = join(app, "node_modules/tilesim");
    const targets = Object.values(MANIFEST.exports).flatMap((target) => (typeof target === "string" ? target : Object.values(target)));
    expect(targets.filter((target) => !existsSync(join(installed, target.replace("*", ""))))).toEqual([]);
    expect(readdirSync(installed).filter((name) => ["src", "assembly", "test", "web", "bench"].includes(name))).toEqual([]);
    expect(Object.keys(MANIFEST.peerDependencies).filter((name) => existsSync(join(app, "node_modules", name)))).toEqual([]);
  });

  test("its docs link to nothing that it lacks", () => {
    const lacking = PAGES.flatMap(linksOf).filter(({ file }) => !existsSync(join(app, "node_modules/tilesim", file)));
    expect(lacking.map(({ file }) => file)).toEqual([]);
  });
}
