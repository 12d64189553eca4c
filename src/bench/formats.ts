import { Option } from "commander";
import { EXIT_CHECK_FAILED, printError, printWarning } from "../cli/shared/output.js";
import { formatTable } from "../reports/table.js";
import type { Result, Run, SavedRun } from "./run.js";
import { MEASURES } from "./scene.js";
import { describeBreach, type Table, tablesOf, UNITS } from "./tables.js";

function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|&~$@#]/g, "\\$&").replace(/\s/g, " ");
}

export function markdownTable({ header, rows }: Pick<Table, "header" | "rows">): string {
  const line = (cells: readonly string[]): string => `| ${header.map((_, i) => escapeMarkdown(cells[i] ?? "")).join(" | ")} |`;
  const isNumeric = (column: number): boolean => rows.every((row) => /^([-+]?[\d∞]|–?$)/.test(row[column] ?? ""));
  return [line(header), `|${header.map((_, i) => (isNumeric(i) ? "--:" : "---")).join("|")}|`, ...rows.map(line)].join("\n");
}

export function textTables(tables: readonly Table[]): string {
  return tables.map(({ title, header, rows }) => `${title}\n${formatTable(header, rows)}`).join("\n\n");
}

function verdicts({ checks }: Run): string[] {
  const count = (status: string): number => checks.filter((check) => check.status === status).length;
  const skipped = count("skipped") > 0 ? `, ${count("skipped")} skipped` : "";
  return checks.length === 0 ? [] : [`${count("ok")} within budget, ${count("over")} over${skipped}.`];
}

const heading = (run: Run): string => `tilesim ${run.tilesim} on ${run.machine}`;
const breaches = (run: Run): string[] => run.checks.filter(({ status }) => status === "over").map(describeBreach);

function asTable(run: Run, old?: SavedRun): string {
  return [heading(run), textTables(tablesOf(run, old)), ...verdicts(run)].join("\n\n");
}

function asMarkdown(run: Run, old?: SavedRun): string {
  return [
    "## Benchmark",
    ...verdicts(run).map((verdict) => `**${verdict}**`),
    ...breaches(run).map((breach) => `- ${escapeMarkdown(breach)}`),
    ...tablesOf(run, old).map((table) => `### ${escapeMarkdown(table.title)}\n\n${markdownTable(table)}`),
    escapeMarkdown(heading(run)),
  ].join("\n\n");
}

/** Every figure of a result. Smaller is better for all of them. */
function metricsOf({ item, nanoseconds, figures }: Result): { measure: string; unit: string; value: number }[] {
  const all = [
    { measure: "latency", unit: `ns per ${item}`, value: nanoseconds },
    ...MEASURES.map((measure) => ({ measure, unit: UNITS[measure], value: figures[measure] })),
  ];
  return all.flatMap(({ value, ...rest }) => (value === undefined ? [] : [{ ...rest, value }]));
}

function asGithubActionBenchmark({ results }: Run): string {
  const entries = results.flatMap((result) =>
    metricsOf(result).map(({ measure, unit, value }) => ({ name: `${result.name} ${measure}`, unit, value })),
  );
  return JSON.stringify(entries, null, 2);
}

function asBencher({ results }: Run): string {
  // Bencher finds a measure by its slug.
  const slug = (measure: string): string => measure.replace(/[A-Z]/g, "-$&").toLowerCase();
  const measures = (result: Result): object =>
    Object.fromEntries(metricsOf(result).map(({ measure, value }) => [slug(measure), { value }]));
  return JSON.stringify(Object.fromEntries(results.map((result) => [result.name, measures(result)])), null, 2);
}

export const FORMATS = { table: asTable, markdown: asMarkdown, "github-action-benchmark": asGithubActionBenchmark, bencher: asBencher };

export type Format = keyof typeof FORMATS;

export function formatOption(): Option {
  return new Option("--format <format>", "how to print the run").choices(Object.keys(FORMATS)).default("table");
}

/** Names each breach on stderr, whatever stdout carries, and sets the exit code. */
export function reportBreaches(run: Run): void {
  if (run.checks.some(({ status }) => status === "skipped")) {
    printWarning("timeOverPeer was skipped: the peers are only in tilesim's repository.");
  }
  for (const breach of breaches(run)) {
    printError(breach);
    process.exitCode = EXIT_CHECK_FAILED;
  }
}
