import { TilesimError } from "../../index.js";
import { describe } from "../../support/checks.js";
import { didYouMean } from "../../support/spelling.js";
import { type Figures, figureOf, isTiming, measuresIn } from "../figures.js";
import type { Measurer } from "../measure.js";
import type { Check, Failure, Result } from "../run.js";
import { failure, isFailure } from "../user-code.js";
import type { Budget } from "./file.js";

export const isResult = (outcome: Result | Failure): outcome is Result => "figures" in outcome;
export const isFailed = (outcome: Result | Failure): outcome is Failure => !isResult(outcome);

/** A timing fails only if it is over its budget this many times running. */
const ATTEMPTS = 3;
const COUNTER_HEADROOM = 1.02;
const TIMING_HEADROOM = 3;

/** Only tilesim's repository has the peers, so `timeOverPeer` may be missing. */
function checkHasMeasures({ max }: Budget, figures: Figures): void {
  const missing = measuresIn(max).find((measure) => measure !== "timeOverPeer" && figureOf(figures, measure) === undefined);
  if (missing === undefined) return;
  const known = measuresIn(figures);
  throw failure("Its scene", `has no counter ${describe(missing)}.${didYouMean(missing, known)} It gave ${known.join(", ")}.`);
}

/** A scene that fails is one outcome among the others, where a bad file ends the run. A budget with no limits yet gets every measure. */
async function measureBudget(budget: Budget, measurer: Measurer): Promise<Result | Failure> {
  const { name, job, max } = budget;
  const limited = measuresIn(max);
  try {
    const measurement = await measurer({ job, measures: limited.length > 0 ? limited : undefined });
    checkHasMeasures(budget, measurement.figures);
    return { name, job, ...measurement };
  } catch (error) {
    if (isFailure(error)) return { name, message: error.message };
    throw error instanceof TilesimError ? new TilesimError(error.code, `The budget ${name}: ${error.message}`) : error;
  }
}

export function judge({ name, max }: Pick<Budget, "name" | "max">, figures: Figures): Check[] {
  return measuresIn(max).map((measure) => {
    const [budget, figure] = [max[measure], figureOf(figures, measure)];
    return { name, measure, budget, figure, status: figure === undefined ? "skipped" : figure <= budget ? "ok" : "over" };
  });
}

/** Chooses between two runs' timings, one by one. */
function merged(first: Result, second: Result | Failure, choose: (...timings: number[]) => number): Result | Failure {
  if (isFailed(second)) return second;
  const figures = { ...first.figures };
  for (const measure of measuresIn(figures).filter(isTiming)) {
    figures[measure] = choose(...[first, second].flatMap((result) => result.figures[measure] ?? []));
  }
  return { ...(figures.relativeTime === first.figures.relativeTime ? first : second), figures };
}

/** Measures every budget, and then again those with a timing over its limit. The others go first, to let a busy spell pass. */
export async function measureBudgets(
  budgets: readonly Budget[],
  measurer: Measurer,
  onProgress?: (done: number) => void,
): Promise<(Result | Failure)[]> {
  const outcomes: (Result | Failure)[] = [];
  for (const budget of budgets) {
    outcomes.push(await measureBudget(budget, measurer));
    onProgress?.(outcomes.length / budgets.length);
  }
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    for (const [i, outcome] of outcomes.entries()) {
      if (isFailed(outcome)) continue;
      const isSlow = judge(budgets[i], outcome.figures).some(({ measure, status }) => status === "over" && isTiming(measure));
      if (isSlow) outcomes[i] = merged(outcome, await measureBudget(budgets[i], measurer), Math.min);
    }
  }
  return outcomes;
}

/** Keeps the slower of two runs, so that no limit is set from a lucky one. */
export async function measureForLimits(budget: Budget, measurer: Measurer): Promise<Result | Failure> {
  const first = await measureBudget(budget, measurer);
  if (isFailed(first) || !measuresIn(first.figures).some(isTiming)) return first;
  return merged(first, await measureBudget(budget, measurer), Math.max);
}

function limitAbove(measure: string, figure: number): number {
  if (isTiming(measure)) return Number((figure * TIMING_HEADROOM).toPrecision(3));
  return Number.isInteger(figure) ? Math.ceil(figure * COUNTER_HEADROOM) : Number((figure * COUNTER_HEADROOM).toPrecision(4));
}

/** The limits that suit these figures: close above a counter, and far above a timing. */
export function limitsFor({ max }: Budget, figures: Figures): Figures {
  const isWanted = (measure: string): boolean => measuresIn(max).length === 0 || Object.hasOwn(max, measure);
  return Object.fromEntries(
    measuresIn(figures).flatMap((measure) => (isWanted(measure) ? [[measure, limitAbove(measure, figures[measure])]] : [])),
  );
}
