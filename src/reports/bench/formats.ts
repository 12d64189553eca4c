// A run in each of the formats that it can be printed in.
import { measuresIn, unitOf } from "../../bench/figures.js";
import { problemsOf, type Result, type Run, type SavedRun } from "../../bench/run.js";
import { formatTable } from "../table.js";
import { adviceOn } from "./advice.js";
import { asCsv } from "./csv.js";
import { type Table, tablesOf } from "./tables.js";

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

export function verdicts({ checks, failures }: Run): string[] {
  const count = (status: string): number => checks.filter((check) => check.status === status).length;
  const skipped = count("skipped") > 0 ? `, ${count("skipped")} skipped` : "";
  const failed = failures.length > 0 ? `, ${failures.length} failed` : "";
  return checks.length === 0 ? [] : [`${count("ok")} within budget, ${count("over")} over${skipped}${failed}.`];
}

export const heading = (run: Run): string => `tilesim ${run.tilesim} on ${run.machine}`;

function asTable(run: Run, old?: SavedRun): string {
  return [heading(run), textTables(tablesOf(run, old)), adviceOn(run).join("\n"), ...verdicts(run)]
    .filter((part) => part !== "")
    .join("\n\n");
}

function asMarkdown(run: Run, old?: SavedRun): string {
  return [
    "## Benchmark",
    ...verdicts(run).map((verdict) => `**${verdict}**`),
    ...problemsOf(run).map((problem) => `- ${escapeMarkdown(problem)}`),
    ...tablesOf(run, old).map((table) => `### ${escapeMarkdown(table.title)}\n\n${markdownTable(table)}`),
    ...adviceOn(run).map(escapeMarkdown),
    escapeMarkdown(heading(run)),
  ].join("\n\n");
}

/** Every figure of a result. Smaller is better for all of them. */
function metricsOf({ item, nanoseconds, figures }: Result): { measure: string; unit: string; value: number }[] {
  const all = [
    { measure: "latency", unit: `ns per ${item}`, value: nanoseconds },
    ...measuresIn(figures).map((measure) => ({ measure, unit: unitOf(measure), value: figures[measure] })),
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

export const FORMATS = {
  table: asTable,
  markdown: asMarkdown,
  csv: asCsv,
  "github-action-benchmark": asGithubActionBenchmark,
  bencher: asBencher,
};

export type Format = keyof typeof FORMATS;
