// The ratios that have a target, as bars on a logarithmic scale.
import { formatRatio } from "../src/bench/figures.js";
import { escapeHtml } from "../src/support/escape.js";

export interface Bar {
  readonly title: string;
  readonly against: string;
  readonly ratio: number;
  readonly target: number;
}

const WIDTH = 1000;
const LEFT = 410;
const RIGHT = WIDTH - 70;
const TOP = 64;
const ROW = 36;
const BAR = 16;
const FIGURE_WIDTH = 56;
const STYLE = `text { font: 13px system-ui, sans-serif; fill: #1c2b36 } .note { font-size: 11px; fill: #5b6b78 }
.figure { font-weight: 600 }
.grid { stroke: #dde3e8 }
.met { fill: #1f7a9e } .short { fill: #d9822b } .target { stroke: #1c2b36; stroke-width: 2 }`;

function label(x: number, y: number, style: string, anchor: "start" | "middle" | "end", words: string): string {
  return `<text x="${x}" y="${y}" class="${style}" text-anchor="${anchor}">${escapeHtml(words)}</text>`;
}

function upright(x: number, top: number, bottom: number, style: string): string {
  return `<line x1="${x}" x2="${x}" y1="${top}" y2="${bottom}" class="${style}"/>`;
}

export function drawChart(bars: readonly Bar[]): string {
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...bars.flatMap(({ ratio, target }) => [ratio, target])))));
  const xOf = (ratio: number): number => Math.round(LEFT + (Math.max(0, Math.log10(ratio)) / decades) * (RIGHT - LEFT));
  const bottom = TOP + bars.length * ROW;
  const scale = Array.from({ length: decades + 1 }, (_, power) => 10 ** power).flatMap((ratio) => [
    upright(xOf(ratio), TOP - 6, bottom, "grid"),
    label(xOf(ratio), TOP - 12, "note", "middle", formatRatio(ratio)),
  ]);
  const rows = bars.flatMap(({ title, against, ratio, target }, i) => {
    const top = TOP + i * ROW + 6;
    const fitsBeforeTarget = xOf(target) - xOf(ratio) > FIGURE_WIDTH;
    return [
      label(LEFT - 10, top + 7, "title", "end", title),
      label(LEFT - 10, top + 20, "note", "end", `against ${against}`),
      `<rect x="${LEFT}" y="${top}" width="${xOf(ratio) - LEFT}" height="${BAR}" rx="2" class="${ratio >= target ? "met" : "short"}"/>`,
      upright(xOf(target), top - 3, top + BAR + 3, "target"),
      label(xOf(fitsBeforeTarget ? ratio : Math.max(ratio, target)) + 7, top + BAR - 3, "figure", "start", formatRatio(ratio)),
    ];
  });
  const height = bottom + 12;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img">`,
    "<title>How many times faster tilesim is than each peer</title>",
    `<style>${STYLE}</style>`,
    `<rect width="${WIDTH}" height="${height}" rx="6" fill="#fff"/>`,
    label(LEFT, 26, "figure", "start", "Times faster, on a logarithmic scale. The black mark is the target."),
    ...scale,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
