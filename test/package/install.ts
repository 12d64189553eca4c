import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { ENTRIES, MANIFEST, node, run, tsc } from "./tools.js";

/** A new repository whose one commit is the working tree, without what .gitignore lists. */
export async function snapshotRepository(folder: string) {
  const repository = join(folder, "tilesim.git");
  await run(folder, "git", "init", "--quiet", "--bare", repository);
  const settings = ["user.name=tilesim", "user.email=", "commit.gpgsign=false"].flatMap((setting) => ["-c", setting]);
  const git = (...args: string[]) => run(projectPath(), "git", ...settings, "--git-dir", repository, "--work-tree", ".", ...args);
  await git("add", "--all");
  await git("commit", "--quiet", "--no-verify", "--message", "Snapshot");
  return repository;
}

/** Packs a copy, as `prepare` would rebuild dist/ under the other tests, and npm 10 runs it in spite of --ignore-scripts. */
export async function packTarball(folder: string) {
  const copy = join(folder, "copy");
  await run(folder, "git", "clone", "--quiet", await snapshotRepository(folder), copy);
  cpSync(projectPath("dist"), join(copy, "dist"), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...MANIFEST, scripts: { ...MANIFEST.scripts, prepare: undefined } }));
  await run(copy, "npm", "pack", "--pack-destination", folder);
  return join(folder, `${MANIFEST.name}-${MANIFEST.version}.tgz`);
}

/** Makes `app` a new project with the sources in app/, and installs the package there from a tarball or a URL. */
export async function installInto(app: string, source: string) {
  mkdirSync(app);
  cpSync(projectPath("test/package/app"), app, { recursive: true });
  writeFileSync(join(app, "package.json"), JSON.stringify({ name: "app", private: true, type: "module" }));
  await run(app, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source);
}

/** Compiles the app's sources beside themselves, and gives what the tour finds in Node. */
export async function tourInNode(app: string) {
  await tsc(app, "--module", "nodenext", "main.ts", "types.ts");
  return JSON.parse(await node(app, "main.js"));
}

/** What has to hold however the package got into `app`. */
export function testInstalled(app: string) {
  test("npx tilesim world runs", async () => {
    await run(app, "npx", "--no", "--", "tilesim", "world", "--size", "128", "--turns", "5", "--out", "world.png");
    expect(decode(readFileSync(join(app, "world.png"))).width).toBeGreaterThanOrEqual(128);
  });

  test("a strict program that uses every entry compiles and runs, with no @types/node", async () => {
    const sources = ["tour.ts", "types.ts"].map((file) => readFileSync(join(app, file), "utf8")).join("");
    expect(ENTRIES.filter(({ name }) => !sources.includes(`"${name}";`))).toEqual([]);
    expect(existsSync(join(app, "node_modules/@types/node"))).toBe(false);

    await tsc(app, "--module", "esnext", "--moduleResolution", "bundler", "--noEmit", "main.ts", "types.ts");
    const answers = { routeCost: 6, order: [1, 2, 2], neighbours: [7], sharesErrorClass: true };
    expect(await tourInNode(app)).toMatchObject({ threads: 2, answers });
  });

  test("it holds all that it exports, and brings no sources and no optional peer", () => {
    const installed = join(app, "node_modules/tilesim");
    const targets = Object.values(MANIFEST.exports).flatMap((target) => (typeof target === "string" ? target : Object.values(target)));
    expect(targets.filter((target) => !existsSync(join(installed, target.replace("*", ""))))).toEqual([]);
    expect(readdirSync(installed).filter((name) => ["src", "assembly", "test", "web", "bench"].includes(name))).toEqual([]);
    expect(Object.keys(MANIFEST.peerDependencies).filter((name) => existsSync(join(app, "node_modules", name)))).toEqual([]);
  });
}
