import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { projectPath } from "../helpers.js";
import { installInto, testInstalled } from "./install.js";
import { outsideFolder, run } from "./tools.js";

/** npm installs the development tools and compiles the kernels from nothing. */
const BUILD_MILLISECONDS = 420_000;

const folder = outsideFolder();
const app = join(folder, "app");

/** A new repository whose one commit is the working tree, without what .gitignore lists. */
async function snapshotRepository() {
  const repository = join(folder, "tilesim.git");
  await run(folder, "git", "init", "--quiet", "--bare", repository);
  const settings = ["user.name=tilesim", "user.email=", "commit.gpgsign=false"].flatMap((setting) => ["-c", setting]);
  const git = (...args: string[]) => run(projectPath(), "git", ...settings, "--git-dir", repository, "--work-tree", ".", ...args);
  await git("add", "--all");
  await git("commit", "--quiet", "--no-verify", "--message", "Snapshot");
  return repository;
}

beforeAll(async () => installInto(app, [`git+${pathToFileURL(await snapshotRepository())}`]), BUILD_MILLISECONDS);

testInstalled(app);

test("it builds the same kernels and declarations as a checkout, so the tarball's tests hold for it", () => {
  const [built, installed] = [projectPath("dist"), join(app, "node_modules/tilesim/dist")];
  expect(readFileSync(join(installed, "tilesim.wasm")).equals(readFileSync(join(built, "tilesim.wasm")))).toBe(true);
  const declarations = (dist: string) => readdirSync(join(dist, "types"), { recursive: true }).sort();
  expect(declarations(installed)).toEqual(declarations(built));
});
