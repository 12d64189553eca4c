// The script of each thread in the pool.
import workerpool from "workerpool";
import { createEngine, type Engine, TilesimError } from "../index.js";
import { messageOf } from "../support/errors.js";
import { GAMES } from "./games/index.js";
import type { Job, Outcome } from "./job.js";

let engine: Engine | undefined;

async function play({ game, task, seed }: Job): Promise<Outcome> {
  try {
    engine ??= await createEngine();
    return { cells: await GAMES[game].play(task, seed, engine) };
  } catch (error) {
    // An error that is not ours may have left the engine half changed, and no run may depend on the one before.
    if (!(error instanceof TilesimError)) {
      engine?.dispose();
      engine = undefined;
    }
    return { error: messageOf(error) };
  }
}

workerpool.worker({ play });
