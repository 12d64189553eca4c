import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

export const projectPath = (...parts: string[]) => join(fileURLToPath(new URL("..", import.meta.url)), ...parts);

/** Matches our own error: `expect(() => …).toThrow(failure("DISPOSED", /Grid/))`. */
export const failure = (code: string, message: RegExp = /./) =>
  expect.objectContaining({ name: "TilesimError", code, message: expect.stringMatching(message) });

/** A folder that is removed when the current test ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tilesim-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command line. */
export function runCli(args: string[], cwd = projectPath()) {
  const options = { cwd, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [projectPath("dist/cli.js"), ...args], options);
  return { status, stdout, stderr };
}
