// A course is what a route scene runs on: a map, its rules, its trips, and the edits made before them.
import { createEngine, type Engine, Grid, Random, type Seed } from "../../index.js";
import { type LoadedMap, loadMap } from "../../maps/node/load.js";
import { scenarioText } from "../../maps/node/scenario-files.js";
import { readBytes } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import { type Edit, edited, type Link, portals } from "../inputs/edits.js";
import { type CostMap, drawTrips, type Trip } from "../inputs/maps.js";
import { loadScenario } from "../inputs/scenario.js";
import { drawConnectedTrips } from "../inputs/trips.js";
import { DEFAULT_SIZE, type Job, type JobOption } from "../scene.js";

export type Rules = Omit<LoadedMap["grid"], "width" | "height" | "costs">;

export interface Course {
  /** As it is before the edits. */
  readonly map: CostMap;
  readonly rules: Rules;
  /** The side of the unit that travels, in tiles. */
  readonly unitSize?: number;
  readonly links?: readonly Link[];
  readonly edits: readonly Edit[];
  /** Each has a route after the edits. */
  readonly trips: readonly Trip[];
}

export interface CourseMaker {
  readonly options: readonly JobOption[];
  lay(job: Job, onWarning?: (message: string) => void): Promise<Course>;
}

type DrawEdits = (map: CostMap, seed: Seed) => Edit[];

const MOST_ROWS = 1000;
const FEWEST_ROUTES = 16;
/** A map gets this many trips over its side, within the two limits: 32 at 4096². */
const MAP_TRIPS = { bySide: 131_072, fewest: 24, most: 500 };

/** `terrain` takes the edits, and `grid` the searches. They differ only for a large unit. */
export function gridsOf(
  engine: Engine,
  { map, rules, unitSize = 1, links = [] }: Pick<Course, "map" | "rules" | "unitSize" | "links">,
): { terrain: Grid; grid: Grid } {
  const terrain = new Grid(engine, { ...rules, width: map.width, height: map.height, costs: map.costs });
  for (const { from, to, cost } of links) terrain.setLink(from, to, cost);
  return { terrain, grid: unitSize > 1 ? terrain.derive({ size: unitSize }) : terrain };
}

/** The middle of a map, at most `size` tiles each way. It starts on an even row and column, which keeps a layout of hexes. */
function cropped({ width, height, costs }: CostMap, { file = "", size }: Job): CostMap {
  if (size > Math.max(width, height)) throw fileError(file, undefined, `it is ${width}×${height}, so it has no part of size ${size}.`);
  const part = { width: Math.min(size, width), height: Math.min(size, height) };
  const [left, top] = [width - part.width, height - part.height].map((margin) => 2 * Math.floor(margin / 4));
  const partCosts = new Uint8Array(part.width * part.height);
  for (let y = 0; y < part.height; y++) partCosts.set(costs.subarray((top + y) * width + left).subarray(0, part.width), y * part.width);
  return { ...part, costs: partCosts };
}

/** `routes` is the number in a round up to 512². Larger maps have longer searches, and get fewer. */
export function routesFor(job: Job, routes: number): number {
  return job.routes ?? Math.max(Math.min(routes, FEWEST_ROUTES), Math.round(routes * Math.min(1, DEFAULT_SIZE / job.size)));
}

export function seeded(
  generate: (side: number, seed: Seed) => CostMap | Promise<CostMap>,
  routes: number,
  rules: Rules,
  drawEdits?: DrawEdits,
): CourseMaker {
  return {
    options: ["size", "seed", "routes"],
    async lay(job) {
      const map = await generate(job.size, job.seed);
      const edits = drawEdits?.(map, job.seed) ?? [];
      return { map, rules, edits, trips: drawTrips(edited(map, edits), routesFor(job, routes), job.seed) };
    },
  };
}

export function withPortals({ options, lay }: CourseMaker): CourseMaker {
  return {
    options,
    async lay(job) {
      const course = await lay(job);
      return { ...course, links: portals(course.map, job.seed) };
    },
  };
}

export function scenarioRows(rules: Rules): CourseMaker {
  return {
    options: ["file", "routes"],
    lay: async ({ file = "", routes = MOST_ROWS }) => ({ ...loadScenario(file, routes), rules, edits: [] }),
  };
}

/** A user's map in any format, under the rules that the job gives. */
export function mapFile(drawEdits?: DrawEdits): CourseMaker {
  return {
    options: ["file", "map", "seed", "routes"],
    async lay(job, onWarning) {
      const { file = "" } = job;
      const bytes = readBytes(file);
      if (scenarioText(file, bytes) !== undefined) {
        throw fileError(file, undefined, 'this is a scenario file. Name its map, or run its rows with "tilesim route".');
      }
      const { grid, unitSize, warnings } = loadMap(file, job.map, bytes);
      for (const warning of warnings) onWarning?.(warning);
      const { width, height, costs, ...rules } = grid;
      const map = job.cropped ? cropped({ width, height, costs }, job) : { width, height, costs };
      const edits = drawEdits?.(map, job.seed) ?? [];
      const { bySide, fewest, most } = MAP_TRIPS;
      const count = job.routes ?? Math.max(fewest, Math.min(most, Math.round(bySide / Math.sqrt(map.costs.length))));
      // On the scene's engine, this grid would count toward its peak memory.
      using engine = await createEngine();
      const trips = drawConnectedTrips(
        gridsOf(engine, { map: edited(map, edits), rules, unitSize }).grid,
        count,
        new Random(`${job.seed} trips`),
      );
      return { map, rules, unitSize, edits, trips };
    },
  };
}
