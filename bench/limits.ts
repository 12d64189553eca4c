// The rows of the table of growth and size, with their limits.
import { formatRatio } from "../src/bench/figures.js";
import { type Measurement, measureApart } from "../src/bench/measure.js";
import type { Job } from "../src/bench/scene.js";
import { formatBytes, formatDuration } from "../src/support/format.js";
import { median } from "../src/support/statistics.js";
import type { Pace } from "./contest.js";
import { jobFor } from "./lineup.js";
import { preparationGrowth, preparedEdit, slowestPreparation } from "./preparation.js";
import type { PublicMap } from "./public-maps.js";
import { contest } from "./requests.js";

export interface Limit {
  /** What `--row` calls it. */
  readonly id: string;
  readonly title: string;
  readonly atMost: number;
  format(figure: number): string;
  take(pace: Pace, maps: readonly PublicMap[]): Promise<number>;
}

const LARGE = 4096;
const MIB = 2 ** 20;

async function counter(job: Job, name: string): Promise<number> {
  return (await measureApart({ job, measures: [name] })).figures[name];
}

function growth(id: string, title: string, scene: string): Limit {
  const take = async (pace: Pace): Promise<number> => 1 / median((await contest(jobFor(scene, LARGE), "smallerMap", pace)).ratios);
  return { id, title: `${title}, 4096² against 1024²`, atMost: 1.5, format: formatRatio, take };
}

function bytes(id: string, title: string, job: Job, name: string, atMost: number, format = formatBytes): Limit {
  return { id, title, atMost, format, take: () => counter(job, name) };
}

/** A module of bench/cliffs runs once for all its counters. */
function cliffsOf(module: string): (counter: string, title: string, atMost: number, format?: Limit["format"]) => Limit {
  let running: Promise<Measurement> | undefined;
  const run = (): Promise<Measurement> => {
    running ??= measureApart({ job: jobFor(`bench/dist/cliffs/${module}.js`), measures: [] });
    return running;
  };
  return (id, title, atMost, format = formatRatio) => ({ id, title, atMost, format, take: async () => (await run()).figures[id] });
}

const crowdCliff = cliffsOf("crowds");
const routeCliff = cliffsOf("routes");
const tiles = (figure: number): string => `${Math.round(figure).toLocaleString("en")} tiles`;
const largeWorld = jobFor("world-build", LARGE);
const kilobytes = (figure: number): string => `${(figure / 1000).toFixed(1)} kB`;

export const LIMITS: readonly Limit[] = [
  growth("build-growth", "World build per tile", "world-build"),
  growth("turn-growth", "World turn per unit", "world-turn"),
  bytes(
    "world-memory",
    "Peak engine memory of a 4096² world",
    jobFor("world-turn", LARGE),
    "memory",
    24 * LARGE * LARGE,
    (figure) => `${(figure / LARGE / LARGE).toFixed(1)} bytes a tile`,
  ),
  {
    ...bytes("thread-memory", "A second thread, in that world's build", largeWorld, "memory", 32 * MIB),
    take: async () => (await counter({ ...largeWorld, threads: 2 }, "memory")) - (await counter(largeWorld, "memory")),
  },
  bytes(
    "prepare-memory",
    "Peak memory of prepare() by default, 4096² weighted",
    jobFor("routes-prepared", LARGE, { routes: 1 }),
    "preparedMemory",
    256 * MIB,
  ),
  {
    id: "prepare-time",
    title: "The slowest prepare() of terrain, rooms and caves at 512², and of any Moving AI maps",
    atMost: 1000,
    format: formatDuration,
    take: (_, maps) => slowestPreparation(maps),
  },
  {
    id: "prepare-growth",
    title: "prepare() per tile of terrain, 2048² against 512²",
    atMost: 1,
    format: formatRatio,
    take: preparationGrowth,
  },
  { id: "prepared-edit", title: "An edit to prepared terrain or caves, 1024²", atMost: 0.02, format: formatDuration, take: preparedEdit },
  bytes("memory-growth", "Memory gained from turn 100 to 10,000, fights on", jobFor("world-endurance"), "memoryGrowth", 0),
  bytes(
    "entry-size",
    'The "tilesim" entry, minified and gzipped',
    jobFor("file-size", undefined, { file: "dist/tilesim.min.js" }),
    "gzipBytes",
    64_000,
    kilobytes,
  ),
  routeCliff("chaseWork", "Work of nearest to a unit in blocked, or ringed by them, five tiles away on 2048²", 500, tiles),
  routeCliff("weightedChaseWork", "The same on weighted ground, 40 tiles away, with either end ringed", 2000, tiles),
  routeCliff("doorWork", "Work of opening and closing a door between its halves, with queries between", 500, tiles),
  routeCliff("smallRoomWork", "Work of nearest from a room of 8×8 to its far corner, which is cut off", 5000, tiles),
  routeCliff("rangePrepared", "range 1.5 on prepared caves, over no range", 10),
  routeCliff("rangeWeighted", "range or nearest on terrain with 4 moves, over neither", 2),
  routeCliff("farUnits", "A route of 14 steps with 10,000 far tiles occupied, over one with none", 2),
  crowdCliff("nearestRare", "nearest of a rare or absent kind among 100,000 units, over an ordinary call", 20),
  crowdCliff("nearestPiled", "nearest with 100,000 units on one tile, over an ordinary call", 20),
  crowdCliff("emptyPiled", "An empty query beside that pile, over an ordinary one", 20),
  crowdCliff("withinEachRare", "withinEach(200) for a rare kind, over withinEach(5)", 5),
  crowdCliff("farIdRemoved", "A turn of 100 actors after id 4,000,000 came and went, over an ordinary turn", 2),
  crowdCliff("farIdInUse", "The same while that id is in use", 3),
  crowdCliff("effectOnAll", "A turn with an effect on all of 100,000 actors, over one with none", 4),
];
