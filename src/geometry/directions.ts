// The one order of directions, as in assembly/geometry/directions.ts: the sides clockwise from north, then the diagonals from north-east.

export const STEP_X: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];
export const STEP_Y: readonly number[] = [-1, 0, 1, 0, -1, 1, 1, -1];
export const SIDES = 4;

/** The direction of each step, as a 3×3 picture. */
const BY_STEP = [7, 0, 4, 3, -1, 1, 6, 2, 5];

/** The direction of a step of -1, 0 or 1 on each axis. */
export const directionOf = (stepX: number, stepY: number): number => BY_STEP[3 * stepY + stepX + 4];
export const opposite = (direction: number): number => direction ^ 2;
export const isDiagonal = (direction: number): boolean => direction >= SIDES;
