// Times each trip by itself, for percentiles and charts. Runners take turns, a whole pass over the trips at a time.
import type { Route } from "../../index.js";
import { median, sum } from "../../support/statistics.js";
import type { CostMap, Trip } from "../inputs/maps.js";
import type { Course, Rules } from "./courses.js";

/** Something that finds routes. */
export interface Runner<Found = unknown> {
  /** The only part that is timed. */
  search(trip: Trip): Found | Promise<Found>;
  /** It builds as it searches, so its first pass is never its only one. */
  readonly isLazy?: boolean;
}

export interface Passes<Found = unknown> {
  /** What the first pass found for each trip, and how long it took in all. */
  readonly found: readonly Found[];
  readonly firstMilliseconds: number;
  /** Each trip's median over the later passes, or its time in the first if that was the only one. */
  readonly milliseconds: readonly number[];
}

export interface Query extends Trip {
  /** Infinity where no route was found. */
  readonly cost: number;
  /** The steps of tilesim's route. */
  readonly steps: number;
  readonly nanoseconds: number;
}

/** What a report needs of a route scene. It is not saved with a run. */
export interface RouteDetail {
  readonly terrain: CostMap & Pick<Rules, "hex">;
  readonly queries: readonly Query[];
  /** The slowest queries, slowest first, with their routes. */
  readonly slowest: readonly (Query & Pick<Route, "tiles">)[];
}

export interface PassListeners {
  /** Called after each search, with the share of the work that is done. */
  onProgress?(done: number): void;
  afterFirstPass?(): void;
  /** Asked after each search of the first runner's first pass. Once it is true, the later trips are dropped for every runner. */
  isEnough?(searched: number): boolean;
}

const MOST_PASSES = 31;
/** A runner starts no more passes once it has had this long. */
const PATIENCE_MILLISECONDS = 1000;
const SLOWEST_SHOWN = 5;

/** Ends early if `onFound` returns true. */
async function runPass<Found>(runner: Runner<Found>, trips: readonly Trip[], onFound: (found: Found) => unknown): Promise<Float64Array> {
  const times = new Float64Array(trips.length);
  for (const [i, trip] of trips.entries()) {
    const start = performance.now();
    const searching = runner.search(trip);
    const found = searching instanceof Promise ? await searching : searching;
    times[i] = performance.now() - start;
    if (onFound(found)) return times.subarray(0, i + 1);
  }
  return times;
}

/** `keep` turns what the first pass finds into something that lasts, since a pathfinder may reuse its arrays. */
export async function timeQueries<Kept>(
  runners: readonly (Runner & { keep(found: unknown, trip: Trip): Kept })[],
  drawn: readonly Trip[],
  { onProgress, afterFirstPass, isEnough }: PassListeners = {},
): Promise<Passes<Kept>[]> {
  let trips = drawn;
  const logs = runners.map((runner) => ({ runner, found: [] as Kept[], passes: [] as Float64Array[], spent: 0 }));
  let searches = 0;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    for (const log of logs) {
      const { runner, found, passes } = log;
      if (log.spent > PATIENCE_MILLISECONDS && !(pass === 1 && runner.isLazy)) continue;
      // After another runner's pass the caches are cold, which would make the first trip look slow.
      if (pass > 0) await runner.search(trips[trips.length - 1]);
      const times = await runPass(runner, trips, (answer) => {
        if (pass === 0) found.push(runner.keep(answer, trips[found.length]));
        onProgress?.(Math.min(1, ++searches / (runners.length * trips.length)));
        return pass === 0 && log === logs[0] && isEnough?.(found.length);
      });
      trips = trips.slice(0, times.length);
      passes.push(times);
      log.spent += sum(times);
    }
    if (pass === 0) afterFirstPass?.();
  }
  return logs.map(({ found, passes }) => {
    const counted = passes.length > 1 ? passes.slice(1) : passes;
    return { found, firstMilliseconds: sum(passes[0]), milliseconds: trips.map((_, i) => median(counted.map((times) => times[i]))) };
  });
}

/** `routes` are tilesim's, and `costs` those of whoever was timed. */
export function routeDetail(
  { map, rules, trips }: Course,
  routes: readonly (Route | null)[],
  costs: readonly number[],
  milliseconds: readonly number[],
): RouteDetail {
  const tilesOf = (i: number): Uint32Array => routes[i]?.tiles ?? new Uint32Array(0);
  const queries = trips.map((trip, i) => ({
    ...trip,
    cost: costs[i],
    steps: Math.max(0, tilesOf(i).length - 1),
    nanoseconds: milliseconds[i] * 1e6,
  }));
  const slowest = [...trips.keys()].sort((a, b) => milliseconds[b] - milliseconds[a]).slice(0, SLOWEST_SHOWN);
  const { width, height } = map;
  return {
    terrain: { width, height, costs: map.costs, hex: rules.hex },
    queries,
    slowest: slowest.map((i) => ({ ...queries[i], tiles: tilesOf(i) })),
  };
}
