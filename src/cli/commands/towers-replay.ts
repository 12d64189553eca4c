import { type Command, InvalidArgumentError } from "commander";
import {
  analyseLogs,
  type Level,
  type LoggedGame,
  Replay,
  type ReplayOptions,
  TOWER_TYPES,
  type TowerType,
} from "../../games/towers/index.js";
import { createEngine, type Engine } from "../../index.js";
import { describeReplay, type ReplaySummary, summariseReplay } from "../../reports/towers/replay-summary.js";
import { fileError } from "../../support/errors.js";
import { counted } from "../../support/format.js";
import { examples, wholeNumber } from "../shared/flags.js";
import { EXIT_CHECK_FAILED, print, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";
import { loadLevel } from "../towers/load-level.js";
import { printLogWarnings, readLogs } from "../towers/log-files.js";

interface Flags {
  resync?: boolean;
  game?: number;
  tolerance?: number;
  tower?: Record<string, TowerType>;
  json?: boolean;
}

function towerChoice(text: string, earlier: Record<string, TowerType> = {}): Record<string, TowerType> {
  const [, name, typeName] = /^(.+)=(.+)$/.exec(text) ?? [];
  const type = TOWER_TYPES.find((known) => known === typeName?.trim().toLowerCase());
  if (!type) throw new InvalidArgumentError(`Give NAME=TYPE, where the type is one of ${TOWER_TYPES.join(", ")}.`);
  return { ...earlier, [name.trim()]: type };
}

function tolerance(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 60) return Number(text);
  throw new InvalidArgumentError("Give a number of seconds from 0 to 60.");
}

/** The numbers, from 1, of the games to play. Of a file with several levels, those of this level. */
function chooseGames(games: readonly LoggedGame[], level: Level, file: string, wanted: number | undefined): number[] {
  if (wanted !== undefined) {
    if (wanted <= games.length) return [wanted];
    throw fileError(file, undefined, `it holds ${counted(games.length, "game")}, so there is no game ${wanted}.`);
  }
  const places = new Set(analyseLogs(games, { level }).levels.flatMap((logged) => (logged.levelGiven ? logged.games : [])));
  const all = games.map((_, index) => index + 1);
  const ofLevel = all.filter((number) => places.has(number - 1));
  if (ofLevel.length === 0 || ofLevel.length === all.length) return all;
  printWarning(`left out ${counted(all.length - ofLevel.length, "game")} of other levels. --game plays any one of them.`);
  return ofLevel;
}

function playBack(engine: Engine, level: Level, logged: LoggedGame, number: number, options: ReplayOptions): ReplaySummary {
  const replay = new Replay(engine, level, logged, options);
  try {
    replay.seek(Infinity);
    return summariseReplay(replay, logged, number);
  } finally {
    replay.dispose();
  }
}

async function run(levelName: string, file: string, flags: Flags): Promise<void> {
  const level = loadLevel(levelName);
  const { games, warnings } = readLogs([file]);
  printLogWarnings(warnings);
  const numbers = chooseGames(games, level, file, flags.game);
  const options = { resync: flags.resync, tolerance: flags.tolerance, towers: flags.tower };
  const engine = await createEngine();
  const summaries = await withProgress("Replaying", (onProgress) =>
    numbers.map((number, index) => {
      onProgress(index / numbers.length);
      return playBack(engine, level, games[number - 1], number, options);
    }),
  ).finally(() => engine.dispose());
  for (const name of Object.keys(flags.tower ?? {})) {
    const isUsed = summaries.some(({ towers }) => Object.keys(towers).some((used) => used.toLowerCase() === name.toLowerCase()));
    if (!isUsed) printWarning(`the log builds no tower called ${name}.`);
  }
  const exact = summaries.every((summary) => summary.exact);
  if (flags.json) printJson({ exact, games: summaries, warnings });
  else print(summaries.map((summary) => describeReplay(summary, flags.resync === true)).join("\n\n"));
  if (!exact && !flags.resync) process.exitCode = EXIT_CHECK_FAILED;
}

export function addTowersReplayCommand(parent: Command): void {
  parent
    .command("replay")
    .description("play a log back, and report the first checkpoint that differs")
    .argument("<level>", "a level's file, or the name of a shipped level")
    .argument("<log>", "a log, ours or another game's")
    .option("--resync", "bring the game back in line wherever it differs, and list each correction")
    .option("--game <number>", "play only this game of the file, from 1", wholeNumber(1, 1e9))
    .option("--tower <name=type>", "our type for another game's tower; may be repeated", towerChoice)
    .option("--tolerance <seconds>", "how early or late a checkpoint may be (default: 0 for our logs, 0.1 for others)", tolerance)
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples(
        "tilesim towers replay ridge.json ada.log",
        "tilesim towers replay ridge.json other.log --resync --tower active_tower=basic",
      ),
    )
    .action(run);
}
