// A run as tables for people.
import { figureOf, formatFigure, formatRatio, isTiming, measuresIn } from "../../bench/figures.js";
import type { Result, Run, SavedRun } from "../../bench/run.js";
import { formatBytes, formatCount, formatDuration } from "../../support/format.js";

export interface Table {
  readonly title: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const NONE = "–";
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function formatNanoseconds(nanoseconds: number): string {
  return formatDuration(nanoseconds / 1e6);
}

function shown(value: number | undefined, format: (value: number) => string): string {
  return value === undefined ? NONE : format(value);
}

/** The time per item against that of the same scene's smallest map. */
function growthOf({ job, nanoseconds }: Result, results: readonly Result[]): number | undefined {
  const smaller = results.filter((other) => other.job.scene === job.scene && other.job.size < job.size && other.nanoseconds);
  const smallest = smaller.sort((a, b) => a.job.size - b.job.size)[0]?.nanoseconds;
  return nanoseconds === undefined || smallest === undefined ? undefined : nanoseconds / smallest;
}

function timesTable({ results }: Run): Table {
  const rows = results.map((result) => {
    const { name, item, items, nanoseconds, figures } = result;
    return [
      name,
      formatCount(items),
      item,
      shown(nanoseconds, (each) => formatNanoseconds(each * items)),
      shown(nanoseconds, formatNanoseconds),
      shown(nanoseconds, (each) => compact.format(1e9 / each)),
      shown(growthOf(result, results), formatRatio),
      shown(figures.memory, formatBytes),
      shown(figures.expansions, formatCount),
    ];
  });
  return { title: "Scenes", header: ["Scene", "Items", "Item", "Time", "Each", "Per second", "Growth", "Memory", "Expansions"], rows };
}

function phasesTable({ results }: Run): Table {
  const rows = results.flatMap(({ name, phases }) =>
    phases.map((phase, i) => [i === 0 ? name : "", phase.name, formatDuration(phase.milliseconds)]),
  );
  return { title: "Phases", header: ["Scene", "Phase", "Time"], rows };
}

function countersTable({ results }: Run): Table {
  const isOther = (measure: string): boolean => !isTiming(measure) && measure !== "memory" && measure !== "expansions";
  const rows = results.flatMap(({ name, figures }) =>
    measuresIn(figures).flatMap((measure) => (isOther(measure) ? [[name, measure, formatFigure(measure, figures[measure])]] : [])),
  );
  return { title: "Other counters", header: ["Scene", "Measure", "Figure"], rows };
}

function checksTable({ checks }: Run): Table {
  const rows = checks.map(({ name, measure, figure, budget, status }) => [
    name,
    measure,
    shown(figure, (value) => formatFigure(measure, value)),
    formatFigure(measure, budget),
    status === "over" ? "OVER" : status,
  ]);
  return { title: "Budgets", header: ["Scene", "Measure", "Figure", "Budget", "Status"], rows };
}

function formatChange(before: number, now: number): string {
  if (now === before) return "0%";
  return before === 0 ? "+∞" : `${now > before ? "+" : "-"}${Math.abs((100 * (now - before)) / before).toFixed(1)}%`;
}

function changesTable({ results }: Run, old: SavedRun): Table {
  const oldByName = new Map(old.results.map((result) => [result.name, result]));
  const rows = results.flatMap(({ name, job, item, nanoseconds, figures }) => {
    const before = oldByName.get(name);
    if (!before) return [[name, "not in the old run"]];
    if (before.job.seed !== job.seed) return [[name, `the old run has seed ${before.job.seed}`]];
    const row = (measure: string, was: number | undefined, is: number | undefined, format: (value: number) => string): string[][] =>
      was === undefined || is === undefined ? [] : [[name, measure, format(was), format(is), formatChange(was, is)]];
    const threads = before.job.threads === job.threads ? [] : [[name, "threads", String(before.job.threads), String(job.threads)]];
    return [
      ...threads,
      ...row(`time per ${item}`, before.nanoseconds, nanoseconds, formatNanoseconds),
      ...measuresIn(figures).flatMap((measure) =>
        row(measure, figureOf(before.figures, measure), figures[measure], (value) => formatFigure(measure, value)),
      ),
    ];
  });
  return { title: `Change since the run on ${old.machine}`, header: ["Scene", "Measure", "Before", "Now", "Change"], rows };
}

export function tablesOf(run: Run, old?: SavedRun): Table[] {
  const tables = run.checks.length > 0 ? [checksTable(run)] : [timesTable(run), phasesTable(run), countersTable(run)];
  return [...tables, ...(old ? [changesTable(run, old)] : [])].filter(({ rows }) => rows.length > 0);
}
