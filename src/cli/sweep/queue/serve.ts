// The worker's side of the queue. Runs are played on a pool, so this thread is always free to renew its locks.
import { once } from "node:events";
import type { Redis } from "ioredis";
import { print, printWarning } from "../../shared/output.js";
import type { Outcome } from "../job.js";
import { openPool } from "../pool.js";
import { connect, type RedisAddress } from "./connect.js";
import { KEY_PREFIX, QUEUE_NAME, type QueuedJob, RELEASE, type Reply, repliesKey } from "./protocol.js";

/** Short, so that a dead worker's jobs move on soon. A lock lost by mistake only costs a run played twice. */
const LOCK_MILLISECONDS = 5000;
const STALL_CHECK_MILLISECONDS = 1000;
/** A run that was under way on this many workers when they died is taken to be the cause, and fails. */
const MAX_DEATHS = 10;
const STALLED_TOO_OFTEN = /stalled more than/;
/** Replies outlive a killed sweep by this long. */
const REPLY_SECONDS = 600;

async function reply(redis: Redis, { sweep, run }: QueuedJob, outcome: Outcome): Promise<void> {
  const key = repliesKey(sweep);
  await redis
    .multi()
    .rpush(key, JSON.stringify({ run, outcome } satisfies Reply))
    .expire(key, REPLY_SECONDS)
    .exec();
}

/** Plays the jobs of any sweep until `signal` aborts, then finishes those under way. */
export async function serve(address: RedisAddress, threads: number, signal: AbortSignal): Promise<void> {
  const { bullmq, redis } = await connect(address);
  const pool = await openPool(threads);
  const worker = new bullmq.Worker<QueuedJob>(QUEUE_NAME, async ({ data }) => reply(redis, data, await pool.play(data)), {
    connection: redis,
    prefix: KEY_PREFIX,
    concurrency: threads,
    lockDuration: LOCK_MILLISECONDS,
    stalledInterval: STALL_CHECK_MILLISECONDS,
    maxStalledCount: MAX_DEATHS - 1,
  });

  // While Redis is away, each try to reach it brings the same errors.
  const warned = new Set<string>();
  const warn = (error: unknown): void => {
    const reason = address.reason(error);
    if (!warned.has(reason) && !signal.aborted) printWarning(`Redis at ${address.name}: ${reason}. The worker keeps trying.`);
    warned.add(reason);
  };
  redis.on("ready", () => warned.clear());
  worker.on("error", warn);
  worker.on("failed", (job, error) => {
    // After any other failure the sweep finds its job gone, and queues it again.
    if (!job || !STALLED_TOO_OFTEN.test(error.message)) warn(error);
    else reply(redis, job.data, { error: `${MAX_DEATHS} workers died while they played this run.` }).catch(warn);
  });

  print(`Playing the runs of tilesim ${RELEASE} sweeps from ${address.name}, ${threads} at a time. Ctrl-C stops.`);
  if (!signal.aborted) await once(signal, "abort");
  print("Stopping after the runs under way. Ctrl-C again stops at once, and leaves them to other workers.");
  await worker.close(redis.status !== "ready");
  redis.disconnect();
  await pool.close();
}
