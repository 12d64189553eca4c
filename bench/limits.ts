// The rows of the table of growth and size, with their limits.
import type { Figures, Job, Measure } from "../src/bench/scene.js";
import { formatRatio } from "../src/bench/tables.js";
import { formatBytes } from "../src/support/format.js";
import { median } from "../src/support/statistics.js";
import type { Pace } from "./contest.js";
import { jobFor } from "./lineup.js";
import { contest, measure } from "./requests.js";

export interface Limit {
  readonly title: string;
  /** For the filter. */
  readonly scene: string;
  readonly atMost: number;
  format(figure: number): string;
  take(pace: Pace): Promise<number>;
}

const LARGE = 4096;
const MIB = 2 ** 20;

async function counter(job: Job, name: Measure): Promise<number> {
  const figures: Figures = (await measure(job)).figures;
  return figures[name] ?? Number.NaN;
}

function growth(title: string, scene: string): Limit {
  const take = async (pace: Pace): Promise<number> => 1 / median((await contest(jobFor(scene, LARGE), "smallerMap", pace)).ratios);
  return { title: `${title}, 4096² against 1024²`, scene, atMost: 1.5, format: formatRatio, take };
}

function bytes(title: string, job: Job, name: Measure, atMost: number, format = formatBytes): Limit {
  return { title, scene: job.scene, atMost, format, take: () => counter(job, name) };
}

const largeWorld = jobFor("world-build", LARGE);
const kilobytes = (figure: number): string => `${(figure / 1000).toFixed(1)} kB`;

export const LIMITS: readonly Limit[] = [
  growth("World build per tile", "world-build"),
  growth("World turn per unit", "world-turn"),
  bytes(
    "Peak engine memory of a 4096² world",
    jobFor("world-turn", LARGE),
    "memory",
    24 * LARGE * LARGE,
    (figure) => `${(figure / LARGE / LARGE).toFixed(1)} bytes a tile`,
  ),
  {
    ...bytes("A second thread, in that world's build", largeWorld, "memory", 32 * MIB),
    take: async () => (await counter({ ...largeWorld, threads: 2 }, "memory")) - (await counter(largeWorld, "memory")),
  },
  bytes(
    "Peak memory of prepare() by default, 4096² weighted",
    jobFor("routes-prepared", LARGE, { routes: 1 }),
    "preparedMemory",
    256 * MIB,
  ),
  bytes("Memory gained from turn 100 to 10,000, fights on", jobFor("world-endurance"), "memoryGrowth", 0),
  bytes(
    'The "tilesim" entry, minified and gzipped',
    jobFor("file-size", undefined, { file: "dist/tilesim.min.js" }),
    "gzipBytes",
    40_000,
    kilobytes,
  ),
];
