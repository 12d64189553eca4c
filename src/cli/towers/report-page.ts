// The parts of a self-contained HTML report: the page, a level's map and a line chart. All text given to them is escaped.
import type { Level, TowerType } from "../../games/towers/index.js";
import { escapeHtml } from "../../support/escape.js";
import { formatCount } from "../../support/format.js";

const STYLE = `
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --ink: #20242b; --soft: #667080; --rule: #e0dfd9;
  --open: #edf1e4; --road: #ddd3bb; --rock: #8a8f99; --heat: #e8590c; --good: #23803c; --bad: #cc2f2f;
  --c0: #1c6fd1; --c1: #d9480f; --c2: #0c8a7b; --c3: #9c36b5; --c4: #a07800; --c5: #d6336c; }
@media (prefers-color-scheme: dark) { :root { --page: #15181d; --card: #1e2229; --ink: #e7e9ed; --soft: #9aa3b2; --rule: #323844;
  --open: #29322b; --road: #4a4434; --rock: #69707d; --heat: #ff8a3d; --good: #5cc878; --bad: #ff7b7b;
  --c0: #62a9ff; --c1: #ff9255; --c2: #38d0bd; --c3: #d58bf0; --c4: #e5c04a; --c5: #ff82ac; } }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1120px; padding: 24px 16px 48px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { font-size: 28px; margin: 0 0 8px; } h2 { font-size: 22px; margin: 40px 0 8px; } h3 { font-size: 16px; margin: 24px 0 8px; }
p { margin: 8px 0; max-width: 110ch; } a { color: var(--c0); }
.soft, figcaption { color: var(--soft); } .good { color: var(--good); font-weight: 600; } .bad { color: var(--bad); font-weight: 600; }
.grid { display: grid; gap: 12px; margin: 12px 0; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); }
.grid.small { grid-template-columns: repeat(auto-fill, minmax(min(100%, 250px), 1fr)); }
.grid.facts { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
figure, .card, .table { margin: 0; padding: 12px; background: var(--card); border: 1px solid var(--rule); border-radius: 8px; }
.card b { display: block; font-size: 24px; } figcaption { margin-top: 6px; font-size: 13px; }
svg { display: block; width: 100%; height: auto; max-height: 70vh; stroke-linecap: round; stroke-linejoin: round; }
svg text { fill: var(--soft); font-size: 12px; }
svg .letter { fill: var(--card); font-size: .62px; font-weight: 700; text-anchor: middle; }
.table { margin: 12px 0; overflow-x: auto; } table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 10px; text-align: left; } th { color: var(--soft); font-size: 13px; font-weight: 600; vertical-align: bottom; }
td { border-top: 1px solid var(--rule); white-space: nowrap; } .number { text-align: right; }
.legend { display: flex; flex-wrap: wrap; gap: 2px 16px; font-size: 13px; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }`;

const SERIES_COLOURS = 6;
const colour = (index: number): string => `var(--c${index % SERIES_COLOURS})`;
const short = (value: number): number => Math.round(value * 100) / 100;

/** A whole page. `body` is HTML; it may use the classes grid, small, facts, card, soft, good and bad. */
export function reportPage(title: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style>${STYLE}
</style>
</head>
<body>
<h1>${escapeHtml(title)}</h1>
${body}
</body>
</html>
`;
}

export function figure(svg: string, caption: string): string {
  return `<figure>${svg}<figcaption>${escapeHtml(caption)}</figcaption></figure>`;
}

export function legend(items: readonly (readonly [name: string, colour: string])[]): string {
  const keys = items.map(([name, fill]) => `<span><i style="background:${fill}"></i>${escapeHtml(name)}</span>`);
  return `<div class="legend">${keys.join("")}</div>`;
}

export type Cell = string | { readonly text: string; readonly tone?: "good" | "bad" | "soft"; readonly link?: string };

/** A column whose cells all start like numbers is set to the right. */
export function htmlTable(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? { text: cell } : cell)));
  const align = header.map((_, i) => (cells.every((row) => /^([-+−<>~]?\d|[-–]?$)/.test(row[i]?.text ?? "")) ? "number" : "text"));
  const cellHtml = ({ text, tone, link }: Exclude<Cell, string>, i: number): string => {
    const contents = link ? `<a href="${escapeHtml(link)}">${escapeHtml(text)}</a>` : escapeHtml(text);
    return `<td class="${align[i]}${tone ? ` ${tone}` : ""}">${contents}</td>`;
  };
  const head = header.map((title, i) => `<th class="${align[i]}">${escapeHtml(title)}</th>`).join("");
  const body = cells.map((row) => `<tr>${row.map(cellHtml).join("")}</tr>`).join("\n");
  return `<div class="table"><table><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table></div>`;
}

export const TOWER_COLOURS: Record<TowerType, string> = { basic: colour(0), splash: colour(4), slow: colour(2), line: colour(3) };

export interface MapLayers {
  /** What a screen reader calls the picture. */
  readonly label: string;
  /** A number per tile, drawn in shades up to the largest. */
  readonly heat?: ArrayLike<number>;
  readonly routes?: readonly { readonly tiles: ArrayLike<number>; readonly flying?: boolean }[];
  readonly towers?: readonly { readonly x: number; readonly y: number; readonly type: TowerType; readonly rank?: number }[];
  /** Tiles to mark with a dot. */
  readonly dots?: readonly number[];
}

function tilesPath(map: readonly string[], symbols: RegExp, fill: string): string {
  const runs = map.flatMap((row, y) => [...row.matchAll(symbols)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`));
  return `<path d="${runs.join("")}" fill="${fill}"/>`;
}

