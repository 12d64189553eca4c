import { escapeHtml } from "../support/escape.js";
import { formatCount } from "../support/format.js";
import { legend, seriesColour, svgNumber } from "./page.js";

export interface Chart {
  readonly label: string;
  readonly xLabel: string;
  readonly series: readonly { readonly name: string; readonly points: readonly (readonly [number, number])[]; readonly steps?: boolean }[];
  /** Upright lines, such as the starts of waves. */
  readonly marks?: readonly { readonly x: number; readonly label: string }[];
}

const CHART = { width: 520, height: 250, left: 52, right: 14, top: 20, bottom: 38 };
const MOST_MARK_LABELS = 20;

/** Round whole numbers from 0 to just past `most`. */
function axisTicks(most: number): number[] {
  const rough = Math.max(most, 1) / 5;
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(rough)));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  return Array.from({ length: Math.ceil(Math.max(most, 1) / step) + 1 }, (_, i) => i * step);
}

/** Both axes start at 0. */
export function lineChart({ label, xLabel, series, marks = [] }: Chart): string {
  const { width, height, left, right, top, bottom } = CHART;
  const largest = (axis: 0 | 1): number => series.flatMap(({ points }) => points).reduce((most, point) => Math.max(most, point[axis]), 1);
  const lastX = largest(0);
  const yTicks = axisTicks(largest(1));
  const px = (x: number): number => svgNumber(left + (x / lastX) * (width - left - right));
  const py = (y: number): number => svgNumber(height - bottom - (y / yTicks[yTicks.length - 1]) * (height - top - bottom));
  const text = (x: number, y: number, anchor: string, words: string): string =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}">${escapeHtml(words)}</text>`;
  const labelEvery = Math.ceil(marks.length / MOST_MARK_LABELS);
  const uprights = marks.filter(({ x }) => x <= lastX);
  const parts = [
    ...yTicks.map(
      (y) => `<path d="M${left} ${py(y)}H${width - right}" stroke="var(--rule)"/>${text(left - 6, py(y) + 4, "end", formatCount(y))}`,
    ),
    ...axisTicks(lastX).flatMap((x) => (x <= lastX ? text(px(x), height - bottom + 16, "middle", formatCount(x)) : [])),
    ...uprights.map(({ x }) => `<path d="M${px(x)} ${top}V${height - bottom}" stroke="var(--rule)" stroke-dasharray="3 3"/>`),
    ...uprights.flatMap((mark, i) => (i % labelEvery === 0 ? text(px(mark.x), top - 6, "middle", mark.label) : [])),
    text((left + width - right) / 2, height - 4, "middle", xLabel),
    ...series.map(({ points, steps }, i) => {
      const line = points.map(([x, y], at) => (at === 0 ? `M${px(x)} ${py(y)}h0` : `${steps ? `H${px(x)}V` : `L${px(x)} `}${py(y)}`));
      return `<path d="${line.join("")}" fill="none" stroke="${seriesColour(i)}" stroke-width="2"/>`;
    }),
  ];
  const svg = `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeHtml(label)}">${parts.join("")}</svg>`;
  return legend(series.map(({ name }, i) => [name, seriesColour(i)])) + svg;
}
