// Cuts values into classes that hold exact numbers of tiles, without sorting. The range of the values is split into
// 4,096 levels, few enough for the first-level cache, and the tiles of each level are counted. Running totals then give
// every tile a rank, by level and then by position, and the rank gives its class.
//
// Layout: a Classifier, a u32 rank per level, an i32 ticket per level. `cuts` holds, for each class, the rank at which the next begins.
// The passes over tiles are jobs for one thread, with a task per `span` tiles, in order.

import { LANES } from "./axis";

const LEVELS = 4096;
const RANKS_BYTES = LEVELS * sizeof<u32>();
const ONE_TILE = 1 << 8;

@unmanaged
class Classifier {
  lowest: f32;
  highest: f32;

  /** The count of a level's tiles at first, and later the rank of its first tile without a ticket. */
  @inline rankAt(level: u32): usize {
    return changetype<usize>(this) + offsetof<Classifier>() + level * sizeof<u32>();
  }

  /** A level's ticket: its present class in the low byte, and above that how many more of its tiles are sure to get it. */
  @inline ticketAt(level: u32): usize {
    return this.rankAt(level) + RANKS_BYTES;
  }

  @inline count(level: u32): void {
    store<u32>(this.rankAt(level), load<u32>(this.rankAt(level)) + 1);
  }

  /** The class of a level's next tile, in the low byte. */
  @inline takeClass(level: u32, cuts: usize): i32 {
    let ticket = load<i32>(this.ticketAt(level)) - ONE_TILE;
    if (ticket < 0) ticket = this.renewTicket(level, cuts) - ONE_TILE;
    store<i32>(this.ticketAt(level), ticket);
    return ticket;
  }

  /** A ticket for the ranks from the level's next one to the end of its class. */
  renewTicket(level: u32, cuts: usize): i32 {
    const rank = load<u32>(this.rankAt(level));
    let found: u32 = load<u8>(this.ticketAt(level));
    while (rank >= load<u32>(cuts + found * sizeof<u32>())) found++;
    const tiles = min<u32>(load<u32>(cuts + found * sizeof<u32>()) - rank, i32.MAX_VALUE / ONE_TILE);
    store<u32>(this.rankAt(level), rank + tiles);
    return tiles * ONE_TILE + found;
  }

  @inline get levelsPerUnit(): f32 {
    return f32(LEVELS) / (this.highest - this.lowest);
  }
}

export const CLASSIFIER_BYTES: i32 = offsetof<Classifier>() + 2 * RANKS_BYTES;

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
    classifier.count(u16(levels));
    classifier.count(u16(levels >> 16));
    classifier.count(u16(levels >> 32));
    classifier.count(u16(levels >> 48));
  }
  for (; tile < end; tile++) classifier.count(u16(levelsAt(values, tile, lowest, levelsPerUnit)));
}

export function rankLevels(classifier: Classifier, cuts: usize): void {
  for (let level = 0, rank: u32 = 0, first: u32 = 0; level < LEVELS; level++) {
    const count = load<u32>(classifier.rankAt(level));
    while (rank >= load<u32>(cuts + first * sizeof<u32>())) first++;
    store<u32>(classifier.rankAt(level), rank);
    store<u32>(classifier.ticketAt(level), first);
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
