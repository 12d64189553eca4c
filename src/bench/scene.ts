// The words that both benchmarks share: a scene is a kind of work, a job asks for it, and a workload is it set up and ready to run.
import type { Engine } from "../index.js";

/** Figures that are the same on every run and every machine. */
export const COUNTERS = ["memory", "preparedMemory", "memoryGrowth", "expansions", "bytes", "gzipBytes"] as const;
/** Ratios of two times that were taken in turns. */
export const TIMINGS = ["relativeTime", "timeOverPeer"] as const;
export const MEASURES = [...TIMINGS, ...COUNTERS] as const;

export type Measure = (typeof MEASURES)[number];
export type Figures = Partial<Record<Measure, number>>;

export const MIN_SIZE = 32;
export const DEFAULT_SIZE = 512;
export const DEFAULT_SEED = "1";

export interface Job {
  readonly scene: string;
  /** The map's side in tiles. */
  readonly size: number;
  readonly seed: string;
  readonly threads: number;
  readonly file?: string;
  /** How many routes make a round. */
  readonly routes?: number;
  /** Options for `createSeaWorld`. */
  readonly world?: Record<string, unknown>;
}

export const JOB_OPTIONS = ["size", "seed", "file", "routes", "world"] as const;

export interface Round {
  readonly items: number;
  readonly milliseconds: number;
}

export interface Contender {
  /** Called before each round, with the clock stopped. */
  before?(): unknown;
  /** Does one round and returns its number of items, or a whole `Round` if it keeps its own clock. */
  run(): number | Round | Promise<number | Round>;
}

export interface Phase {
  readonly name: string;
  readonly milliseconds: number;
}

export interface Workload extends Contender {
  /** Read once, after the first round. The engine's peak memory is added to them. */
  counters?(): Figures;
  /** Parts of the set-up or of the last round that were timed by themselves. */
  phases?(): Phase[];
}

export interface Scene<Work extends Workload = Workload> {
  readonly name: string;
  readonly about: string;
  /** What its time is given per. */
  readonly item: string;
  readonly options: readonly (typeof JOB_OPTIONS)[number][];
  readonly measures: readonly Measure[];
  /** Runs only when it is asked for by name. */
  readonly onRequest?: boolean;
  open(engine: Engine, job: Job): Work | Promise<Work>;
}

export const TIME_AND_MEMORY: readonly Measure[] = [...TIMINGS, "memory"];

export function isTiming(measure: Measure): boolean {
  return (TIMINGS as readonly Measure[]).includes(measure);
}
