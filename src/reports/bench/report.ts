// A run as one self-contained HTML page.
import { problemsOf, type Result, type Run, type SavedRun } from "../../bench/run.js";
import { sideOf } from "../../bench/scenes/index.js";
import { escapeHtml } from "../../support/escape.js";
import { formatBytes, formatCount } from "../../support/format.js";
import { type Cell, figure, htmlTable, reportPage } from "../page.js";
import { adviceOn } from "./advice.js";
import { changesSince, formatChange } from "./changes.js";
import { type Axis, changeChart, plot } from "./charts.js";
import { heading, verdicts } from "./formats.js";
import { slowestRoutes } from "./slowest-routes.js";
import { formatNanoseconds, labelOf, type Table, tablesOf } from "./tables.js";

/** The page has this many colours for series. */
const SERIES_PER_CHART = 6;
const SIDE: Axis = { label: "the map's side in tiles", base: 2, format: formatCount };
const STEPS: Axis = { label: "steps in the route", format: formatCount };
const TIME: Axis = { label: "time", base: 10, format: (time) => formatNanoseconds(time).replace(/\.0+ /, " ") };
const MEMORY: Axis = { label: "memory", base: 4, format: (bytes) => formatBytes(bytes).replace(/\.0+ /, " ") };

const paragraph = (words: string, style = ""): string => `<p class="${style}">${escapeHtml(words)}</p>`;
const section = (title: string, body: string): string => (body === "" ? "" : `<h2>${escapeHtml(title)}</h2>\n${body}`);
const side = (...figures: string[]): string => `<div class="grid">${figures.join("")}</div>`;

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

function table({ title, header, rows }: Table): string {
  const toned = (text: string): Cell => (text === "OVER" ? { text, tone: "bad" } : text);
  return section(
    title,
    htmlTable(
      header,
      rows.map((row) => row.map(toned)),
    ),
  );
}

/** The ways of a study share a chart and a picture. Another scene has its own, at its largest size. */
function routeFigures({ results }: Run): string {
  const detailed = results.filter(({ detail }) => detail);
  const sections = grouped(detailed, ({ job, routes }) => (routes ? "" : `${job.scene} ${job.file}`)).map((group) => {
    const size = Math.max(...group.map(({ job }) => job.size));
    const shown = group.filter(({ job }) => job.size === size).slice(0, SERIES_PER_CHART);
    const series = shown.map((result) => ({
      name: labelOf(result),
      points: (result.detail?.queries ?? []).map(({ steps, nanoseconds }) => [steps, nanoseconds] as const),
    }));
    const [{ name, detail }] = shown;
    const figures = side(
      figure(plot({ x: STEPS, y: TIME, series }), "Time by route length. Each dot is one trip."),
      detail ? figure(slowestRoutes(detail), "The slowest routes, each from its ring to its dot. Darker ground costs more.") : "",
    );
    return `<h3>${escapeHtml(name)}</h3>${figures}`;
  });
  return sections.join("\n");
}

/** Scenes whose times are per the same item share a pair of charts. */
function sizeFigures({ results }: Run): string {
  const sized = results.filter(({ job, nanoseconds }) => sideOf(job) !== undefined && nanoseconds !== undefined);
  const scenes = grouped(sized, ({ job }) => job.scene).filter((sizes) => sizes.some(({ job }) => job.size !== sizes[0].job.size));
  const chart = (group: Result[][], y: Axis, figureIn: (result: Result) => number | undefined, caption: string): string => {
    const series = group.map((sizes) => ({
      name: labelOf(sizes[0]).replace(/[/,] ?\d+²?$/, ""),
      points: sizes.map((result) => [result.job.size, figureIn(result) ?? 0] as const).sort(([a], [b]) => a - b),
    }));
    const drawn = plot({ x: SIDE, y, series, joined: true });
    return drawn && figure(drawn, caption);
  };
  return grouped(scenes, ([{ item }]) => item)
    .flatMap((group) => chunks(group, SERIES_PER_CHART))
    .map((group) =>
      side(
        chart(group, TIME, ({ nanoseconds }) => nanoseconds, `Time per ${group[0][0].item} by map size.`),
        chart(group, MEMORY, ({ figures }) => figures.memory, "The engine's peak memory by map size."),
      ),
    )
    .join("\n");
}

function changeFigure(run: Run, old: SavedRun): string {
  const changes = run.results.flatMap((result) =>
    changesSince(old, result).map(({ measure, before, now }) => {
      return { label: `${result.name}: ${measure}`, ratio: now === before ? 1 : now / before, text: formatChange(before, now) };
    }),
  );
  return changes.length === 0 ? "" : figure(changeChart(changes), "Shorter times and smaller counts go to the left.");
}

export function benchReport(run: Run, old?: SavedRun): string {
  const parts = [
    paragraph(heading(run), "soft"),
    ...verdicts(run).map((verdict) => paragraph(verdict)),
    ...problemsOf(run).map((problem) => paragraph(problem, "bad")),
    ...adviceOn(run).map((sentence) => paragraph(sentence)),
    ...tablesOf(run, old).map(table),
    section("Change", old ? changeFigure(run, old) : ""),
    section("Cost by map size", sizeFigures(run)),
    section("Routes", routeFigures(run)),
  ];
  return reportPage("Benchmark", parts.filter((part) => part !== "").join("\n"));
}
