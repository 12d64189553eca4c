// A scene that a user wrote. It is run as the built-in ones are, once what it returns has been checked.
import { isGeneratorFunction } from "node:util/types";
import { describe, isRecord } from "../../support/checks.js";
import { type Figures, TIME_AND_MEMORY } from "../figures.js";
import type { Scene, SceneSetUp, Workload } from "../scene.js";
import { failure, importDefault } from "../user-code.js";

const MAX_COUNTERS = 1000;
/** The figures that the harness takes itself. */
const RESERVED = [...TIME_AND_MEMORY, "latency"];
/** A budgets file refuses these as fields, so `--update` must never write one. */
const UNSAFE = ["__proto__", "constructor", "prototype"];

export function isModulePath(scene: string): boolean {
  return /[/\\]|\.[cm]?[jt]s$/i.test(scene);
}

function checkCounters(subject: string, counters: unknown): Figures {
  if (!isRecord(counters) || counters instanceof Map) throw failure(subject, "must return a plain object of numbers from counters().");
  const entries = Object.entries(counters);
  if (entries.length > MAX_COUNTERS) throw failure(subject, `has more than ${MAX_COUNTERS} counters.`);
  for (const [name, figure] of entries) {
    if (RESERVED.includes(name)) throw failure(subject, `has a counter called ${name}, which the harness measures itself. Rename it.`);
    if (UNSAFE.includes(name)) throw failure(subject, `has a counter called ${name}, which a budget cannot name. Rename it.`);
    const isCount = typeof figure === "number" && Number.isFinite(figure) && figure >= 0;
    if (!isCount) throw failure(subject, `gave ${describe(figure)} for the counter ${describe(name)}. It must be a number of 0 or more.`);
  }
  return Object.fromEntries(entries) as Figures;
}

function checked(subject: string, workload: Workload): Workload {
  if (typeof workload?.round !== "function") throw failure(subject, "must return an object with a round() method.");
  if (isGeneratorFunction(workload.round)) throw failure(subject, "has a generator as round(), whose body a call does not run.");
  for (const method of ["before", "counters"] as const) {
    const value = workload[method];
    if (value !== undefined && typeof value !== "function") throw failure(subject, `gave ${describe(value)} as ${method}, not a function.`);
  }
  return {
    round: () => workload.round(),
    before: () => workload.before?.(),
    counters: async () => (workload.counters ? checkCounters(subject, await workload.counters()) : {}),
    get items() {
      const { items = 1 } = workload;
      if (Number.isFinite(items) && items > 0) return items;
      throw failure(subject, `gave ${describe(items)} as its items. It must be a number above 0.`);
    },
  };
}

/** Without `setUp`, the name is the path of a module that exports it. */
export function userScene(name: string, setUp?: SceneSetUp): Scene {
  const subject = `The scene ${name}`;
  return {
    name,
    about: "a scene of your own",
    item: "item",
    options: ["size", "seed"],
    measures: ["relativeTime", "memory"],
    async setUp({ engine, size, seed }) {
      const theirs = setUp ?? (await importDefault<SceneSetUp>(name, subject));
      return checked(subject, await theirs({ engine, size, seed }));
    },
  };
}
