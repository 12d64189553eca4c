// A self-contained HTML page, with its figures and tables. All text given to them is escaped.
import { escapeHtml } from "../support/escape.js";
import { looksNumeric } from "./table.js";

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
export const seriesColour = (index: number): string => `var(--c${index % SERIES_COLOURS})`;
export const svgNumber = (value: number): number => Math.round(value * 100) / 100;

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
  const align = header.map((_, i) => (cells.every((row) => looksNumeric(row[i]?.text ?? "")) ? "number" : "text"));
  const cellHtml = ({ text, tone, link }: Exclude<Cell, string>, i: number): string => {
    const contents = link ? `<a href="${escapeHtml(link)}">${escapeHtml(text)}</a>` : escapeHtml(text);
    return `<td class="${align[i]}${tone ? ` ${tone}` : ""}">${contents}</td>`;
  };
  const head = header.map((title, i) => `<th class="${align[i]}">${escapeHtml(title)}</th>`).join("");
  const body = cells.map((row) => `<tr>${row.map(cellHtml).join("")}</tr>`).join("\n");
  return `<div class="table"><table><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table></div>`;
}
