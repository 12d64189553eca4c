import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { afterAll } from "vitest";
import { projectPath } from "../helpers.js";

export const MANIFEST = JSON.parse(readFileSync(projectPath("package.json"), "utf8"));

/** The importable modules: their names, such as "tilesim/sea", with the script, declarations and source behind each. */
export const ENTRIES = Object.entries(MANIFEST.exports)
  .filter(([, target]) => target.types)
  .map(([path, { types, default: script }]) => ({
    name: posix.join(MANIFEST.name, path),
    script: posix.normalize(script),
    types: posix.normalize(types),
    source: types.replace("./dist/types/", "src/").replace(/\.d\.ts$/, ".ts"),
  }));

/** A folder outside the checkout, removed after the last test of the file. */
export function outsideFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tilesim-outside-")));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives a program's output, or fails with all that it printed. */
export function run(cwd: string, program: string, ...args: string[]) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { cwd, maxBuffer: 2 ** 26, timeout: 400_000 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout);
    });
  });
}

export const node = (cwd: string, ...args: string[]) => run(cwd, process.execPath, ...args);

/** A user's strictest settings. Unlike the project's own, they check the package's declarations too. */
export const tsc = (cwd: string, ...args: string[]) =>
  node(cwd, projectPath("node_modules/typescript/bin/tsc"), "--strict", "--skipLibCheck", "false", "--target", "es2022", ...args);
