import { type Engine, Grid, type Point, type RouteOptions, type WorkOptions } from "../index.js";
import { checkChoice, checkOptions, invalidArgument } from "../support/checks.js";
import { Pacer, WORK_OPTIONS } from "../support/pacer.js";
import { checkMap, costsOf, type MovingAiMap, terrainAt } from "./map.js";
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

/** An approximate route need only exist when the published one does, and be no cheaper. */
export function runRow(grid: Grid, scenario: Scenario, options: RouteOptions): ScenarioResult {
  const { from, to } = scenario;
  // A grid lets a unit leave a blocked tile, and the benchmarks do not.
  const isStuck = grid.cost(from.x, from.y) === 0;
  const started = performance.now();
  const cost = isStuck ? null : (grid.findRoute(from, to, options)?.cost ?? null);
  const milliseconds = performance.now() - started;
  const published = scenario.cost;
  if (cost === null || published === null) return { scenario, cost, matches: cost === published, milliseconds };
  const error = options.approximate ? published - cost : Math.abs(published - cost);
  return { scenario, cost, matches: error <= tolerance(published), milliseconds };
}

export async function timePreparation(grid: Grid, signal?: AbortSignal): Promise<number> {
  const started = performance.now();
  await grid.prepare({ signal });
  return performance.now() - started;
}

/** Where rows are searched. Those that start on one terrain share a grid. */
export interface Terrains {
  at(start: Point): string;
  open(terrain: string): { grid: Grid; dispose(): void };
}

export interface RowOptions extends WorkOptions {
  prepare: boolean;
  route: RouteOptions;
}

export async function runRows(scenarios: readonly Scenario[], terrains: Terrains, options: RowOptions): Promise<ScenarioRun> {
  const starts = scenarios.map(({ from }) => terrains.at(from));
  const pacer = new Pacer(options);
  const run: ScenarioRun = { results: new Array(scenarios.length), prepareMilliseconds: 0 };
  let done = 0;
  for (const terrain of new Set(starts)) {
    const { grid, dispose } = terrains.open(terrain);
    try {
      if (options.prepare) run.prepareMilliseconds += await timePreparation(grid, options.signal);
      for (const [row, scenario] of scenarios.entries()) {
        if (starts[row] !== terrain) continue;
        if (pacer.due) await pacer.report(done / scenarios.length);
        run.results[row] = runRow(grid, scenario, options.route);
        done++;
      }
    } finally {
      dispose();
    }
  }
  await pacer.report(1);
  return run;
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
  for (const scenario of scenarios) checkOnMap(scenario, map, file);
  const terrains: Terrains = {
    at: (start) => terrainAt(map, start),
    open(terrain) {
      const grid = new Grid(engine, { width: map.width, height: map.height, costs: costsOf(map.letters, terrain), moves: 8 });
      return { grid, dispose: () => grid.dispose() };
    },
  };
  return runRows(scenarios, terrains, { ...options, prepare, route: {} });
}
