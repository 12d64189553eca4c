// Finds the actors that act in a step. Gaining AP is never written down: an actor keeps `due`, the step of this turn at
// which its AP reaches 0, so it acts in a step when due <= step < speed, and paying a cost adds to `due`.
//
// Layout: `due`, `turnSpeed` (this turn's) and `nextSpeed` are i16 arrays by id, read in blocks of 64 ids, and
// `population` counts each block's actors in a byte. A turn walks a list of LiveBlocks and drops a block once its fastest
// actor is done, so neither sparse ids nor one very fast actor make it scan everybody.

export const ACTORS_PER_BLOCK: i32 = 64;
const BLOCK_BYTES: i32 = ACTORS_PER_BLOCK * sizeof<i16>();

@unmanaged
class LiveBlock {
  firstId: i32;
  topSpeed: i32;
}

export const LIVE_BLOCK_BYTES: i32 = offsetof<LiveBlock>();

function liveBlock(list: usize, index: i32): LiveBlock {
  return changetype<LiveBlock>(list + index * LIVE_BLOCK_BYTES);
}

/** Starts a turn: counts `due` from its step 0, and puts new speeds in force. */
export function rollOver(due: usize, turnSpeed: usize, nextSpeed: usize, population: usize, blocks: i32): void {
  for (let block = 0; block < blocks; block++) {
    if (load<u8>(population + block) === 0) continue;
    for (let at = block * BLOCK_BYTES, end = at + BLOCK_BYTES; at < end; at += sizeof<v128>()) {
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

/** Lists the blocks that hold an actor, and returns how many there are. */
export function listLiveBlocks(list: usize, turnSpeed: usize, population: usize, blocks: i32): i32 {
  let count = 0;
  for (let block = 0; block < blocks; block++) {
    if (load<u8>(population + block) === 0) continue;
    const live = liveBlock(list, count++);
    live.firstId = block * ACTORS_PER_BLOCK;
    live.topSpeed = topSpeedOf(turnSpeed + block * BLOCK_BYTES);
  }
  return count;
}

/** Keeps the blocks in which somebody takes part in this step, and returns how many those are. */
export function dropFinishedBlocks(list: usize, count: i32, step: i32): i32 {
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const live = liveBlock(list, index);
    const slot = liveBlock(list, kept);
    slot.firstId = live.firstId;
    slot.topSpeed = live.topSpeed;
    kept += i32(live.topSpeed > step);
  }
  return kept;
}

/** All ones in the lanes of the eight actors at this offset that act in the step. */
function readyLanes(due: usize, turnSpeed: usize, offset: usize, step: v128): v128 {
  return v128.andnot(i16x8.gt_s(v128.load(turnSpeed + offset), step), i16x8.gt_s(v128.load(due + offset), step));
}

/** A bit for each of the sixteen actors in this quarter of a block that acts in the step. */
function readyBits(due: usize, turnSpeed: usize, quarter: i32, step: v128): u64 {
  const offset = quarter * 2 * sizeof<v128>();
  const low = inline.always(readyLanes(due, turnSpeed, offset, step));
  const high = inline.always(readyLanes(due, turnSpeed, offset + sizeof<v128>(), step));
  return u64(u32(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)))) << (quarter * 16);
}

/** Writes the id of the lowest bit, and returns the other bits. */
function takeLowest(bits: u64, firstId: i32, out: usize, index: i32): u64 {
  store<i32>(out + index * sizeof<i32>(), firstId + i32(ctz(bits)));
  return bits & (bits - 1);
}

/**
 * Writes the ids that act in this step, rising, from the live blocks `from` to `to`, and returns how many there are.
 * Ids are written eight at a time, ready or not, which spares most mispredicted branches. Those past the count mean nothing.
 */
export function collectReady(ready: usize, list: usize, from: i32, to: i32, due: usize, turnSpeed: usize, step: i32): i32 {
  const steps = i16x8.splat(i16(step));
  let end = ready;
  for (let index = from; index < to; index++) {
    const firstId = liveBlock(list, index).firstId;
    const dues = due + firstId * sizeof<i16>();
    const speeds = turnSpeed + firstId * sizeof<i16>();
    let bits = inline.always(readyBits(dues, speeds, 0, steps)) | inline.always(readyBits(dues, speeds, 1, steps));
    bits |= inline.always(readyBits(dues, speeds, 2, steps)) | inline.always(readyBits(dues, speeds, 3, steps));
    let out = end;
    end += usize(popcnt(bits)) * sizeof<i32>();
    do {
      bits = takeLowest(takeLowest(takeLowest(takeLowest(bits, firstId, out, 0), firstId, out, 1), firstId, out, 2), firstId, out, 3);
      bits = takeLowest(takeLowest(takeLowest(takeLowest(bits, firstId, out, 4), firstId, out, 5), firstId, out, 6), firstId, out, 7);
      out += 8 * sizeof<i32>();
    } while (bits);
  }
  return i32((end - ready) / sizeof<i32>());
}
