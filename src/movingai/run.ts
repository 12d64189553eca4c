import { type Engine, Grid, type WorkOptions } from "../index.js";
import { checkChoice, checkOptions, invalidArgument } from "../support/checks.js";
import { Pacer, WORK_OPTIONS } from "../support/pacer.js";
import { checkMap, gridOptions, type MovingAiMap, terrainAt } from "./map.js";
import { checkOnMap, type Scenario } from "./scenarios.js";

/** How to run scenarios. */
export interface RunOptions extends WorkOptions {
  /** Whether to call `grid.prepare()` first. True by default. */
  prepare?: boolean;
  /** What errors call the scenario file. */
  file?: string;
}

/** What one scenario gave. */
export interface ScenarioResult {
  /** The row that was run. */
  scenario: Scenario;
  /** The cost of the route found, or null for none. */
  cost: number | null;
  /** Whether that is the published cost, within its rounding. */
  matches: boolean;
  /** The time that `findRoute` took. */
  milliseconds: number;
}

/** What a list of scenarios gave. */
export interface ScenarioRun {
  /** In the order of the scenarios. */
  results: ScenarioResult[];
  /** The time that `prepare` took. */
  prepareMilliseconds: number;
}

/** Published lengths have two decimals at the least, or six significant digits. */
function tolerance(published: number): number {
  const wholeDigits = Math.floor(published).toFixed().length;
  return 0.0051 * 10 ** Math.max(0, wholeDigits - 4);
}

function runOne(grid: Grid, scenario: Scenario): ScenarioResult {
  const started = performance.now();
  const cost = grid.findRoute(scenario.from, scenario.to)?.cost ?? null;
  const milliseconds = performance.now() - started;
  const published = scenario.cost;
  const matches = cost === null || published === null ? cost === published : Math.abs(cost - published) <= tolerance(published);
  return { scenario, cost, matches, milliseconds };
}

/** Searches each scenario inside the terrain that it starts on, and compares the cost with the published one. */
export async function runScenarios(
  engine: Engine,
  map: MovingAiMap,
  scenarios: readonly Scenario[],
  options: RunOptions = {},
): Promise<ScenarioRun> {
  const { prepare = true, file = "scenarios" } = checkOptions("the options of runScenarios", options, ["prepare", "file", ...WORK_OPTIONS]);
  checkChoice("prepare", prepare, [true, false]);
  checkMap(map);
  if (!Array.isArray(scenarios) || !scenarios.every((row) => row?.from && row.to)) {
    throw invalidArgument("scenarios", "the result of parseScenarios()", scenarios);
  }
  const terrains = scenarios.map((scenario) => {
    checkOnMap(scenario, map, file);
    return terrainAt(map, scenario.from);
  });
  const pacer = new Pacer(options);
  const run: ScenarioRun = { results: new Array(scenarios.length), prepareMilliseconds: 0 };
  let done = 0;
  for (const terrain of new Set(terrains)) {
    const grid = new Grid(engine, gridOptions(map, scenarios[terrains.indexOf(terrain)].from));
    try {
      if (prepare) {
        const started = performance.now();
        await grid.prepare({ signal: options.signal });
        run.prepareMilliseconds += performance.now() - started;
      }
      for (const [row, scenario] of scenarios.entries()) {
        if (terrains[row] !== terrain) continue;
        if (pacer.due) await pacer.report(done / scenarios.length);
        run.results[row] = runOne(grid, scenario);
        done++;
      }
    } finally {
      grid.dispose();
    }
  }
  await pacer.report(1);
  return run;
}
