// The budgets file: reading it, and rewriting its figures in place.
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import * as v from "valibot";
import { resolveSeaSettings } from "../../games/sea/index.js";
import { TilesimError } from "../../index.js";
import { describe } from "../../support/checks.js";
import { JsonFile } from "../../support/json.js";
import { type FieldPath, fieldName } from "../../support/schema.js";
import { didYouMean } from "../../support/spelling.js";
import { type Figures, MEASURES, measuresIn } from "../figures.js";
import { anObject, JOB_FIELDS, jobOf, problemWithOptions } from "../job.js";
import { DEFAULT_SEED, type Job, type Scene } from "../scene.js";
import { findScene, nameOf, noSuchScene, sceneOf } from "../scenes/index.js";
import { isModulePath } from "../scenes/module.js";
import { worldOptions } from "../scenes/sea.js";

const VERSION = 1;
const MAX_BUDGETS = 500;
export const MAX_BUDGETS_BYTES = 2 ** 18;

export interface Budget {
  /** Its place in the file. */
  readonly index: number;
  readonly name: string;
  readonly job: Job;
  readonly max: Figures;
  /** A promise rather than a record: rewriting leaves it alone. */
  readonly fixed: boolean;
}

const limit = v.pipe(v.number(), v.finite(), v.minValue(0));
// valibot drops a field of such a name from a record, and its limit would then pass unchecked.
const hasSafeNames = (max: Record<string, unknown>): boolean => !["constructor", "prototype"].some((name) => Object.hasOwn(max, name));

const entrySchema = v.strictObject({
  scene: v.optional(v.string()),
  name: v.optional(v.pipe(v.string(), v.minLength(1), v.maxLength(200))),
  ...JOB_FIELDS,
  fixed: v.optional(v.boolean(), false),
  max: v.optional(
    v.pipe(anObject, v.check(hasSafeNames, 'free of the names "constructor" and "prototype"'), v.record(v.string(), limit)),
    {},
  ),
});
const fileSchema = v.strictObject({ version: v.literal(VERSION), budgets: v.pipe(v.array(entrySchema), v.maxLength(MAX_BUDGETS)) });

type Entry = v.InferOutput<typeof entrySchema>;
type Fail = (problem: string, ...path: FieldPath) => never;

/** A budgets file is shared between systems, so either slash parts folders. */
function beside(file: string, written: string): string {
  const path = written.replaceAll("\\", "/");
  return isAbsolute(path) ? path : join(dirname(file), path);
}

/** Which counters a module has is known only once it has run. */
function checkMeasures({ max }: Entry, scene: Scene, fail: Fail): void {
  for (const measure of measuresIn(max)) {
    if (scene.measures.includes(measure) || (isModulePath(scene.name) && measure !== "timeOverPeer")) continue;
    const hint = MEASURES.includes(measure) ? "" : didYouMean(measure, scene.measures);
    fail(`limits ${measure}, which the scene ${scene.name} does not have.${hint} It has ${scene.measures.join(", ")}.`, "max", measure);
  }
}

function jobFor(entry: Entry, file: string, fail: Fail): Job {
  if (entry.scene === undefined) fail(`names no scene. Add one, such as "scene": "routes"; "tilesim bench --help" lists them.`);
  const scene = findScene(entry.scene) ?? fail(`names no scene. ${noSuchScene(entry.scene)}`, "scene");
  const problem = problemWithOptions(scene, entry);
  if (problem) fail(problem.text, problem.option);
  checkMeasures(entry, scene, fail);
  // A module's path is made absolute, so that it stays a path whatever folder it is in.
  const name = isModulePath(scene.name) ? resolve(beside(file, scene.name)) : scene.name;
  return jobOf(name, { ...entry, file: entry.file && beside(file, entry.file) });
}

function checkWorld(job: Job, fail: Fail): void {
  try {
    resolveSeaSettings(worldOptions(job));
  } catch (error) {
    if (!(error instanceof TilesimError)) throw error;
    fail(`has a fault in its world: ${error.message}`, "world");
  }
}

/** `unfilled` lets through a file with no budgets and a budget with no limits, for a run that will fill them in. */
export function parseBudgets(text: string, { file, unfilled = false }: { file: string; unfilled?: boolean }): Budget[] {
  const json = new JsonFile(text, file, MAX_BUDGETS_BYTES);
  json.checkVersion(VERSION);
  const { budgets } = json.check(fileSchema);
  if (budgets.length === 0 && !unfilled) throw json.error("it has no budgets. Add some, or run with --update.", ["budgets"]);
  const names = new Set<string>();
  return budgets.map((entry, index) => {
    const fail: Fail = (problem, ...path) => {
      throw json.error(`${fieldName(["budgets", index])} ${problem}`, ["budgets", index, ...path]);
    };
    const job = jobFor(entry, file, fail);
    if (job.world) checkWorld(job, fail);
    const name = entry.name ?? nameOf({ ...job, scene: entry.scene ?? job.scene });
    if (names.has(name)) fail(`is the second budget called ${describe(name)}. Give it a "name" of its own.`);
    names.add(name);
    const willBeFilled = unfilled && !entry.fixed;
    if (measuresIn(entry.max).length === 0 && !willBeFilled) fail(`sets no limit. Give it a "max", or run with --update to fill one in.`);
    return { index, name, job, max: entry.max, fixed: entry.fixed };
  });
}

export const EMPTY_BUDGETS = `{\n  "version": ${VERSION},\n  "budgets": []\n}\n`;

/** Sets one value and keeps the rest of the text, comments included. */
function edit(text: string, path: FieldPath, value: unknown, isNew: boolean): string {
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = isNew ? { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length } : undefined;
  return applyEdits(text, modify(text, [...path], value, { formattingOptions }));
}

/** Appends a budget with no limits yet. */
export function withBudgetFor(text: string, job: Job, file: string): string {
  const fromFile = (path: string): string => relative(dirname(file), path).replaceAll("\\", "/");
  const { options } = sceneOf(job);
  const entry = {
    scene: isModulePath(job.scene) ? fromFile(job.scene).replace(/^(?!\.\.\/)/, "./") : job.scene,
    size: options.includes("size") ? job.size : undefined,
    seed: options.includes("seed") && job.seed !== DEFAULT_SEED ? job.seed : undefined,
    threads: job.threads > 1 ? job.threads : undefined,
    file: job.file && fromFile(job.file),
    map: job.map && Object.keys(job.map).length > 0 ? job.map : undefined,
    routes: options.includes("routes") ? job.routes : undefined,
    timeout: job.timeout,
  };
  const atTheEnd = -1;
  return edit(text, ["budgets", atTheEnd], entry, true);
}

export function withLimits(text: string, budget: Budget, max: Figures): string {
  const path = ["budgets", budget.index, "max"];
  if (measuresIn(budget.max).length === 0) return edit(text, path, max, true);
  return measuresIn(max).reduce((edited, measure) => edit(edited, [...path, measure], max[measure], false), text);
}
