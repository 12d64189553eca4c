// The measures that a budget can name, and how their figures are worded.
import { formatCount } from "../support/format.js";

export type Figures = Readonly<Record<string, number>>;

/** The built-in measures in the order that they are shown, with their units. */
const UNITS = new Map([
  ["relativeTime", "calibration steps"],
  ["timeOverPeer", "× the peer's time"],
  ["memory", "bytes"],
  ["preparedMemory", "bytes"],
  ["memoryGrowth", "bytes"],
  ["expansions", "expansions"],
  ["bytes", "bytes"],
  ["gzipBytes", "bytes"],
  ["brotliBytes", "bytes"],
]);

export const MEASURES: readonly string[] = [...UNITS.keys()];
/** Ratios of two times that were taken in turns. The other measures are counters, which are the same on every machine. */
const TIMINGS: readonly string[] = ["relativeTime", "timeOverPeer"];
export const TIME_AND_MEMORY: readonly string[] = [...TIMINGS, "memory"];

const rounded = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

export const isTiming = (measure: string): boolean => TIMINGS.includes(measure);
export const unitOf = (measure: string): string => UNITS.get(measure) ?? measure;
export const formatRatio = (ratio: number): string => `${rounded.format(ratio)}×`;

/** A figure by a name that a user chose, which may be that of something every object has. */
export function figureOf(figures: Figures, measure: string): number | undefined {
  return Object.hasOwn(figures, measure) ? figures[measure] : undefined;
}

/** The built-in measures in their usual order, and then a module's own. */
export function measuresIn(figures: Figures): string[] {
  const names = Object.keys(figures);
  return [...MEASURES.filter((measure) => names.includes(measure)), ...names.filter((name) => !UNITS.has(name))];
}

/** Counters in full, since a breach may lie in the last digit. */
export function formatFigure(measure: string, figure: number): string {
  return isTiming(measure) || Math.abs(figure) < 1 ? rounded.format(figure) : formatCount(figure);
}
