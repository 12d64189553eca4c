import { type Command, InvalidArgumentError, Option } from "commander";
import { createSeaWorld, loadSeaWorld, type SeaOptions, type SeaWorld } from "../../games/sea/index.js";
import { createEngine, type Engine, TilesimError } from "../../index.js";
import { checkWritable, readBytes, writeFile } from "../../node/files.js";
import { drawChart } from "../../reports/sea/chart.js";
import { Phases } from "../../reports/sea/phases.js";
import { formatSummary, summarise } from "../../reports/sea/summary.js";
import { fileError } from "../../support/errors.js";
import { MAX_SIDE } from "../../support/map.js";
import { examples, threadsOption, wholeNumber } from "../shared/flags.js";
import { print, printJson } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";

interface Flags extends Pick<SeaOptions, "preset" | "seed" | "players" | "fights" | "flocks"> {
  size?: { width: number; height: number };
  set?: [path: string[], value: unknown][];
  turns: number;
  threads: number;
  out?: string;
  save?: string;
  load?: string;
  json?: boolean;
}

const MAX_TURNS = 1e9;

function parseSize(text: string): Flags["size"] {
  const match = /^\s*(\d+)(?:\s*[x×]\s*(\d+))?\s*$/i.exec(text);
  const [width, height] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SIDE) return { width, height };
  throw new InvalidArgumentError(`Give one side or two, each from 1 to ${MAX_SIDE}, such as 1024 or 60x34.`);
}

function parseSetting(text: string, earlier: Flags["set"] = []): Flags["set"] {
  const match = /^\s*([a-z][\w.]*)\s*=(.+)$/i.exec(text);
  if (!match) throw new InvalidArgumentError("Give a setting and its value, such as terrain.land=0.3.");
  const path = match[1].split(".");
  try {
    return [...earlier, [path, JSON.parse(match[2])]];
  } catch {
    // Dice and names need no quotes.
    return [...earlier, [path, match[2].trim()]];
  }
}

function withSetting(options: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const fields: Record<string, unknown> = typeof options === "object" ? { ...options } : {};
  return { ...fields, [key]: withSetting(fields[key], rest, value) };
}

function build(engine: Engine, { size, preset, seed, players, fights, flocks, set = [] }: Flags, phases: Phases): Promise<SeaWorld> {
  const options = set.reduce<unknown>((sofar, [path, value]) => withSetting(sofar, path, value), {
    ...size,
    preset,
    seed,
    players,
    fights,
    flocks,
  }) as SeaOptions;
  return withProgress("Building", (onProgress) =>
    createSeaWorld(engine, { ...options, onProgress, onPhase: (name) => phases.begin(name) }),
  );
}

async function load(engine: Engine, path: string, phases: Phases): Promise<SeaWorld> {
  phases.begin("load");
  const bytes = readBytes(path);
  try {
    return await withProgress("Loading", (onProgress) => loadSeaWorld(engine, bytes, { onProgress }));
  } catch (error) {
    throw error instanceof TilesimError ? fileError(path, undefined, error.message, error.code) : error;
  }
}

async function runWorld(flags: Flags): Promise<void> {
  const { turns, threads, out, save } = flags;
  if (out !== undefined) checkWritable(out, flags.load ? [flags.load] : []);
  if (save !== undefined) checkWritable(save);
  if (out !== undefined && out === save)
    throw new TilesimError("INVALID_ARGUMENT", "--out and --save name the same file. Give each its own.");

  const engine = await createEngine({ threads });
  const phases = new Phases(engine);
  const world = await (flags.load === undefined ? build(engine, flags, phases) : load(engine, flags.load, phases));
  phases.begin("turns");
  await withProgress("Sailing", (onProgress) => {
    for (let turn = 1; turn <= turns; turn++) {
      world.step();
      onProgress(turn / turns);
    }
  });
  if (save !== undefined) {
    phases.begin("save");
    writeFile(save, world.save());
  }
  if (out !== undefined) {
    phases.begin("picture");
    writeFile(out, drawChart(world));
  }
  phases.end();

  const summary = summarise(world, { threads: engine.threads, turns, phases: phases.finished });
  if (flags.json) printJson(summary);
  else print([formatSummary(summary), ...[save, out].flatMap((path) => (path ? `Wrote ${path}` : []))].join("\n"));
}

export function addWorldCommand(parent: Command): void {
  const settings = ["size", "preset", "seed", "players", "fights", "flocks", "set"];
  parent
    .command("world")
    .description("build a sea world, run it, and report the time and memory of each phase")
    .option("--size <tiles>", "a side such as 1024 (the default), or two such as 60x34", parseSize)
    .addOption(new Option("--preset <name>", "settings to start from").choices(["default", "classic"]))
    .option("--seed <seed>", "any number or text (default: 1)")
    .option("--turns <count>", "turns to run", wholeNumber(0, MAX_TURNS), 100)
    .option("--players <count>", "ships with computer captains, who fight until one is left", wholeNumber(0, 1e6))
    .option("--fights", "let monsters and ships fight, even without players")
    .option("--flocks", "add fish and birds, and let monsters drift together")
    .option("--set <setting=value>", "change any setting; may be repeated", parseSetting)
    .addOption(threadsOption())
    .addOption(new Option("--load <file>", "go on from a save").conflicts(settings))
    .option("--save <file>", "save the world after the last turn")
    .option("--out <file.png>", "draw the world as a sea chart")
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      examples(
        "tilesim world --size 1024 --turns 100 --out world.png",
        "tilesim world --preset classic --seed tortuga --players 4 --turns 300",
        "tilesim world --size 4096 --threads 2 --set terrain.land=0.3 --json",
        "tilesim world --flocks --save sea.save && tilesim world --load sea.save --turns 50",
      ),
    )
    .action(runWorld);
}
