// A run as tables for people.
import { basename } from "node:path";
import { formatFigure, formatRatio, isTiming, measuresIn } from "../../bench/figures.js";
import { AGAINST } from "../../bench/routes/entrants.js";
import type { Result, Run, SavedRun } from "../../bench/run.js";
import { isRecord } from "../../support/checks.js";
import { formatBytes, formatCount, formatDuration } from "../../support/format.js";
import { changesSince, counterpartIn, formatChange } from "./changes.js";

export interface Table {
  readonly title: string;
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

const NONE = "–";
const WAYS: Record<string, string> = { map: "exact", "map-approximate": "approximate", "map-prepared": "prepared", [AGAINST]: "yours" };
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function formatNanoseconds(nanoseconds: number): string {
  return formatDuration(nanoseconds / 1e6);
}

/** To two decimals, since an approximate route is often within a tenth of a percent. */
export function formatShare(share: number): string {
  return share > 0 ? `${(100 * share).toFixed(2)}%` : "0%";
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

/** What else differs between the runs, and may explain a change in the figures. */
function settingsChanged(old: SavedRun["results"][number], { job, items }: Result): string[][] {
  const before: Record<string, unknown> = { threads: old.job.threads, items: old.items ?? items, ...old.job.map };
  const now: Record<string, unknown> = { threads: job.threads, items, ...job.map };
  const text = (value: unknown): string => (isRecord(value) ? JSON.stringify(value) : String(value ?? NONE));
  return Object.keys({ ...before, ...now })
    .map((setting) => [setting, text(before[setting]), text(now[setting])])
    .filter(([, was, is]) => was !== is);
}

function changesTable({ results }: Run, old: SavedRun): Table {
  const rows = results.flatMap((result) => {
    const { name } = result;
    const counterpart = counterpartIn(old, result);
    if (typeof counterpart === "string") return [[name, counterpart]];
    const changes = changesSince(old, result);
    return [
      ...settingsChanged(counterpart, result).map((cells) => [name, ...cells]),
      ...changes.map(({ measure, before, now, format }) => [name, measure, format(before), format(now), formatChange(before, now)]),
    ];
  });
  return { title: `Change since the run on ${old.machine}`, header: ["Scene", "Measure", "Before", "Now", "Change"], rows };
}

/** What a result is called among the others of its run. The ways of a study all have the same map. */
export function labelOf({ name, job, routes }: Result): string {
  return routes ? `${WAYS[job.scene]}${job.cropped ? `, ${job.size}²` : ""}` : name;
}

function studyTable({ results }: Run): Table {
  const rows = results.map((result) => {
    const { items, nanoseconds, routes, figures } = result;
    return [
      labelOf(result),
      formatCount(items),
      ...[nanoseconds, routes?.medianNanoseconds, routes?.p99Nanoseconds].map((time) => shown(time, formatNanoseconds)),
      shown(routes?.setUpMilliseconds, formatDuration),
      shown(figures.memory, formatBytes),
      shown(routes?.excess?.mean, formatShare),
      ...[routes?.editNanoseconds, routes?.afterEditsNanoseconds].map((time) => shown(time, formatNanoseconds)),
    ];
  });
  const { job, detail } = results.reduce((largest, result) => (result.job.size > largest.job.size ? result : largest));
  const size = detail && !job.cropped ? `, ${detail.terrain.width}×${detail.terrain.height}` : "";
  const header = ["Way", "Trips", "Mean", "Median", "99th percentile", "Set-up", "Memory", "Excess cost", "One edit", "After edits"];
  return { title: `Routes on ${basename(job.file ?? "")}${size}`, header, rows };
}

function mainTables(run: Run): Table[] {
  if (run.checks.length > 0) return [checksTable(run)];
  return run.results.some(({ routes }) => routes) ? [studyTable(run)] : [timesTable(run), phasesTable(run), countersTable(run)];
}

export function tablesOf(run: Run, old?: SavedRun): Table[] {
  return [...mainTables(run), ...(old ? [changesTable(run, old)] : [])].filter(({ rows }) => rows.length > 0);
}
