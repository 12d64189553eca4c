// Runs every row of a scenario file of either kind.
import type { Engine } from "../../index.js";
import { isDynamic } from "../../movingai/dynamic/parse.js";
import { runDynamic } from "../../movingai/dynamic/run.js";
import { type RowOptions, runRows, type ScenarioRun } from "../../movingai/run.js";
import { type Summary, summarise } from "../../movingai/summary.js";
import { fileError } from "../../support/errors.js";
import { sum } from "../../support/statistics.js";
import type { MapOptions } from "./options.js";
import { groupScenarios, loadDynamic } from "./scenario-files.js";
import { terrainsOf } from "./terrains.js";

export interface CheckOptions {
  /** Stands in for every map that the rows name. */
  mapFile?: string;
  map: MapOptions;
  /** By default, only exact routes on a map that does not change are prepared for. */
  prepare?: boolean;
  approximate?: boolean;
  onProgress(fraction: number): void;
  onWarning(message: string): void;
}

async function runGroups(engine: Engine, file: string, text: string, options: CheckOptions, rows: RowOptions): Promise<ScenarioRun> {
  const groups = groupScenarios(file, text, options.mapFile);
  const total = sum(groups.map((group) => group.scenarios.length));
  const all: ScenarioRun = { results: [], prepareMilliseconds: 0 };
  for (const { scenarios, load } of groups) {
    const loaded = load(options.map);
    for (const warning of loaded.warnings) options.onWarning(warning);
    const onProgress = (fraction: number): void => options.onProgress((all.results.length + fraction * scenarios.length) / total);
    const run = await runRows(scenarios, terrainsOf(engine, loaded), { ...rows, onProgress });
    for (const result of run.results) all.results.push(result);
    all.prepareMilliseconds += run.prepareMilliseconds;
  }
  return all;
}

export async function checkScenarioFile(engine: Engine, file: string, text: string, options: CheckOptions): Promise<Summary> {
  const { approximate = false, prepare = !approximate && !isDynamic(text), onProgress } = options;
  const rows = { prepare, route: { approximate }, onProgress };
  if (!isDynamic(text)) return summarise(await runGroups(engine, file, text, options, rows), approximate);
  if (options.mapFile !== undefined || Object.keys(options.map).length > 0) {
    throw fileError(
      file,
      undefined,
      "a dynamic scenario has its own map and rules. Leave out --map and the map's flags.",
      "INVALID_ARGUMENT",
    );
  }
  return summarise(await runDynamic(engine, loadDynamic(file, text), rows), approximate);
}
