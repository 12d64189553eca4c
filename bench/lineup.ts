// The rows of the table of ratios, with their targets.
import { DEFAULT_SEED, DEFAULT_SIZE, type Job } from "../src/bench/scene.js";
import { CROWD_SIZE, GROWTH_BASE_SIZE, type RivalName } from "./rivals.js";

export interface Line {
  readonly title: string;
  readonly rival: RivalName;
  /** How many times faster tilesim should be. */
  readonly target?: number;
  /** With several, the line is their geometric mean. */
  readonly entries: readonly Entry[];
}

export interface Entry {
  readonly job: Job;
  readonly label?: string;
  /** Shown, but left out of the mean. */
  readonly aside?: boolean;
}

export const UNIFORM_TARGETS = { eightMoves: 300, fourMoves: 1.2 };
/** The sizes at which a map holds 1,000 actors, and a flock 10,000 members. */
const THOUSAND_ACTORS = 200;
const FLOCK_SIZE = 500;

export function jobFor(scene: string, size = DEFAULT_SIZE, more: Partial<Job> = {}): Job {
  return { scene, size, seed: DEFAULT_SEED, threads: 1, ...more };
}

function line(title: string, job: Job, rival: RivalName, target?: number): Line {
  return { title, rival, target, entries: [{ job }] };
}

function uniform(moves: number, rival: RivalName, target: number): Line {
  const entries = ["rooms", "caves"].map((label) => ({ label, job: jobFor(`${label}-${moves}`) }));
  return { title: `Uniform routes, ${moves} moves, prepared`, rival, target, entries };
}

export const LINEUP: readonly Line[] = [
  line("Noise, 1024², 1 octave", jobFor("noise", 1024), "simplex", 50),
  line("Noise, 1024², 4 octaves", jobFor("noise-octaves", 1024), "simplex", 35),
  line("Weighted routes, 512²", jobFor("routes"), "screeps", 18),
  line("Weighted routes, prepared", jobFor("routes-prepared"), "screeps", 250),
  uniform(8, "jumpPoints", UNIFORM_TARGETS.eightMoves),
  uniform(4, "l1", UNIFORM_TARGETS.fourMoves),
  line("Scheduler, 100,000 actors", jobFor("scheduler", CROWD_SIZE), "flatQueue", 15),
  line("100,000 units: move, withinEach(5)", jobFor("neighbours", CROWD_SIZE), "kdbushBatch", 12),
  line("100,000 units: move, within(5) per unit", jobFor("neighbours-singly", CROWD_SIZE), "kdbushSingly", 3),
  line("Flock of 10,000", jobFor("flock", FLOCK_SIZE), "plainFlock", 2.5),
  line("Building a 1024² sea world", jobFor("world-build", GROWTH_BASE_SIZE), "simplexAlone", 3),
  line("A turn of that world", jobFor("world-turn", GROWTH_BASE_SIZE), "kdbushPerUnit", 2),
  line("A turn of that world, fights on", jobFor("world-fights", GROWTH_BASE_SIZE), "kdbushPerUnit", 2),
  line("Tower defence, a 20×12 level", jobFor("towers"), "realTime", 20_000),
  line("Two threads: noise, 4096², 4 octaves", jobFor("noise-octaves", 4096, { threads: 2 }), "noiseOnOneThread", 1.7),
  line("Two threads: a batch of routes", jobFor("routes-batch", DEFAULT_SIZE, { threads: 2, routes: 256 }), "routesOnOneThread", 1.7),
  line("Noise, 1024², 1 octave", jobFor("noise", 1024), "memoryFill"),
  line("Weighted routes on a 256² torus", jobFor("routes-torus", 256, { routes: 32 }), "ngraph"),
  line("Scheduler, 1,000 actors", jobFor("scheduler", THOUSAND_ACTORS), "rot"),
  line("Scheduler, 100,000 actors", jobFor("scheduler", CROWD_SIZE), "literalLoop"),
  line("100,000 units: move, withinEach(5)", jobFor("neighbours", CROWD_SIZE), "mapHash"),
  line("100,000 units: moveAll, withinEach(5)", jobFor("neighbours-batch", CROWD_SIZE), "kdbushBatch"),
];
