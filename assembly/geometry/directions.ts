// The one order of directions, which is also the documented order of ties in a flow field. North is toward row 0.
//
//   7 0 4      The sides run clockwise from north, and the diagonals from north-east.
//   3 · 1      So the diagonal on a side's right is that side + SIDES,
//   6 2 5      and flipping one bit turns any direction round.

export const NORTH: i32 = 0;
export const EAST: i32 = 1;
export const SOUTH: i32 = 2;
export const WEST: i32 = 3;
export const SIDES: i32 = 4;
export const DIRECTIONS: i32 = 8;

/** Sets of directions have a bit for each. */
export const ALL_SIDES: i32 = 0x0f;
export const ALL_DIAGONALS: i32 = 0xf0;
export const NORTH_AND_SOUTH: i32 = (1 << NORTH) | (1 << SOUTH);
export const EAST_AND_WEST: i32 = (1 << EAST) | (1 << WEST);

const STEPS_X = memory.data<i8>([0, 1, 0, -1, 1, 1, -1, -1]);
const STEPS_Y = memory.data<i8>([-1, 0, 1, 0, -1, 1, 1, -1]);
const BY_STEP = memory.data<i8>([7, 0, 4, 3, -1, 1, 6, 2, 5]);

export class Direction {
  @inline static x(direction: i32): i32 {
    return load<i8>(direction, STEPS_X);
  }
  @inline static y(direction: i32): i32 {
    return load<i8>(direction, STEPS_Y);
  }
  /** The direction of a step of -1, 0 or 1 on each axis. */
  @inline static of(stepX: i32, stepY: i32): i32 {
    return load<i8>(3 * stepY + stepX + 4, BY_STEP);
  }
  @inline static opposite(direction: i32): i32 {
    return direction ^ 2;
  }
}
