// `npm run bench:check`: the project's budgets, with the peers that the shipped command lacks.
import { appendFileSync } from "node:fs";
import { Command, Option } from "commander";
import { checkBudgets, updateBudgets } from "../src/bench/budgets/index.js";
import { type Measurer, measureApart } from "../src/bench/measure.js";
import { problemsOf } from "../src/bench/run.js";
import { nameOf } from "../src/bench/scenes/index.js";
import { FORMATS, type Format } from "../src/reports/bench/formats.js";
import { median } from "../src/support/statistics.js";
import type { Pace } from "./contest.js";
import { commaList, EXIT_CHECK_FAILED, runProgram } from "./program.js";
import { contest } from "./requests.js";
import { peerOf } from "./rivals.js";

interface Flags {
  budget: string;
  scene?: string[];
  update?: true;
  format: Format;
}

const PACE: Pace = { heats: 5, heatMilliseconds: 50, patienceMilliseconds: 600 };

const measurer: Measurer = async (request) => {
  console.error(`Measuring ${nameOf(request.job)}`);
  const measurement = await measureApart(request);
  const peer = request.measures?.includes("timeOverPeer") ? peerOf(request.job) : undefined;
  if (!peer) return measurement;
  const { ours, ratios } = await contest(request.job, peer, PACE);
  return { ...measurement, nanoseconds: ours, figures: { ...measurement.figures, timeOverPeer: 1 / median(ratios) } };
};

async function check({ budget, scene, update, format }: Flags): Promise<void> {
  const request = { file: budget, scenes: scene, measurer };
  const run = await (update ? updateBudgets(request, [], "nothing") : checkBudgets(request));
  console.log(FORMATS[format](run));
  // GitHub Actions shows what a step appends to this file on the run's page.
  if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, `${FORMATS.markdown(run)}\n`);
  for (const problem of problemsOf(run)) {
    console.error(`error: ${problem}`);
    process.exitCode = EXIT_CHECK_FAILED;
  }
}

await runProgram(
  new Command("npm run bench:check --")
    .description("Check the project's budgets, and exit 1 if one is breached.")
    .option("--budget <file>", "the budgets file", "bench/budgets.json")
    .option("--scene <names>", "only the budgets of these scenes", commaList)
    .option("--update", "rewrite the budgets from this run")
    .addOption(new Option("--format <format>", "how to print the run").choices(Object.keys(FORMATS)).default("table"))
    .action(check),
);
