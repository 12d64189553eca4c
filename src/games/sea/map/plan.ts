// A plan is a short run of steps packed into one integer: three bits for each direction, the next one lowest, under a 1 that marks the end.
// A monster that follows one reads nothing from the map.
import * as compass from "../../../geometry/directions.js";
import { alongLine } from "../../../geometry/line.js";

/** Clockwise from north, which is up the map. A heading is an index into this list: saves and `units.heading` fix its order. */
export const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"] as const;
/** One of the eight ways to sail. North is toward row 0. */
export type Direction = (typeof DIRECTIONS)[number];

/** By heading: the geometry's direction. Its sides and its diagonals take turns. */
const COMPASS = DIRECTIONS.map((_, heading) => (heading >> 1) + (heading & 1) * compass.SIDES);
const HEADINGS = Uint8Array.from(COMPASS, (_, direction) => COMPASS.indexOf(direction));
export const STEP_X = Int8Array.from(COMPASS, (direction) => compass.STEP_X[direction]);
export const STEP_Y = Int8Array.from(COMPASS, (direction) => compass.STEP_Y[direction]);

export const STEP_BITS = 3;
export const STEP_MASK = 7;
export const LONGEST_PLAN = 10;
export const EMPTY_PLAN = 1;
export const NO_PLAN = 0;

export const headingOf = (stepX: number, stepY: number): number => HEADINGS[compass.directionOf(stepX, stepY)];
export const opposite = (heading: number): number => (heading + DIRECTIONS.length / 2) & STEP_MASK;
export const isDiagonal = (heading: number): boolean => (heading & 1) === 1;

/** The plan with one more step in front. */
export const prepend = (heading: number, plan: number): number => (plan << STEP_BITS) | heading;

function straightPlan(dx: number, dy: number): number {
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  const stride = (way: number, step: number): number => alongLine(way, step, length) - alongLine(way, step - 1, length);
  let plan = EMPTY_PLAN;
  for (let step = Math.min(length, LONGEST_PLAN); step > 0; step--) {
    plan = prepend(headingOf(stride(dx, step), stride(dy, step)), plan);
  }
  return plan;
}

const TABLE_SIDE = 2 * LONGEST_PLAN + 1;
const STRAIGHT_PLANS = new Int32Array(TABLE_SIDE * TABLE_SIDE).map((_, entry) =>
  straightPlan((entry % TABLE_SIDE) - LONGEST_PLAN, Math.floor(entry / TABLE_SIDE) - LONGEST_PLAN),
);

/** The steps of a straight line to this offset, or as many as a plan holds. */
export function planLine(dx: number, dy: number): number {
  if (Math.abs(dx) > LONGEST_PLAN || Math.abs(dy) > LONGEST_PLAN) return straightPlan(dx, dy);
  return STRAIGHT_PLANS[(dy + LONGEST_PLAN) * TABLE_SIDE + dx + LONGEST_PLAN];
}
