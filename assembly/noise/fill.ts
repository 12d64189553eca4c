// 4D Perlin noise on a torus. A column fixes (x, y) and a row fixes (z, w). For one (z, w) corner, blending the four (x, y)
// corners leaves three numbers per column: a constant and the slopes along z and w. A tile is then the dot product of
// 12 numbers of its column and 12 of its row, and the columns' numbers hold until the rows enter another (z, w) square.
//
// Gradients are (±1, ±1, ±1, ±1), with the top four bits of the product of the two corners' hashes as their signs.
//
// Layout: `axes` holds, per octave, the column table and then the row table. A thread's scratch holds four Blends per
// group of four columns, one per (z, w) slot.

import { AXIS_GROUP_BYTES, AxisCorner, axisCorner, CORNERS, LANES, laneOf } from "./axis";

@unmanaged
class Blend {
  constant: v128;
  slopeZ: v128;
  slopeW: v128;

  @inline dot(weight: v128, weightedZ: v128, weightedW: v128): v128 {
    return f32x4.add(f32x4.add(f32x4.mul(this.constant, weight), f32x4.mul(this.slopeZ, weightedZ)), f32x4.mul(this.slopeW, weightedW));
  }
}

/** A block's blends fit the first-level cache, and its tiles stay in the second from octave to octave. */
export const NOISE_BLOCK_WIDTH: i32 = 512;
export const NOISE_BLOCK_HEIGHT: i32 = 256;

const BLEND_GROUP_BYTES: i32 = CORNERS * offsetof<Blend>();
/** One group more, which the tail of a whole row reads and ignores. */
export const NOISE_SCRATCH_BYTES: i32 = (NOISE_BLOCK_WIDTH / LANES + 1) * BLEND_GROUP_BYTES;

function groupsFor(tiles: i32): i32 {
  return (tiles + LANES - 1) / LANES;
}

/** Which bit from the top of a hash is the gradient's sign along each axis. */
const enum Axis {
  X,
  Y,
  Z,
  W,
}

function blendAt(group: usize, slot: i32): Blend {
  return changetype<Blend>(group + slot * offsetof<Blend>());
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

/** Blends the (x, y) corners of every column for the (z, w) corner with this hash. */
function blendColumns(blends: usize, columns: usize, groups: i32, rowHash: u32): void {
  const multiplier = i32x4.splat(rowHash);
  for (const end = columns + groups * AXIS_GROUP_BYTES; columns < end; columns += AXIS_GROUP_BYTES, blends += BLEND_GROUP_BYTES) {
    const a = axisCorner(columns, 0);
    const b = axisCorner(columns, 1);
    const c = axisCorner(columns, 2);
    const d = axisCorner(columns, 3);
    const signsA = i32x4.mul(a.hash, multiplier);
    const signsB = i32x4.mul(b.hash, multiplier);
    const signsC = i32x4.mul(c.hash, multiplier);
    const signsD = i32x4.mul(d.hash, multiplier);
    const blend = changetype<Blend>(blends);
    blend.slopeZ = Signs.sum(a.weight, b.weight, c.weight, d.weight, signsA, signsB, signsC, signsD, Axis.Z);
    blend.slopeW = Signs.sum(a.weight, b.weight, c.weight, d.weight, signsA, signsB, signsC, signsD, Axis.W);
    // Storing half of the constant first keeps the registers from spilling.
    blend.constant = Signs.sum(a.weightedU, b.weightedU, c.weightedU, d.weightedU, signsA, signsB, signsC, signsD, Axis.X);
    const alongY = Signs.sum(a.weightedV, b.weightedV, c.weightedV, d.weightedV, signsA, signsB, signsC, signsD, Axis.Y);
    blend.constant = f32x4.add(blend.constant, alongY);
  }
}

function rowTerm(corner: usize, field: usize): v128 {
  return v128.load32_splat(corner + field);
}

/** Writes the last one to three tiles of a row. A whole vector would run into the next row, which may be another thread's. */
function writeTail(out: usize, tiles: i32, noise: v128, adding: bool): void {
  for (; tiles > 0; tiles--, out += sizeof<f32>()) {
    store<f32>(out, f32x4.extract_lane(noise, 0) + (adding ? load<f32>(out) : 0));
    noise = f32x4.shuffle(noise, noise, 1, 2, 3, 0);
  }
}

/** Writes or adds what two (z, w) corners give to a row. The terms of all four would not fit the registers. */
function writeCornerPair(out: usize, tiles: i32, blends: usize, near: usize, adding: bool): void {
  const far = near + offsetof<AxisCorner>();
  const nearWeight = rowTerm(near, offsetof<AxisCorner>("weight"));
  const nearZ = rowTerm(near, offsetof<AxisCorner>("weightedU"));
  const nearW = rowTerm(near, offsetof<AxisCorner>("weightedV"));
  const farWeight = rowTerm(far, offsetof<AxisCorner>("weight"));
  const farZ = rowTerm(far, offsetof<AxisCorner>("weightedU"));
  const farW = rowTerm(far, offsetof<AxisCorner>("weightedV"));
  for (const end = out + (tiles & -LANES) * sizeof<f32>(); out < end; out += sizeof<v128>(), blends += BLEND_GROUP_BYTES) {
    const noise = f32x4.add(blendAt(blends, 0).dot(nearWeight, nearZ, nearW), blendAt(blends, 1).dot(farWeight, farZ, farW));
    v128.store(out, adding ? f32x4.add(noise, v128.load(out)) : noise);
  }
  const tail = f32x4.add(blendAt(blends, 0).dot(nearWeight, nearZ, nearW), blendAt(blends, 1).dot(farWeight, farZ, farW));
  writeTail(out, tiles & (LANES - 1), tail, adding);
}

function rowHash(row: usize, slot: i32): u32 {
  return load<u32>(row + slot * offsetof<AxisCorner>(), offsetof<AxisCorner>("hash"));
}

/** Fills one block of the map with every octave. */
export function fillNoiseBlock(
  task: i32,
  thread: i32,
  values: usize,
  width: i32,
  height: i32,
  axes: usize,
  octaves: i32,
  scratch: usize,
): void {
  const blocksAcross = (width + NOISE_BLOCK_WIDTH - 1) / NOISE_BLOCK_WIDTH;
  const left = (task % blocksAcross) * NOISE_BLOCK_WIDTH;
  const top = (task / blocksAcross) * NOISE_BLOCK_HEIGHT;
  const tiles = min(NOISE_BLOCK_WIDTH, width - left);
  const bottom = min(top + NOISE_BLOCK_HEIGHT, height);
  const blends = scratch + thread * NOISE_SCRATCH_BYTES;
  for (let octave = 0; octave < octaves; octave++) {
    const columns = axes + octave * (groupsFor(width) + groupsFor(height)) * AXIS_GROUP_BYTES;
    const rows = columns + groupsFor(width) * AXIS_GROUP_BYTES;
    for (let y = top; y < bottom; y++) {
      const row = laneOf(rows, y);
      for (let slot = 0; slot < CORNERS; slot++) {
        const hash = rowHash(row, slot);
        if (y > top && hash === rowHash(laneOf(rows, y - 1), slot)) continue;
        blendColumns(blends + slot * offsetof<Blend>(), laneOf(columns, left), groupsFor(tiles), hash);
      }
      for (let slot = 0; slot < CORNERS; slot += 2) {
        const out = values + (y * width + left) * sizeof<f32>();
        writeCornerPair(out, tiles, blends + slot * offsetof<Blend>(), row + slot * offsetof<AxisCorner>(), octave + slot > 0);
      }
    }
  }
}
