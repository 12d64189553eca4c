// A sector is a wedge of rows that lead away from the viewer: a quarter of the view over squares, and a sixth over hexes.
// A ray is known by its slope, column / depth. A wall stops the rays that cross its row within half a tile of its centre.
//
//   depth 3    · · · ·     ·        The wall at depth 2, column 1 shades the slopes from 1/4 to 3/4.
//   depth 2      · · · # ·          That hides the centres of columns 1 and 2 at depth 3.
//   depth 1        · · ·
//                    @
//
// Slopes are in the 32.32 fixed point of a Line. Every one is a fraction over at most twice a map's side, so the nudge
// that settles a Line's ties makes each rounding below exact.
import { Line } from "../geometry";

export class Slope {
  /** Of the ray between a column and the one before it. */
  @inline static before(depth: i32, column: i32): i64 {
    return Line.slope(2 * column - 1, 2 * depth);
  }

  /** The first and last columns that a beam from `low` to `high` falls on. Touching an end is not enough. */
  @inline static firstLit(depth: i32, low: i64): i32 {
    return Line.tile(Line.leading(0, 1) + depth * low);
  }
  @inline static lastLit(depth: i32, high: i64): i32 {
    return Line.tile(Line.trailing(0, 1) + depth * high);
  }

  /** The first and last columns whose centres lie in the beam, or on its edge. */
  @inline static firstCentre(depth: i32, low: i64): i32 {
    return Line.tile(Line.trailing(0, 1) + Line.slope(1, 2) + depth * low);
  }
  @inline static lastCentre(depth: i32, high: i64): i32 {
    return Line.tile(Line.leading(0, 1) - Line.slope(1, 2) + depth * high);
  }
}
