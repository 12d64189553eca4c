// Cuts values into classes that hold exact numbers of tiles, without sorting. The range of the values is split into
// 4,096 levels, few enough for the first-level cache, and the tiles of each level are counted. Running totals then give
// every tile a rank, by level and then by position, and the rank gives its class.
//
// Layout: a Classifier, a u32 rank per level, a u8 class per level. `cuts` holds, for each class, the rank at which the next begins.
// The passes over tiles are jobs for one thread, with a task per `span` tiles, in order.

import { LANES } from "./axis";

const LEVELS = 4096;
const RANKS_BYTES = LEVELS * sizeof<u32>();

@unmanaged
class Classifier {
  lowest: f32;
  highest: f32;

  /** The count of a level's tiles at first, and later the rank of its next tile. */
  @inline rankAt(level: u32): usize {
    return changetype<usize>(this) + offsetof<Classifier>() + level * sizeof<u32>();
  }

  /** The class of a level's latest tile, or a lower one. */
  @inline classAt(level: u32): usize {
    return changetype<usize>(this) + offsetof<Classifier>() + RANKS_BYTES + level;
  }

  /** Counts one more tile in a level, and returns the number before it. */
  @inline take(level: u32): u32 {
    const rank = load<u32>(this.rankAt(level));
    store<u32>(this.rankAt(level), rank + 1);
    return rank;
  }

  /** The class of a level's next tile. It is kept for the level, so the search is nearly always over at once. */
  @inline takeClass(level: u32, cuts: usize): u32 {
    const rank = this.take(level);
    let found: u32 = load<u8>(this.classAt(level));
    while (rank >= load<u32>(cuts + found * sizeof<u32>())) store<u8>(this.classAt(level), ++found);
    return found;
  }

  @inline get levelsPerUnit(): f32 {
    return f32(LEVELS) / (this.highest - this.lowest);
  }
}

export const CLASSIFIER_BYTES: i32 = offsetof<Classifier>() + RANKS_BYTES + LEVELS;

/** The levels of four tiles. They are clamped, whatever the caller has written into the values. */
function levelsAt(values: usize, tile: i32, lowest: v128, levelsPerUnit: v128): u64 {
  const levels = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.sub(v128.load(values + tile * sizeof<f32>()), lowest), levelsPerUnit));
  return i64x2.extract_lane(i16x8.min_u(i16x8.narrow_i32x4_u(levels, levels), i16x8.splat(i16(LEVELS - 1))), 0);
}

export function measureRange(task: i32, _thread: i32, classifier: Classifier, values: usize, tiles: i32, span: i32): void {
  let lowest = f32x4.splat(task ? classifier.lowest : f32.MAX_VALUE);
  let highest = f32x4.splat(task ? classifier.highest : -f32.MAX_VALUE);
  for (let tile = task * span, end = min(tile + span, tiles); tile < end; tile += LANES) {
    // The last vector steps back to stay inside the values. With fewer than four, the block's zeros widen the range a little.
    const four = v128.load(values + max(0, min(tile, tiles - LANES)) * sizeof<f32>());
    lowest = f32x4.pmin(lowest, four);
    highest = f32x4.pmax(highest, four);
  }
  for (let lane = 1; lane < LANES; lane++) {
    lowest = f32x4.pmin(lowest, f32x4.shuffle(lowest, lowest, 1, 2, 3, 0));
    highest = f32x4.pmax(highest, f32x4.shuffle(highest, highest, 1, 2, 3, 0));
  }
  classifier.lowest = f32x4.extract_lane(lowest, 0);
  classifier.highest = f32x4.extract_lane(highest, 0);
}

export function countLevels(task: i32, _thread: i32, classifier: Classifier, values: usize, tiles: i32, span: i32): void {
  const lowest = f32x4.splat(classifier.lowest);
  const levelsPerUnit = f32x4.splat(classifier.levelsPerUnit);
  const end = min((task + 1) * span, tiles);
  let tile = task * span;
  for (; tile + LANES <= end; tile += LANES) {
    const levels = inline.always(levelsAt(values, tile, lowest, levelsPerUnit));
    classifier.take(u16(levels));
    classifier.take(u16(levels >> 16));
    classifier.take(u16(levels >> 32));
    classifier.take(u16(levels >> 48));
  }
  for (; tile < end; tile++) classifier.take(u16(levelsAt(values, tile, lowest, levelsPerUnit)));
}

export function rankLevels(classifier: Classifier, cuts: usize): void {
  for (let level = 0, rank: u32 = 0, first: u32 = 0; level < LEVELS; level++) {
    const count = load<u32>(classifier.rankAt(level));
    while (rank >= load<u32>(cuts + first * sizeof<u32>())) first++;
    store<u32>(classifier.rankAt(level), rank);
    store<u8>(classifier.classAt(level), first);
    rank += count;
  }
}

export function assignClasses(
  task: i32,
  _thread: i32,
  classifier: Classifier,
  values: usize,
  tiles: i32,
  span: i32,
  cuts: usize,
  classes: usize,
): void {
  const lowest = f32x4.splat(classifier.lowest);
  const levelsPerUnit = f32x4.splat(classifier.levelsPerUnit);
  // Up to three tiles past the end get a class too. They come after all real ones, and the caller leaves room for them.
  for (let tile = task * span, end = min(tile + span, tiles); tile < end; tile += LANES) {
    const levels = inline.always(levelsAt(values, tile, lowest, levelsPerUnit));
    store<u8>(classes + tile, classifier.takeClass(u16(levels), cuts), 0);
    store<u8>(classes + tile, classifier.takeClass(u16(levels >> 16), cuts), 1);
    store<u8>(classes + tile, classifier.takeClass(u16(levels >> 32), cuts), 2);
    store<u8>(classes + tile, classifier.takeClass(u16(levels >> 48), cuts), 3);
  }
}
