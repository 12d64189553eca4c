// An energy system, as roguelikes call it, scanned sixteen actors at a time. Gaining AP is never written down: an actor keeps `due`,
// the step of this turn at which its AP reaches 0, so it acts in a step when due <= step < speed, and paying a cost adds to `due`.
//
// Layout: `due`, `turnSpeed` (this turn's) and `nextSpeed` are i16 arrays by id, read in blocks of 64 ids. `inUse` has a bit for each
// block that holds an actor, and `summary` a bit for each word of `inUse` that is not 0. A turn walks a list of LiveBlocks and drops
// a block once its fastest actor is done, so neither sparse ids nor one very fast actor make it scan everybody.
import { Words } from "../support/words";

export const ACTORS_PER_BLOCK: i32 = 64;
const BLOCK_BYTES: i32 = ACTORS_PER_BLOCK * sizeof<i16>();
const WORD_BITS = 32;
const BYTE_STEPS = 127;
const SAMPLE_BLOCKS = 16;
const FOUR_IDS: i32 = 4 * sizeof<i32>();

@unmanaged
class LiveBlock {
  firstId: i32;
  topSpeed: i32;
}

export const LIVE_BLOCK_BYTES: i32 = offsetof<LiveBlock>();

function liveBlock(list: usize, index: i32): LiveBlock {
  return changetype<LiveBlock>(list + index * LIVE_BLOCK_BYTES);
}

/** Starts a turn in the listed blocks: counts `due` from its step 0, and puts new speeds in force. */
export function rollOver(list: usize, count: i32, due: usize, turnSpeed: usize, nextSpeed: usize): void {
  for (let index = 0; index < count; index++) {
    const start = liveBlock(list, index).firstId * sizeof<i16>();
    for (let at = start; at < start + BLOCK_BYTES; at += sizeof<v128>()) {
      v128.store(due + at, i16x8.sub(v128.load(due + at), v128.load(turnSpeed + at)));
      v128.store(turnSpeed + at, v128.load(nextSpeed + at));
    }
  }
}

function topSpeedOf(speeds: usize): i32 {
  let top = i16x8.splat(0);
  for (let at = 0; at < BLOCK_BYTES; at += sizeof<v128>()) top = i16x8.max_s(top, v128.load(speeds + at));
  top = i16x8.max_s(top, i32x4.shuffle(top, top, 2, 3, 0, 1));
  top = i16x8.max_s(top, i32x4.shuffle(top, top, 1, 0, 3, 2));
  return max<i32>(i16x8.extract_lane_s(top, 0), i16x8.extract_lane_s(top, 1));
}

/** Lists the blocks that hold an actor, with the highest of their `speeds`, and returns how many there are. */
export function listLiveBlocks(list: usize, speeds: usize, inUse: Words, summary: Words, summaryWords: i32): i32 {
  let count = 0;
  for (let group = 0; group < summaryWords; group++) {
    for (let words = summary.get(group); words; words &= words - 1) {
      const word = group * WORD_BITS + ctz(words);
      for (let blocks = inUse.get(word); blocks; blocks &= blocks - 1) {
        const block = word * WORD_BITS + ctz(blocks);
        const live = liveBlock(list, count++);
        live.firstId = block * ACTORS_PER_BLOCK;
        live.topSpeed = topSpeedOf(speeds + block * BLOCK_BYTES);
      }
    }
  }
  return count;
}

/** Keeps the blocks in which somebody takes part in this step, and returns how many those are. */
export function dropFinishedBlocks(list: usize, count: i32, step: i32): i32 {
  let kept = 0;
  while (kept < count && liveBlock(list, kept).topSpeed > step) kept++;
  for (let index = kept; index < count; index++) {
    const live = liveBlock(list, index);
    const slot = liveBlock(list, kept);
    slot.firstId = live.firstId;
    slot.topSpeed = live.topSpeed;
    kept += i32(live.topSpeed > step);
  }
  return kept;
}

