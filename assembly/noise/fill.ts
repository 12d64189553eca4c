// 4D Perlin noise on a torus, a cylinder or a plane. A column fixes (x, y) and a row fixes (z, w), so a tile is
// the dot product of 12 terms of its column and 12 of its row. The columns' terms hold until the rows enter another
// (z, w) square, and two rows in one square share the loads.
//
// Layout: `axes` holds, per octave, the column table and then the row table. A thread's scratch holds the chunks of column
// terms, a Pair for each term of the two rows in hand, and a chunk's width for each row, where a ragged right edge is built.

import { AXIS_GROUP_BYTES, AxisCorner, CORNERS, LANES, laneOf } from "./axis";
import { blendColumns, CHUNK_BYTES, CHUNK_TILES, TERM_BYTES, TERMS_PER_CORNER } from "./blend";

/** One term of two rows, in every lane. */
@unmanaged
class Pair {
  upper: v128;
  lower: v128;
}

/** A block's chunks fit the first-level cache, and its tiles stay in the second from octave to octave. */
export const NOISE_BLOCK_WIDTH: i32 = 512;
export const NOISE_BLOCK_HEIGHT: i32 = 256;

const PAIRS_AT: i32 = (NOISE_BLOCK_WIDTH / CHUNK_TILES) * CHUNK_BYTES;
const EDGE_AT: i32 = PAIRS_AT + CORNERS * TERMS_PER_CORNER * offsetof<Pair>();
export const NOISE_SCRATCH_BYTES: i32 = EDGE_AT + NOISE_BLOCK_HEIGHT * TERM_BYTES;

const VECTOR: i32 = sizeof<v128>();

function groupsFor(tiles: u32): u32 {
  return (tiles + LANES - 1) / LANES;
}

function rowHash(row: usize, slot: i32): u32 {
  return load<u32>(row + slot * offsetof<AxisCorner>(), offsetof<AxisCorner>("hash"));
}

/** A corner's weight and its two weighted offsets lie in the order of the column terms that they multiply. */
function pairUp(pairs: usize, upperRow: usize, lowerRow: usize): void {
  for (let slot = 0; slot < CORNERS; slot++) {
    for (let term = 0; term < TERMS_PER_CORNER; term++, pairs += offsetof<Pair>()) {
      const at = slot * offsetof<AxisCorner>() + term * VECTOR;
      changetype<Pair>(pairs).upper = v128.load32_splat(upperRow + at);
      changetype<Pair>(pairs).lower = v128.load32_splat(lowerRow + at);
    }
  }
}

function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Writes or adds `count` chunks of two rows, which may be the same row. Eight sums, four terms and two weights fill the registers. */
function writeChunks(upper: usize, lower: usize, chunks: usize, count: i32, pairs: usize, adding: bool): void {
  for (; count > 0; count--, upper += TERM_BYTES, lower += TERM_BYTES) {
    let pair = changetype<Pair>(pairs);
    let above = pair.upper;
    let below = pair.lower;
    let upper0 = f32x4.mul(v128.load(chunks), above);
    let upper1 = f32x4.mul(v128.load(chunks, VECTOR), above);
    let upper2 = f32x4.mul(v128.load(chunks, 2 * VECTOR), above);
    let upper3 = f32x4.mul(v128.load(chunks, 3 * VECTOR), above);
    let lower0 = f32x4.mul(v128.load(chunks), below);
    let lower1 = f32x4.mul(v128.load(chunks, VECTOR), below);
    let lower2 = f32x4.mul(v128.load(chunks, 2 * VECTOR), below);
    let lower3 = f32x4.mul(v128.load(chunks, 3 * VECTOR), below);
    if (adding) {
      upper0 = f32x4.add(upper0, v128.load(upper));
      upper1 = f32x4.add(upper1, v128.load(upper, VECTOR));
      upper2 = f32x4.add(upper2, v128.load(upper, 2 * VECTOR));
      upper3 = f32x4.add(upper3, v128.load(upper, 3 * VECTOR));
      lower0 = f32x4.add(lower0, v128.load(lower));
      lower1 = f32x4.add(lower1, v128.load(lower, VECTOR));
      lower2 = f32x4.add(lower2, v128.load(lower, 2 * VECTOR));
      lower3 = f32x4.add(lower3, v128.load(lower, 3 * VECTOR));
    }
    const end = chunks + CHUNK_BYTES;
    chunks += TERM_BYTES;
    do {
      pair = changetype<Pair>(changetype<usize>(pair) + offsetof<Pair>());
      above = pair.upper;
      below = pair.lower;
      const term0 = v128.load(chunks);
      const term1 = v128.load(chunks, VECTOR);
      const term2 = v128.load(chunks, 2 * VECTOR);
      const term3 = v128.load(chunks, 3 * VECTOR);
      upper0 = plusProduct(upper0, term0, above);
      lower0 = plusProduct(lower0, term0, below);
      upper1 = plusProduct(upper1, term1, above);
      lower1 = plusProduct(lower1, term1, below);
      upper2 = plusProduct(upper2, term2, above);
      lower2 = plusProduct(lower2, term2, below);
      upper3 = plusProduct(upper3, term3, above);
      lower3 = plusProduct(lower3, term3, below);
      chunks += TERM_BYTES;
    } while (chunks < end);
    v128.store(upper, upper0);
    v128.store(upper, upper1, VECTOR);
    v128.store(upper, upper2, 2 * VECTOR);
    v128.store(upper, upper3, 3 * VECTOR);
    v128.store(lower, lower0);
    v128.store(lower, lower1, VECTOR);
    v128.store(lower, lower2, 2 * VECTOR);
    v128.store(lower, lower3, 3 * VECTOR);
  }
}

