// Straight lines, by a digital differential analyser: a position on each axis in 32.32 fixed point, which gains its slope at every step.
//
// A position exactly between two tiles is rounded onward on the leading axis and back on the other. So in a line of
// |dx| + |dy| steps, as four moves need, exactly one axis changes at each step.

const FRACTION_BITS: i64 = 32;
const HALF: i64 = (<i64>1) << 31;
/** More than a slope's rounding adds up to along the longest line, and less than any other position's gap from a half. */
const NUDGE: i64 = 1 << 15;

export class Line {
  @inline static slope(way: i32, steps: i32): i64 {
    return ((<i64>way) << FRACTION_BITS) / max(steps, 1);
  }
  @inline static leading(from: i32, way: i32): i64 {
    return ((<i64>from) << FRACTION_BITS) + HALF + select<i64>(-NUDGE, NUDGE, way < 0);
  }
  @inline static trailing(from: i32, way: i32): i64 {
    return Line.leading(from, ~way);
  }
  @inline static tile(position: i64): i32 {
    return <i32>(position >> FRACTION_BITS);
  }
}
