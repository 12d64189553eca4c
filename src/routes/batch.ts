// Many routes over the engine's threads, in rounds. A round ends early when something runs out of room, and the next has more.
import { OUT_OF_ROOM, UNANSWERED } from "../engine/generated/kernels.js";
import type { WorkOptions } from "../support/pacer.js";
import type { Request } from "./request.js";
import type { Terrain } from "./terrain.js";
import type { Route } from "./types.js";
import { Workspace } from "./workspace.js";

const QUERIES_PER_ROUND = 4096;
const TILES_PER_ROUND = 2 ** 19;
/** The most scratch that a further thread gets. Searches that need more wait for the calling thread. */
const WORKER_ROOM = 28 * 2 ** 20;

export interface Batch extends Request {
  /** Spots, by query. */
  starts: number[];
  goals: number[];
}

/** `spaces` holds the calling thread's workspace, and keeps those of further threads for the next batch. */
export async function searchBatch(
  terrain: Terrain,
  spaces: Workspace[],
  batch: Batch,
  { onProgress, signal }: WorkOptions,
): Promise<(Route | null)[]> {
  const { lease } = terrain;
  const total = batch.starts.length;
  const size = Math.min(total, QUERIES_PER_ROUND);
  const threads = Math.min(lease.threads, size);
  while (spaces.length < threads) spaces.push(new Workspace(terrain));

  const routes = new Array<Route | null>(total).fill(null);
  const blocks: number[] = [];
  const words = (length: number): Int32Array => {
    const block = lease.array(Int32Array, length);
    blocks.push(block.byteOffset);
    return block;
  };
  try {
    const [pointers, starts, goals, lengths, offsets, tally] = [threads, size, size, size, size, 2].map(words);
    const costs = lease.view(Float64Array, words(2 * size).byteOffset, size);
    const tileList = (length: number): Uint32Array => lease.view(Uint32Array, words(length).byteOffset, length);
    let tiles = tileList(Math.min(TILES_PER_ROUND, size * (terrain.width + terrain.height)));
    let answered = 0;
    const report = (): void => onProgress?.(lengths.reduce((sum, length) => sum + +(length >= 0), answered) / total);

    /** Answers these queries, and returns those that are too large for a further thread. */
    const runRounds = async (queries: number[], team: Workspace[]): Promise<number[]> => {
      const tooLarge: number[] = [];
      const room = (): number => Math.min(...team.map((space) => space.room));
      while (queries.length > 0) {
        const round = queries.splice(-size).reverse();
        const canGrow = team.length === 1 || room() < WORKER_ROOM;
        pointers.set(team.map((space) => space.pointer));
        starts.set(round.map((query) => batch.starts[query]));
        goals.set(round.map((query) => batch.goals[query]));
        lengths.fill(UNANSWERED);
        tally.fill(0);
        const arrays = [pointers, starts, goals, lengths, offsets, costs, tiles].map((array) => array.byteOffset);
        const args = [...arrays, tiles.length, tally.byteOffset, +canGrow, batch.maxCost, batch.range, batch.options];
        await lease.run(
          { kernel: "findRoutesTask", tasks: round.length, args, threads: team.length, pauses: true },
          { signal, onProgress: onProgress && report },
        );

        const before = answered;
        for (let i = round.length - 1; i >= 0; i--) {
          if (lengths[i] > 0) routes[round[i]] = { cost: costs[i], tiles: tiles.slice(offsets[i], offsets[i] + lengths[i]) };
          if (lengths[i] >= 0) answered++;
          else (lengths[i] === OUT_OF_ROOM && !canGrow ? tooLarge : queries).push(round[i]);
        }
        if (tally[0] > tiles.length && answered - before < round.length / 2) tiles = tileList(2 * tally[0]);
        if (!canGrow || !lengths.includes(OUT_OF_ROOM)) continue;
        const smallest = room();
        for (const space of team) {
          if (space.room === smallest) space.resize(team.length === 1 ? space.larger : Math.min(space.larger, WORKER_ROOM));
        }
      }
      return tooLarge;
    };
    const lastFirst = routes.map((_, query) => total - 1 - query);
    await runRounds(await runRounds(lastFirst, spaces.slice(0, threads)), spaces.slice(0, 1));
    return routes;
  } finally {
    for (const block of blocks) lease.free(block);
  }
}
