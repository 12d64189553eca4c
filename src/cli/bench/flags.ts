// The flags of `tilesim bench`: which go together, and the jobs that they ask for.
import { DEFAULT_SEED, DEFAULT_SIZE, type Job } from "../../bench/scene.js";
import { findScene, SCENES, sceneOf } from "../../bench/scenes/index.js";
import { isModulePath } from "../../bench/scenes/module.js";
import { MAP_WAYS } from "../../bench/scenes/routes.js";
import { checkModuleExists } from "../../bench/user-code.js";
import { TilesimError } from "../../index.js";
import type { MapOptions } from "../../maps/node/options.js";
import { checkWritable } from "../../node/files.js";
import type { Format } from "../../reports/bench/formats.js";
import { mapOptionsOf } from "../route/map-flags.js";

export interface Flags extends MapOptions {
  sizes?: number[];
  scene?: string[];
  seed?: string;
  threads: number;
  routes?: number;
  timeout?: number;
  map?: string;
  against?: string;
  json?: string | true;
  queries?: string;
  report?: string;
  compare?: string;
  budget?: string;
  update?: true;
  format: Format;
}

function refuse(problem: string): never {
  throw new TilesimError("INVALID_ARGUMENT", problem);
}

function checkWhatRuns(flags: Flags): void {
  const { sizes, scene = [], seed, threads, routes, timeout, map, against, budget, update } = flags;
  if (update && budget === undefined) refuse("--update rewrites a budgets file. Name it with --budget FILE.");
  const shapesJobs = [sizes, seed, routes, timeout, map].some((flag) => flag !== undefined) || threads > 1;
  if (budget !== undefined && shapesJobs && !update) {
    refuse("Each budget has its own size, seed, threads, routes, timeout and map. Set them in the file, and leave out those flags.");
  }
  if (map === undefined) {
    const [mapFlag] = Object.keys(mapOptionsOf(flags));
    const stray = against === undefined ? mapFlag?.replace(/[A-Z]/g, "-$&").toLowerCase() : "against";
    if (stray) refuse(`--${stray} is for a map of your own. Name it with --map FILE.`);
    const needsFile = scene.find((name) => sceneOf({ scene: name }).options.includes("file"));
    const advice = needsFile && needsFile in MAP_WAYS ? "Name it with --map FILE." : "Name both in a budget, and give --budget FILE.";
    if (needsFile && budget === undefined) refuse(`The scene ${needsFile} reads a file. ${advice}`);
    return;
  }
  const other = scene.find((name) => !Object.hasOwn(MAP_WAYS, name));
  if (other) refuse(`With --map, --scene chooses among ${Object.keys(MAP_WAYS).join(", ")}. Run ${other} by itself.`);
  if (budget !== undefined && (against !== undefined || sizes !== undefined))
    refuse("A budget on a map takes neither --against nor --sizes.");
}

function checkOutputs({ scene = [], map, against, json, queries, report, compare, budget, format }: Flags): void {
  if (json === true && format !== "table") refuse("--json and --format would both print. Give --json a file name.");
  const showsChanges = report !== undefined || (json !== true && (format === "table" || format === "markdown"));
  if (compare !== undefined && !showsChanges) {
    refuse("--compare prints a table. Give --json a file name and use --format table or markdown, or add --report.");
  }
  const isPerRoute = (name: string): boolean => findScene(name)?.item === "route";
  if (queries !== undefined && scene.length > 0 && !scene.some(isPerRoute)) refuse("--queries lists routes. Add --map or a route scene.");

  const modules = [...scene.filter(isModulePath), ...(against === undefined ? [] : [against])];
  for (const path of modules) checkModuleExists(path);
  const inputs = [...modules, map, budget].filter((path) => path !== undefined);
  const outputs = [json, queries, report].filter((path) => typeof path === "string");
  if (new Set(outputs).size < outputs.length) refuse("--json, --queries and --report each need a file of their own.");
  // A run may replace the one that it is compared with.
  for (const path of outputs) checkWritable(path, compare === undefined || path === json ? inputs : [...inputs, compare]);
}

export function checkFlags(flags: Flags): void {
  checkWhatRuns(flags);
  checkOutputs(flags);
}

/** With `--map`, each of `--sizes` is a part of that map. */
export function mapJobs(flags: Flags): Job[] {
  const { map: file, sizes, seed = DEFAULT_SEED, threads, routes, timeout } = flags;
  const whole = { scene: "map", size: DEFAULT_SIZE, seed, threads, file, map: mapOptionsOf(flags), routes, timeout };
  return sizes ? [...new Set(sizes)].map((size) => ({ ...whole, size, cropped: true })) : [whole];
}

export function sceneJobs(flags: Flags, defaultSizes: readonly number[]): Job[] {
  const { scene: names, sizes, seed = DEFAULT_SEED, threads, routes, timeout } = flags;
  if (flags.map !== undefined) return (names ?? Object.keys(MAP_WAYS)).map((scene) => ({ ...mapJobs(flags)[0], scene }));
  const builtIn = SCENES.filter(({ name, onRequest, options }) => (names?.includes(name) ?? !onRequest) && !options.includes("file"));
  const modules = [...new Set(names?.filter(isModulePath))].map((scene) => sceneOf({ scene }));
  return [...builtIn, ...modules].flatMap(({ name, options }) => {
    const sides = options.includes("size") ? [...new Set(sizes ?? defaultSizes)] : [DEFAULT_SIZE];
    return sides.map((size) => ({ scene: name, size, seed, threads, routes: options.includes("routes") ? routes : undefined, timeout }));
  });
}
