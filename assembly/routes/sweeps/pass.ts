// One pass over a block, line by line. A tile is offered the three tiles of the line behind it, so a whole line is four vectors' work.
//
//   a b c      T = min(T, entry(T) + min(b, a + slant, c + slant))
//   d T e
//
// The slant from `a` depends on the moves:
//
//   eight, forward     the surcharge of T; and there is no way if b or d is a wall
//   eight, backward    the surcharge of a, which is the tile that the route enters
//   four               entry(d): two side steps, so that one pass can follow a staircase
//   hexes              nothing where a and T touch, and else entry(d)
//
// A label counts its own tile's entry in both directions of search, which is why only the surcharge tells them apart.
import { ENTRY, SURCHARGE } from "./ground";
import { ALL_LINES, Lanes, LINE, LINES, PITCH, VECTOR } from "./plane";

export const FOUR: i32 = 0;
export const HEX: i32 = 1;
export const EIGHT_FORWARD: i32 = 2;
export const EIGHT_BACKWARD: i32 = 3;

/** On hexes, the slants up or down the lanes, from even or odd ones. */
export const UP_EVEN: i32 = 1;
export const UP_ODD: i32 = 2;
export const DOWN_EVEN: i32 = 4;
export const DOWN_ODD: i32 = 8;

export function firstLine(lines: i32, way: i32): i32 {
  return way > 0 ? ctz(lines) : 31 - clz(lines);
}

class Pass {
  @inline static lanesOf(slants: i32, even: i32, odd: i32): v128 {
    return i32x4.gt_s(v128.and(i32x4.splat(slants), i32x4(even, odd, even, odd)), i32x4.splat(0));
  }

  /** The part of a slant that is known in the lane where it starts. `ground` is the new line's, and `behind` the last one's. */
  @inline static leaving(moves: i32, labels: v128, ground: usize, behind: usize, at: usize, detours: v128): v128 {
    const entry = v128.load(ground + at, ENTRY);
    if (moves === FOUR) return i32x4.add(labels, entry);
    if (moves === HEX) return i32x4.add(labels, v128.and(entry, detours));
    return i32x4.max_s(moves === EIGHT_BACKWARD ? i32x4.add(labels, v128.load(behind + at, SURCHARGE)) : labels, entry);
  }

  @inline static offer(moves: i32, straight: v128, before: v128, after: v128, ground: usize, behind: usize, at: usize): v128 {
    let slant = i32x4.min_u(before, after);
    if (moves >= EIGHT_FORWARD) slant = i32x4.max_s(slant, v128.load(behind + at, ENTRY));
    if (moves === EIGHT_FORWARD) slant = i32x4.add(slant, v128.load(ground + at, SURCHARGE));
    return i32x4.add(i32x4.min_u(straight, slant), v128.load(ground + at, ENTRY));
  }

  @inline static run(moves: i32, labels: usize, ground: usize, stale: i32, way: i32, detours: i32): i32 {
    const first = firstLine(stale, way);
    const step = way * LINE;
    const end = way > 0 ? labels + PITCH * LINE : labels;
    labels += first * LINE;
    ground += first * LINE;
    let a = v128.load(labels);
    let b = v128.load(labels, VECTOR);
    let c = v128.load(labels, 2 * VECTOR);
    let d = v128.load(labels, 3 * VECTOR);
    let upDetours = Pass.lanesOf(detours, UP_EVEN, UP_ODD);
    let downDetours = Pass.lanesOf(detours, DOWN_EVEN, DOWN_ODD);
    let line = 1 << first;
    let changes = 0;
    let changed = 0;
    do {
      const behind = ground;
      stale &= ~line;
      line = rotl(line, way);
      labels += step;
      ground += step;
      // What goes up the lanes, and what goes down them. They differ only on hexes.
      const upA = Pass.leaving(moves, a, ground, behind, 0, upDetours);
      const upB = Pass.leaving(moves, b, ground, behind, VECTOR, upDetours);
      const upC = Pass.leaving(moves, c, ground, behind, 2 * VECTOR, upDetours);
      const upD = Pass.leaving(moves, d, ground, behind, 3 * VECTOR, upDetours);
      const downA = moves === HEX ? Pass.leaving(moves, a, ground, behind, 0, downDetours) : upA;
      const downB = moves === HEX ? Pass.leaving(moves, b, ground, behind, VECTOR, downDetours) : upB;
      const downC = moves === HEX ? Pass.leaving(moves, c, ground, behind, 2 * VECTOR, downDetours) : upC;
      const downD = moves === HEX ? Pass.leaving(moves, d, ground, behind, 3 * VECTOR, downDetours) : upD;
      // The two outer lanes have one slant, and take it twice.
      const afterA = Lanes.after(downA, downB);
      const beforeD = Lanes.before(upC, upD);
      const beforeA = moves === HEX ? v128.shuffle<u32>(a, upA, 0, 4, 5, 6) : v128.shuffle<u32>(upA, upA, 1, 0, 1, 2);
      const afterD = moves === HEX ? v128.shuffle<u32>(downD, d, 1, 2, 3, 7) : v128.shuffle<u32>(upD, upD, 1, 2, 3, 2);
      const oldA = v128.load(labels);
      a = i32x4.min_u(oldA, Pass.offer(moves, a, beforeA, afterA, ground, behind, 0));
      const oldB = v128.load(labels, VECTOR);
      b = i32x4.min_u(oldB, Pass.offer(moves, b, Lanes.before(upA, upB), Lanes.after(downB, downC), ground, behind, VECTOR));
      const oldC = v128.load(labels, 2 * VECTOR);
      c = i32x4.min_u(oldC, Pass.offer(moves, c, Lanes.before(upB, upC), Lanes.after(downC, downD), ground, behind, 2 * VECTOR));
      const oldD = v128.load(labels, 3 * VECTOR);
      d = i32x4.min_u(oldD, Pass.offer(moves, d, beforeD, afterD, ground, behind, 3 * VECTOR));
      v128.store(labels, a);
      v128.store(labels, b, VECTOR);
      v128.store(labels, c, 2 * VECTOR);
      v128.store(labels, d, 3 * VECTOR);
      changed = Lanes.bits(i32x4.eq(oldA, a), i32x4.eq(oldB, b), i32x4.eq(oldC, c), i32x4.eq(oldD, d)) ^ ALL_LINES;
      changes |= changed | (select(line, 0, changed) << LINES);
      const swapped = upDetours;
      upDetours = downDetours;
      downDetours = swapped;
    } while (labels !== end && changed | stale);
    return changes;
  }
}

/**
 * Sweeps on from the `stale` lines, to higher ones if `way` is 1 and lower ones if it is -1, for as long as labels fall.
 * Returns the lines that changed in its high half, and the lanes in its low half.
 * On hexes, `detours` are the slants from the first line whose two tiles do not touch. Up and down swap at each line.
 */
export function pass(moves: i32, labels: usize, ground: usize, stale: i32, way: i32, detours: i32): i32 {
  if (moves === EIGHT_FORWARD) return Pass.run(EIGHT_FORWARD, labels, ground, stale, way, 0);
  if (moves === EIGHT_BACKWARD) return Pass.run(EIGHT_BACKWARD, labels, ground, stale, way, 0);
  if (moves === FOUR) return Pass.run(FOUR, labels, ground, stale, way, 0);
  return Pass.run(HEX, labels, ground, stale, way, detours);
}
