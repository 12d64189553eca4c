// The ways of running a map that a study compares, each set up on an engine of its own so that its memory is its own.
import { createEngine, type Grid, type Route } from "../../index.js";
import { formatDuration } from "../../support/format.js";
import type { Figures } from "../figures.js";
import type { Trip } from "../inputs/maps.js";
import type { Phase } from "../scene.js";
import { type Course, gridsOf } from "./courses.js";
import { loadPathfinder, type Verdict } from "./pathfinder.js";
import type { Runner } from "./queries.js";
import { costOf, type Way } from "./workload.js";

export interface Answer {
  readonly verdict: Verdict;
  /** Only tilesim's are kept. */
  readonly route?: Route | null;
}

export interface Entrant extends Runner {
  /** The scene that its result goes under. */
  readonly scene: string;
  readonly setUpMilliseconds: number;
  readonly phases: readonly Phase[];
  /** Whether `prepare()` kept anything, if it was called. */
  readonly prepared?: boolean;
  keep(found: unknown, trip: Trip): Answer;
  setCost?(x: number, y: number, cost: number): unknown;
  figures(): Figures;
}

export interface OurEntrant extends Entrant {
  readonly grid: Grid;
  dispose(): void;
}

export interface Patience {
  readonly threads: number;
  /** How long `prepare()` may take. */
  readonly prepareMilliseconds?: number;
  onProgress(done: number): void;
}

export const AGAINST = "against";

/** Gives a sentence in place of the entrant if `prepare()` ran out of time. */
export async function enterWay(scene: string, way: Way, course: Course, patience: Patience): Promise<OurEntrant | string> {
  const { threads, prepareMilliseconds, onProgress } = patience;
  const engine = await createEngine({ threads });
  const began = performance.now();
  const { terrain, grid } = gridsOf(engine, course);
  // The first question labels the map's regions, which every later one relies on.
  grid.connected(course.trips[0].from, course.trips[0].to);
  const phases: Phase[] = [];
  if (way.prepared) {
    const signal = prepareMilliseconds === undefined ? undefined : AbortSignal.timeout(prepareMilliseconds);
    const start = performance.now();
    try {
      await grid.prepare({ signal, onProgress });
    } catch (error) {
      engine.dispose();
      if (!signal?.aborted) throw error;
      return `prepare() was stopped after ${formatDuration(performance.now() - start)}. Add --scene ${scene} to wait for it.`;
    }
    phases.push({ name: "prepare", milliseconds: performance.now() - start });
  }
  const options = { approximate: way.approximate };
  return {
    scene,
    grid,
    phases,
    setUpMilliseconds: performance.now() - began,
    prepared: way.prepared && grid.prepared,
    isLazy: way.approximate,
    search: ({ from, to }: Trip) => grid.findRoute(from, to, options),
    keep: (route: Route | null) => ({ verdict: costOf(route), route }),
    setCost: (x, y, cost) => terrain.setCost(x, y, cost),
    figures: () => ({ memory: engine.memory.peak, expansions: grid.counters.expansions }),
    dispose: () => engine.dispose(),
  };
}

/** `grid` prices the routes that it gives as lists of tiles. */
export async function enterPathfinder(path: string, subject: string, course: Course, grid: Grid): Promise<Entrant> {
  const began = performance.now();
  const { search, keep, setCost } = await loadPathfinder(path, subject, course, grid);
  return {
    scene: AGAINST,
    phases: [],
    setUpMilliseconds: performance.now() - began,
    search,
    keep: (found, trip) => ({ verdict: keep(found, trip) }),
    setCost,
    figures: () => ({}),
  };
}
