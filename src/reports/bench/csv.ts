// A run for a spreadsheet: plain numbers, with the unit in each column's name.
import Papa from "papaparse";
import { figureOf, measuresIn } from "../../bench/figures.js";
import type { Result, Run } from "../../bench/run.js";
import { sideOf } from "../../bench/scenes/index.js";

type Row = readonly (readonly [column: string, cell: string | number | undefined])[];

/** A column that no row fills is left out. */
function toCsv(rows: readonly Row[]): string {
  const cells = rows.map((row) => new Map(row.filter(([, cell]) => cell !== undefined)));
  const fields = [...new Set(rows.flatMap((row) => row.map(([column]) => column)))].filter((column) =>
    cells.some((row) => row.has(column)),
  );
  const data = cells.map((row) => fields.map((column) => row.get(column)));
  return Papa.unparse([fields, ...data], { newline: "\n", escapeFormulae: /^\s*[=+\-@]/ });
}

const sixDigits = (value: number | undefined): number | undefined => value && Number(value.toPrecision(6));

function timesOf({ nanoseconds, routes }: Result): Row {
  const { excess, prepared, ...times } = routes ?? {};
  const figures = { nanoseconds, ...times, meanExcess: excess?.mean, p99Excess: excess?.p99, worstExcess: excess?.worst };
  return Object.entries(figures).map(([column, value]) => [column, sixDigits(value)]);
}

function rowOf(result: Result, { checks, failures }: Run): Row {
  const { name, job, item, items, figures } = result;
  const own = checks.filter((check) => check.name === name);
  const isOver = own.some(({ status }) => status === "over");
  const status = failures.some((failure) => failure.name === name) ? "failed" : isOver ? "over" : "ok";
  const described = Object.entries({ name, status, size: sideOf(job), seed: job.seed, threads: job.threads, item, items });
  const fixed: Row = [...described, ...timesOf(result)];
  // A module's counter may have the name of one of our columns.
  const columnFor = (measure: string): string => (fixed.some(([column]) => column === measure) ? `${measure} counter` : measure);
  return [
    ...fixed,
    ...measuresIn(figures).map((measure) => [columnFor(measure), figureOf(figures, measure)] as const),
    ...own.map(({ measure, budget }) => [`${measure} budget`, budget] as const),
  ];
}

/** One row for each scene. */
export function asCsv(run: Run): string {
  const unmeasured = run.failures.filter(({ name }) => !run.results.some((result) => result.name === name));
  return toCsv([
    ...run.results.map((result) => rowOf(result, run)),
    ...unmeasured.map(({ name }) => Object.entries({ name, status: "failed" })),
  ]);
}

/** One row for each query of each route scene. */
export function queriesAsCsv({ results }: Run): string {
  const rows = results.flatMap(({ name, detail }) =>
    (detail?.queries ?? []).map(({ from, to, steps, cost, nanoseconds }, trip) => {
      const found = { steps, cost: Number.isFinite(cost) ? cost : "", nanoseconds: Math.round(nanoseconds) };
      return Object.entries({ name, trip, fromX: from.x, fromY: from.y, toX: to.x, toY: to.y, ...found });
    }),
  );
  return toCsv(rows);
}
