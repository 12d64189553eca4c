// One pass over a block, line by line. A tile is offered the three tiles of the line behind it, so a whole line is four vectors' work.
//
//   a b c      T = min(T, entry(T) + min(b, a + slant, c + slant))
//   d T e
//
// The slant from `a` depends on the moves:
//
//   eight, forward     the surcharge of T
//   eight, backward    the surcharge of a, which is the tile that the route enters
//   four               entry(d): two side steps, so that one pass can follow a staircase
//   hexes              nothing where a and T touch, and else entry(d)
//
// With eight moves, a wall at b or d closes the slant: the signed maximum of a label and a wall's entry is UNREACHED.
// A label counts its own tile's entry in both directions of search, which is why only the surcharge tells them apart.
import { ENTRY, SURCHARGE } from "./ground";
import { CELL, Lanes, LINE, LINES, PITCH, VECTOR } from "./plane";

export const FOUR: i32 = 0;
export const HEX: i32 = 1;
export const EIGHT: i32 = 2;
/** Eight moves, where it takes walls at both b and d to close a slant. */
export const EIGHT_CUTTING: i32 = 3;

/** On hexes, the slants up or down the lanes, from even or odd ones. */
export const UP_EVEN: i32 = 1;
export const UP_ODD: i32 = 2;
export const DOWN_EVEN: i32 = 4;
export const DOWN_ODD: i32 = 8;

export function firstLine(lines: i32, way: i32): i32 {
  return way > 0 ? ctz(lines) : 31 - clz(lines);
}

/** `ground` is the new line's, and `behind` the last one's. */
class Pass {
  @inline static lanesOf(slants: i32, even: i32, odd: i32): v128 {
    return i32x4.gt_s(v128.and(i32x4.splat(slants), i32x4(even, odd, even, odd)), i32x4.splat(0));
  }

  /** The part of a slant that is known in the lane where it starts. */
  @inline static leave(moves: i32, backward: bool, labels: v128, ground: usize, behind: usize, detours: v128): v128 {
    if (moves === FOUR) return i32x4.add(labels, v128.load(ground, ENTRY));
    if (moves === HEX) return i32x4.add(labels, v128.and(v128.load(ground, ENTRY), detours));
    if (backward) labels = i32x4.add(labels, v128.load(behind, SURCHARGE));
    return moves === EIGHT ? i32x4.max_s(labels, v128.load(ground, ENTRY)) : labels;
  }

  /** The price of the best of three ways in. */
  @inline static arrive(moves: i32, backward: bool, straight: v128, before: v128, after: v128, ground: usize, behind: usize): v128 {
    if (moves === EIGHT_CUTTING) {
      before = i32x4.max_s(before, i32x4.min_s(v128.load(behind, ENTRY), v128.load(ground - CELL, ENTRY)));
      after = i32x4.max_s(after, i32x4.min_s(v128.load(behind, ENTRY), v128.load(ground + CELL, ENTRY)));
    }
    let slant = i32x4.min_u(before, after);
    if (moves === EIGHT) slant = i32x4.max_s(slant, v128.load(behind, ENTRY));
    if (moves >= EIGHT && !backward) slant = i32x4.add(slant, v128.load(ground, SURCHARGE));
    return i32x4.add(i32x4.min_u(straight, slant), v128.load(ground, ENTRY));
  }

