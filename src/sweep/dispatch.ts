import type { Outcome, Runner } from "./job.js";
import type { Plan } from "./plan.js";

/** How far the runs may get ahead of the first one that is not finished. It bounds the outcomes held in memory. */
const MAX_AHEAD = 10_000;
/** A queue's capacity grows as workers join, which may be long before a slow run ends. */
const RECHECK_MILLISECONDS = 500;

interface DispatchOptions {
  firstRun: number;
  /** Called once for each run, in run order. */
  onOutcome: (run: number, outcome: Outcome) => void;
  /** Ends the work early, without an error. */
  signal: AbortSignal;
}

/** Keeps a runner busy with a plan's runs, and puts their outcomes back in order. */
export async function dispatch(plan: Plan, runner: Runner, { firstRun, onOutcome, signal }: DispatchOptions): Promise<void> {
  const finished = new Map<number, Outcome>();
  let [nextToStart, nextToReport, playing] = [firstRun, firstRun, 0];
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};
  signal.addEventListener("abort", () => wake(), { once: true });

  async function start(run: number): Promise<void> {
    playing++;
    try {
      finished.set(run, await runner.play(plan.job(run)));
    } catch (error) {
      failure ??= { error };
    }
    playing--;
    wake();
  }

  while (nextToReport <= plan.runs && !signal.aborted) {
    if (failure) throw failure.error;
    let timer: NodeJS.Timeout | undefined;
    const woken = new Promise<void>((resolve) => {
      wake = resolve;
      timer = setTimeout(resolve, RECHECK_MILLISECONDS);
    });
    const lastAllowed = Math.min(plan.runs, nextToReport + MAX_AHEAD);
    while (!failure && nextToStart <= lastAllowed && playing < runner.capacity) void start(nextToStart++);
    await woken;
    clearTimeout(timer);
    for (let outcome = finished.get(nextToReport); outcome; outcome = finished.get(nextToReport)) {
      finished.delete(nextToReport);
      onOutcome(nextToReport++, outcome);
    }
  }
}
