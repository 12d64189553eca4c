import { type Command, Option } from "commander";
import { checkBudgets, updateBudgets } from "../../bench/budgets/index.js";
import { type Measurer, measureApart } from "../../bench/measure.js";
import { parseRun, problemsOf, type Run, savedFormOf } from "../../bench/run.js";
import { runScenes, runStudies } from "../../bench/run-jobs.js";
import { DEFAULT_SEED, DEFAULT_SIZE, MAX_ROUTES, MAX_TIMEOUT, MIN_SIZE } from "../../bench/scene.js";
import { SCENES, sceneOf } from "../../bench/scenes/index.js";
import { DEFAULT_TIMEOUT } from "../../bench/user-code.js";
import { readText, writeFile } from "../../node/files.js";
import { queriesAsCsv } from "../../reports/bench/csv.js";
import { FORMATS } from "../../reports/bench/formats.js";
import { benchReport } from "../../reports/bench/report.js";
import { MAX_SIDE } from "../../support/map.js";
import { checkFlags, type Flags, mapJobs, sceneJobs } from "../bench/flags.js";
import { addMapFlags, mapOptionsOf } from "../route/map-flags.js";
import { commaList, examples, threadsOption, wholeNumber } from "../shared/flags.js";
import { EXIT_CHECK_FAILED, print, printError, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";

const DEFAULT_SIZES = [DEFAULT_SIZE, 2 * DEFAULT_SIZE];

function runAsAsked(flags: Flags, onProgress: (done: number) => void): Promise<Run> {
  const { budget, scene, sizes, map, against, update } = flags;
  const listeners = { onProgress, onWarning: printWarning };
  const detailed = flags.report !== undefined || flags.queries !== undefined;
  const measurer: Measurer = (request) => measureApart({ ...request, detailed }, { onWarning: printWarning });
  if (budget === undefined && map !== undefined) return runStudies(mapJobs(flags), { ways: scene, against }, listeners);
  if (budget === undefined) return runScenes(sceneJobs(flags, DEFAULT_SIZES), measurer, listeners);
  const request = { file: budget, scenes: scene, measurer, onProgress };
  if (!update) return checkBudgets(request);
  const { seed, threads, routes, timeout } = flags;
  const asked = { file: map, seed, threads: threads > 1 ? threads : undefined, routes, timeout, map: mapOptionsOf(flags) };
  const add = sizes ? "sizes" : scene || map ? "scenes" : "nothing";
  return updateBudgets({ ...request, asked, onWarning: printWarning }, sceneJobs(flags, [DEFAULT_SIZE]), add);
}

async function bench(flags: Flags): Promise<void> {
  checkFlags(flags);
  const { json, queries, report, compare, format } = flags;
  const old = compare === undefined ? undefined : parseRun(readText(compare), { file: compare });
  const run = await withProgress("Measuring", (onProgress) => runAsAsked(flags, onProgress));
  if (json === true) printJson(savedFormOf(run));
  else print(FORMATS[format](run, old));
  if (typeof json === "string") writeFile(json, `${JSON.stringify(savedFormOf(run), null, 2)}\n`);
  if (queries !== undefined) writeFile(queries, `${queriesAsCsv(run)}\n`);
  if (report !== undefined) writeFile(report, benchReport(run, old));

  if (run.checks.some(({ status }) => status === "skipped")) {
    printWarning("timeOverPeer was skipped: the peers are only in tilesim's repository.");
  }
  for (const problem of problemsOf(run)) {
    printError(problem);
    process.exitCode = EXIT_CHECK_FAILED;
  }
}

export function addBenchCommand(parent: Command): void {
  const widest = Math.max(...SCENES.map(({ name }) => name.length));
  const sceneName = (scene: string): string => sceneOf({ scene }).name;
  const command = parent
    .command("bench")
    .description("measure time and memory on your map, your code or the built-in scenes, or check them against budgets")
    .option(
      "--sizes <sides>",
      `map sides in tiles; --map runs whole without it (default: ${DEFAULT_SIZES})`,
      commaList(wholeNumber(MIN_SIZE, MAX_SIDE)),
    )
    .option("--scene <names>", "only these scenes, with commas between them; yours is a path, such as ./game.mjs", commaList(sceneName))
    .option("--seed <seed>", `what scenes and trips are generated from (default: ${DEFAULT_SEED})`)
    .option("--routes <count>", "how many trips to run (default: fewer on larger maps)", wholeNumber(1, MAX_ROUTES))
    .option(
      "--timeout <seconds>",
      `stop a scene whose set-up or round takes longer (default: ${DEFAULT_TIMEOUT} for yours)`,
      wholeNumber(1, MAX_TIMEOUT),
    )
    .addOption(threadsOption())
    .option("--map <file>", "compare exact, approximate and prepared routes on a Tiled, LDtk, PNG, CSV or Moving AI map")
    .option("--against <module>", "also run your own pathfinder on that map's trips, and compare the answers");
  addMapFlags(command)
    .option("--json [file]", "save the run in this file, or print it as JSON")
    .option("--compare <file>", "show the change since a run saved with --json")
    .option("--budget <file>", "run this file's budgets, and exit 1 if one is breached")
    .option("--update", "rewrite the budgets from this run, or start the file")
    .addOption(new Option("--format <format>", "how to print the run").choices(Object.keys(FORMATS)).default("table"))
    .option("--queries <file>", "write a CSV with one row for each route query")
    .option("--report <file>", "write one HTML page with the tables, charts and slowest routes")
    .addHelpText("after", `\nScenes:\n${SCENES.map(({ name, about }) => `  ${name.padEnd(widest)}  ${about}`).join("\n")}`)
    .addHelpText(
      "after",
      examples(
        "tilesim bench --map level.tmx --report level.html",
        'tilesim bench --map height.png --costs "0-99=1,100-199=4,*=0" --against ./mine.mjs',
        "tilesim bench --scene terrain-8,world-turn --sizes 512,1024,4096",
        "tilesim bench --scene ./game.mjs --json before.json",
        "tilesim bench --scene ./game.mjs --compare before.json",
        "tilesim bench --budget budgets.json --update --scene ./game.mjs",
        "tilesim bench --budget budgets.json --format markdown",
      ),
    )
    .action(bench);
}
