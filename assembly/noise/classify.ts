// Cuts values into classes that hold exact numbers of tiles, without sorting. The range of the values is split into
// 65,536 levels and the tiles of each level are counted. Running totals then give every tile a rank, by level and then by
// position, and the rank gives its class.
//
// Layout: a Classifier, a u32 rank per level, a u8 class per level. `cuts` holds, for each class, the rank at which the next begins.
// The passes over tiles are jobs for one thread, with a task per `span` tiles, in order.

const LEVELS = 65536;
const RANKS_BYTES = LEVELS * sizeof<u32>();

@unmanaged
class Classifier {
  lowest: f32;
  highest: f32;

  /** The count of a level's tiles at first, and later the rank of its next tile. */
  @inline rankAt(level: u32): usize {
    return changetype<usize>(this) + offsetof<Classifier>() + level * sizeof<u32>();
  }

  /** The class of a level's first tile. */
  @inline classAt(level: u32): usize {
    return changetype<usize>(this) + offsetof<Classifier>() + RANKS_BYTES + level;
  }

  @inline get levelsPerUnit(): f32 {
    return f32(LEVELS) / (this.highest - this.lowest);
  }
}

export const CLASSIFIER_BYTES: i32 = offsetof<Classifier>() + RANKS_BYTES + LEVELS;

/** The levels of four tiles. Narrowing clamps them, whatever the caller has written into the values. */
function levelsAt(values: usize, tile: i32, lowest: v128, levelsPerUnit: v128): u64 {
  const levels = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.sub(v128.load(values + tile * sizeof<f32>()), lowest), levelsPerUnit));
  return i64x2.extract_lane(i16x8.narrow_i32x4_u(levels, levels), 0);
}

export function measureRange(task: i32, _thread: i32, classifier: Classifier, values: usize, tiles: i32, span: i32): void {
  let lowest = task ? classifier.lowest : f32.MAX_VALUE;
  let highest = task ? classifier.highest : -f32.MAX_VALUE;
  for (let tile = task * span, end = min(tile + span, tiles); tile < end; tile++) {
    const value = load<f32>(values + tile * sizeof<f32>());
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  classifier.lowest = lowest;
  classifier.highest = highest;
}

export function countLevels(task: i32, _thread: i32, classifier: Classifier, values: usize, tiles: i32, span: i32): void {
  const lowest = f32x4.splat(classifier.lowest);
  const levelsPerUnit = f32x4.splat(classifier.levelsPerUnit);
  let levels: u64 = 0;
  for (let tile = task * span, end = min(tile + span, tiles); tile < end; tile++, levels >>= 16) {
    if (tile % 4 === 0) levels = inline.always(levelsAt(values, tile, lowest, levelsPerUnit));
    const count = classifier.rankAt(u16(levels));
    store<u32>(count, load<u32>(count) + 1);
  }
}

function classOfRank(cuts: usize, rank: u32, atLeast: u32): u32 {
  while (rank >= load<u32>(cuts + atLeast * sizeof<u32>())) atLeast++;
  return atLeast;
}

export function rankLevels(classifier: Classifier, cuts: usize): void {
  for (let level = 0, rank: u32 = 0, first: u32 = 0; level < LEVELS; level++) {
    const count = load<u32>(classifier.rankAt(level));
    first = classOfRank(cuts, rank, first);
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
  let levels: u64 = 0;
  for (let tile = task * span, end = min(tile + span, tiles); tile < end; tile++, levels >>= 16) {
    if (tile % 4 === 0) levels = inline.always(levelsAt(values, tile, lowest, levelsPerUnit));
    const level = u16(levels);
    const rank = load<u32>(classifier.rankAt(level));
    store<u32>(classifier.rankAt(level), rank + 1);
    store<u8>(classes + tile, inline.always(classOfRank(cuts, rank, load<u8>(classifier.classAt(level)))));
  }
}
