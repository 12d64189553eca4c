// Blends the four (x, y) corners of each column for one (z, w) corner. That leaves three terms per column: a constant, and the
// slopes along z and w. Gradients are (±1, ±1, ±1, ±1), with the top four bits of the product of the corners' hashes as their signs.
//
// Layout: a chunk per 16 columns, holding 12 terms (three for each (z, w) slot) of 16 floats each.

import { AXIS_GROUP_BYTES, axisCorner, CORNERS, LANES } from "./axis";

export const CHUNK_TILES = 16;
export const TERMS_PER_CORNER = 3;
export const TERM_BYTES: i32 = CHUNK_TILES * sizeof<f32>();
export const CHUNK_BYTES: i32 = CORNERS * TERMS_PER_CORNER * TERM_BYTES;
const GROUPS_PER_CHUNK: u32 = CHUNK_TILES / LANES;

/** Which bit from the top of a hash is the gradient's sign along each axis. */
const enum Axis {
  X,
  Y,
  Z,
  W,
}

class Signs {
  @inline static apply(value: v128, signs: v128, axis: Axis): v128 {
    return v128.xor(value, v128.and(axis === Axis.X ? signs : i32x4.shl(signs, axis), i32x4.splat(i32.MIN_VALUE)));
  }

  /** Adds up four values, each times its gradient's component along the axis. */
  @inline static sum(a: v128, b: v128, c: v128, d: v128, signsA: v128, signsB: v128, signsC: v128, signsD: v128, axis: Axis): v128 {
    const first = f32x4.add(Signs.apply(a, signsA, axis), Signs.apply(b, signsB, axis));
    return f32x4.add(first, f32x4.add(Signs.apply(c, signsC, axis), Signs.apply(d, signsD, axis)));
  }
}

export function blendColumns(chunks: usize, slot: i32, columns: usize, groups: u32, rowHash: u32): void {
  const multiplier = i32x4.splat(rowHash);
  const firstTerm = chunks + slot * TERMS_PER_CORNER * TERM_BYTES;
  for (let group: u32 = 0; group < groups; group++, columns += AXIS_GROUP_BYTES) {
    const terms = firstTerm + (group / GROUPS_PER_CHUNK) * CHUNK_BYTES + (group % GROUPS_PER_CHUNK) * sizeof<v128>();
    const a = axisCorner(columns, 0);
    const b = axisCorner(columns, 1);
    const c = axisCorner(columns, 2);
    const d = axisCorner(columns, 3);
    const signsA = i32x4.mul(a.hash, multiplier);
    const signsB = i32x4.mul(b.hash, multiplier);
    const signsC = i32x4.mul(c.hash, multiplier);
    const signsD = i32x4.mul(d.hash, multiplier);
    v128.store(terms, Signs.sum(a.weight, b.weight, c.weight, d.weight, signsA, signsB, signsC, signsD, Axis.Z), TERM_BYTES);
    v128.store(terms, Signs.sum(a.weight, b.weight, c.weight, d.weight, signsA, signsB, signsC, signsD, Axis.W), 2 * TERM_BYTES);
    // Storing half of the constant first keeps the registers from spilling.
    const alongX = Signs.sum(a.weightedU, b.weightedU, c.weightedU, d.weightedU, signsA, signsB, signsC, signsD, Axis.X);
    v128.store(terms, alongX);
    const alongY = Signs.sum(a.weightedV, b.weightedV, c.weightedV, d.weightedV, signsA, signsB, signsC, signsD, Axis.Y);
    v128.store(terms, f32x4.add(alongX, alongY));
  }
}
