import { type Command, Option } from "commander";
import type { Measurer } from "../../bench/budgets/check.js";
import { checkBudgets, updateBudgets } from "../../bench/budgets/index.js";
import { measureApart } from "../../bench/measure.js";
import { createRun, parseRun, problemsOf, type Result, type Run } from "../../bench/run.js";
import { DEFAULT_SEED, DEFAULT_SIZE, type Job, MIN_SIZE } from "../../bench/scene.js";
import { nameOf, SCENES, sceneOf } from "../../bench/scenes/index.js";
import { TilesimError } from "../../index.js";
import { checkWritable, readText, writeFile } from "../../node/files.js";
import { FORMATS, type Format } from "../../reports/bench/formats.js";
import { MAX_SIDE } from "../../support/map.js";
import { commaList, examples, threadsOption, wholeNumber } from "../shared/flags.js";
import { EXIT_CHECK_FAILED, print, printError, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";

interface Flags {
  sizes?: number[];
  scene?: string[];
  seed?: string;
  threads: number;
  json?: string | true;
  compare?: string;
  budget?: string;
  update?: true;
  format: Format;
}

const DEFAULT_SIZES = [DEFAULT_SIZE, 2 * DEFAULT_SIZE];

const measurer: Measurer = (request) => measureApart(request, { onWarning: printWarning });

function refuse(problem: string): never {
  throw new TilesimError("INVALID_ARGUMENT", problem);
}

function checkFlags({ sizes, scene, seed, threads, json, compare, budget, update, format }: Flags): void {
  if (update && budget === undefined) refuse("--update rewrites a budgets file. Name it with --budget FILE.");
  const shapesJobs = sizes !== undefined || seed !== undefined || threads > 1;
  if (budget !== undefined && shapesJobs && !update) {
    refuse("Each budget has its own size, seed and threads. Set them in the file, and leave out --sizes, --seed and --threads.");
  }
  if (json === true && format !== "table") refuse("--json and --format would both print. Give --json a file name.");
  const printsTables = json !== true && (format === "table" || format === "markdown");
  if (compare !== undefined && !printsTables)
    refuse("--compare prints a table. Give --json a file name, and use --format table or markdown.");
  const needsFile = SCENES.find(({ name, options }) => scene?.includes(name) && options.includes("file"));
  if (needsFile && budget === undefined) refuse(`The scene ${needsFile.name} reads a file. Name both in a budget, and give --budget FILE.`);
  if (typeof json === "string") checkWritable(json, budget === undefined ? [] : [budget]);
}

function jobsOf({ scene: names, sizes, seed = DEFAULT_SEED, threads }: Flags, defaultSizes: readonly number[]): Job[] {
  const scenes = SCENES.filter(({ name, onRequest, options }) => (names?.includes(name) ?? !onRequest) && !options.includes("file"));
  return scenes.flatMap(({ name, options }) => {
    const sides = options.includes("size") ? [...new Set(sizes ?? defaultSizes)] : [DEFAULT_SIZE];
    return sides.map((size) => ({ scene: name, size, seed, threads }));
  });
}

async function runScenes(jobs: readonly Job[], onProgress: (done: number) => void): Promise<Run> {
  const results: Result[] = [];
  for (const job of jobs) {
    results.push({ name: nameOf(job), job, ...(await measurer({ job })) });
    onProgress(results.length / jobs.length);
  }
  return createRun(results);
}

function runAsAsked(flags: Flags, onProgress: (done: number) => void): Promise<Run> {
  if (flags.budget === undefined) return runScenes(jobsOf(flags, DEFAULT_SIZES), onProgress);
  const request = { file: flags.budget, scenes: flags.scene, measurer, onProgress };
  if (!flags.update) return checkBudgets(request);
  return updateBudgets(request, jobsOf(flags, [DEFAULT_SIZE]), flags.sizes ? "sizes" : flags.scene ? "scenes" : "nothing");
}

async function bench(flags: Flags): Promise<void> {
  checkFlags(flags);
  const old = flags.compare === undefined ? undefined : parseRun(readText(flags.compare), { file: flags.compare });
  const run = await withProgress("Measuring", (onProgress) => runAsAsked(flags, onProgress));
  if (flags.json === true) printJson(run);
  else print(FORMATS[flags.format](run, old));
  if (typeof flags.json === "string") writeFile(flags.json, `${JSON.stringify(run, null, 2)}\n`);
  if (run.checks.some(({ status }) => status === "skipped"))
    printWarning("timeOverPeer was skipped: the peers are only in tilesim's repository.");
  for (const problem of problemsOf(run)) {
    printError(problem);
    process.exitCode = EXIT_CHECK_FAILED;
  }
}

export function addBenchCommand(parent: Command): void {
  const widest = Math.max(...SCENES.map(({ name }) => name.length));
  parent
    .command("bench")
    .description("measure time and memory by map size on this machine, or check them against budgets")
    .option("--sizes <sides>", `map sides in tiles (default: ${DEFAULT_SIZES})`, commaList(wholeNumber(MIN_SIZE, MAX_SIDE)))
    .option(
      "--scene <names>",
      "only these scenes, with commas between them",
      commaList((scene) => sceneOf({ scene }).name),
    )
    .option("--seed <seed>", `what the scenes are generated from (default: ${DEFAULT_SEED})`)
    .addOption(threadsOption())
    .option("--json [file]", "save the run in this file, or print it as JSON")
    .option("--compare <file>", "show the change since a run saved with --json")
    .option("--budget <file>", "run this file's budgets, and exit 1 if one is breached")
    .option("--update", "rewrite the budgets from this run, or start the file")
    .addOption(new Option("--format <format>", "how to print the run").choices(Object.keys(FORMATS)).default("table"))
    .addHelpText("after", `\nScenes:\n${SCENES.map(({ name, about }) => `  ${name.padEnd(widest)}  ${about}`).join("\n")}`)
    .addHelpText(
      "after",
      examples(
        "tilesim bench --sizes 512,1024,4096",
        "tilesim bench --scene routes,world-turn --json before.json",
        "tilesim bench --scene routes,world-turn --compare before.json",
        "tilesim bench --budget budgets.json --update --scene routes,world-turn",
        "tilesim bench --budget budgets.json --format markdown",
      ),
    )
    .action(bench);
}
