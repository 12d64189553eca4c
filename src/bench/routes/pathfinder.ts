// A user's own pathfinder, for `--against`: loading it, and working out what its answers cost under the map's rules.

import { Geometry, type Grid, type Point } from "../../index.js";
import { describe, isRecord } from "../../support/checks.js";
import type { Trip } from "../inputs/maps.js";
import { pointOf } from "../inputs/trips.js";
import { describeThrown } from "../isolation.js";
import { isPromised } from "../timing.js";
import { blaming, failure, importDefault } from "../user-code.js";
import type { Course } from "./courses.js";

/** A route's cost, Infinity for no route, or why it cannot be walked. */
export type Verdict = number | { readonly fault: string };

interface Pathfinder {
  findRoute(from: Point, to: Point): unknown;
  setCost?(x: number, y: number, cost: number): unknown;
}

export interface LoadedPathfinder {
  search(trip: Trip): unknown;
  keep(found: unknown, trip: Trip): Verdict;
  setCost?(x: number, y: number, cost: number): unknown;
}

const OPEN_CORNERS_NEEDED = { never: 2, one: 1, always: 0 };

export const showPoint = ({ x, y }: Point): string => `${x},${y}`;
const isSame = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;

function toPoint(step: unknown, width: number): Point {
  if (typeof step === "number") return pointOf(step, width);
  return Array.isArray(step) ? { x: step[0], y: step[1] } : ((step ?? {}) as Point);
}

/** Steps may run either way, and may leave out the start. `grid` says what the unit pays for each tile. */
function walk(steps: Point[], { from, to }: Trip, grid: Grid, { rules }: Course): Verdict {
  const { wrap, moves, hex, diagonalCost = Math.SQRT2, cutCorners = "never" } = rules;
  const geometry = new Geometry({ width: grid.width, height: grid.height, wrap, moves, hex });
  if (steps.length > 1 && isSame(steps[0], to)) steps.reverse();
  let [here, cost] = [from, 0];
  for (const next of isSame(steps[0], from) ? steps.slice(1) : steps) {
    const fault = (what: string): Verdict => ({ fault: `it ${what} from ${showPoint(here)} to ${showPoint(next)}` });
    if (!geometry.neighbours(here).some((point) => isSame(point, next))) return fault("jumps");
    if (grid.cost(next.x, next.y) === 0) return fault("walks into a wall");
    const isDiagonal = !hex && next.x !== here.x && next.y !== here.y;
    const openCorners = Math.sign(grid.cost(here.x, next.y)) + Math.sign(grid.cost(next.x, here.y));
    if (isDiagonal && openCorners < OPEN_CORNERS_NEEDED[cutCorners]) return fault("cuts a corner");
    cost += grid.cost(next.x, next.y) * (isDiagonal ? diagonalCost : 1);
    here = next;
  }
  return isSame(here, to) ? cost : { fault: `it ends at ${showPoint(here)}` };
}

/** Undefined for an answer of no known shape. */
export function verdictOn(found: unknown, trip: Trip, grid: Grid, course: Course): Verdict | undefined {
  if (found === null || found === undefined) return Number.POSITIVE_INFINITY;
  if (Array.isArray(found) || ArrayBuffer.isView(found)) {
    const steps = Array.from(found as ArrayLike<unknown>, (step) => toPoint(step, grid.width));
    if (!steps.every(({ x, y }) => typeof x === "number" && typeof y === "number")) return undefined;
    return steps.length === 0 ? Number.POSITIVE_INFINITY : walk(steps, trip, grid, course);
  }
  const cost = isRecord(found) ? found.cost : found;
  if (typeof cost !== "number" || Number.isNaN(cost)) return undefined;
  return cost < 0 ? Number.POSITIVE_INFINITY : cost;
}

/** The module gets copies of the costs and of each trip, so that nothing it does can change tilesim's work. */
export async function loadPathfinder(path: string, subject: string, course: Course, grid: Grid): Promise<LoadedPathfinder> {
  const setUp = await importDefault<(map: object) => Pathfinder | Pathfinder["findRoute"]>(path, subject);
  const { map, rules, unitSize = 1 } = course;
  const made = await blaming(subject, () => setUp({ ...map, costs: map.costs.slice(), ...rules, unitSize }));
  const finder = typeof made === "function" ? { findRoute: made } : made;
  if (typeof finder?.findRoute !== "function") throw failure(subject, "must return an object with a findRoute(from, to) method.");
  if (finder.setCost != null && typeof finder.setCost !== "function") {
    throw failure(subject, `gave ${describe(finder.setCost)} as setCost, not a function.`);
  }
  const blame = (error: unknown, { from, to }: Trip): never => {
    throw failure(subject, `threw on the trip from ${showPoint(from)} to ${showPoint(to)}: ${describeThrown(error)}`, error);
  };
  return {
    search(trip) {
      try {
        const found = finder.findRoute({ ...trip.from }, { ...trip.to });
        return isPromised(found) ? Promise.resolve(found).catch((error) => blame(error, trip)) : found;
      } catch (error) {
        return blame(error, trip);
      }
    },
    keep(found, trip) {
      const verdict = verdictOn(found, trip, grid, course);
      if (verdict !== undefined) return verdict;
      const shapes = "its cost, an object with a cost, a list of its tiles as { x, y }, [x, y] or numbers, or null";
      throw failure(subject, `gave ${describe(found)} as a route. Return ${shapes}.`);
    },
    setCost: finder.setCost?.bind(finder),
  };
}