/** Fills one block of the map with every octave. */
export function fillNoiseBlock(
  task: u32,
  thread: i32,
  values: usize,
  width: u32,
  height: u32,
  axes: usize,
  octaves: i32,
  scratch: usize,
): void {
  const blocksAcross = (width + NOISE_BLOCK_WIDTH - 1) / NOISE_BLOCK_WIDTH;
  const left = (task % blocksAcross) * NOISE_BLOCK_WIDTH;
  const top = (task / blocksAcross) * NOISE_BLOCK_HEIGHT;
  const tiles = min<u32>(NOISE_BLOCK_WIDTH, width - left);
  const bottom = min<u32>(top + NOISE_BLOCK_HEIGHT, height);
  const chunks = scratch + thread * NOISE_SCRATCH_BYTES;
  const whole = tiles / CHUNK_TILES;
  const raggedBytes = (tiles % CHUNK_TILES) * sizeof<f32>();
  const rowBytes = width * sizeof<f32>();

  for (let octave = 0; octave < octaves; octave++) {
    const rows = axes + groupsFor(width) * AXIS_GROUP_BYTES;
    for (let y = top; y < bottom; y++) {
      const row = laneOf(rows, y);
      // 1 when the next row lies in the same square, and is done with this one.
      let paired = u32(y + 1 < bottom);
      for (let slot = 0; slot < CORNERS; slot++) {
        const hash = rowHash(row, slot);
        if (hash !== rowHash(laneOf(rows, y + paired), slot)) paired = 0;
        if (y === top || hash !== rowHash(laneOf(rows, y - 1), slot))
          blendColumns(chunks, slot, laneOf(axes, left), groupsFor(tiles), hash);
      }
      pairUp(chunks + PAIRS_AT, row, laneOf(rows, y + paired));
      const out = values + y * rowBytes + left * sizeof<f32>();
      writeChunks(out, out + paired * rowBytes, chunks, whole, chunks + PAIRS_AT, octave > 0);
      if (raggedBytes) {
        // A whole chunk would run into the next row, which may be another thread's.
        const edge = chunks + EDGE_AT + (y - top) * TERM_BYTES;
        writeChunks(edge, edge + paired * TERM_BYTES, chunks + whole * CHUNK_BYTES, 1, chunks + PAIRS_AT, octave > 0);
        for (let i: u32 = 0; i <= paired; i++) memory.copy(out + i * rowBytes + whole * TERM_BYTES, edge + i * TERM_BYTES, raggedBytes);
      }
      y += paired;
    }
    axes = rows + groupsFor(height) * AXIS_GROUP_BYTES;
  }
}
