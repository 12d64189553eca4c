import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import {
  adjustLevel,
  type CheckLevelOptions,
  checkLevel,
  formatLog,
  TOWER_TYPES,
  TowersGame,
  type TowerType,
} from "../../games/towers/index.js";
import { createEngine, type Engine } from "../../index.js";
import { checkWritable, writeFile } from "../../node/files.js";
import { checkReport } from "../../reports/towers/check-report.js";
import { type CheckedLevel, checksText, ranked } from "../../reports/towers/check-text.js";
import { commaList, examples, wholeNumber } from "../shared/flags.js";
import { EXIT_CHECK_FAILED, print, printJson } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";
import { makeFolder } from "../towers/folder.js";
import { loadLevel, SHIPPED_NAMES } from "../towers/load-level.js";

interface Flags extends CheckLevelOptions {
  abilities: number[];
  money?: number;
  json?: boolean;
  report?: string;
  logs?: string;
}

const LONGEST_STEM = 60;

function abilityRange(text: string): number[] {
  const [, first, last = first] = /^([1-5])(?:-([1-5]))?$/.exec(text) ?? [];
  if (first === undefined || last < first) throw new InvalidArgumentError("Give numbers from 1 to 5, such as 1,3 or 1-5, or none.");
  return Array.from({ length: Number(last) - Number(first) + 1 }, (_, i) => Number(first) + i);
}

const abilityList = (text: string): number[] => (text === "none" ? [] : [...new Set(commaList(abilityRange)(text).flat())].sort());

function towerType(text: string): TowerType {
  const type = TOWER_TYPES.find((known) => known === text.toLowerCase());
  if (!type) throw new InvalidArgumentError(`Choose from ${TOWER_TYPES.join(", ")}.`);
  return type;
}

function checkAll(engine: Engine, levels: readonly Omit<CheckedLevel, "check">[], options: CheckLevelOptions): Promise<CheckedLevel[]> {
  return withProgress("Play-testing", async (onProgress) => {
    const checked: CheckedLevel[] = [];
    for (const { source, level } of levels) {
      const check = await checkLevel(engine, level, {
        ...options,
        onProgress: (done) => onProgress((checked.length + done) / levels.length),
      });
      checked.push({ source, level, check });
    }
    return checked;
  });
}

/** Each file is called after its level, as far as that makes a safe name that no other level has taken. */
function writeLogs(engine: Engine, levels: readonly CheckedLevel[], folder: string): void {
  const taken = new Set<string>();
  for (const { level, check } of levels) {
    const stem = (level.name.match(/[\p{L}\p{N}_]+/gu) ?? ["level"]).join("-").slice(0, LONGEST_STEM);
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    taken.add(name.toLowerCase());
    const game = new TowersGame(engine, level);
    game.playBack(check.game.events);
    writeFile(join(folder, `${name}.log`), formatLog(game, { player: "bot", date: new Date() }));
    game.dispose();
  }
}

function toJson({ source, check }: CheckedLevel, index: number): object {
  const { scenes: _scenes, game, ...answers } = check;
  const { events: _events, ...result } = game;
  return { rank: index + 1, source, ...answers, game: result };
}

async function run(sources: string[], { money, json, report, logs, ...options }: Flags): Promise<void> {
  const levels = sources.map((source) => ({ source, level: adjustLevel(loadLevel(source), { money }) }));
  if (report !== undefined) checkWritable(report, sources);
  if (logs !== undefined) makeFolder(logs);
  const engine = await createEngine();
  const checked = ranked(await checkAll(engine, levels, options));
  if (json) printJson({ abilities: options.abilities, levels: checked.map(toJson) });
  else print(checksText(checked, options.abilities));
  if (report !== undefined) writeFile(report, checkReport(checked, options.abilities));
  if (logs !== undefined) writeLogs(engine, checked, logs);
  engine.dispose();
  if (checked.some(({ check }) => !check.passable)) process.exitCode = EXIT_CHECK_FAILED;
}

const ABILITIES_HELP = `
Abilities:
  1 traces the coming waves   2 looks one move ahead   3 upgrades
  4 sells idle towers         5 plans by trial runs (slower)

The exit code is 1 when the bot cannot pass some level.`;

export function addTowersCheckCommand(parent: Command): void {
  parent
    .command("check")
    .description("let the bot play-test levels: passable, least money, choices, spikes and walkovers")
    .argument("<levels...>", `level files, or shipped levels: ${SHIPPED_NAMES}`)
    .option("--abilities <list>", "the bot's abilities, such as 1,3 or 1-5, or none", abilityList, [1, 2, 3, 4])
    .option("--horizon <waves>", "coming waves that the bot considers, or all (default: all)", (text) =>
      text === "all" ? text : wholeNumber(1, 200)(text),
    )
    .option("--towers <list>", `types that the bot may build (default: ${TOWER_TYPES.join(",")})`, commaList(towerType))
    .option("--trials <count>", "trial runs for each decision of ability 5 (default: 60)", wholeNumber(1, 100_000))
    .option("--first-waves <count>", "how many waves count as the first (default: 3)", wholeNumber(1, 200))
    .option("--money <amount>", "starting money, in place of each level's own", wholeNumber(0, 1e6))
    .option("--json", "print JSON")
    .option("--report <file>", "also write an HTML page with maps and curves")
    .option("--logs <folder>", "also write the log of the bot's game of each level")
    .addHelpText("after", ABILITIES_HELP)
    .addHelpText(
      "after",
      examples(
        "tilesim towers check ridge",
        "tilesim towers check levels/*.json --report check.html",
        "tilesim towers check my-level.json --abilities 1 --horizon 1    # a beginner",
      ),
    )
    .action(run);
}
