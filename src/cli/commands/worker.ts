import type { Command } from "commander";
import { RedisAddress } from "../../sweep/queue/connect.js";
import { serve } from "../../sweep/queue/serve.js";
import { examples, poolThreadsOption } from "../shared/flags.js";
import { print, printWarning } from "../shared/output.js";
import { withStopSignal } from "../shared/signals.js";

interface Flags {
  queue: string;
  threads: number;
}

async function run({ queue, threads }: Flags): Promise<void> {
  const address = new RedisAddress(queue);
  await withStopSignal((signal) => serve(address, { threads, signal, notify: print, onWarning: printWarning }));
  // BullMQ may still be waiting on a server that has stopped answering.
  process.exit();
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
    .action(run);
}
