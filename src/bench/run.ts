// A run of the benchmark, as it is printed, saved and compared.
import { availableParallelism, cpus } from "node:os";
import * as v from "valibot";
import manifest from "../../package.json" with { type: "json" };
import { JsonFile } from "../support/json.js";
import { formatFigure, unitOf } from "./figures.js";
import type { Measurement } from "./measure.js";
import type { Job } from "./scene.js";

const VERSION = 1;
const MAX_RESULTS = 10_000;

export interface Result extends Measurement {
  readonly name: string;
  readonly job: Job;
}

export interface Check {
  readonly name: string;
  readonly measure: string;
  readonly budget: number;
  /** Missing where it cannot be measured. */
  readonly figure?: number;
  readonly status: "ok" | "over" | "skipped";
}

/** A scene that threw, hung or lacks a counter that its budget names. */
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
}

export function describeMachine(): string {
  const model = cpus()[0]?.model.trim() ?? "an unknown processor";
  return `${model}, ${availableParallelism()} cores, ${process.platform} ${process.arch}, Node ${process.versions.node}`;
}

export function createRun(results: readonly Result[], checks: readonly Check[] = [], failures: readonly Failure[] = []): Run {
  return { version: VERSION, tilesim: manifest.version, machine: describeMachine(), results, checks, failures };
}

function describeBreach({ name, measure, figure = 0, budget }: Check): string {
  return `${name} is over its ${measure} budget: ${formatFigure(measure, figure)} against ${formatFigure(measure, budget)} ${unitOf(measure)}.`;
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
        job: v.object({ seed: v.string(), threads: v.number() }),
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
