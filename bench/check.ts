// `npm run bench:check`: the project's budgets, with the peers that the shipped command lacks.
import { appendFileSync } from "node:fs";
import { Command } from "commander";
import type { Measurer } from "../src/bench/budgets/check.js";
import { checkBudgets, updateBudgets } from "../src/bench/budgets/index.js";
import { FORMATS, type Format, formatOption, reportBreaches } from "../src/bench/formats.js";
import { sceneName } from "../src/bench/scenes/index.js";
import { commaList, examples } from "../src/cli/shared/flags.js";
import { print } from "../src/cli/shared/output.js";
import { withProgress } from "../src/cli/shared/progress.js";
import { median } from "../src/support/statistics.js";
import type { Pace } from "./contest.js";
import { runProgram } from "./program.js";
import { contest, measure } from "./requests.js";
import { peerOf } from "./rivals.js";

interface Flags {
  budget: string;
  scene?: string[];
  update?: true;
  format: Format;
}

const PACE: Pace = { heats: 5, heatMilliseconds: 50, patienceMilliseconds: 600 };

const measurer: Measurer = async (job, measures) => {
  const measurement = await measure(job, measures.includes("relativeTime"));
  const peer = measures.includes("timeOverPeer") ? peerOf(job) : undefined;
  if (!peer) return measurement;
  const { ours, ratios } = await contest(job, peer, PACE);
  return { ...measurement, nanoseconds: ours, figures: { ...measurement.figures, timeOverPeer: 1 / median(ratios) } };
};

async function check({ budget, scene, update, format }: Flags): Promise<void> {
  const run = await withProgress("Measuring", (onProgress) => {
    const request = { file: budget, scenes: scene, measurer, onProgress };
    return update ? updateBudgets(request, [], "nothing") : checkBudgets(request);
  });
  print(FORMATS[format](run));
  // GitHub Actions shows what a step appends to this file on the run's page.
  if (process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, `${FORMATS.markdown(run)}\n`);
  reportBreaches(run);
}

await runProgram(
  new Command("npm run bench:check --")
    .description("Check the project's budgets, and exit 1 if one is breached.")
    .option("--budget <file>", "the budgets file", "bench/budgets.json")
    .option("--scene <names>", "only the budgets of these scenes", commaList(sceneName))
    .option("--update", "rewrite the budgets from this run")
    .addOption(formatOption())
    .addHelpText("after", examples("npm run bench:check -- --scene routes --update", "npm run -s bench:check -- --format markdown"))
    .action(check),
);
