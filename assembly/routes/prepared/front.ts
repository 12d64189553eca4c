// Fills and mends a lane of the landmark table, by Dijkstra's search with a bucket per nearness. It can stop and go on.
//
// A lane follows a ray across the map. Each open tile on the ray that has not been reached yet becomes a landmark, so every region
// that the ray meets gets one of its own. In memory, a Front is followed by its buckets and then by its entries.
import { Direction, NO_SPOT, SIDES, Spot } from "../../geometry";
import { Landmarks, NEAREST } from "../landmarks";

const AROUND: i32 = 8;
const FINISHED: i32 = 0;
const MOVING: i32 = 1;
/** The front outgrew its entries. It stops for good, and leaves its lane unsound. */
const OVERFLOWED: i32 = -1;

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
    return changetype<usize>(this) + offsetof<Front>() + usize(nearness) * sizeof<usize>();
  }

  @inline push(spot: i32, nearness: i32): void {
    // Without a spare entry, all that were ever used are waiting.
    const spare = this.spare;
    const entry = spare ? spare : changetype<Entry>(this.bucket(NEAREST + 1) + this.waiting * offsetof<Entry>());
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

  startFrom(spot: i32, nearness: i32): void {
    this.nearness = this.waiting ? max(this.nearness, nearness) : nearness;
    this.push(spot, nearness);
  }
}

/** Settles waiting tiles until none is left or the allowance is spent, and returns the rest of the allowance. */
function spread(landmarks: Landmarks, front: Front, allowance: i32): i32 {
  const terrain = landmarks.terrain;
  const lane = landmarks.table + usize(front.lane) * landmarks.laneStride;
  for (; front.waiting > 0 && allowance > 0; allowance--) {
    if (front.waiting >= front.capacity) return 0;
    const spot = front.pop();
    const x = Spot.x(spot);
    const y = Spot.y(spot);
    const nearness = front.nearness;
    if (i32(load<u16>(landmarks.slot(lane, x, y))) !== nearness) continue;
    const cost = terrain.costAt(x, y);
    for (let direction = 0; direction < terrain.moves; direction++) {
      const nextX = terrain.column(x + Direction.x(direction));
      const nextY = terrain.row(y + Direction.y(direction));
      if ((nextX | nextY) < 0) continue;
      const slot = landmarks.slot(lane, nextX, nextY);
      const nextCost = terrain.costAt(nextX, nextY);
      const offered = nearness - landmarks.weight(cost, nextCost, direction >= SIDES);
      if ((offered & (-nextCost >> 31)) <= i32(load<u16>(slot))) continue;
      if (direction >= SIDES && !(terrain.costAt(nextX, y) * terrain.costAt(x, nextY))) continue;
      store<u16>(slot, offered);
      front.push(Spot.at(nextX, nextY), offered);
    }
  }
  return allowance;
}

function slotOf(landmarks: Landmarks, front: Front, spot: i32): usize {
  return landmarks.slot(landmarks.table + usize(front.lane) * landmarks.laneStride, Spot.x(spot), Spot.y(spot));
}

function followRay(landmarks: Landmarks, front: Front): void {
  const terrain = landmarks.terrain;
  const spot = Spot.at(i32(front.rayX) % terrain.width, i32(front.rayY) % terrain.height);
  front.rayX += front.rayStepX;
  front.rayY += front.rayStepY;
  front.rayStepsLeft--;
  if (!terrain.cost(spot) || load<u16>(slotOf(landmarks, front, spot))) return;
  store<u16>(slotOf(landmarks, front, spot), NEAREST);
  front.startFrom(spot, NEAREST);
}

export function frontBytes(capacity: i32): i32 {
  return offsetof<Front>() + (NEAREST + 1) * sizeof<usize>() + (capacity + AROUND) * offsetof<Entry>();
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

export function frontState(front: Front): i32 {
  if (front.waiting >= front.capacity) return OVERFLOWED;
  return front.waiting | front.rayStepsLeft ? MOVING : FINISHED;
}

/** A task: takes one front of a list `allowance` tiles further. */
export function advanceFront(task: i32, _thread: i32, landmarks: Landmarks, fronts: usize, allowance: i32): void {
  const front = load<Front>(fronts + task * sizeof<usize>());
  while (allowance > 0 && frontState(front) === MOVING) {
    if (!front.waiting) followRay(landmarks, front);
    allowance = spread(landmarks, front, allowance);
  }
}

/** Mends every lane after a tile got cheaper. Returns the rest of the allowance; with none left the table is unsound. */
export function mendLandmarks(landmarks: Landmarks, front: Front, spot: i32, allowance: i32): i32 {
  for (front.lane = 0; front.lane < landmarks.lanes && allowance > 0; front.lane++) {
    for (let direction = 0; direction <= AROUND; direction++) {
      const near = direction < AROUND ? landmarks.terrain.openBeside(spot, direction) : spot;
      const nearness = near === NO_SPOT ? 0 : i32(load<u16>(slotOf(landmarks, front, near)));
      if (nearness) front.startFrom(near, nearness);
    }
    allowance = spread(landmarks, front, allowance);
  }
  return allowance;
}
