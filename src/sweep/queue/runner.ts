// The sweep's side of the queue.
import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { TilesimError } from "../../index.js";
import type { Job, Outcome, Runner } from "../job.js";
import { type Connection, connect, type RedisAddress } from "./connect.js";
import { HEARTBEAT_KEY, QUEUE_NAME, QUEUE_OPTIONS, type QueuedJob, RELEASE, type Reply, repliesKey } from "./protocol.js";

/** Jobs queued beyond those that keep the workers busy. Few, so that sweeps take turns and a killed one leaves little behind. */
const SPARE_JOBS = 32;
const ROUND_SECONDS = 1;
/** How long Redis may be silent before the sweep gives up. */
const PATIENCE_MILLISECONDS = 15_000;
const EVENTS_KEPT = 100;

interface Pending {
  job: Job;
  resolve: (outcome: Outcome) => void;
  reject: (error: unknown) => void;
}

class QueueRunner implements Runner {
  capacity = SPARE_JOBS;
  readonly #sweep = randomUUID();
  readonly #pending = new Map<number, Pending>();
  readonly #address: RedisAddress;
  readonly #notify: (text: string) => void;
  readonly #redis: Redis;
  /** A connection that waits for replies can do nothing else. */
  readonly #listener: Redis;
  readonly #queue: Queue<QueuedJob>;
  #failure: TilesimError | undefined;
  #isClosed = false;
  #isWaiting = false;
  #hadReply = false;

  constructor({ bullmq, redis }: Connection, address: RedisAddress, notify: (text: string) => void) {
    this.#address = address;
    this.#notify = notify;
    this.#redis = redis;
    this.#listener = redis.duplicate();
    this.#queue = new bullmq.Queue<QueuedJob>(QUEUE_NAME, {
      ...QUEUE_OPTIONS,
      connection: redis,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: EVENTS_KEPT } },
    });
    // A dropped connection is remade. If it cannot be, a command times out and that is reported.
    this.#listener.on("error", () => {});
    this.#queue.on("error", () => {});
    this.#listen().catch((error) => this.#fail(error));
  }

  play(job: Job): Promise<Outcome> {
    if (this.#failure) return Promise.reject(this.#failure);
    return new Promise((resolve, reject) => {
      this.#pending.set(job.run, { job, resolve, reject });
      this.#enqueue(job).catch((error) => this.#fail(error));
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#listener.disconnect();
    if (this.#redis.status === "ready" && !this.#failure) {
      const removals = Array.from(this.#pending.keys(), (run) => this.#queue.remove(this.#idOf(run)));
      // What cannot be removed is played by a worker, and its reply expires.
      await Promise.allSettled([...removals, this.#redis.del(repliesKey(this.#sweep))]);
    }
    await this.#queue.close();
    this.#redis.disconnect();
  }

  #idOf(run: number): string {
    return `${this.#sweep}-${run}`;
  }

  async #enqueue(job: Job): Promise<void> {
    if (!this.#isClosed) await this.#queue.add(job.game, { ...job, sweep: this.#sweep }, { jobId: this.#idOf(job.run) });
  }

  async #listen(): Promise<void> {
    const key = repliesKey(this.#sweep);
    while (!this.#isClosed) {
      for (const end = performance.now() + ROUND_SECONDS * 1000; performance.now() < end; ) {
        const first = await this.#listener.blpop(key, ROUND_SECONDS);
        if (!first) break;
        this.#settle(first[1]);
        await this.#takeReplies();
      }
      await this.#requeueLost();
      await this.#watchWorkers();
    }
  }

  async #takeReplies(): Promise<void> {
    const key = repliesKey(this.#sweep);
    const replies = await this.#listener.lrange(key, 0, -1);
    if (replies.length > 0) await this.#listener.ltrim(key, replies.length, -1);
    for (const reply of replies) this.#settle(reply);
  }

  #settle(reply: string): void {
    const { run, outcome } = JSON.parse(reply) as Reply;
    this.#hadReply = true;
    this.#pending.get(run)?.resolve(outcome);
    this.#pending.delete(run);
  }

  /** A job that is gone with no reply was lost, as when Redis restarts. Replies come first, so they are read after the jobs. */
  async #requeueLost(): Promise<void> {
    const jobs = Array.from(this.#pending.values(), ({ job }) => job);
    const exists = await Promise.all(jobs.map(({ run }) => this.#redis.exists(this.#queue.toKey(this.#idOf(run)))));
    await this.#takeReplies();
    await Promise.all(jobs.filter(({ run }, i) => !exists[i] && this.#pending.has(run)).map((job) => this.#enqueue(job)));
  }

  async #watchWorkers(): Promise<void> {
    this.capacity = SPARE_JOBS + 2 * (await this.#queue.getActiveCount());
    const isWaiting = !this.#hadReply && !(await this.#redis.exists(HEARTBEAT_KEY));
    this.#hadReply = false;
    if (isWaiting && !this.#isWaiting && !this.#isClosed) {
      this.#notify(`Waiting for a worker at ${this.#address.name}. Start one of release ${RELEASE}: tilesim worker --queue URL`);
    }
    this.#isWaiting = isWaiting;
  }

  #fail(error: unknown): void {
    const problem = `Redis at ${this.#address.name} stopped serving the sweep (${this.#address.reason(error)}).`;
    this.#failure ??= new TilesimError("UNAVAILABLE", `${problem} The rows so far are kept: run the same command to go on.`);
    for (const { reject } of this.#pending.values()) reject(this.#failure);
  }
}

/** Plays jobs on the workers of a Redis server. `notify` is given news for the user. */
export async function openQueue(address: RedisAddress, notify: (text: string) => void): Promise<Runner> {
  return new QueueRunner(await connect(address, { commandTimeout: PATIENCE_MILLISECONDS }), address, notify);
}
