// The words that both benchmarks share: a scene is a kind of work, a job asks for it, and a workload is it set up and ready to run.
import type { Engine } from "../index.js";
import type { MapOptions } from "../maps/node/options.js";

/** What a scene is set up with. */
export interface SceneContext {
  /** An engine for this scene alone. Its peak memory is the measure `memory`, and the harness disposes of it. */
  readonly engine: Engine;
  /** The map's side in tiles. */
  readonly size: number;
  /** What to generate the scene from. */
  readonly seed: string;
}

/** A part of a scene that was timed by itself. */
export interface Phase {
  /** What the part does. */
  readonly name: string;
  /** How long it took. */
  readonly milliseconds: number;
}

/** A scene that is set up and ready to run. */
export interface Workload {
  /** The work that is timed. It is called many times, and a promise that it returns is awaited. */
  round(): unknown;
  /** How many things a round handles, which times are given per. It is read after each round. The default is 1. */
  readonly items?: number;
  /** Called before each round, with the clock stopped. */
  before?(): unknown;
  /** Figures of 0 or more that a budget can name. They are read once, after the first round. */
  counters?(): Readonly<Record<string, number>> | Promise<Readonly<Record<string, number>>>;
}

/** The default export of a scene's module. It is not timed. */
export type SceneSetUp = (context: SceneContext) => Workload | Promise<Workload>;

export const MIN_SIZE = 32;
export const DEFAULT_SIZE = 512;
export const DEFAULT_SEED = "1";
export const MAX_ROUTES = 100_000;
export const MAX_TIMEOUT = 86_400;

export interface Job {
  /** The name of a built-in scene, or the path of a module. */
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
  /** How to read the map in `file`. */
  readonly map?: MapOptions;
  /** Only the middle of the map in `file` is used, `size` tiles across. */
  readonly cropped?: boolean;
  /** The seconds that the set-up, or one round, may take. */
  readonly timeout?: number;
}

export const JOB_OPTIONS = ["size", "seed", "file", "routes", "world", "map"] as const;

export type JobOption = (typeof JOB_OPTIONS)[number];

export interface Contender extends Pick<Workload, "round" | "items" | "before"> {
  /** The time of the last round, from one that keeps its own clock. */
  readonly milliseconds?: number;
}

export interface BuiltInWorkload extends Workload {
  /** Parts of the set-up or of the last round that were timed by themselves. */
  phases?(): Phase[];
}

export interface JobContext extends SceneContext, Job {
  /** The measures that will be read, where not all are. */
  readonly measures?: readonly string[];
  onWarning?(message: string): void;
}

export interface Scene<Work extends BuiltInWorkload = BuiltInWorkload> {
  readonly name: string;
  readonly about: string;
  /** What its time is given per. */
  readonly item: string;
  readonly options: readonly JobOption[];
  /** A module may have counters besides these. */
  readonly measures: readonly string[];
  /** Runs only when it is asked for by name. */
  readonly onRequest?: boolean;
  setUp(context: JobContext): Work | Promise<Work>;
}
