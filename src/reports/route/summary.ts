// A scenario run as text.
import type { Point } from "../../index.js";
import type { Spread, Summary } from "../../movingai/summary.js";
import { formatCount, formatDuration } from "../../support/format.js";
import { formatTable } from "../table.js";

const tile = ({ x, y }: Point): string => `${x},${y}`;
const cost = (value: number | null): string => value?.toFixed(3) ?? "no route";
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

function spread({ mean, median, p99 }: Spread, format: (value: number) => string): string {
  return `mean ${format(mean)}, median ${format(median)}, 99th percentile ${format(p99)}`;
}

export function formatSummary(summary: Summary): string {
  const { prepareMilliseconds, excessCost, edits, editMilliseconds, totalMilliseconds: total } = summary;
  const rows = summary.mismatchedRows.map((row) => [String(row.line), tile(row.from), tile(row.to), cost(row.expected), cost(row.found)]);
  const figures = {
    Scenarios: formatCount(summary.scenarios),
    Matches: formatCount(summary.matches),
    Mismatches: formatCount(summary.mismatches),
    Preparation: prepareMilliseconds > 0 ? formatDuration(prepareMilliseconds) : "none",
    "Per query": spread(summary.queryMilliseconds, formatDuration),
    "Per edit": edits && editMilliseconds && spread(editMilliseconds, formatDuration),
    "In all":
      total &&
      `queries ${formatDuration(total.queries)}, ${edits ? `${formatCount(edits)} edits ${formatDuration(total.edits)}` : "no edits"}`,
    "Excess cost": excessCost && spread(excessCost, percent),
  };
  const lines = Object.entries(figures).flatMap(([label, text]) => (text ? [`${label.padEnd(13)}${text}`] : []));
  return [...(rows.length > 0 ? [formatTable(["Line", "From", "To", "Expected", "Found"], rows), ""] : []), ...lines].join("\n");
}
