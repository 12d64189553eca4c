// The rows of the tables of ratios, with their targets.
import { DEFAULT_SEED, DEFAULT_SIZE, type Job } from "../src/bench/scene.js";
import type { PublicMap } from "./public-maps.js";
import { CROWD_SIZE, GROWTH_BASE_SIZE, type RivalName } from "./rivals.js";

/** The tables, by the names of their places in docs/performance.md. */
export const SECTIONS = { routes: "Routes", kernels: "The other kernels", libraries: "Against other libraries" };

export type Section = keyof typeof SECTIONS;

export interface Line {
  /** What `--row` calls it. */
  readonly id: string;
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
}

/** The sizes at which a map holds 1,000 actors, and a flock 10,000 members. */
const THOUSAND_ACTORS = 200;
const FLOCK_SIZE = 500;
const TRIPS_PER_MAP = 100;

export function jobFor(scene: string, size = DEFAULT_SIZE, more: Partial<Job> = {}): Job {
  return { scene, size, seed: DEFAULT_SEED, threads: 1, ...more };
}

function line(id: string, title: string, work: Job | readonly Entry[], rival: RivalName, target?: number): Line {
  return { id, title, rival, target, entries: "scene" in work ? [{ job: work }] : work };
}

const terrain = (scene: string): Job => jobFor(scene, 1024);
const roomsAndCaves = (ending: string): Entry[] => ["rooms", "caves"].map((label) => ({ label, job: jobFor(`${label}${ending}`) }));

function onMaps(maps: readonly PublicMap[], scene: string): Entry[] {
  return maps.map(({ name, file }) => ({ label: name, job: jobFor(scene, DEFAULT_SIZE, { file, routes: TRIPS_PER_MAP }) }));
}

function onScenarios(maps: readonly PublicMap[], scene: string, routes: number): Entry[] {
  return maps.map(({ name, file }) => ({ label: name, job: jobFor(scene, DEFAULT_SIZE, { file: `${file}.scen`, routes }) }));
}

/** The game, room and street maps, or else the seeded ones that stand in for them. */
function gameMaps(maps: readonly PublicMap[]): { place: string; onGames(scene: string, standIn: string): Entry[] } {
  const games = maps.filter(({ isArtificial }) => !isArtificial);
  if (games.length > 0) return { place: "Game maps", onGames: (scene) => onMaps(games, scene) };
  return { place: "Seeded rooms and caves", onGames: (_, standIn) => roomsAndCaves(standIn) };
}

function routeLines(maps: readonly PublicMap[]): Line[] {
  const { place, onGames } = gameMaps(maps);
  const mazes = maps.filter(({ isArtificial }) => isArtificial);
  return [
    line("terrain-8", "Terrain, 1024², 8 moves", terrain("terrain-8"), "plain", 15),
    line("terrain-4", "Terrain, 1024², 4 moves", terrain("terrain-4"), "plain", 20),
    line("terrain-hex", "Terrain, 1024², hexes", terrain("terrain-hex"), "plain", 5),
    line("terrain-8-prepared", "Terrain, 1024², 8 moves, prepared", terrain("terrain-8-prepared"), "plain", 40),
    line("terrain-4-prepared", "Terrain, 1024², 4 moves, prepared", terrain("terrain-4-prepared"), "plain"),
    line("terrain-field", "Flow field over terrain, 1024², 8 moves", terrain("terrain-field"), "plainFields", 10),
    line("approximate", "Terrain, 1024², 8 moves, approximate", terrain("terrain-approximate"), "plain", 60),
    line("approximate-walled", "Terrain, 1024², 8 moves, approximate, after 1,000 walls", terrain("terrain-walled"), "plain", 60),
    line("approximate-large", "Terrain, 4096², 8 moves, approximate", jobFor("terrain-approximate", 4096), "plain", 200),
    line("portals", "Terrain, 1024², 8 moves, 100 portals", terrain("terrain-portals"), "plainThroughPortals", 3),
    line("games", `${place}, 8 moves`, onGames("map", ""), "plain", 25),
    line("games-prepared", `${place}, 8 moves, prepared`, onGames("map-prepared", "-8"), "plain"),
    line("games-edited", `${place}, 8 moves, prepared, then 10 edits`, onGames("map-edited", "-edited"), "plain", 50),
    line("games-approximate", `${place}, 8 moves, approximate`, onGames("map-approximate", "-approximate"), "plain"),
    line("mazes", "Mazes, 8 moves", onMaps(mazes, "map"), "jumpPoints"),
    line("mazes-prepared", "Mazes, 8 moves, prepared", onMaps(mazes, "map-prepared"), "jumpPoints"),
    line("mazes-approximate", "Mazes, 8 moves, approximate", onMaps(mazes, "map-approximate"), "jumpPoints"),
    line("dynamic", "Changing caves, 1024², 8 moves, edits included", jobFor("caves-changing", 1024), "plainOnChangingCaves", 40),
    line("speckle", "Speckle, 512², 4 moves", jobFor("routes"), "plain"),
    line("speckle-prepared", "Speckle, 512², 4 moves, prepared", jobFor("routes-prepared"), "plain"),
    line("speckle-approximate", "Speckle, 512², 4 moves, approximate", jobFor("routes-approximate"), "plain"),
  ];
}

