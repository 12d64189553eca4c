// A leg is the run of tiles that an edge stands for, in one i32. Its lowest bit says that it is walked from the far end.
//
//   a line    dy (15 bits) | dx (15 bits) | 1 | reversed            on a uniform grid
//   steps     a 1, then up to 14 sides, the first lowest | 1 0 | reversed     on a weighted grid
//   a join    its number | 0 0 | reversed                           two legs in a row, kept in the hierarchy

import { Direction } from "../../geometry";

export type Leg = i32;

const REVERSED: i32 = 1;
const LINE: i32 = 2;
const STEPS: i32 = 4;
const LINE_SHIFT: i32 = 2;
const SHIFT: i32 = 3;
const OFFSET_BITS: i32 = 15;
const SIDE_BITS: i32 = 2;
const MAX_STEP_BITS: i32 = 28;

const NO_STEPS: u32 = 1;

/** The sides of a leg of steps, under their leading 1. */
export class Sides {
  @inline static first(steps: u32): i32 {
    return steps & ((1 << SIDE_BITS) - 1);
  }

  @inline static count(steps: u32): i32 {
    return (31 - clz(steps)) / SIDE_BITS;
  }

  @inline static rest(steps: u32): u32 {
    return steps >> SIDE_BITS;
  }
}

export class Legs {
  @inline static line(dx: i32, dy: i32): Leg {
    return (((dy << OFFSET_BITS) | (dx & ((1 << OFFSET_BITS) - 1))) << LINE_SHIFT) | LINE;
  }

  @inline static step(side: i32): Leg {
    return (((NO_STEPS << SIDE_BITS) | side) << SHIFT) | STEPS;
  }

  @inline static join(index: i32): Leg {
    return index << SHIFT;
  }

  @inline static reverse(leg: Leg): Leg {
    return leg ^ REVERSED;
  }

  /** 1 for a leg that is walked from the far end, else 0. */
  @inline static reversal(leg: Leg): i32 {
    return leg & REVERSED;
  }

  @inline static isLine(leg: Leg): bool {
    return (leg & LINE) !== 0;
  }

  @inline static isJoin(leg: Leg): bool {
    return (leg & (LINE | STEPS)) === 0;
  }

  @inline static dx(line: Leg): i32 {
    return ((line << OFFSET_BITS) >> (OFFSET_BITS + LINE_SHIFT)) * (1 - 2 * Legs.reversal(line));
  }

  @inline static dy(line: Leg): i32 {
    return (line >> (OFFSET_BITS + LINE_SHIFT)) * (1 - 2 * Legs.reversal(line));
  }

  @inline static index(join: Leg): i32 {
    return join >> SHIFT;
  }

  /** The sides of a leg of steps in walking order, under their leading 1. */
  static sides(leg: Leg): u32 {
    let steps = u32(leg) >> SHIFT;
    if (!Legs.reversal(leg)) return steps;
    let turned = NO_STEPS;
    for (; steps !== NO_STEPS; steps = Sides.rest(steps)) turned = (turned << SIDE_BITS) | Direction.opposite(Sides.first(steps));
    return turned;
  }

  /** One leg of steps in place of two, or 0 if they are of another kind or too long. */
  static merge(first: Leg, second: Leg): Leg {
    if ((first | second) & LINE || !(first & second & STEPS)) return 0;
    const firstBits = 31 - SHIFT - clz(first);
    if (firstBits + 31 - SHIFT - clz(second) > MAX_STEP_BITS) return 0;
    return ((Legs.sides(first) + ((Legs.sides(second) - NO_STEPS) << firstBits)) << SHIFT) | STEPS;
  }
}
