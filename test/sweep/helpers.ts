import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { projectPath, temporaryFolder } from "../helpers.js";

/** Quick runs, of which those on a world that is all land fail. */
export const SEA = {
  version: 1,
  game: "sea",
  seeds: { from: 1, to: 3 },
  options: { turns: 5, settings: { preset: "classic", players: 1, terrain: { shallows: 0 } } },
  vary: { "settings.terrain.land": [0.2, 1] },
};

/** Long enough to be interrupted. */
export const LONG_SEA = { ...SEA, seeds: { from: 1, to: 70 }, vary: {} };

/** A new folder with this spec in spec.json. */
export function folderWith(spec: object) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "spec.json"), JSON.stringify(spec, null, 2));
  return folder;
}

export const read = (...parts: string[]) => (existsSync(join(...parts)) ? readFileSync(join(...parts), "utf8") : "");

export const rowsOf = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

export const until = (isTrue: () => unknown) => vi.waitUntil(isTrue, { timeout: 120_000, interval: 20 });

/** Starts a program that is killed when the test ends. `stdout` and `stderr` grow as it runs. */
export function start(command: string, args: string[], cwd: string) {
  const child = spawn(command, args, { cwd });
  const running = { child, stdout: "", stderr: "", exit: once(child, "close").then(([status]) => status) };
  for (const stream of ["stdout", "stderr"]) child[stream].on("data", (data) => (running[stream] += data));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await running.exit;
  });
  return running;
}

export const startCli = (args: string[], cwd: string) => start(process.execPath, [projectPath("dist/cli.js"), ...args], cwd);
