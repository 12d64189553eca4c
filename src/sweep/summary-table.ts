import { formatTable } from "../reports/table.js";
import { formatCount, formatPercent } from "../support/format.js";
import type { Measure } from "./games/game.js";
import { GAMES } from "./games/index.js";
import { formatValue } from "./plan.js";
import type { Estimate, SweepSummary } from "./summary.js";

const MAX_ROWS = 200;
const LONGEST_VALUE = 40;

function formatEstimate({ kind }: Measure, { value, interval }: Estimate): string {
  if (value === null) return "–";
  if (kind === "mean") return `${value.toFixed(1)}${interval ? ` ± ${(interval.high - value).toFixed(1)}` : ""}`;
  return `${formatPercent(value)}${interval ? ` (${(100 * interval.low).toFixed(1)}–${(100 * interval.high).toFixed(1)})` : ""}`;
}

function shortValue(value: unknown): string {
  const text = formatValue(value).replace(/\s/g, " ");
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}

export function formatSweepSummary({ game, runs, failed, firstFailure, combinations }: SweepSummary, out: string): string {
  const { measures } = GAMES[game];
  const ifFailed = (cell: string): string[] => (failed > 0 ? [cell] : []);
  const header = [...Object.keys(combinations[0].values), "Runs", ...ifFailed("Failed"), ...measures.map(({ title }) => title)];
  const rows = combinations
    .slice(0, MAX_ROWS)
    .map((combination) => [
      ...Object.values(combination.values).map(shortValue),
      formatCount(combination.runs),
      ...ifFailed(formatCount(combination.failed)),
      ...measures.map((measure) => formatEstimate(measure, combination.measures[measure.name])),
    ]);
  const lines = [formatTable(header, rows), ""];
  if (combinations.length > MAX_ROWS)
    lines.push(`These are ${MAX_ROWS} of ${formatCount(combinations.length)} combinations. --json has all.`);
  if (combinations[0].runs > 1) lines.push("Ranges and ± are 95% confidence intervals.");
  if (firstFailure) {
    lines.push(`Failed, and left out of the figures: ${formatCount(failed)}. The first is run ${firstFailure.run}: ${firstFailure.error}`);
  }
  lines.push(`${out} has ${runs === 1 ? "the one run" : `all ${formatCount(runs)} runs`}.`);
  return lines.join("\n");
}
