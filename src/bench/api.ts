// The harness for a test or a script. It measures as `tilesim bench` does.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { TilesimError } from "../index.js";
import { invalidArgument } from "../support/checks.js";
import { checkSchema } from "../support/schema.js";
import { checkBudgets as checkBudgetsFile } from "./budgets/index.js";
import { JOB_FIELDS, jobOf, problemWithOptions } from "./job.js";
import { type Measurement, measureApart, measureHere } from "./measure.js";
import { type Check, problemsOf } from "./run.js";
import type { SceneSetUp } from "./scene.js";
import { sceneOf } from "./scenes/index.js";
import { isModulePath, userScene } from "./scenes/module.js";
import { blaming, checkModuleExists } from "./user-code.js";

/** How to run a scene. These are the fields of a budget, with paths relative to the working folder. */
export interface SceneOptions {
  /** The map's side in tiles: 32 to 8192. The default is 512. */
  size?: number;
  /** What to generate the scene from. The default is "1". */
  seed?: string | number;
  /** The engine's threads. The default is 1. */
  threads?: number;
  /** The seconds that the set-up, or one round, may take in a process of its own. The default for a module is 60. */
  timeout?: number;
  /** The file that a built-in scene reads. */
  file?: string;
  /** How many routes make a round of a built-in route scene. */
  routes?: number;
  /** How to read a map file: `costs`, `layer`, `level`, `moves`, `wrap`, `hex`, `diagonalCost`, `cutCorners` and `unitSize`. */
  map?: Readonly<Record<string, unknown>>;
  /** Options for `createSeaWorld`, in a built-in world scene. */
  world?: Readonly<Record<string, unknown>>;
}

/** What a check of a budgets file found. */
export interface BudgetReport {
  /** A sentence for each breach and for each scene that failed. It is empty when the check passes. */
  readonly problems: readonly string[];
  /** Each limit beside its figure. */
  readonly checks: readonly Check[];
}

function pathOf(name: string, path: string | URL, expected: string): string {
  if (path instanceof URL) return fileURLToPath(path);
  if (typeof path === "string") return path.startsWith("file:") ? fileURLToPath(path) : path;
  throw invalidArgument(name, expected, path);
}

/**
 * Measures a built-in scene by its name, or a scene's module by its path, in a process of its own.
 * A function is run in this process instead, where nothing can stop it if it hangs. Rejects if the scene throws or hangs.
 */
export async function measureScene(scene: string | URL | SceneSetUp, options: SceneOptions = {}): Promise<Measurement> {
  const fields = checkSchema(v.strictObject(JOB_FIELDS), options);
  const chosen =
    typeof scene === "function"
      ? userScene(`${scene.name || "anonymous"}()`, scene)
      : sceneOf({ scene: pathOf("scene", scene, "a name, a path or a function") });
  const problem = problemWithOptions(chosen, fields);
  if (problem) throw new TilesimError("INVALID_ARGUMENT", `The call ${problem.text}`);
  const job = jobOf(chosen.name, fields);
  if (typeof scene === "function") return blaming(`The scene ${chosen.name}`, () => measureHere(chosen, { job }));
  if (isModulePath(job.scene)) checkModuleExists(job.scene);
  return measureApart({ job });
}

/** Runs a budgets file, as `tilesim bench --budget` does. Rejects only if a file is missing or damaged. */
export async function checkBudgets(file: string | URL): Promise<BudgetReport> {
  const run = await checkBudgetsFile({ file: resolve(pathOf("file", file, "a path or a URL")), measurer: measureApart });
  return { problems: problemsOf(run), checks: run.checks };
}
