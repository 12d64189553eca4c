import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { messageOf } from "../support/errors.js";
import type { Job, Outcome, Runner } from "./job.js";

/** Jobs that wait for each thread, so that it never idles while a row is written. */
const JOBS_PER_THREAD = 4;

/** The build may put this code in any chunk, so the script is found from the package's root. */
function scriptPath(): string {
  return join(dirname(createRequire(import.meta.url).resolve("tilesim/package.json")), "dist", "sweep-worker.js");
}

/** Plays jobs on threads of this process, which start as they are needed. */
export async function openPool(threads: number): Promise<Runner> {
  const { default: workerpool } = await import("workerpool");
  const pool = workerpool.pool(scriptPath(), { maxWorkers: threads, workerType: "thread" });
  return {
    capacity: threads * JOBS_PER_THREAD,
    async play(job: Job): Promise<Outcome> {
      try {
        return (await pool.exec("play", [job])) as Outcome;
      } catch (error) {
        return { error: `The run ended its thread: ${messageOf(error).split("\n", 1)[0]}` };
      }
    },
    async close(): Promise<void> {
      await pool.terminate(true);
    },
  };
}
