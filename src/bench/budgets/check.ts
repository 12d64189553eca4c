import { TilesimError } from "../../index.js";
import type { Measurement } from "../measure.js";
import type { Check, Result } from "../run.js";
import { type Figures, isTiming, type Job, type Measure } from "../scene.js";
import { sceneOf } from "../scenes/index.js";
import { type Budget, measuresOf } from "./file.js";

/** Takes at least these measures of a job, as far as it can. */
export type Measurer = (job: Job, measures: readonly Measure[]) => Promise<Measurement>;

/** A timing fails only if it is over its budget this many times running. */
const ATTEMPTS = 3;
const COUNTER_HEADROOM = 1.02;
const TIMING_HEADROOM = 3;

/** A budget with no limits yet asks for everything that needs no peer. */
function wantedBy(budget: Budget): Measure[] {
  const limited = measuresOf(budget);
  return limited.length > 0 ? limited : sceneOf(budget.job).measures.filter((measure) => measure !== "timeOverPeer");
}

async function measureBudget(budget: Budget, measurer: Measurer): Promise<Result> {
  try {
    return { name: budget.name, job: budget.job, ...(await measurer(budget.job, wantedBy(budget))) };
  } catch (error) {
    throw error instanceof TilesimError ? new TilesimError(error.code, `The budget ${budget.name}: ${error.message}`) : error;
  }
}

export function judge({ name, max }: Pick<Budget, "name" | "max">, figures: Figures): Check[] {
  return measuresOf({ max }).map((measure) => {
    const [budget, figure] = [max[measure] ?? 0, figures[measure]];
    return { name, measure, budget, figure, status: figure === undefined ? "skipped" : figure <= budget ? "ok" : "over" };
  });
}

/** Chooses between two runs' timings, one by one. */
function merged(first: Result, second: Result, choose: (...timings: number[]) => number): Result {
  const figures = { ...first.figures };
  for (const measure of measuresOf({ max: figures }).filter(isTiming)) {
    figures[measure] = choose(...[first, second].flatMap((result) => result.figures[measure] ?? []));
  }
  return { ...(figures.relativeTime === first.figures.relativeTime ? first : second), figures };
}

/** Measures every budget, and then again those with a timing over its limit. The others go first, to let a busy spell pass. */
export async function measureBudgets(
  budgets: readonly Budget[],
  measurer: Measurer,
  onProgress: (done: number) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const budget of budgets) {
    results.push(await measureBudget(budget, measurer));
    onProgress(results.length / budgets.length);
  }
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    for (const [i, budget] of budgets.entries()) {
      const isSlow = judge(budget, results[i].figures).some(({ measure, status }) => status === "over" && isTiming(measure));
      if (isSlow) results[i] = merged(results[i], await measureBudget(budget, measurer), Math.min);
    }
  }
  return results;
}

/** Keeps the slower of two runs, so that no limit is set from a lucky one. */
export async function measureForLimits(budget: Budget, measurer: Measurer): Promise<Result> {
  const first = await measureBudget(budget, measurer);
  return wantedBy(budget).some(isTiming) ? merged(first, await measureBudget(budget, measurer), Math.max) : first;
}

/** The limits that suit these figures: close above a counter, and far above a timing. */
export function limitsFor(budget: Budget, figures: Figures): Figures {
  const limits: Figures = {};
  for (const measure of wantedBy(budget)) {
    const figure = figures[measure];
    if (figure === undefined) continue;
    limits[measure] = isTiming(measure) ? Number((figure * TIMING_HEADROOM).toPrecision(3)) : Math.ceil(figure * COUNTER_HEADROOM);
  }
  return limits;
}
