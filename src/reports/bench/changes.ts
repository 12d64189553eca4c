// The change in each figure since a saved run.
import { figureOf, formatFigure, measuresIn } from "../../bench/figures.js";
import type { Result, SavedRun } from "../../bench/run.js";
import { formatDuration } from "../../support/format.js";

export interface FigureChange {
  readonly measure: string;
  readonly before: number;
  readonly now: number;
  format(figure: number): string;
}

export function formatChange(before: number, now: number): string {
  if (now === before) return "0%";
  return before === 0 ? "+∞" : `${now > before ? "+" : "-"}${Math.abs((100 * (now - before)) / before).toFixed(1)}%`;
}

/** The same result in the old run, or why there is none to compare with. */
export function counterpartIn(old: SavedRun, { name, job }: Result): SavedRun["results"][number] | string {
  const before = old.results.find((result) => result.name === name);
  if (!before) return "not in the old run";
  return before.job.seed === job.seed ? before : `the old run has seed ${before.job.seed}`;
}

export function changesSince(old: SavedRun, result: Result): FigureChange[] {
  const counterpart = counterpartIn(old, result);
  if (typeof counterpart === "string") return [];
  const { item, nanoseconds, figures } = result;
  const candidates = [
    {
      measure: `time per ${item}`,
      before: counterpart.nanoseconds,
      now: nanoseconds,
      format: (time: number) => formatDuration(time / 1e6),
    },
    ...measuresIn(figures).map((measure) => {
      const format = (figure: number): string => formatFigure(measure, figure);
      return { measure, before: figureOf(counterpart.figures, measure), now: figures[measure], format };
    }),
  ];
  return candidates.flatMap(({ before, now, ...rest }) => (before === undefined || now === undefined ? [] : [{ before, now, ...rest }]));
}
