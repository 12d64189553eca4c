// What the benchmark found, row by row. The docs are written from it, so that one row can be measured again by itself.
import { existsSync } from "node:fs";
import { readText, writeFile } from "../src/node/files.js";
import { mean, median } from "../src/support/statistics.js";
import type { Outcome } from "./contest.js";

export interface Part extends Omit<Outcome, "ratios"> {
  readonly label?: string;
  readonly item: string;
  /** The median, the lowest and the highest of the heats. */
  readonly ratio: number;
  readonly lowest: number;
  readonly highest: number;
}

/** A line as it was measured. */
export interface Standing {
  readonly title: string;
  readonly against: string;
  readonly target?: number;
  readonly parts: readonly Part[];
}

export interface Findings {
  machine: string;
  /** By a line's id. */
  readonly standings: Record<string, Standing>;
  /** By a limit's id. */
  readonly readings: Record<string, number>;
}

const MOST_EXCESS = { mean: 0.01, p99: 0.05 };
const FILE = "bench/findings.json";

export function partOf({ ratios, ...outcome }: Outcome, item: string, label?: string): Part {
  return { label, item, ratio: median(ratios), lowest: Math.min(...ratios), highest: Math.max(...ratios), ...outcome };
}

/** The geometric mean of all its parts. */
export function ratioOf({ parts }: Standing): number {
  return Math.exp(mean(parts.map(({ ratio }) => Math.log(ratio))));
}

/** An approximate route meets a target only if it is also near enough to the cheapest. */
export function meetsTarget(standing: Standing): boolean {
  const isNear = ({ excess }: Part): boolean => !excess || (excess.mean <= MOST_EXCESS.mean && excess.p99 <= MOST_EXCESS.p99);
  return ratioOf(standing) >= (standing.target ?? 0) && standing.parts.every(isNear);
}

export function loadFindings(): Findings | undefined {
  return existsSync(FILE) ? JSON.parse(readText(FILE)) : undefined;
}

export function saveFindings(findings: Findings): void {
  const isFraction = (value: unknown): value is number => typeof value === "number" && !Number.isInteger(value);
  writeFile(FILE, `${JSON.stringify(findings, (_, value) => (isFraction(value) ? Number(value.toPrecision(5)) : value), 2)}\n`);
}
