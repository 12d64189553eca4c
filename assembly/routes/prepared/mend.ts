// Mends the landmarks after a tile got cheaper, by a label-correcting search with a first-in first-out queue (Bellman and Ford).
// The lanes that a tile matters to mostly change over the same ground, so all are mended together, a vector at a time.
import { DIRECTIONS, NO_SPOT } from "../../geometry";
import { Landmarks } from "../landmarks";

const QUEUE_LENGTH: i32 = 1 << 14;
export const MENDING_QUEUE_BYTES: i32 = QUEUE_LENGTH * sizeof<i32>();

function slot(queue: usize, index: i32): usize {
  return queue + (index & (QUEUE_LENGTH - 1)) * sizeof<i32>();
}

/** Offers one tile's nearness to the next, and says whether it took any. If it may not, the horizons rise to hide the offer. */
function offer(landmarks: Landmarks, from: usize, to: usize, weight: i32, mayTake: bool): bool {
  let taken = false;
  for (let offset: usize = 0; offset < landmarks.tileStride; offset += sizeof<v128>()) {
    const horizons = landmarks.horizon(0) + offset;
    const offered = i16x8.sub_sat_u(v128.load(from + offset), i16x8.splat(i16(weight)));
    const nearer = i16x8.gt_u(offered, i16x8.max_u(v128.load(to + offset), v128.load(horizons)));
    if (!v128.any_true(nearer)) continue;
    const changed = mayTake ? to + offset : horizons;
    v128.store(changed, v128.bitselect(offered, v128.load(changed), nearer));
    taken = mayTake;
  }
  return taken;
}

/** Returns how many tiles it changed, which is at most the allowance. */
export function mendLandmarks(landmarks: Landmarks, queue: usize, edited: i32, allowance: i32): i32 {
  const terrain = landmarks.terrain;
  let end = 0;
  let changed = 0;
  for (let direction = 0; direction <= DIRECTIONS; direction++) {
    const near = direction < DIRECTIONS ? terrain.openBeside(edited, direction) : edited;
    if (near !== NO_SPOT) store<i32>(slot(queue, end++), near);
  }
  for (let next = 0; next < end; next++) {
    const spot = load<i32>(slot(queue, next));
    const own = landmarks.lanesOf(terrain.tile(spot));
    for (let left = terrain.directions; left; left &= left - 1) {
      const other = landmarks.stepFrom(spot, ctz(left));
      if (other === NO_SPOT) continue;
      const weight = landmarks.weight(terrain.cost(spot), terrain.cost(other), ctz(left));
      if (!offer(landmarks, own, landmarks.lanesOf(terrain.tile(other)), weight, changed < allowance && end - next < QUEUE_LENGTH))
        continue;
      store<i32>(slot(queue, end++), other);
      changed++;
    }
  }
  return changed;
}
