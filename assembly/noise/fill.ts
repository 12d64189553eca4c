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
}

/** A block's blends fit the first-level cache, and its tiles stay in the second from octave to octave. */
export const NOISE_BLOCK_WIDTH: i32 = 512;
export const NOISE_BLOCK_HEIGHT: i32 = 256;

const BLEND_GROUP_BYTES: i32 = CORNERS * offsetof<Blend>();
export const NOISE_SCRATCH_BYTES: i32 = (NOISE_BLOCK_WIDTH / LANES) * BLEND_GROUP_BYTES;

function groupsFor(tiles: i32): i32 {
  return (tiles + LANES - 1) / LANES;
}

/** `value`, negated in the lanes where this bit from the top of `signs` is set. */
function signed(value: v128, signs: v128, bit: i32): v128 {
  return v128.xor(value, v128.and(bit ? i32x4.shl(signs, bit) : signs, i32x4.splat(i32.MIN_VALUE)));
}

function cornerConstant(corner: AxisCorner, signs: v128): v128 {
  return f32x4.add(signed(corner.weightedU, signs, 0), signed(corner.weightedV, signs, 1));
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
    blend.constant = sum4(cornerConstant(a, signsA), cornerConstant(b, signsB), cornerConstant(c, signsC), cornerConstant(d, signsD));
    blend.slopeZ = sum4(signed(a.weight, signsA, 2), signed(b.weight, signsB, 2), signed(c.weight, signsC, 2), signed(d.weight, signsD, 2));
    blend.slopeW = sum4(signed(a.weight, signsA, 3), signed(b.weight, signsB, 3), signed(c.weight, signsC, 3), signed(d.weight, signsD, 3));
  }
}

function sum4(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(f32x4.add(a, b), f32x4.add(c, d));
}

function rowTerm(row: usize, slot: i32, field: usize): v128 {
  return v128.load32_splat(row + slot * offsetof<AxisCorner>() + field);
}

function dotBlend(blends: usize, slot: i32, weight: v128, weightedZ: v128, weightedW: v128): v128 {
  const blend = changetype<Blend>(blends + slot * offsetof<Blend>());
  return f32x4.add(f32x4.add(f32x4.mul(blend.constant, weight), f32x4.mul(blend.slopeZ, weightedZ)), f32x4.mul(blend.slopeW, weightedW));
}

/** Writes the last one to three tiles of a row. A whole vector would run into the next row, which may be another thread's. */
function writeTail(out: usize, end: usize, noise: v128, adding: bool): void {
  for (; out < end; out += sizeof<f32>()) {
    store<f32>(out, f32x4.extract_lane(noise, 0) + (adding ? load<f32>(out) : 0));
    noise = f32x4.shuffle(noise, noise, 1, 2, 3, 0);
  }
}

/** The row's twelve numbers stay in registers while the blends stream past. */
function writeRow(out: usize, tiles: i32, blends: usize, row: usize, adding: bool): void {
  const weight0 = rowTerm(row, 0, offsetof<AxisCorner>("weight"));
  const weight1 = rowTerm(row, 1, offsetof<AxisCorner>("weight"));
  const weight2 = rowTerm(row, 2, offsetof<AxisCorner>("weight"));
  const weight3 = rowTerm(row, 3, offsetof<AxisCorner>("weight"));
  const z0 = rowTerm(row, 0, offsetof<AxisCorner>("weightedU"));
  const z1 = rowTerm(row, 1, offsetof<AxisCorner>("weightedU"));
  const z2 = rowTerm(row, 2, offsetof<AxisCorner>("weightedU"));
  const z3 = rowTerm(row, 3, offsetof<AxisCorner>("weightedU"));
  const w0 = rowTerm(row, 0, offsetof<AxisCorner>("weightedV"));
  const w1 = rowTerm(row, 1, offsetof<AxisCorner>("weightedV"));
  const w2 = rowTerm(row, 2, offsetof<AxisCorner>("weightedV"));
  const w3 = rowTerm(row, 3, offsetof<AxisCorner>("weightedV"));
  const end = out + tiles * sizeof<f32>();
  const tail = end - (tiles % LANES) * sizeof<f32>();
  let noise: v128;
  do {
    noise = dotBlend(blends, 0, weight0, z0, w0);
    noise = f32x4.add(noise, dotBlend(blends, 1, weight1, z1, w1));
    noise = f32x4.add(noise, dotBlend(blends, 2, weight2, z2, w2));
    noise = f32x4.add(noise, dotBlend(blends, 3, weight3, z3, w3));
    if (out === tail) break;
    v128.store(out, adding ? f32x4.add(noise, v128.load(out)) : noise);
    out += sizeof<v128>();
    blends += BLEND_GROUP_BYTES;
  } while (out < end);
  writeTail(out, end, noise, adding);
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
      writeRow(values + (y * width + left) * sizeof<f32>(), tiles, blends, row, octave > 0);
    }
  }
}
