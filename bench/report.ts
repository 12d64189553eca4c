// The benchmark's findings as tables, and their place in docs/performance.md.
import { markdownTable } from "../src/bench/formats.js";
import { sceneOf } from "../src/bench/scenes/index.js";
import { formatNanoseconds, formatRatio, type Table } from "../src/bench/tables.js";
import { fileError } from "../src/support/errors.js";
import { mean, median } from "../src/support/statistics.js";
import type { Outcome } from "./contest.js";
import type { Limit } from "./limits.js";
import type { Line } from "./lineup.js";
import { RIVALS } from "./rivals.js";

/** A line with an outcome for each of its entries. */
export interface Standing {
  readonly line: Line;
  readonly outcomes: readonly Outcome[];
}

export interface Reading {
  readonly limit: Limit;
  readonly figure: number;
}

/** The geometric mean of the entries that count, or of all when none does. */
export function ratioOf({ line, outcomes }: Standing): number {
  const counted = outcomes.filter((_, i) => !line.entries[i].aside);
  return Math.exp(mean((counted.length > 0 ? counted : outcomes).map(({ ratios }) => Math.log(median(ratios)))));
}

const verdict = (isMet: boolean): string => (isMet ? "yes" : "NO");

function rowsOf(standing: Standing): string[][] {
  const { line, outcomes } = standing;
  const ratio = ratioOf(standing);
  const target = line.target === undefined ? ["", ""] : [formatRatio(line.target), verdict(ratio >= line.target)];
  const details = outcomes.map(({ ours, theirs, ratios }, i) => [
    formatNanoseconds(ours),
    formatNanoseconds(theirs),
    sceneOf(line.entries[i].job).item,
    `${formatRatio(Math.min(...ratios))} to ${formatRatio(Math.max(...ratios))}`,
  ]);
  const head = [line.title, RIVALS[line.rival].name, formatRatio(ratio), ...target];
  if (line.entries[0].label === undefined) return [[...head, ...details[0]]];
  const parts = line.entries.map(({ label, aside }, i) => {
    return [`· ${label}${aside ? " (not in the mean)" : ""}`, "", formatRatio(median(outcomes[i].ratios)), "", "", ...details[i]];
  });
  return [head, ...parts];
}

export function ratiosTable(standings: readonly Standing[]): Table {
  const header = ["Scene", "Against", "Ratio", "Target", "Met", "tilesim", "Peer", "Per", "Range"];
  return { title: "Times faster", header, rows: standings.flatMap(rowsOf) };
}

export function limitsTable(readings: readonly Reading[]): Table {
  const rows = readings.map(({ limit: { title, format, atMost }, figure }) => [
    title,
    format(figure),
    format(atMost),
    verdict(figure <= atMost),
  ]);
  return { title: "Growth and size", header: ["Measure", "Figure", "At most", "Met"], rows };
}

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
export function withSection(page: string, file: string, name: string, contents: string | Table): string {
  const [opening, closing] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const start = page.indexOf(opening);
  const end = page.indexOf(closing, start);
  if (start < 0 || end < 0) throw fileError(file, undefined, `it lacks ${opening} followed by ${closing}. Put them back.`);
  const text = typeof contents === "string" ? contents : markdownTable(contents);
  return `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
}
