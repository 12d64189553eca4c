// Puts the findings in docs/performance.md, its chart and the README.
import { formatRatio } from "../src/bench/figures.js";
import { readText, writeFile } from "../src/node/files.js";
import { markdownTable } from "../src/reports/bench/formats.js";
import { formatShare, type Table } from "../src/reports/bench/tables.js";
import { fileError } from "../src/support/errors.js";
import { drawChart } from "./chart.js";
import { type Findings, ratioOf, type Standing } from "./findings.js";
import { SECTIONS, type Section } from "./lineup.js";
import { limitsTable, preparationOf, ratiosTable, standingsIn } from "./report.js";

export const PAGE = "docs/performance.md";
const CHART = "docs/performance.svg";
const README = "README.md";

/** The README's rows, each against the strongest JavaScript baseline: the id of a line, and that of the same after `prepare()`. */
export const HEADLINES: readonly (readonly [plain: string, prepared?: string])[] = [
  ["terrain-8", "terrain-8-prepared"],
  ["terrain-4", "terrain-4-prepared"],
  ["terrain-hex"],
  ["approximate"],
  ["approximate-large"],
  ["terrain-field"],
  ["games", "games-prepared"],
  ["mazes", "mazes-prepared"],
  ["dynamic"],
  ["sight"],
  ["noise-octaves"],
  ["endless-2d"],
  ["scheduler-batch"],
  ["neighbours"],
];

/** Replaces what stands between `<!-- name -->` and `<!-- /name -->`. */
export function withSection(page: string, file: string, name: string, contents: string | Omit<Table, "title">): string {
  const [opening, closing] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
  const start = page.indexOf(opening);
  const end = page.indexOf(closing, start);
  if (start < 0 || end < 0) throw fileError(file, undefined, `it lacks ${opening} followed by ${closing}. Put them back.`);
  const text = typeof contents === "string" ? contents : markdownTable(contents);
  return `${page.slice(0, start)}${opening}\n\n${text}\n\n${page.slice(end)}`;
}

function headline(standing: Standing, prepared?: Standing): string[] {
  const { title, against, parts } = standing;
  const [{ excess }] = parts;
  const remark = parts.length > 1 ? ` (mean of ${parts.length} maps)` : excess ? ` (${formatShare(excess.mean)} dearer)` : "";
  const gain = prepared ? [formatRatio(ratioOf(prepared)), preparationOf(prepared.parts)] : [];
  return [title + remark, against, formatRatio(ratioOf(standing)), ...gain];
}

export function headlineTable({ standings }: Findings): Omit<Table, "title"> {
  const rows = HEADLINES.flatMap(([id, prepared = ""]) => (standings[id] ? [headline(standings[id], standings[prepared])] : []));
  return { header: ["Work", "Against", "Times faster", "After prepare()", "prepare() takes"], rows };
}

export function writeDocs(findings: Findings): void {
  const hardware = `Measured by \`npm run bench -- --maps FOLDER --write-docs\` on ${findings.machine}.`;
  let page = withSection(readText(PAGE), PAGE, "hardware", hardware);
  for (const section of Object.keys(SECTIONS) as Section[]) page = withSection(page, PAGE, section, ratiosTable(findings, section));
  page = withSection(page, PAGE, "limits", limitsTable(findings));
  const readme = withSection(readText(README), README, "speed", headlineTable(findings));
  const bars = [...standingsIn(findings, "routes"), ...standingsIn(findings, "kernels")].flatMap((standing) => {
    const { title, against, target } = standing;
    return target === undefined ? [] : [{ title, against, ratio: ratioOf(standing), target }];
  });
  writeFile(CHART, drawChart(bars));
  writeFile(PAGE, page);
  writeFile(README, readme);
}
