// Runs every row of a scenario file, and reports.
import { statSync } from "node:fs";
import { dirname, join, win32 } from "node:path";
import type { Engine, Point } from "../../index.js";
import { parseMap, parseScenarios, runScenarios, type Scenario, type ScenarioResult } from "../../movingai/index.js";
import { describe } from "../../support/checks.js";
import { fileError } from "../../support/errors.js";
import { formatCount, formatDuration } from "../../support/format.js";
import { mean, median, quantile } from "../../support/statistics.js";
import { readText } from "../shared/files.js";
import { EXIT_CHECK_FAILED, formatTable, print, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";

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

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Published rows often name a folder that only their author had. */
function locateMap(file: string, scenario: Scenario, isOnlyMap: boolean): string {
  const path = scenario.map.replaceAll("\\", "/");
  const namesake = isOnlyMap && /\.scen$/i.test(file) ? [file.replace(/(\.map)?\.scen$/i, (_, ending) => ending ?? ".map")] : [];
  const candidates = [join(dirname(file), path), join(dirname(file), win32.basename(path)), ...namesake, path];
  const found = candidates.find(isFile);
  if (found) return found;
  throw fileError(file, scenario.line, `cannot find the map ${describe(scenario.map)}. Put it beside this file, or give --map.`);
}

function groupByMap(scenarios: Scenario[], flags: CheckFlags): Scenario[][] {
  const groups = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    const key = flags.map ?? scenario.map;
    if (!groups.get(key)?.push(scenario)) groups.set(key, [scenario]);
  }
  return [...groups.values()];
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
  print(`Per query    mean ${formatDuration(time.mean)}, median ${formatDuration(time.median)}, 99th percentile ${formatDuration(time.p99)}`);
}

export async function checkScenarioFile(engine: Engine, file: string, text: string, flags: CheckFlags): Promise<void> {
  const scenarios = parseScenarios(text, { file });
  if (scenarios.length === 0) throw fileError(file, undefined, "it has no rows after its version line, so there is nothing to check.");
  const groups = groupByMap(scenarios, flags);
  const mapFiles = groups.map(([first]) => flags.map ?? locateMap(file, first, groups.length === 1));
  const results: ScenarioResult[] = [];
  let prepareMilliseconds = 0;

  await withProgress("Routing", async (showProgress) => {
    for (const [index, rows] of groups.entries()) {
      const map = parseMap(readText(mapFiles[index]), { file: mapFiles[index] });
      const odd = rows.find((row) => row.width !== map.width || row.height !== map.height);
      if (odd) printWarning(`${file}:${odd.line}: this row is for a ${odd.width}×${odd.height} map, but ${mapFiles[index]} is ${map.width}×${map.height}.`);
      const onProgress = (fraction: number): void => showProgress((results.length + fraction * rows.length) / scenarios.length);
      const run = await runScenarios(engine, map, rows, { file, prepare: flags.prepare, onProgress });
      for (const result of run.results) results.push(result);
      prepareMilliseconds += run.prepareMilliseconds;
    }
  });

  const report = summarise(results, prepareMilliseconds);
  if (flags.json) printJson(report);
  else printReport(report, flags.prepare);
  if (report.mismatches > 0) process.exitCode = EXIT_CHECK_FAILED;
}
