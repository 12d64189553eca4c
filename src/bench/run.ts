// A run of the benchmark, as it is printed, saved and compared.
import { availableParallelism, cpus } from "node:os";
import * as v from "valibot";
import manifest from "../../package.json" with { type: "json" };
import { JsonFile } from "../support/json.js";
import { formatFigure, unitOf } from "./figures.js";
import type { DetailedMeasurement } from "./measure.js";
import type { Excess } from "./routes/answers.js";
import type { Job } from "./scene.js";

const VERSION = 1;
const MAX_RESULTS = 10_000;

/** What a study of a map adds to the mean time of a route. */
export interface RouteStatistics {
  readonly medianNanoseconds: number;
  readonly p99Nanoseconds: number;
  readonly setUpMilliseconds: number;
  /** Whether `prepare()` kept anything, if it was called. */
  readonly prepared?: boolean;
  readonly excess?: Excess;
  /** The time to edit one tile, and the mean time of a route after the edits. */
  readonly editNanoseconds?: number;
  readonly afterEditsNanoseconds?: number;
}

export interface Result extends DetailedMeasurement {
  readonly name: string;
  readonly job: Job;
  readonly routes?: RouteStatistics;
}

/** One limit of one budget. */
export interface Check {
  /** The budget's name. */
  readonly name: string;
  /** A built-in measure, or a counter of the scene's own. */
  readonly measure: string;
  /** The limit. */
  readonly budget: number;
  /** What was measured. Missing where it cannot be. */
  readonly figure?: number;
  /** Only `timeOverPeer` is ever skipped, outside tilesim's repository. */
  readonly status: "ok" | "over" | "skipped";
}

/** A scene that threw, hung or lacks a counter that its budget names, or a pathfinder whose answers are wrong. */
export interface Failure {
  readonly name: string;
  readonly message: string;
}

export interface Run {
  readonly version: typeof VERSION;
  readonly tilesim: string;
  readonly machine: string;
  readonly results: readonly Result[];
  readonly checks: readonly Check[];
  readonly failures: readonly Failure[];
  readonly notes: readonly string[];
}

export function describeMachine(): string {
  const model = cpus()[0]?.model.trim() ?? "an unknown processor";
  return `${model}, ${availableParallelism()} cores, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}

export function createRun(results: readonly Result[], checks: readonly Check[] = [], failures: readonly Failure[] = []): Run {
  return { version: VERSION, tilesim: manifest.version, machine: describeMachine(), results, checks, failures, notes: [] };
}

export function savedFormOf(run: Run): Run {
  return { ...run, results: run.results.map(({ detail, ...result }) => result) };
}

function describeBreach({ name, measure, figure = 0, budget }: Check): string {
  const [measured, allowed] = [figure, budget].map((amount) => formatFigure(measure, amount));
  return `${name} is over its ${measure} budget: ${measured} against ${allowed} ${unitOf(measure)}.`;
}

/** A sentence for each thing that fails the run. */
export function problemsOf({ checks, failures }: Run): string[] {
  const breaches = checks.filter(({ status }) => status === "over").map(describeBreach);
  return [...breaches, ...failures.map(({ name, message }) => `${name} failed. ${message}`)];
}

const figure = v.pipe(v.number(), v.finite());

/** Only what a comparison needs, so that a release may add fields without a new version. */
const savedRunSchema = v.object({
  version: v.literal(VERSION),
  machine: v.string(),
  results: v.pipe(
    v.array(
      v.object({
        name: v.string(),
        job: v.object({ seed: v.string(), threads: v.number(), map: v.optional(v.record(v.string(), v.unknown())) }),
        items: v.optional(figure),
        nanoseconds: v.optional(figure),
        figures: v.record(v.string(), figure),
      }),
    ),
    v.maxLength(MAX_RESULTS),
  ),
});

export type SavedRun = v.InferOutput<typeof savedRunSchema>;

export function parseRun(text: string, { file }: { file: string }): SavedRun {
  const json = new JsonFile(text, file);
  json.checkVersion(VERSION);
  return json.check(savedRunSchema);
}