  @inline static run(moves: i32, backward: bool, labels: usize, ground: usize, stale: i32, way: i32, detours: i32): i32 {
    const first = firstLine(stale, way);
    const step = way * LINE;
    const notLast = ~(way > 0 ? 1 << PITCH : 1);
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
    do {
      const behind = ground;
      stale &= ~line;
      line = rotl(line, way);
      labels += step;
      ground += step;
      // What goes up the lanes, and what goes down them. They differ only on hexes.
      const upA = Pass.leave(moves, backward, a, ground, behind, upDetours);
      const upB = Pass.leave(moves, backward, b, ground + VECTOR, behind + VECTOR, upDetours);
      const upC = Pass.leave(moves, backward, c, ground + 2 * VECTOR, behind + 2 * VECTOR, upDetours);
      const upD = Pass.leave(moves, backward, d, ground + 3 * VECTOR, behind + 3 * VECTOR, upDetours);
      const downA = moves === HEX ? Pass.leave(HEX, backward, a, ground, behind, downDetours) : upA;
      const downB = moves === HEX ? Pass.leave(HEX, backward, b, ground + VECTOR, behind, downDetours) : upB;
      const downC = moves === HEX ? Pass.leave(HEX, backward, c, ground + 2 * VECTOR, behind, downDetours) : upC;
      const downD = moves === HEX ? Pass.leave(HEX, backward, d, ground + 3 * VECTOR, behind, downDetours) : upD;
      // An outer lane has only one slant. In place of the other it takes its own lane's, which never beats the straight step.
      const beforeA = v128.shuffle<u32>(upA, upA, 0, 0, 1, 2);
      const afterD = v128.shuffle<u32>(downD, downD, 1, 2, 3, 3);

      // Each vector is stored before the next is loaded. V8 would else load all first, and run out of registers.
      const oldA = v128.load(labels);
      a = i32x4.min_u(oldA, Pass.arrive(moves, backward, a, beforeA, Lanes.after(downA, downB), ground, behind));
      v128.store(labels, a);
      const oldB = v128.load(labels, VECTOR);
      b = Pass.arrive(moves, backward, b, Lanes.before(upA, upB), Lanes.after(downB, downC), ground + VECTOR, behind + VECTOR);
      b = i32x4.min_u(oldB, b);
      v128.store(labels, b, VECTOR);
      const oldC = v128.load(labels, 2 * VECTOR);
      c = Pass.arrive(moves, backward, c, Lanes.before(upB, upC), Lanes.after(downC, downD), ground + 2 * VECTOR, behind + 2 * VECTOR);
      c = i32x4.min_u(oldC, c);
      v128.store(labels, c, 2 * VECTOR);
      const oldD = v128.load(labels, 3 * VECTOR);
      d = i32x4.min_u(oldD, Pass.arrive(moves, backward, d, Lanes.before(upC, upD), afterD, ground + 3 * VECTOR, behind + 3 * VECTOR));
      v128.store(labels, d, 3 * VECTOR);

      const changed = Lanes.bits(i32x4.gt_s(oldA, a), i32x4.gt_s(oldB, b), i32x4.gt_s(oldC, c), i32x4.gt_s(oldD, d));
      const changedLine = select(line, 0, changed);
      stale |= changedLine;
      changes |= changed | (changedLine << LINES);
      const swapped = upDetours;
      upDetours = downDetours;
      downDetours = swapped;
    } while (stale & notLast);
    return changes;
  }
}

// A function for each, or the compiler merges the loops again and leaves their tests inside.
function passFour(labels: usize, ground: usize, stale: i32, way: i32): i32 {
  return Pass.run(FOUR, false, labels, ground, stale, way, 0);
}
function passHex(labels: usize, ground: usize, stale: i32, way: i32, detours: i32): i32 {
  return Pass.run(HEX, false, labels, ground, stale, way, detours);
}
function passForward(labels: usize, ground: usize, stale: i32, way: i32): i32 {
  return Pass.run(EIGHT, false, labels, ground, stale, way, 0);
}
function passBackward(labels: usize, ground: usize, stale: i32, way: i32): i32 {
  return Pass.run(EIGHT, true, labels, ground, stale, way, 0);
}
function passCutting(backward: bool, labels: usize, ground: usize, stale: i32, way: i32): i32 {
  return Pass.run(EIGHT_CUTTING, backward, labels, ground, stale, way, 0);
}

/**
 * Sweeps on from the `stale` lines, to higher ones if `way` is 1 and lower ones if it is -1, for as long as labels fall.
 * Returns the lines that changed in its high half, and the lanes in its low half.
 * On hexes, `detours` are the slants from the first line whose two tiles do not touch. Up and down swap at each line.
 */
export function pass(moves: i32, backward: bool, labels: usize, ground: usize, stale: i32, way: i32, detours: i32): i32 {
  if (moves === EIGHT) return backward ? passBackward(labels, ground, stale, way) : passForward(labels, ground, stale, way);
  if (moves === EIGHT_CUTTING) return passCutting(backward, labels, ground, stale, way);
  return moves === FOUR ? passFour(labels, ground, stale, way) : passHex(labels, ground, stale, way, detours);
}
