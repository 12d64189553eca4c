// The benchmark report's SVG charts. Times span several powers of ten, so they stand on logarithmic axes.
import { escapeHtml } from "../../support/escape.js";
import { legend, seriesColour, svgNumber } from "../page.js";

export interface Axis {
  readonly label: string;
  /** Ticks stand at the powers of this number. Without it the axis is linear, from 0. */
  readonly base?: number;
  format(value: number): string;
}

export interface Series {
  readonly name: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

export interface Plot {
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** Joins each series' points with a line. */
  readonly joined?: boolean;
}

export interface Change {
  readonly label: string;
  /** The new figure over the old. */
  readonly ratio: number;
  readonly text: string;
}

const PLOT = { width: 520, left: 70, right: 22, top: 12, bottom: 40 };
const LINES_HEIGHT = 300;
/** Dots stand beside the picture of a map, which is about square. */
const DOTS_HEIGHT = 480;
const BARS = { width: 1040, left: 430, right: 70, row: 22 };
const LINEAR_TICKS = 5;
/** More points than this would only cover each other. */
const MOST_POINTS = 2000;
const LONGEST_LABEL = 64;

function text(x: number, y: number, anchor: "start" | "middle" | "end", words: string): string {
  return `<text x="${svgNumber(x)}" y="${svgNumber(y)}" text-anchor="${anchor}">${escapeHtml(words)}</text>`;
}

function svg(width: number, height: number, label: string, parts: readonly string[], style = ""): string {
  return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeHtml(label)}" style="${style}">${parts.join("")}</svg>`;
}

function ticksFor({ base }: Axis, values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (base) {
    const [first, last] = [Math.floor(Math.log2(least) / Math.log2(base)), Math.ceil(Math.log2(most) / Math.log2(base))];
    return Array.from({ length: Math.max(1, last - first) + 1 }, (_, i) => base ** (first + i));
  }
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / LINEAR_TICKS)));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit * LINEAR_TICKS >= most) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(most / step)) + 1 }, (_, i) => i * step);
}

function scaleFor(axis: Axis, values: readonly number[], from: number, to: number): { ticks: number[]; at(value: number): number } {
  const ticks = ticksFor(axis, values);
  const stretch = axis.base ? Math.log : Number;
  const [low, high] = [stretch(ticks[0]), stretch(ticks[ticks.length - 1])];
  return { ticks, at: (value) => svgNumber(from + ((stretch(value) - low) / (high - low)) * (to - from)) };
}

/** Empty if there is no point to show. */
export function plot({ x, y, series, joined }: Plot): string {
  const { width, left, right, top, bottom } = PLOT;
  const height = joined ? LINES_HEIGHT : DOTS_HEIGHT;
  const shown = series.map(({ points }) => points.filter(([, value], i) => value > 0 && i % Math.ceil(points.length / MOST_POINTS) === 0));
  if (shown.flat().length === 0) return "";
  const valuesOn = (axis: 0 | 1): number[] => shown.flat().map((point) => point[axis]);
  const across = scaleFor(x, valuesOn(0), left, width - right);
  const up = scaleFor(y, valuesOn(1), height - bottom, top);
  const marks = shown.map((points, i) => {
    const places = points.map((point) => `${across.at(point[0])} ${up.at(point[1])}`);
    const stroke = `fill="none" stroke="${seriesColour(i)}"`;
    const dots = `<path d="${places.map((place) => `M${place}h0`).join("")}" ${stroke} stroke-width="${joined ? 7 : 4.5}" opacity=".75"/>`;
    return joined && places.length > 0 ? `<path d="M${places.join("L")}" ${stroke} stroke-width="2"/>${dots}` : dots;
  });
  const parts = [
    ...up.ticks.map((tick) => `<path d="M${left} ${up.at(tick)}H${width - right}" stroke="var(--rule)"/>`),
    ...up.ticks.map((tick) => text(left - 6, up.at(tick) + 4, "end", y.format(tick))),
    ...across.ticks.map((tick) => text(across.at(tick), height - bottom + 17, "middle", x.format(tick))),
    text((left + width - right) / 2, height - 4, "middle", x.label),
    ...marks,
  ];
  return legend(series.map(({ name }, i) => [name, seriesColour(i)])) + svg(width, height, `${y.label} by ${x.label}`, parts);
}

/** Bars to the left for figures that fell and to the right for those that rose. Halving and doubling are equally long. */
export function changeChart(changes: readonly Change[]): string {
  const { width, left, right, row } = BARS;
  const doublings = changes.map(({ ratio }) => Math.log2(ratio));
  const reach = doublings.filter(Number.isFinite).reduce((most, value) => Math.max(most, Math.abs(value)), 0.5);
  const middle = (left + width) / 2;
  const height = changes.length * row;
  const bars = changes.map(({ label, ratio, text: figure }, i) => {
    const length = Math.min(1, Math.abs(doublings[i]) / reach) * (width - right - middle);
    const rose = ratio > 1;
    const box = `x="${svgNumber(rose ? middle : middle - length)}" y="${i * row + 4}" width="${svgNumber(length)}" height="${row - 8}"`;
    const baseline = i * row + row / 2 + 4;
    return [
      text(left - 10, baseline, "end", label.length > LONGEST_LABEL ? `…${label.slice(-LONGEST_LABEL)}` : label),
      `<rect ${box} rx="2" fill="var(${rose ? "--bad" : "--good"})"/>`,
      rose ? text(middle + length + 6, baseline, "start", figure) : text(middle - length - 6, baseline, "end", figure),
    ].join("");
  });
  const axis = `<path d="M${middle} 0V${height}" stroke="var(--soft)"/>`;
  return svg(width, height, "The change in each figure", [axis, ...bars], "max-height:none");
}
