import type { Command } from "commander";
import { analyseLogs, type Level, type LevelActivity, type Log, type LogAnalysis, levelHash } from "../../games/towers/index.js";
import { checkWritable, writeFile } from "../../node/files.js";
import { formatTable } from "../../reports/table.js";
import { logReport } from "../../reports/towers/log-report.js";
import * as tables from "../../reports/towers/log-tables.js";
import { counted } from "../../support/format.js";
import { examples, wholeNumber } from "../shared/flags.js";
import { print, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";
import { loadLevel } from "../towers/load-level.js";
import { listLogFiles, printLogWarnings, readLogs } from "../towers/log-files.js";

interface Flags {
  level?: string;
  minIdle: number;
  json?: boolean;
  report?: string;
}

const MOST_PLAYERS = 40;
const MOST_LEVELS = 10;
const MOST_STRETCHES = 10;

function printTable(heading: string, { header, rows }: tables.Table): void {
  print(`\n${heading}${rows.length > 0 ? `\n${formatTable(header, rows)}` : "."}`);
}

function printLevel(level: LevelActivity, analysis: LogAnalysis, minIdle: number): void {
  const games = level.games.map((place) => analysis.games[place]);
  printTable(`Level ${level.level}: ${counted(games.length, "game")}`, tables.waveTable(level));
  printTable(tables.idleHeading(level, minIdle, MOST_STRETCHES), tables.sharedIdleTable(level, MOST_STRETCHES));
  const longest = tables.longestIdleTable(games, MOST_STRETCHES / 2);
  if (games.length > 1 && longest.rows.length > 0) printTable("The longest idle stretches of single games", longest);
}

function printAnalysis(analysis: LogAnalysis, minIdle: number): void {
  print(tables.overview(analysis));
  const players = tables.playerTable(tables.busiestPlayers(analysis, MOST_PLAYERS), analysis.games);
  printTable("Reaction time: the median from a wave's start to the first build, upgrade or sale", players);
  for (const level of tables.busiestLevels(analysis, MOST_LEVELS)) printLevel(level, analysis, minIdle);
  const notes = [
    tables.leftOut(analysis.players.length, MOST_PLAYERS, "player"),
    tables.leftOut(analysis.levels.length, MOST_LEVELS, "level"),
    analysis.players.some((player) => player.estimated) ? `${tables.ESTIMATE_NOTE} --level gives real ones.` : "",
  ].filter((note) => note !== "");
  if (notes.length > 0) print(`\n${notes.join("\n")}`);
}

function warnOfOtherLevels(level: Level, analysis: LogAnalysis): void {
  const hash = levelHash(level);
  const games = analysis.levels.flatMap(({ games, levelGiven }) => (levelGiven ? games : [])).map((place) => analysis.games[place]);
  const unused = analysis.games.length - games.length;
  const altered = games.filter((game) => game.levelHash !== null && game.levelHash !== hash).length;
  if (unused > 0) printWarning(`--level is not used for ${counted(unused, "game")} of levels other than ${level.name}.`);
  if (altered > 0) printWarning(`the level's hash in ${counted(altered, "game")} is not that of ${level.name} as it is now.`);
}

function toJson({ games, warnings }: Log, analysis: LogAnalysis): object {
  const events = games.flatMap(({ file, level, player, events }, game) => events.map((event) => ({ game, file, level, player, ...event })));
  return { events, warnings, ...analysis };
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const files = listLogFiles(paths);
  const level = flags.level === undefined ? undefined : loadLevel(flags.level);
  if (flags.report !== undefined) checkWritable(flags.report, flags.level ? [...files, flags.level] : files);
  const log = await withProgress("Reading logs", (onProgress) => readLogs(files, onProgress));
  const analysis = analyseLogs(log.games, { level, minIdle: flags.minIdle });
  printLogWarnings(log.warnings);
  if (level) warnOfOtherLevels(level, analysis);
  if (flags.report !== undefined) writeFile(flags.report, logReport({ log, analysis, level, minIdle: flags.minIdle }));
  if (flags.json) return printJson(toJson(log, analysis));
  printAnalysis(analysis, flags.minIdle);
  if (flags.report !== undefined) print(`\nWrote ${flags.report}`);
}

export function addTowersLogCommand(parent: Command): void {
  parent
    .command("log")
    .description("show from logs how soon players react to waves, and where nobody acts")
    .argument("<logs...>", "log files, ours or another game's, or folders of them")
    .option("--level <level>", "the level's file or shipped name: gives wave starts, and a map in the report")
    .option("--min-idle <seconds>", "the shortest stretch without an action that counts as idle", wholeNumber(1, 86_400), 15)
    .option("--json", "print every event and the analysis as JSON")
    .option("--report <file>", "write the activity maps as one HTML page")
    .addHelpText(
      "after",
      examples(
        "tilesim towers log ada.log ben.log",
        "tilesim towers log logs --level ridge.json --report activity.html",
        "tilesim towers log ada.log --json",
      ),
    )
    .action(run);
}
