// `npm run bench`: every scene beside its peer, then growth and size.
import { Command, Option } from "commander";
import { textTables } from "../src/bench/formats.js";
import { describeMachine } from "../src/bench/run.js";
import { sceneName } from "../src/bench/scenes/index.js";
import { formatRatio } from "../src/bench/tables.js";
import { commaList, examples } from "../src/cli/shared/flags.js";
import { print } from "../src/cli/shared/output.js";
import { withProgress } from "../src/cli/shared/progress.js";
import { TilesimError } from "../src/index.js";
import { readText, writeFile } from "../src/node/files.js";
import { median } from "../src/support/statistics.js";
import { drawChart } from "./chart.js";
import type { Outcome, Pace } from "./contest.js";
import { LIMITS, type Limit } from "./limits.js";
import { LINEUP, type Line } from "./lineup.js";
import { movingAiLines } from "./moving-ai.js";
import { runProgram } from "./program.js";
import { limitsTable, type Reading, ratioOf, ratiosTable, type Standing, withSection } from "./report.js";
import { contest } from "./requests.js";
import { RIVALS } from "./rivals.js";

interface Flags {
  scene?: string[];
  only?: "ratios" | "growth";
  maps?: string;
  writeDocs?: true;
}

interface Findings {
  readonly standings: Standing[];
  readonly readings: Reading[];
}

const PACE: Pace = { heats: 21, heatMilliseconds: 100, patienceMilliseconds: 5000 };
const PAGE = "docs/performance.md";
const CHART = "docs/performance.svg";

const medianRatio = ({ ratios }: Outcome): string => formatRatio(median(ratios));

async function takeAll(lines: readonly Line[], limits: readonly Limit[], onProgress: (done: number) => void): Promise<Findings> {
  const total = lines.flatMap(({ entries }) => entries).length + limits.length;
  let done = 0;
  const step = async <Found>(title: string, work: Promise<Found>, format: (found: Found) => string): Promise<Found> => {
    try {
      const found = await work;
      // A log has no progress bar, and should keep what was found if the run is cut short.
      if (!process.stderr.isTTY) process.stderr.write(`${done + 1}/${total} ${title}: ${format(found)}\n`);
      return found;
    } catch (error) {
      throw error instanceof TilesimError ? new TilesimError(error.code, `${title}: ${error.message}`) : error;
    } finally {
      onProgress(++done / total);
    }
  };
  const findings: Findings = { standings: [], readings: [] };
  for (const line of lines) {
    const outcomes: Outcome[] = [];
    for (const { job, label } of line.entries) outcomes.push(await step(label ?? line.title, contest(job, line.rival, PACE), medianRatio));
    findings.standings.push({ line, outcomes });
  }
  for (const limit of limits) findings.readings.push({ limit, figure: await step(limit.title, limit.take(PACE), limit.format) });
  return findings;
}

function writeDocs({ standings, readings }: Findings, { maps }: Flags): void {
  const command = `npm run bench -- ${maps === undefined ? "" : "--maps FOLDER "}--write-docs`;
  let page = withSection(readText(PAGE), PAGE, "hardware", `Measured by \`${command}\` on ${describeMachine()}.`);
  page = withSection(page, PAGE, "ratios", ratiosTable(standings));
  page = withSection(page, PAGE, "growth", limitsTable(readings));
  const bars = standings.flatMap((standing) => {
    const { title, rival, target } = standing.line;
    return target === undefined ? [] : [{ title, against: RIVALS[rival].name, ratio: ratioOf(standing), target }];
  });
  writeFile(CHART, drawChart(bars));
  writeFile(PAGE, page);
}

async function bench(flags: Flags): Promise<void> {
  const isChosen = (scene: string): boolean => flags.scene?.includes(scene) ?? true;
  const all = [...LINEUP, ...(flags.maps === undefined ? [] : movingAiLines(flags.maps))];
  const lines = all.filter(({ entries }) => flags.only !== "growth" && entries.some(({ job }) => isChosen(job.scene)));
  const limits = LIMITS.filter(({ scene }) => flags.only !== "ratios" && isChosen(scene));
  if (lines.length + limits.length === 0)
    throw new TilesimError("INVALID_ARGUMENT", "No row has those scenes. The scenario ones need --maps.");

  const findings = await withProgress("Measuring", (onProgress) => takeAll(lines, limits, onProgress));
  const tables = [ratiosTable(findings.standings), limitsTable(findings.readings)].filter(({ rows }) => rows.length > 0);
  print(`${describeMachine()}\n\n${textTables(tables)}`);
  if (flags.writeDocs) writeDocs(findings, flags);
}

await runProgram(
  new Command("npm run bench --")
    .description("Set every scene beside its peer, check that their answers agree, and print the ratios.")
    .option("--scene <names>", 'only the rows of these scenes, which "tilesim bench --help" lists', commaList(sceneName))
    .addOption(new Option("--only <table>", "only one of the two tables").choices(["ratios", "growth"]))
    .option("--maps <folder>", "add the Moving AI maps and scenarios in this folder")
    .addOption(new Option("--write-docs", `rewrite the figures and the chart of ${PAGE}`).conflicts(["scene", "only"]))
    .addHelpText("after", examples("npm run bench -- --scene noise,scheduler", "npm run bench -- --maps ../movingai --write-docs"))
    .action(bench),
);