function letter(x: number, y: number, text: string): string {
  return `<text class="letter" x="${x + 0.5}" y="${y + 0.72}">${text}</text>`;
}

function heatLayer(heat: ArrayLike<number>, width: number): string[] {
  const values = Array.from(heat);
  const most = Math.max(...values);
  return values.flatMap((value, tile) => {
    const place = `x="${tile % width}" y="${Math.floor(tile / width)}" width="1" height="1"`;
    return value > 0
      ? `<rect ${place} fill="var(--heat)" opacity="${short(0.12 + (0.8 * value) / most)}" shape-rendering="crispEdges"/>`
      : [];
  });
}

export function levelMap({ map }: Level, { label, heat = [], routes = [], towers = [], dots = [] }: MapLayers): string {
  const [width, height] = [map[0].length, map.length];
  const centre = (tile: number): string => `${(tile % width) + 0.5} ${Math.floor(tile / width) + 0.5}`;
  const lines = routes.map(({ tiles, flying }) => {
    const points = (flying ? [tiles[0], tiles[tiles.length - 1]] : Array.from(tiles)).map(centre).join("L");
    return `<path d="M${points}" fill="none" stroke="var(--heat)" stroke-width=".2"${flying ? ' stroke-dasharray=".3 .45"' : ""}/>`;
  });
  const ends = map.flatMap((row, y) =>
    [...row.matchAll(/[1-9X]/g)].map(({ 0: symbol, index: x }) => {
      const fill = symbol === "X" ? "var(--ink)" : "var(--bad)";
      return `<circle cx="${x + 0.5}" cy="${y + 0.5}" r=".48" fill="${fill}"/>${letter(x, y, symbol)}`;
    }),
  );
  const standing = towers.map(({ x, y, type, rank = 1 }) => {
    const square = `<rect x="${x + 0.08}" y="${y + 0.08}" width=".84" height=".84" rx=".16" fill="${TOWER_COLOURS[type]}"/>`;
    return rank > 1 ? square + letter(x, y, String(rank)) : square;
  });
  return [
    `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeHtml(label)}">`,
    `<rect width="${width}" height="${height}" fill="var(--open)"/>`,
    tilesPath(map, /=+/g, "var(--road)"),
    tilesPath(map, /#+/g, "var(--rock)"),
    ...heatLayer(heat, width),
    `<path d="${dots.map((tile) => `M${centre(tile)}h0`).join("")}" stroke="var(--good)" stroke-width=".26"/>`,
    ...new Set(lines),
    ...standing,
    ...ends,
    "</svg>",
  ].join("");
}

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
  const px = (x: number): number => short(left + (x / lastX) * (width - left - right));
  const py = (y: number): number => short(height - bottom - (y / yTicks[yTicks.length - 1]) * (height - top - bottom));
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
      return `<path d="${line.join("")}" fill="none" stroke="${colour(i)}" stroke-width="2"/>`;
    }),
  ];
  const svg = `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeHtml(label)}">${parts.join("")}</svg>`;
  return legend(series.map(({ name }, i) => [name, colour(i)])) + svg;
}
