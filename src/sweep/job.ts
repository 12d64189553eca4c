import type { Seed } from "../index.js";
import type { Cells } from "./games/game.js";
import type { GameName } from "./games/index.js";

/** One run, as JSON with all its inputs: whoever plays it reads no file. */
export interface Job {
  /** Its place in the sweep, from 1. */
  run: number;
  game: GameName;
  seed: Seed;
  task: unknown;
}

export type Outcome = { cells: Cells } | { error: string };

/** Somewhere to play jobs: this machine's threads, or a queue. */
export interface Runner {
  /** How many jobs keep it busy just now. */
  readonly capacity: number;
  /** A run that fails is an outcome. It rejects only when the runner itself cannot go on. */
  play(job: Job): Promise<Outcome>;
  close(): Promise<void>;
}
