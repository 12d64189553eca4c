import { createEngine } from "../index.js";
import type { Figures, Job, Phase, Scene } from "./scene.js";
import { timeCalibrated, timeRound } from "./timing.js";

export interface Measurement {
  /** What the time is given per. */
  readonly item: string;
  /** How many of them make a round. */
  readonly items: number;
  /** Per item. Missing where only counters were asked for. */
  readonly nanoseconds?: number;
  readonly phases: readonly Phase[];
  readonly figures: Figures;
}

/** Runs a job on an engine of its own, so that the peak memory is the scene's alone. */
export async function measureScene(scene: Scene, job: Job, timed: boolean): Promise<Measurement> {
  const engine = await createEngine({ threads: job.threads });
  try {
    const workload = await scene.open(engine, job);
    // Counters come from the first round, so that they do not depend on how many rounds the clock allows.
    const { items, milliseconds } = await timeRound(workload);
    const counters = { ...(scene.measures.includes("memory") && { memory: engine.memory.peak }), ...workload.counters?.() };
    const timing = timed && scene.measures.includes("relativeTime") ? await timeCalibrated(workload, milliseconds) : undefined;
    const figures = timing ? { relativeTime: timing.relativeTime, ...counters } : counters;
    return { item: scene.item, items, nanoseconds: timing?.nanoseconds, phases: workload.phases?.() ?? [], figures };
  } finally {
    engine.dispose();
  }
}
