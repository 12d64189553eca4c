// A plan is a short run of steps packed into one integer: three bits for each heading, the next one lowest, under a 1 that marks the end.
// Headings run clockwise from north, as saves fix, so the geometry's sides and diagonals take turns.
import { Direction, Line, SIDES } from "../geometry";

export const STEP_BITS: i32 = 3;
export const STEP_MASK: i32 = 7;
export const LONGEST_PLAN: i32 = 10;
export const EMPTY_PLAN: i32 = 1;
export const NO_PLAN: i32 = 0;

export class Heading {
  @inline static direction(heading: i32): i32 {
    return (heading >> 1) + (heading & 1) * SIDES;
  }
  @inline static of(direction: i32): i32 {
    return 2 * (direction % SIDES) + direction / SIDES;
  }
}

/** The steps of a straight line to an offset, or as many as a plan holds. */
export function straightPlan(dx: i32, dy: i32): i32 {
  const length = max(abs(dx), abs(dy));
  const steps = min(length, LONGEST_PLAN);
  const slopeX = Line.slope(dx, length);
  const slopeY = Line.slope(dy, length);
  // Halves round up whichever way the line runs.
  let x = Line.leading(0, 0);
  let y = x;
  let plan = EMPTY_PLAN << (STEP_BITS * steps);
  for (let step = 0; step < steps; step++, x += slopeX, y += slopeY) {
    plan |= Heading.of(Direction.of(Line.tile(x + slopeX) - Line.tile(x), Line.tile(y + slopeY) - Line.tile(y))) << (STEP_BITS * step);
  }
  return plan;
}