function kernelLines(maps: readonly PublicMap[]): Line[] {
  const { place, onGames } = gameMaps(maps);
  return [
    line("sight", `${place}, field of view, radius 20`, onGames("map-sight", "-sight"), "rotSight", 15),
    line("noise", "Seamless noise, 1024², 1 octave", jobFor("noise", 1024), "simplex", 50),
    line("noise-octaves", "Seamless noise, 1024², 4 octaves", jobFor("noise-octaves", 1024), "simplex", 45),
    line("endless", "Endless noise, 1024², 1 octave", jobFor("noise-endless", 1024), "simplex", 50),
    line("endless-octaves", "Endless noise, 1024², 4 octaves", jobFor("noise-endless-octaves", 1024), "simplex", 45),
    line("endless-2d", "Endless noise, 1024², 4 octaves", jobFor("noise-endless-octaves", 1024), "simplexPlane"),
    line("noise-fill", "Seamless noise, 1024², 1 octave", jobFor("noise", 1024), "memoryFill"),
    line("scheduler-batch", "Scheduler, 100,000 actors, in batches", jobFor("scheduler-batch", CROWD_SIZE), "literalLoop", 18),
    line("scheduler", "Scheduler, 100,000 actors, by callback", jobFor("scheduler", CROWD_SIZE), "literalLoop"),
    line("neighbours", "100,000 units: move, withinEach(5)", jobFor("neighbours", CROWD_SIZE), "kdbushBatch", 18),
    line("neighbours-batch", "100,000 units: moveAll, withinEach(5)", jobFor("neighbours-batch", CROWD_SIZE), "kdbushBatch"),
    line("neighbours-singly", "100,000 units: move, within(5) per unit", jobFor("neighbours-singly", CROWD_SIZE), "kdbushSingly", 8),
    line("flock", "Flock of 10,000", jobFor("flock", FLOCK_SIZE), "plainFlock", 2.5),
    line("world-build", "Building a 1024² sea world", jobFor("world-build", GROWTH_BASE_SIZE), "simplexAlone", 9),
    line("world-turn", "A turn of that world", jobFor("world-turn", GROWTH_BASE_SIZE), "kdbushPerUnit", 10),
    line("world-fights", "A turn of that world, fights on", jobFor("world-fights", GROWTH_BASE_SIZE), "kdbushPerUnit", 2),
    line("towers", "Tower defence, a 20×12 level", jobFor("towers"), "realTime", 20_000),
    line("threads-noise", "Two threads: noise, 4096², 4 octaves", jobFor("noise-octaves", 4096, { threads: 2 }), "noiseOnOneThread", 1.7),
    line(
      "threads-routes",
      "Two threads: a batch of routes",
      jobFor("routes-batch", 512, { threads: 2, routes: 256 }),
      "routesOnOneThread",
      1.7,
    ),
  ];
}

function libraryLines(maps: readonly PublicMap[]): Line[] {
  const games = maps.filter(({ isArtificial }) => !isArtificial);
  return [
    line("screeps-terrain", "Terrain, 512², 4 moves, prepared", jobFor("terrain-4-prepared"), "screeps", 250),
    line("screeps", "Speckle, 512², 4 moves", jobFor("routes"), "screeps", 18),
    line("screeps-prepared", "Speckle, 512², 4 moves, prepared", jobFor("routes-prepared"), "screeps", 250),
    // That jump point search takes milliseconds a route, so it gets fewer rows.
    line("jump-points", "Moving AI scenarios, 8 moves, prepared", onScenarios(maps, "scenario-8", 100), "jumpPoints", 300),
    line("jump-points-games", "Game maps, 8 moves", onMaps(games, "map"), "jumpPoints"),
    line("l1", "Moving AI scenarios, 4 moves, prepared", onScenarios(maps, "scenario-4", 1000), "l1", 1.2),
    line("jump-points-seeded", "Seeded rooms and caves, 8 moves, prepared", roomsAndCaves("-8"), "jumpPoints", 300),
    line("l1-seeded", "Seeded rooms and caves, 4 moves, prepared", roomsAndCaves("-4"), "l1", 1.2),
    line("ngraph", "Speckle on a 256² torus, 4 moves", jobFor("routes-torus", 256, { routes: 32 }), "ngraph"),
    line("scheduler-heap", "Scheduler, 100,000 actors, by callback", jobFor("scheduler", CROWD_SIZE), "flatQueue", 15),
    line("scheduler-rot", "Scheduler, 1,000 actors, by callback", jobFor("scheduler", THOUSAND_ACTORS), "rot"),
    line("neighbours-hash", "100,000 units: move, withinEach(5)", jobFor("neighbours", CROWD_SIZE), "mapHash"),
  ];
}

/** A line that needs maps which are not among these has no entries. */
export function lineup(maps: readonly PublicMap[] = []): Record<Section, readonly Line[]> {
  return { routes: routeLines(maps), kernels: kernelLines(maps), libraries: libraryLines(maps) };
}
