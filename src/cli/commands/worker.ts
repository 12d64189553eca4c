import type { Command } from "commander";
import { examples } from "../shared/flags.js";
import { poolThreadsOption } from "../sweep/pool.js";
import { RedisAddress } from "../sweep/queue/connect.js";
import { serve } from "../sweep/queue/serve.js";
import { withStopSignal } from "../sweep/signals.js";

interface Flags {
  queue: string;
  threads: number;
}

export function addWorkerCommand(parent: Command): void {
  parent
    .command("worker")
    .description("play the runs that sweeps put in a Redis queue, until stopped")
    .requiredOption("--queue <url>", "the Redis server that the sweeps use (needs the packages bullmq and ioredis)")
    .addOption(poolThreadsOption())
    .addHelpText(
      "after",
      examples("tilesim worker --queue redis://127.0.0.1:6379", "tilesim worker --queue rediss://:PASSWORD@redis.example:6380 --threads 4"),
    )
    .action(({ queue, threads }: Flags) => withStopSignal((signal) => serve(new RedisAddress(queue), threads, signal)));
}
