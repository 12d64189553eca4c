// The benchmark's findings as tables.
import { formatRatio } from "../src/bench/figures.js";
import { formatNanoseconds, formatShare, type Table } from "../src/reports/bench/tables.js";
import { formatBytes, formatDuration } from "../src/support/format.js";
import { type Findings, meetsTarget, type Part, ratioOf, type Standing } from "./findings.js";
import { LIMITS } from "./limits.js";
import { lineup, SECTIONS, type Section } from "./lineup.js";

const verdict = (isMet: boolean): string => (isMet ? "yes" : "NO");

/** The longest time and the most memory that the set-up took on any of these parts. */
export function preparationOf(parts: readonly Part[]): string {
  const costs = parts.flatMap(({ prepare }) => prepare ?? []);
  if (costs.length === 0) return "";
  const most = (field: "milliseconds" | "bytes"): number => Math.max(...costs.map((cost) => cost[field]));
  return `${costs.length > 1 ? "≤ " : ""}${formatDuration(most("milliseconds"))}, ${formatBytes(most("bytes"))}`;
}

function detailsOf(part: Part): string[] {
  const { ours, theirs, item, lowest, highest, excess } = part;
  const dearer = excess ? `${formatShare(excess.mean)}, ${formatShare(excess.p99)}` : "";
  return [
    formatNanoseconds(ours),
    formatNanoseconds(theirs),
    item,
    `${formatRatio(lowest)} to ${formatRatio(highest)}`,
    preparationOf([part]),
    dearer,
  ];
}

function rowsOf(standing: Standing): string[][] {
  const { title, against, target, parts } = standing;
  const ratio = ratioOf(standing);
  const head = [
    title,
    against,
    formatRatio(ratio),
    ...(target === undefined ? ["", ""] : [formatRatio(target), verdict(meetsTarget(standing))]),
  ];
  if (parts[0].label === undefined) return [[...head, ...detailsOf(parts[0])]];
  return [head, ...parts.map((part) => [`· ${part.label}`, "", formatRatio(part.ratio), "", "", ...detailsOf(part)])];
}

export function standingsIn({ standings }: Findings, section: Section): Standing[] {
  return lineup()[section].flatMap(({ id }) => standings[id] ?? []);
}

/** A column that no row fills is left out. */
export function ratiosTable(findings: Findings, section: Section): Table {
  const header = ["Scene", "Against", "Ratio", "Target", "Met", "tilesim", "Peer", "Per", "Range", "Set-up", "Excess"];
  const rows = standingsIn(findings, section).flatMap(rowsOf);
  const filled = (cells: readonly string[]): string[] => cells.filter((_, column) => rows.some((row) => row[column]));
  return { title: SECTIONS[section], header: filled(header), rows: rows.map(filled) };
}

export function limitsTable({ readings }: Findings): Table {
  const rows = LIMITS.filter(({ id }) => id in readings).map(({ id, title, format, atMost }) => {
    return [title, format(readings[id]), format(atMost), verdict(readings[id] <= atMost)];
  });
  return { title: "Growth, size and cliffs", header: ["Measure", "Figure", "At most", "Met"], rows };
}
