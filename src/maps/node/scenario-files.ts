// Reads a scenario file, and finds the maps or patches that its rows are for.
import { basename, dirname, join, posix, resolve } from "node:path";
import { type DynamicScenario, parseDynamic } from "../../movingai/dynamic/parse.js";
import { checkOnMap, parseScenarios, type Scenario } from "../../movingai/scenarios.js";
import { readText } from "../../node/files.js";
import { describe } from "../../support/checks.js";
import { fileError, TilesimError } from "../../support/errors.js";
import { listOf } from "../choose.js";
import { textOf } from "../files.js";
import { isText } from "../read.js";
import { filesIn, isFile, type LoadedMap, loadMap, readMapFile } from "./load.js";
import type { MapOptions } from "./options.js";

/** The rows of a scenario file that share a map. */
export interface ScenarioGroup {
  scenarios: Scenario[];
  /** Throws unless every row lies on the map. */
  load(options?: MapOptions): LoadedMap;
}

/** The scenario file's folder and those above it, from which a row's path may start. */
const ROOTS = [".", "..", "../..", "../../.."];

/** The text of a scenario file, or undefined for a map. */
export function scenarioText(file: string, bytes: Uint8Array): string | undefined {
  if (!isText(bytes, file)) return undefined;
  const text = textOf(bytes, file);
  const opening = text.trimStart().slice(0, 1000);
  if (/^(type|height|width)\b/i.test(opening)) return undefined;
  return /\.scen$/i.test(file) || /^(version[ \t]+\d|\d+[ \t].*\.map[ \t]+\d)/i.test(opening) ? text : undefined;
}

/** The files among these, each once. */
const existing = (paths: string[]): string[] =>
  paths.filter(isFile).filter((path, index, all) => all.findIndex((other) => resolve(other) === resolve(path)) === index);

/**
 * Where a file that a scenario names is likely to be, the likeliest first. Published rows often name a folder that only
 * their author had.
 */
function likelyPaths(file: string, named: string, namesakes: string[] = []): string[] {
  const path = named.replaceAll("\\", "/");
  const folder = dirname(file);
  return [join(folder, path), join(folder, posix.basename(path)), ...namesakes, path, ...ROOTS.map((root) => join(folder, root, path))];
}

/** Published sets keep `scenarios/SET/a.map.scen` and `maps/SET/a.map`, whichever set the rows name. */
function pathsInOtherSets(file: string, named: string): { sameSet: string[]; anySet: string[] } {
  const parts = named.split(/[\\/]/);
  const name = parts[parts.length - 1];
  const set = basename(dirname(resolve(file)));
  const shelves = ROOTS.map((root) => join(dirname(file), root, parts.slice(0, -2).join("/") || "maps"));
  return {
    sameSet: shelves.flatMap((shelf) => [join(shelf, set, name), join(shelf, name)]),
    anySet: shelves.flatMap(filesIn).map((other) => join(other, name)),
  };
}

function hasSize(path: string, { width, height }: Scenario): boolean {
  try {
    const map = readMapFile(path);
    return width === 0 || (map.width === width && map.height === height);
  } catch (error) {
    if (error instanceof TilesimError) return false;
    throw error;
  }
}

/** The likeliest map of the row's size. Failing that, the likeliest of any size. */
function locateMap(file: string, row: Scenario, isOnlyMap: boolean, warnings: string[]): string {
  const namesakes = isOnlyMap && /\.scen$/i.test(file) ? [file.replace(/(\.map)?\.scen$/i, (_, ending) => ending ?? ".map")] : [];
  const { sameSet, anySet } = pathsInOtherSets(file, row.map);
  const named = existing(likelyPaths(file, row.map, namesakes));
  const likely = existing([...named, ...sameSet]);
  const best = likely.find((path) => hasSize(path, row));
  const fitting = best ? [best] : existing(anySet).filter((path) => hasSize(path, row));
  const found = fitting.length === 1 ? fitting[0] : named.at(0);
  if (found === undefined) {
    const problem =
      fitting.length > 1
        ? `the map ${describe(row.map)} could be any of ${listOf(fitting)}. Choose one with --map.`
        : `cannot find the map ${describe(row.map)}. Put it beside this file, or give --map.`;
    throw fileError(file, row.line, problem);
  }
  if (found !== named[0]) warnings.push(`${file}: the rows name ${describe(row.map)}, and are run on ${found}, which fits them.`);
  return found;
}

function groupByMap(scenarios: Scenario[], mapFile?: string): Scenario[][] {
  const groups = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    const key = mapFile ?? scenario.map;
    if (!groups.get(key)?.push(scenario)) groups.set(key, [scenario]);
  }
  return [...groups.values()];
}

/** `mapFile` stands in for every map that the rows name. */
export function groupScenarios(file: string, text: string, mapFile?: string): ScenarioGroup[] {
  const groups = groupByMap(parseScenarios(text, { file }), mapFile);
  if (groups.length === 0) throw fileError(file, undefined, "it has no rows after its version line, so there is nothing to run.");
  return groups.map((scenarios) => {
    const found: string[] = [];
    const path = mapFile ?? locateMap(file, scenarios[0], groups.length === 1, found);
    const load = (options?: MapOptions): LoadedMap => {
      const loaded = loadMap(path, options);
      const { width, height } = loaded.map;
      for (const row of scenarios) checkOnMap(row, loaded.map, file, ` If ${path} is the wrong one, name another with --map.`);
      const warnings = [...found, ...loaded.warnings];
      const odd = scenarios.find((row) => row.width > 0 && (row.width !== width || row.height !== height));
      if (odd) {
        const sizes = `this row is for a ${odd.width}×${odd.height} map, but ${path} is ${width}×${height}`;
        warnings.push(`${file}:${odd.line}: ${sizes}. Name another with --map.`);
      }
      return { ...loaded, warnings };
    };
    return { scenarios, load };
  });
}

export function loadDynamic(file: string, text: string): DynamicScenario {
  const scenario = parseDynamic(text, file, (named, line) => {
    const path = likelyPaths(file, named, /\.scen$/i.test(file) ? [file.replace(/scen$/i, "patch")] : []).find(isFile);
    if (path === undefined) throw fileError(file, line, `cannot find the patches ${describe(named)}. Put them beside this file.`);
    return { file: path, text: readText(path) };
  });
  if (scenario.commands.every((command) => "patch" in command))
    throw fileError(file, undefined, "it has no query, so there is nothing to check.");
  return scenario;
}
