// The worker's side of the queue. Runs are played on a pool, so this thread is always free to renew its locks.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { Outcome } from "../job.js";
import { openPool } from "../pool.js";
import { connect, type RedisAddress } from "./connect.js";
import { HEARTBEAT_KEY, QUEUE_NAME, QUEUE_OPTIONS, type QueuedJob, RELEASE, type Reply, repliesKey } from "./protocol.js";

/** Short, so that a dead worker's jobs move on soon. A lock lost by mistake only costs a run played twice. */
const LOCK_MILLISECONDS = 5000;
const STALL_CHECK_MILLISECONDS = 1000;
/** A run that was under way on this many workers when they died is taken to be the cause, and fails. */
const MAX_DEATHS = 10;
const STALLED_TOO_OFTEN = /stalled more than/;
/** Replies outlive a killed sweep by this long. */
const REPLY_SECONDS = 600;
const HEARTBEAT_MILLISECONDS = 1000;
const BACK_OFF_MILLISECONDS = 1000;
/** How long a stopping worker waits for Redis to take its last replies. */
const GOODBYE_MILLISECONDS = 2000;

interface ServeOptions {
  threads: number;
  signal: AbortSignal;
  /** Given news for the user. */
  notify: (text: string) => void;
  onWarning: (text: string) => void;
}

async function reply(redis: Redis, { sweep, run }: QueuedJob, outcome: Outcome): Promise<void> {
  const key = repliesKey(sweep);
  await redis
    .multi()
    .rpush(key, JSON.stringify({ run, outcome } satisfies Reply))
    .expire(key, REPLY_SECONDS)
    .exec();
}

/** When the server refuses a command, BullMQ would send it again at once, without end. */
async function backOff(worker: Worker, signal: AbortSignal): Promise<void> {
  if (worker.isPaused()) return;
  await worker.pause(true);
  await sleep(BACK_OFF_MILLISECONDS);
  if (!signal.aborted) await worker.resume();
}

/** Plays the jobs of any sweep until `signal` aborts, then finishes those under way. */
export async function serve(address: RedisAddress, { threads, signal, notify, onWarning }: ServeOptions): Promise<void> {
  const { bullmq, redis } = await connect(address);
  const pool = await openPool(threads);
  const playing = new Set<Promise<Outcome>>();
  const play = async ({ data }: { data: QueuedJob }): Promise<void> => {
    const outcome = pool.play(data);
    playing.add(outcome);
    await reply(redis, data, await outcome.finally(() => playing.delete(outcome)));
  };
  const worker = new bullmq.Worker<QueuedJob>(QUEUE_NAME, play, {
    ...QUEUE_OPTIONS,
    connection: redis,
    concurrency: threads,
    lockDuration: LOCK_MILLISECONDS,
    stalledInterval: STALL_CHECK_MILLISECONDS,
    maxStalledCount: MAX_DEATHS - 1,
  });

  // While Redis is away, each try to reach it brings the same errors.
  const warned = new Set<string>();
  const warn = (error: unknown): void => {
    const reason = address.reason(error);
    if (!warned.has(reason) && !signal.aborted) onWarning(`Redis at ${address.name}: ${reason}. The worker keeps trying.`);
    warned.add(reason);
  };
  redis.on("ready", () => warned.clear());
  worker.on("error", (error) => {
    warn(error);
    if (bullmq.isNotConnectionError(error)) backOff(worker, signal).catch(warn);
  });
  worker.on("failed", (job, error) => {
    // After any other failure the sweep finds its job gone, and queues it again.
    if (!job || !STALLED_TOO_OFTEN.test(error.message)) warn(error);
    else reply(redis, job.data, { error: `${MAX_DEATHS} workers died while they played this run.` }).catch(warn);
  });

  const beat = (): void => {
    if (redis.status === "ready") redis.set(HEARTBEAT_KEY, 1, "PX", LOCK_MILLISECONDS).catch(warn);
  };
  const heartbeat = setInterval(beat, HEARTBEAT_MILLISECONDS);
  beat();

  notify(`Playing the runs of tilesim ${RELEASE} sweeps from ${address.name}, ${threads} at a time. Ctrl-C stops.`);
  if (!signal.aborted) await once(signal, "abort");
  notify("Stopping after the runs under way. Ctrl-C again stops at once, and leaves them to other workers.");
  const closing = worker.close(redis.status !== "ready").catch(warn);
  await Promise.race([closing, Promise.all(playing).then(() => sleep(GOODBYE_MILLISECONDS))]);
  clearInterval(heartbeat);
  redis.disconnect();
  await pool.close();
}
