// The fields that shape a job, as a budget or a call to `measureScene` gives them.
import * as v from "valibot";
import { MAP_OPTIONS } from "../maps/node/options.js";
import { isRecord } from "../support/checks.js";
import { MAX_SIDE } from "../support/map.js";
import {
  DEFAULT_SEED,
  DEFAULT_SIZE,
  JOB_OPTIONS,
  type Job,
  type JobOption,
  MAX_ROUTES,
  MAX_TIMEOUT,
  MIN_SIZE,
  type Scene,
} from "./scene.js";

const whole = (min: number, max: number): v.GenericSchema<number> => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const anObject = v.custom<Record<string, unknown>>(isRecord, "an object");

/** Entries for a valibot object. */
export const JOB_FIELDS = {
  size: v.optional(whole(MIN_SIZE, MAX_SIDE)),
  seed: v.optional(v.union([v.string(), v.pipe(v.number(), v.finite())], "a number or text")),
  threads: v.optional(whole(1, 64), 1),
  file: v.optional(v.pipe(v.string(), v.minLength(1))),
  routes: v.optional(whole(1, MAX_ROUTES)),
  world: v.optional(anObject),
  map: v.optional(v.strictObject(MAP_OPTIONS)),
  timeout: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_TIMEOUT))),
};

type JobFields = v.InferOutput<v.ObjectSchema<typeof JOB_FIELDS, undefined>>;

/** The text completes a sentence about whatever gave the fields. */
export function problemWithOptions({ name, options }: Scene, fields: JobFields): { text: string; option: JobOption } | undefined {
  const option = JOB_OPTIONS.find((candidate) => fields[candidate] !== undefined && !options.includes(candidate));
  if (option) return { option, text: `has "${option}", which the scene ${name} does not take. Remove it.` };
  const lacksFile = options.includes("file") && fields.file === undefined;
  return lacksFile ? { option: "file", text: `needs a "file" for the scene ${name}.` } : undefined;
}

export function jobOf(scene: string, fields: JobFields): Job {
  const { size = DEFAULT_SIZE, seed = DEFAULT_SEED, threads, file, routes, world, map, timeout } = fields;
  return { scene, size, seed: String(seed), threads, file, routes, world, map, timeout };
}
