// Plays a dynamic scenario's edits and queries in their order, and times each.
import { type Engine, Grid } from "../../index.js";
import { Pacer } from "../../support/pacer.js";
import { type RowOptions, runRow, type ScenarioRun, timePreparation } from "../run.js";
import type { DynamicScenario, Edit } from "./parse.js";

export interface DynamicRun extends ScenarioRun {
  /** The time of each patch. */
  editMilliseconds: number[];
}

function timeEdit(grid: Grid, { x, y, patch: { width, height, costs } }: Edit): number {
  const started = performance.now();
  grid.setCosts({ x, y, width, height }, costs);
  return performance.now() - started;
}

/** A preparation is made once, just before the first query, since the patches before that draw the first map. */
export async function runDynamic(engine: Engine, { width, height, commands }: DynamicScenario, options: RowOptions): Promise<DynamicRun> {
  const pacer = new Pacer(options);
  const run: DynamicRun = { results: [], prepareMilliseconds: 0, editMilliseconds: [] };
  const grid = new Grid(engine, { width, height, costs: new Uint8Array(width * height).fill(1), moves: 8 });
  try {
    for (const [done, command] of commands.entries()) {
      if (pacer.due) await pacer.report(done / commands.length);
      if ("patch" in command) {
        run.editMilliseconds.push(timeEdit(grid, command));
        continue;
      }
      if (options.prepare && run.results.length === 0) run.prepareMilliseconds = await timePreparation(grid, options.signal);
      run.results.push(runRow(grid, command, options.route));
    }
  } finally {
    grid.dispose();
  }
  await pacer.report(1);
  return run;
}
