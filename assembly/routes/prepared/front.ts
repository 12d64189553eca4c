// Fills a lane of the landmark table, by Dijkstra's search with a bucket per nearness (Dial). It can stop and go on.
//
// A lane follows a ray across the map. Each open tile on the ray that has not been reached yet becomes a landmark, so every region
// that the ray meets gets one of its own. In memory, a Front is followed by its buckets and then by its entries.
import { DIRECTIONS, NO_SPOT, Spot } from "../../geometry";
import { Landmarks, NEAREST } from "../landmarks";

/** The buckets form a ring, which spans more than the heaviest step. */
const BUCKETS: i32 = 1 << 14;
const ENTRIES: usize = offsetof<Front>() + BUCKETS * sizeof<usize>();

@unmanaged
class Entry {
  spot: i32;
  next: Entry | null;
}

@unmanaged
export class Front {
  rayX: f64;
  rayY: f64;
  rayStepX: f64;
  rayStepY: f64;
  rayStepsLeft: i32;
  lane: i32;
  /** No bucket above this one holds anything. */
  nearness: i32;
  waiting: i32;
  spare: Entry | null;
  capacity: i32;

  @inline bucket(nearness: i32): usize {
    return changetype<usize>(this) + offsetof<Front>() + usize(nearness & (BUCKETS - 1)) * sizeof<usize>();
  }

  @inline push(spot: i32, nearness: i32): void {
    // Without a spare entry, all that were ever used are waiting.
    const spare = this.spare;
    const entry = spare ? spare : changetype<Entry>(changetype<usize>(this) + ENTRIES + this.waiting * offsetof<Entry>());
    this.spare = entry.next;
    entry.spot = spot;
    entry.next = load<Entry | null>(this.bucket(nearness));
    store<Entry>(this.bucket(nearness), entry);
    this.waiting++;
  }

  @inline pop(): i32 {
    while (!load<usize>(this.bucket(this.nearness))) this.nearness--;
    const entry = load<Entry>(this.bucket(this.nearness));
    store<Entry | null>(this.bucket(this.nearness), entry.next);
    entry.next = this.spare;
    this.spare = entry;
    this.waiting--;
    return entry.spot;
  }
}

/** Three rows of three, as the 16-bit lanes of a vector in the order of directions. Each row is a vector's first three lanes. */
function around(above: v128, level: v128, below: v128): v128 {
  const outer = i16x8.shuffle(above, below, 1, 0, 9, 0, 2, 10, 8, 0);
  return i16x8.shuffle(outer, level, 0, 10, 2, 8, 4, 5, 6, 7);
}

/** A bit for each direction in which an inland square may have something to offer. It errs only toward too many. */
function mayGain(landmarks: Landmarks, slot: usize, spot: i32, nearness: i32): i32 {
  const terrain = landmarks.terrain;
  const first = slot - sizeof<u16>();
  const known = around(v128.load64_zero(first - landmarks.rowBytes), v128.load64_zero(first), v128.load64_zero(first + landmarks.rowBytes));
  const at = terrain.costs + terrain.tile(spot) - 1;
  const costs = around(v128.load8x8_u(at - terrain.width), v128.load8x8_u(at), v128.load8x8_u(at + terrain.width));
  const offered = i16x8.sub_sat_u(i16x8.splat(i16(nearness)), landmarks.leastWeights(terrain.cost(spot), costs));
  return i16x8.bitmask(v128.and(i16x8.gt_u(offered, known), i16x8.gt_u(costs, i16x8.splat(0))));
}

/** Settles waiting tiles until none is left or the allowance is spent, and returns the rest of the allowance. */
function spread(landmarks: Landmarks, front: Front, allowance: i32): i32 {
  const terrain = landmarks.terrain;
  const lane = landmarks.laneStart(front.lane);
  for (; front.waiting > 0 && allowance > 0; allowance--) {
    const spot = front.pop();
    const nearness = front.nearness;
    if (i32(load<u16>(landmarks.slot(lane, spot))) !== nearness) continue;
    if (front.waiting >= front.capacity) {
      // The front has outgrown its entries, so the lane ends here.
      store<u16>(landmarks.horizon(front.lane), nearness);
      front.rayStepsLeft = 0;
      while (front.waiting) front.pop();
      break;
    }
    const cost = terrain.cost(spot);
    const squarely = !terrain.hex && terrain.inland(Spot.x(spot), Spot.y(spot), 1);
    const hopeful = squarely ? mayGain(landmarks, landmarks.slot(lane, spot), spot, nearness) : -1;
    for (let left = terrain.directions & hopeful; left; left &= left - 1) {
      const next = landmarks.stepFrom(spot, ctz(left));
      if (next === NO_SPOT) continue;
      const offered = nearness - landmarks.weight(cost, terrain.cost(next), ctz(left));
      if (offered <= i32(load<u16>(landmarks.slot(lane, next)))) continue;
      store<u16>(landmarks.slot(lane, next), offered);
      front.push(next, offered);
    }
  }
  return allowance;
}

function followRay(landmarks: Landmarks, front: Front): void {
  const terrain = landmarks.terrain;
  const spot = Spot.at(i32(front.rayX) % terrain.width, i32(front.rayY) % terrain.height);
  front.rayX += front.rayStepX;
  front.rayY += front.rayStepY;
  front.rayStepsLeft--;
  const slot = landmarks.slot(landmarks.laneStart(front.lane), spot);
  if (!terrain.cost(spot) || load<u16>(slot)) return;
  store<u16>(slot, NEAREST);
  front.nearness = NEAREST;
  front.push(spot, NEAREST);
}

export function frontBytes(capacity: i32): i32 {
  return i32(ENTRIES) + (capacity + DIRECTIONS) * offsetof<Entry>();
}

export function aimFront(front: Front, capacity: i32, lane: i32, x: f64, y: f64, stepX: f64, stepY: f64, steps: i32): void {
  front.capacity = capacity;
  front.lane = lane;
  front.rayX = x;
  front.rayY = y;
  front.rayStepX = stepX;
  front.rayStepY = stepY;
  front.rayStepsLeft = steps;
}

export function isMoving(front: Front): bool {
  return (front.waiting | front.rayStepsLeft) !== 0;
}

/** A task: takes one front of a list `allowance` tiles further. */
export function advanceFront(task: i32, _thread: i32, landmarks: Landmarks, fronts: usize, allowance: i32): void {
  const front = load<Front>(fronts + task * sizeof<usize>());
  while (allowance > 0 && isMoving(front)) {
    if (!front.waiting) followRay(landmarks, front);
    allowance = spread(landmarks, front, allowance);
  }
}
