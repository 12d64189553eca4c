import { setImmediate } from "node:timers/promises";
import { createEngine } from "../index.js";
import { endWithParent, type Listeners, type Reporter, requestIsolated } from "./isolation.js";
import type { RouteDetail } from "./routes/queries.js";
import { detailOf } from "./routes/workload.js";
import type { Job, Phase, Scene } from "./scene.js";
import { sceneOf } from "./scenes/index.js";
import { isModulePath } from "./scenes/module.js";
import { timeCalibrated, timeRound } from "./timing.js";
import { blaming, DEFAULT_TIMEOUT, engineMakerFor } from "./user-code.js";

/** What one run of a scene found. */
export interface Measurement {
  /** What the time is given per. */
  readonly item: string;
  /** How many of them made the first round. */
  readonly items: number;
  /** The median time per item. Missing where only counters were asked for. */
  readonly nanoseconds?: number;
  /** Parts of a built-in scene that were timed by themselves. */
  readonly phases: readonly Phase[];
  /** By measure: `relativeTime`, `memory` and the scene's counters. */
  readonly figures: Readonly<Record<string, number>>;
}

export interface MeasureRequest {
  readonly job: Job;
  /** The measures that will be read. By default, all. */
  readonly measures?: readonly string[];
  /** Also time each route by itself, for a report. */
  readonly detailed?: boolean;
}

export interface DetailedMeasurement extends Measurement {
  readonly detail?: RouteDetail;
}

export type Measurer = (request: MeasureRequest) => Promise<DetailedMeasurement>;

interface Surroundings extends Partial<Reporter> {
  readonly makeEngine?: typeof createEngine;
}

/** Runs a job in this process. It gets an engine of its own, so that the peak memory is the scene's alone. */
export async function measureHere(scene: Scene, request: MeasureRequest, surroundings: Surroundings = {}): Promise<DetailedMeasurement> {
  const { job, measures, detailed } = request;
  const { makeEngine = createEngine, onProgress, onWarning } = surroundings;
  const engine = await makeEngine({ threads: job.threads });
  try {
    const workload = await scene.setUp({ ...job, engine, measures, onWarning });
    onProgress?.();
    // Counters come from the first round, so that they do not depend on how many rounds the clock allows.
    const { items, milliseconds } = await timeRound(workload);
    const counters = { ...(scene.measures.includes("memory") && { memory: engine.memory.peak }), ...(await workload.counters?.()) };
    const isTimed = scene.measures.includes("relativeTime") && (measures?.includes("relativeTime") ?? true);
    const timing = isTimed ? await timeCalibrated(workload, milliseconds, onProgress) : undefined;
    // Rounds never yield to the event loop, which is where a promise that the scene dropped would report its rejection.
    await setImmediate();
    const figures = timing ? { relativeTime: timing.relativeTime, ...counters } : counters;
    const measurement = { item: scene.item, items, nanoseconds: timing?.nanoseconds, phases: workload.phases?.() ?? [], figures };
    return detailed ? { ...measurement, detail: await detailOf(workload, onProgress) } : measurement;
  } finally {
    engine.dispose();
  }
}

/** What a scene's own process does. */
export async function serveMeasurement(request: MeasureRequest, reporter: Reporter): Promise<DetailedMeasurement> {
  const scene = sceneOf(request.job);
  if (!isModulePath(scene.name)) return measureHere(scene, request, reporter);
  await endWithParent();
  const makeEngine = await engineMakerFor(scene.name);
  return blaming(`The scene ${scene.name}`, () => measureHere(scene, request, { ...reporter, makeEngine }));
}

/** Runs a job in a process of its own. */
export function measureApart(request: MeasureRequest, options: Listeners = {}): Promise<DetailedMeasurement> {
  const { scene, timeout = isModulePath(scene) ? DEFAULT_TIMEOUT : undefined } = request.job;
  return requestIsolated(request, { ...options, subject: `The scene ${scene}`, timeout });
}
