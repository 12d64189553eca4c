import { constants } from "node:os";
import { parse } from "node:path";
import type { Command } from "commander";
import { createEngine } from "../../index.js";
import { readText } from "../../node/files.js";
import { escapeControls } from "../../support/escape.js";
import { formatCount } from "../../support/format.js";
import { dispatch } from "../../sweep/dispatch.js";
import type { Outcome, Runner } from "../../sweep/job.js";
import { Plan } from "../../sweep/plan.js";
import { openPool } from "../../sweep/pool.js";
import { RedisAddress } from "../../sweep/queue/connect.js";
import { openQueue } from "../../sweep/queue/runner.js";
import { ResultsFile } from "../../sweep/results/file.js";
import { MAX_SPEC_BYTES } from "../../sweep/spec.js";
import { Tally } from "../../sweep/summary.js";
import { formatSweepSummary } from "../../sweep/summary-table.js";
import { examples, poolThreadsOption } from "../shared/flags.js";
import { EXIT_CHECK_FAILED, print, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";
import { withStopSignal } from "../shared/signals.js";

interface Flags {
  out?: string;
  threads: number;
  queue?: string;
  json?: boolean;
}

/** Shells report a process that a signal ended as this plus the signal's number. */
const EXIT_SIGNALLED = 128;
const CLEAR_LINE = "\r\x1b[K";

/** News goes to stderr, over the progress bar if there is one. */
function notify(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ""}${escapeControls(text)}\n`);
}

async function readPlan(file: string): Promise<Plan> {
  const text = readText(file, MAX_SPEC_BYTES);
  const engine = await createEngine();
  try {
    return await withProgress("Checking", (onProgress) => new Plan(text, { file, engine, onProgress, onWarning: printWarning }));
  } finally {
    engine.dispose();
  }
}

/** Plays the runs that have no row yet. Returns the name of the signal that stopped it, if one did. */
function playRest(plan: Plan, results: ResultsFile, runner: Runner): Promise<NodeJS.Signals | undefined> {
  return withStopSignal(async (signal) => {
    try {
      await withProgress("Sweeping", (onProgress) => {
        const onOutcome = (run: number, outcome: Outcome): void => {
          results.append(outcome);
          onProgress(run / plan.runs);
        };
        onProgress(results.rows / plan.runs);
        return dispatch(plan, runner, { firstRun: results.rows + 1, onOutcome, signal });
      });
      return signal.reason as NodeJS.Signals | undefined;
    } finally {
      results.close();
      await runner.close();
    }
  });
}

async function run(file: string, { out = `${parse(file).name}.jsonl`, threads, queue, json }: Flags): Promise<void> {
  const address = queue === undefined ? undefined : new RedisAddress(queue);
  const plan = await readPlan(file);
  const tally = new Tally(plan);
  const results = new ResultsFile(out, plan, (outcome) => tally.add(outcome));
  const state = (): string => `${out} has ${formatCount(results.rows)} of ${formatCount(plan.runs)} runs.`;

  if (results.rows < plan.runs) {
    if (results.rows > 0) notify(`Resuming: ${state()}`);
    const stoppedBy = await playRest(plan, results, await (address ? openQueue(address, notify) : openPool(threads)));
    if (stoppedBy && results.rows < plan.runs) {
      notify(`Stopped: ${state()} Run the same command to go on.`);
      process.exitCode = EXIT_SIGNALLED + constants.signals[stoppedBy];
      return;
    }
  }
  if (json) printJson(tally.summary);
  else print(formatSweepSummary(tally.summary, out));
  if (tally.summary.failed > 0) process.exitCode = EXIT_CHECK_FAILED;
}

export function addSweepCommand(parent: Command): void {
  parent
    .command("sweep")
    .description("play tower levels, duels or sea worlds over ranges of seeds and settings, with one row per run")
    .argument("<spec>", "a JSON file that says what to play and what to vary")
    .option("--out <file>", "the rows, as .jsonl or .csv; an unfinished file is resumed (default: the spec's name with .jsonl)")
    .addOption(poolThreadsOption().conflicts("queue"))
    .option("--queue <url>", "hand the runs to `tilesim worker` processes through this Redis server")
    .option("--json", "print the summary as JSON")
    .addHelpText(
      "after",
      `\nA spec:\n  { "version": 1, "game": "cards", "seeds": { "from": 1, "to": 100 }, "vary": { "settings.startingHand": [5, 7] } }`,
    )
    .addHelpText(
      "after",
      examples(
        "tilesim sweep samples/sweeps/towers.json",
        "tilesim sweep samples/sweeps/cards.json --out duels.csv --json",
        "tilesim sweep samples/sweeps/sea.json --queue redis://127.0.0.1:6379",
      ),
    )
    .action(run);
}
