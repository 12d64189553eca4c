// Sets a course up on a grid, to be searched in one of several ways.
import type { Engine, FlowField, Grid, Route } from "../../index.js";
import type { Trip } from "../inputs/maps.js";
import type { BuiltInWorkload, Phase } from "../scene.js";
import { type Course, gridsOf } from "./courses.js";
import { type RouteDetail, routeDetail, timeQueries } from "./queries.js";

export interface Way {
  readonly prepared?: boolean;
  readonly approximate?: boolean;
  /** In place of a `findRoute` for each trip: one `findRoutes` for all, or a flow field to each goal. */
  readonly call?: "findRoutes" | "flowField";
}

export interface RouteWorkload extends BuiltInWorkload {
  readonly course: Course;
  readonly way: Way;
  readonly grid: Grid;
  /** What each trip cost in the last round. */
  readonly costs: Float64Array;
  /** The last round's routes, if they were asked for in one call. */
  routes(): readonly (Route | null)[];
  /** The last round's last flow field. */
  field(): FlowField | undefined;
  search(trip: Trip): Route | null;
}

export const costOf = (route: Route | null): number => route?.cost ?? Number.POSITIVE_INFINITY;

export const buildsAhead = ({ prepared = false, approximate = false }: Way): boolean => prepared || approximate;

export async function setUpRoutes(engine: Engine, course: Course, way: Way): Promise<RouteWorkload> {
  const { trips, edits } = course;
  const { terrain, grid } = gridsOf(engine, course);
  const phases: Phase[] = [];
  const timePhase = async (name: string, work: () => unknown): Promise<void> => {
    const start = performance.now();
    await work();
    phases.push({ name, milliseconds: performance.now() - start });
  };
  const options = { approximate: way.approximate };
  const search = ({ from, to }: Trip): Route | null => grid.findRoute(from, to, options);
  const costs = new Float64Array(trips.length);
  let routes: (Route | null)[] = [];
  let field: FlowField | undefined;
  const rounds = {
    findRoute(): void {
      for (let i = 0; i < trips.length; i++) costs[i] = costOf(search(trips[i]));
    },
    async findRoutes(): Promise<void> {
      routes = await grid.findRoutes(trips, options);
      costs.set(routes.map(costOf));
    },
    flowField(): void {
      for (const [i, { from, to }] of trips.entries()) {
        field = grid.flowField([to], { into: field });
        costs[i] = field.costs[from.y * grid.width + from.x];
      }
    },
  };

  const usedBefore = engine.memory.used;
  if (way.prepared) await timePhase("prepare", () => grid.prepare());
  // Approximate routes survey the map as they go. That has to come first, or the edits would have nothing to spoil.
  if (way.approximate) await timePhase("first round", rounds.findRoute);
  const preparedMemory = engine.memory.peak - usedBefore;
  const expansionsBefore = grid.counters.expansions;
  if (edits.length > 0) {
    await timePhase("edits", () => {
      for (const { x, y, cost } of edits) terrain.setCost(x, y, cost);
    });
  }
  return {
    course,
    way,
    grid,
    costs,
    search,
    routes: () => routes,
    field: () => field,
    items: trips.length,
    round: rounds[way.call ?? "findRoute"],
    counters: () => ({ expansions: grid.counters.expansions - expansionsBefore, ...(buildsAhead(way) && { preparedMemory }) }),
    phases: () => phases,
  };
}

/** Times each trip by itself, if the workload is one of single routes. */
export async function detailOf(workload: BuiltInWorkload, onProgress?: () => void): Promise<RouteDetail | undefined> {
  const { course, way, search } = workload as Partial<RouteWorkload>;
  if (!course || !search || way?.call === "flowField") return undefined;
  const runner = { search, keep: (route: Route | null) => route };
  const [{ found, milliseconds }] = await timeQueries([runner], course.trips, { onProgress: () => onProgress?.() });
  return routeDetail(course, found, found.map(costOf), milliseconds);
}
