// Runs every row of a scenario file, and reports.
import type { Engine, Point } from "../../index.js";
import { runScenarios, type ScenarioResult } from "../../movingai/index.js";
import { formatTable } from "../../reports/table.js";
import { formatCount, formatDuration } from "../../support/format.js";
import { mean, median, quantile, sum } from "../../support/statistics.js";
import { EXIT_CHECK_FAILED, print, printJson } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";
import { groupScenarios } from "./files.js";

interface CheckFlags {
  map?: string;
  prepare: boolean;
  json?: boolean;
}

interface Report {
  scenarios: number;
  matches: number;
  mismatches: number;
  prepareMilliseconds: number;
  queryMilliseconds: { mean: number; median: number; p99: number };
  mismatchedRows: { line: number; from: Point; to: Point; expected: number | null; found: number | null }[];
}

function summarise(results: ScenarioResult[], prepareMilliseconds: number): Report {
  const times = results.map((result) => result.milliseconds);
  const mismatchedRows = results
    .filter((result) => !result.matches)
    .map(({ scenario: { line, from, to, cost: expected }, cost: found }) => ({ line, from, to, expected, found }))
    .sort((a, b) => a.line - b.line);
  return {
    scenarios: results.length,
    matches: results.length - mismatchedRows.length,
    mismatches: mismatchedRows.length,
    prepareMilliseconds,
    queryMilliseconds: { mean: mean(times), median: median(times), p99: quantile(times, 0.99) },
    mismatchedRows,
  };
}

function printReport(report: Report, prepared: boolean): void {
  const tile = ({ x, y }: Point): string => `${x},${y}`;
  const cost = (value: number | null): string => value?.toFixed(3) ?? "no route";
  const rows = report.mismatchedRows.map((row) => [String(row.line), tile(row.from), tile(row.to), cost(row.expected), cost(row.found)]);
  if (rows.length > 0) print(`${formatTable(["Line", "From", "To", "Expected", "Found"], rows)}\n`);
  const time = report.queryMilliseconds;
  print(`Scenarios    ${formatCount(report.scenarios)}`);
  print(`Matches      ${formatCount(report.matches)}`);
  print(`Mismatches   ${formatCount(report.mismatches)}`);
  print(`Preparation  ${prepared ? formatDuration(report.prepareMilliseconds) : "none"}`);
  print(
    `Per query    mean ${formatDuration(time.mean)}, median ${formatDuration(time.median)}, 99th percentile ${formatDuration(time.p99)}`,
  );
}

export async function checkScenarioFile(engine: Engine, file: string, text: string, flags: CheckFlags): Promise<void> {
  const groups = groupScenarios(file, text, flags.map);
  const total = sum(groups.map((group) => group.scenarios.length));
  const results: ScenarioResult[] = [];
  let prepareMilliseconds = 0;

  await withProgress("Routing", async (showProgress) => {
    for (const { scenarios, readMap } of groups) {
      const onProgress = (fraction: number): void => showProgress((results.length + fraction * scenarios.length) / total);
      const run = await runScenarios(engine, readMap(), scenarios, { file, prepare: flags.prepare, onProgress });
      for (const result of run.results) results.push(result);
      prepareMilliseconds += run.prepareMilliseconds;
    }
  });

  const report = summarise(results, prepareMilliseconds);
  if (flags.json) printJson(report);
  else printReport(report, flags.prepare);
  if (report.mismatches > 0) process.exitCode = EXIT_CHECK_FAILED;
}