class Scan {
  /** A bit for each of sixteen actors that acts in the step. Narrowing saturates, so `step` must be below BYTE_STEPS. */
  @inline static early(due: v128, moreDue: v128, speeds: v128, moreSpeeds: v128, step: v128): u64 {
    const takesPart = i8x16.gt_s(i8x16.narrow_i16x8_s(speeds, moreSpeeds), step);
    return u32(i8x16.bitmask(v128.andnot(takesPart, i8x16.gt_s(i8x16.narrow_i16x8_s(due, moreDue), step))));
  }

  /** The same for a block. It is written out because only literal offsets become part of a load. */
  @inline static earlyBlock(due: usize, speeds: usize, step: v128): u64 {
    return (
      Scan.early(v128.load(due, 0), v128.load(due, 16), v128.load(speeds, 0), v128.load(speeds, 16), step) |
      (Scan.early(v128.load(due, 32), v128.load(due, 48), v128.load(speeds, 32), v128.load(speeds, 48), step) << 16) |
      (Scan.early(v128.load(due, 64), v128.load(due, 80), v128.load(speeds, 64), v128.load(speeds, 80), step) << 32) |
      (Scan.early(v128.load(due, 96), v128.load(due, 112), v128.load(speeds, 96), v128.load(speeds, 112), step) << 48)
    );
  }

  /** For any step, eight actors at a time. */
  @inline static lateBlock(due: usize, speeds: usize, step: v128): u64 {
    let bits: u64 = 0;
    for (let actor = 0; actor < ACTORS_PER_BLOCK; actor += 8) {
      const takesPart = i16x8.gt_s(v128.load(speeds + actor * sizeof<i16>()), step);
      bits |= u64(i16x8.bitmask(v128.andnot(takesPart, i16x8.gt_s(v128.load(due + actor * sizeof<i16>()), step)))) << actor;
    }
    return bits;
  }

  /** Writes the ids of the four lowest bits, or stray ones, and returns the other bits. */
  @inline static takeFour(bits: u64, firstId: i32, out: usize): u64 {
    store<i32>(out, firstId + i32(ctz(bits)));
    bits &= bits - 1;
    store<i32>(out, firstId + i32(ctz(bits)), 4);
    bits &= bits - 1;
    store<i32>(out, firstId + i32(ctz(bits)), 8);
    bits &= bits - 1;
    store<i32>(out, firstId + i32(ctz(bits)), 12);
    return bits & (bits - 1);
  }
}

/**
 * Writes the ids that act in this step, rising, from the live blocks `from` to `to`, and returns how many there are.
 * Every block writes the same number of ids, ready or not, and more only if it must, which spares most mispredicted branches.
 * Those past the count mean nothing.
 */
export function collectReady(ready: Words, list: usize, from: i32, to: i32, due: usize, turnSpeed: usize, step: i32): i32 {
  const isEarly = step < BYTE_STEPS;
  const steps = isEarly ? i8x16.splat(i8(step)) : i16x8.splat(i16(step));
  let count = 0;
  let usual = 8;
  for (let index = from; index < to; index++) {
    const firstId = liveBlock(list, index).firstId;
    const dues = due + firstId * sizeof<i16>();
    const speeds = turnSpeed + firstId * sizeof<i16>();
    let bits = isEarly ? Scan.earlyBlock(dues, speeds, steps) : Scan.lateBlock(dues, speeds, steps);
    // Half as many again as the first blocks had is enough for most.
    if (index - from === SAMPLE_BLOCKS) usual = (3 * count) / (2 * SAMPLE_BLOCKS) + 1;
    const out = changetype<usize>(ready.from(count));
    count += i32(popcnt(bits));
    bits = Scan.takeFour(bits, firstId, out);
    if (usual > 4) bits = Scan.takeFour(bits, firstId, out + FOUR_IDS);
    if (usual > 8) bits = Scan.takeFour(bits, firstId, out + 2 * FOUR_IDS);
    if (!bits) continue;
    for (let rest = changetype<usize>(ready.from(count - i32(popcnt(bits)))); bits; rest += FOUR_IDS)
      bits = Scan.takeFour(bits, firstId, rest);
  }
  return count;
}
