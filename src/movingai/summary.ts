// The figures of a scenario run, in the shape that `tilesim route --json` prints.
import type { Point } from "../index.js";
import { mean, median, quantile, sum } from "../support/statistics.js";
import type { ScenarioRun } from "./run.js";

export interface Spread {
  mean: number;
  median: number;
  p99: number;
}

export interface Summary {
  scenarios: number;
  matches: number;
  mismatches: number;
  prepareMilliseconds: number;
  queryMilliseconds: Spread;
  /** Of approximate routes, as a share of the published length. */
  excessCost?: Spread;
  /** The number of patches written, in a dynamic scenario. */
  edits?: number;
  editMilliseconds?: Spread;
  totalMilliseconds?: { queries: number; edits: number };
  mismatchedRows: { line: number; from: Point; to: Point; expected: number | null; found: number | null }[];
}

const spreadOf = (values: number[]): Spread =>
  values.length > 0 ? { mean: mean(values), median: median(values), p99: quantile(values, 0.99) } : { mean: 0, median: 0, p99: 0 };

export function summarise(run: ScenarioRun & { editMilliseconds?: number[] }, isApproximate: boolean): Summary {
  const { results, prepareMilliseconds, editMilliseconds: edits } = run;
  const times = results.map((result) => result.milliseconds);
  const excesses = results.flatMap(({ cost, scenario }) => (cost && scenario.cost ? [Math.max(0, cost / scenario.cost - 1)] : []));
  const mismatchedRows = results
    .filter((result) => !result.matches)
    .map(({ scenario: { line, from, to, cost: expected }, cost: found }) => ({ line, from, to, expected, found }))
    .sort((a, b) => a.line - b.line);
  return {
    scenarios: results.length,
    matches: results.length - mismatchedRows.length,
    mismatches: mismatchedRows.length,
    prepareMilliseconds,
    queryMilliseconds: spreadOf(times),
    ...(isApproximate && { excessCost: spreadOf(excesses) }),
    ...(edits && { edits: edits.length, editMilliseconds: spreadOf(edits), totalMilliseconds: { queries: sum(times), edits: sum(edits) } }),
    mismatchedRows,
  };
}
