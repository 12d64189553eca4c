// Headings, and plans: short runs of steps packed into one integer, as assembly/sea/plan.ts lays out.
// A monster that follows one reads nothing from the map.
import { STEP_BITS, STEP_MASK } from "../../../engine/generated/kernels.js";
import * as compass from "../../../geometry/directions.js";

export { EMPTY_PLAN, LONGEST_PLAN, NO_PLAN, STEP_BITS, STEP_MASK } from "../../../engine/generated/kernels.js";

/** Clockwise from north, which is up the map. A heading is an index into this list: saves and `units.heading` fix its order. */
export const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"] as const;
/** One of the eight ways to sail. North is toward row 0. */
export type Direction = (typeof DIRECTIONS)[number];

/** By heading: the geometry's direction. Its sides and its diagonals take turns. */
const COMPASS = DIRECTIONS.map((_, heading) => (heading >> 1) + (heading & 1) * compass.SIDES);
const HEADINGS = Uint8Array.from(COMPASS, (_, direction) => COMPASS.indexOf(direction));
export const STEP_X = Int8Array.from(COMPASS, (direction) => compass.STEP_X[direction]);
export const STEP_Y = Int8Array.from(COMPASS, (direction) => compass.STEP_Y[direction]);

export const headingOf = (stepX: number, stepY: number): number => HEADINGS[compass.directionOf(stepX, stepY)];
export const opposite = (heading: number): number => (heading + DIRECTIONS.length / 2) & STEP_MASK;

/** The plan with one more step in front. */
export const prepend = (heading: number, plan: number): number => (plan << STEP_BITS) | heading;
