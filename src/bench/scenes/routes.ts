import { type Engine, Grid, type Route, type Seed, type Wrap } from "../../index.js";
import { type CostMap, caveMap, drawTrips, roomMap, type Trip, weightedMap } from "../inputs/maps.js";
import { loadScenario } from "../inputs/scenario.js";
import { DEFAULT_SIZE, type Job, type Measure, type Phase, type Scene, TIME_AND_MEMORY, type Workload } from "../scene.js";

export interface RouteWorkload extends Workload {
  readonly map: CostMap;
  readonly trips: readonly Trip[];
  /** What each trip cost in the last round. */
  readonly costs: Float64Array;
  /** The last round's routes, if they were asked for in one call. */
  routes(): readonly (Route | null)[];
}

interface Course {
  readonly options: Scene["options"];
  lay(job: Job): { map: CostMap; trips: readonly Trip[] };
}

interface Way {
  readonly moves: 4 | 8;
  readonly wrap?: Wrap;
  readonly prepared?: boolean;
  readonly inOneCall?: boolean;
}

const MOST_ROWS = 1000;
const FEWEST_ROUTES = 16;

/** `routes` is the number in a round up to 512². Larger maps have longer searches, and get fewer. */
function seeded(generate: (side: number, seed: Seed) => CostMap, routes: number): Course {
  return {
    options: ["size", "seed", "routes"],
    lay(job) {
      const map = generate(job.size, job.seed);
      const scaled = Math.max(FEWEST_ROUTES, Math.round(routes * Math.min(1, DEFAULT_SIZE / job.size)));
      return { map, trips: drawTrips(map, job.routes ?? scaled, job.seed) };
    },
  };
}

const weighted = seeded(weightedMap, 64);
const scenario: Course = { options: ["file", "routes"], lay: ({ file = "", routes = MOST_ROWS }) => loadScenario(file, routes) };

async function openRoutes(engine: Engine, { map, trips }: ReturnType<Course["lay"]>, way: Way): Promise<RouteWorkload> {
  const grid = new Grid(engine, { width: map.width, height: map.height, costs: map.costs, moves: way.moves, wrap: way.wrap });
  const phases: Phase[] = [];
  const [start, usedBefore] = [performance.now(), engine.memory.used];
  if (way.prepared) {
    await grid.prepare();
    phases.push({ name: "prepare", milliseconds: performance.now() - start });
  }
  const preparedMemory = engine.memory.peak - usedBefore;
  const costs = new Float64Array(trips.length);
  let routes: (Route | null)[] = [];

  const oneByOne = (): number => {
    for (let i = 0; i < trips.length; i++) costs[i] = grid.findRoute(trips[i].from, trips[i].to)?.cost ?? Number.POSITIVE_INFINITY;
    return trips.length;
  };
  const inOneCall = async (): Promise<number> => {
    routes = await grid.findRoutes(trips);
    costs.set(routes.map((route) => route?.cost ?? Number.POSITIVE_INFINITY));
    return trips.length;
  };
  return {
    map,
    trips,
    costs,
    routes: () => routes,
    run: way.inOneCall ? inOneCall : oneByOne,
    counters: () => ({ expansions: grid.counters.expansions, ...(way.prepared && { preparedMemory }) }),
    phases: () => phases,
  };
}

function routeScene(name: string, about: string, course: Course, way: Way): Scene<RouteWorkload> {
  const measures: Measure[] = [...TIME_AND_MEMORY, "expansions", ...(way.prepared ? (["preparedMemory"] as const) : [])];
  return { name, about, item: "route", options: course.options, measures, open: (engine, job) => openRoutes(engine, course.lay(job), way) };
}

function uniformScene(place: string, about: string, course: Course, moves: 4 | 8): Scene<RouteWorkload> {
  return routeScene(`${place}-${moves}`, `${about}, ${moves} moves, prepared`, course, { moves, prepared: true });
}

export const ROUTE_SCENES = {
  weighted: routeScene("routes", "routes with 4 moves, 30% of tiles blocked, costs from 1 to 8", weighted, { moves: 4 }),
  prepared: routeScene("routes-prepared", "the same after prepare()", weighted, { moves: 4, prepared: true }),
  torus: routeScene("routes-torus", "the same, unprepared, on a map that wraps both ways", weighted, { moves: 4, wrap: "both" }),
  batch: routeScene("routes-batch", "the same, unprepared, in one findRoutes call", weighted, { moves: 4, inOneCall: true }),
  rooms8: uniformScene("rooms", "routes through rooms", seeded(roomMap, 200), 8),
  caves8: uniformScene("caves", "routes through caves", seeded(caveMap, 200), 8),
  rooms4: uniformScene("rooms", "routes through rooms", seeded(roomMap, 1000), 4),
  caves4: uniformScene("caves", "routes through caves", seeded(caveMap, 1000), 4),
  scenario: routeScene("scenario", "the rows of a Moving AI scenario file, 8 moves, unprepared", scenario, { moves: 8 }),
  scenario8: uniformScene("scenario", "the same rows", scenario, 8),
  scenario4: uniformScene("scenario", "the same rows", scenario, 4),
};
