// The tiles at which a search has stopped. They are too sparse for the workspace's pages, so a hash table finds them.
import { Spot } from "../../geometry";
import { OUT_OF_ROOM } from "../outcomes";
import { Workspace } from "../workspace";

/** In place of a heading: every direction may be worth taking. */
export const ANY_WAY: i32 = 8;

const FIRST_SLOTS: i32 = 128;
const SLOT_GROWTH: i32 = 8;
const HASH_FACTOR: u32 = 0x9e3779b1;

/** What one step in each direction adds to a spot. */
const STRIDES = memory.data<i32>([-0x10000, 1, 0x10000, -1, -0xffff, 0x10001, 0xffff, -0x10001, 0]);

export function stride(direction: i32): i32 {
  return load<i32>(direction << 2, STRIDES);
}

/** It is reached from its parent by some steps along a spine, and then some along a ray. Only the last can cross a seam. */
@unmanaged
export class Point {
  price: i64;
  spot: i32;
  parent: Point | null;
  nextInSlot: Point | null;
  spine: u8;
  spineSteps: u8;
  /** The direction of the last step, or ANY_WAY. */
  heading: u8;
  raySteps: u8;
  waiting: bool;
}

const POINT_BYTES: usize = (offsetof<Point>() + 7) & ~7;

@unmanaged
export class Points {
  space: Workspace;
  slots: usize;
  slotCount: i32;
  hashShift: i32;
  count: i32;
  /** The point being expanded, and how far the scan has gone along which of its spines. */
  from: Point | null;
  spine: i32;
  spineSteps: i32;
  /** The cheapest point within the aim so far. */
  arrival: Point | null;

  /** Makes the table, empty. False if there is no room. */
  @inline open(space: Workspace): bool {
    this.space = space;
    this.slotCount = 0;
    this.count = 0;
    this.from = null;
    this.arrival = null;
    return this.grow();
  }

  /** Queues a tile of the map, unless a way to it is known that is no dearer. Returns how much cheaper that way is. */
  offer(spot: i32, price: i64, heading: i32, raySteps: i32): i64 {
    const space = this.space;
    let point = load<Point | null>(this.slot(spot));
    while (point && point.spot !== spot) point = point.nextInSlot;
    if (point && point.price <= price) return price - point.price;
    const total = price + space.squareHeuristic(Spot.x(spot), Spot.y(spot));
    if (total > space.totalLimit) return 0;
    if (!point) {
      point = changetype<Point>(space.take(POINT_BYTES));
      point.spot = spot;
      this.count++;
      this.link(point);
    }
    point.price = price;
    point.parent = this.from;
    point.spine = <u8>this.spine;
    point.spineSteps = <u8>this.spineSteps;
    point.heading = <u8>heading;
    point.raySteps = <u8>raySteps;
    point.waiting = true;
    space.push(changetype<i32>(point), total);
    if (total === price && space.terrain.distanceSquared(spot, space.aimed) <= space.rangeSquared) {
      this.arrival = point;
      space.totalLimit = price - 1;
    }
    return 0;
  }

  @inline get crowded(): bool {
    return 2 * this.count >= this.slotCount;
  }

  /** False if there is no room. */
  grow(): bool {
    const old = this.slots;
    const oldEnd = old + (this.slotCount << 2);
    const slotCount = max(FIRST_SLOTS, SLOT_GROWTH * this.slotCount);
    if (!this.space.fits(slotCount << 2)) return false;
    this.slots = this.space.take(slotCount << 2);
    this.slotCount = slotCount;
    this.hashShift = clz(slotCount) + 1;
    // A short search would spend longer in calling memory.fill.
    for (let at = this.slots; at < this.space.top; at += sizeof<v128>()) v128.store(at, i32x4.splat(0));
    for (let slot = old; slot < oldEnd; slot += sizeof<usize>()) {
      let point = load<Point | null>(slot);
      while (point) {
        const next = point.nextInSlot;
        this.link(point);
        point = next;
      }
    }
    return true;
  }

  @inline private slot(spot: i32): usize {
    return this.slots + (((<u32>spot * HASH_FACTOR) >> this.hashShift) << 2);
  }

  @inline private link(point: Point): void {
    const slot = this.slot(point.spot);
    point.nextInSlot = load<Point | null>(slot);
    store<Point>(slot, point);
  }
}

/** Leaves every spot of the way to a point at the end of the workspace. Returns their number, or OUT_OF_ROOM. */
export function traceJumps(space: Workspace, point: Point): i32 {
  let at = space.end - sizeof<i32>();
  let parent = point.parent;
  store<i32>(at, point.spot);
  while (parent) {
    const spineSteps: i32 = point.spineSteps;
    const steps = spineSteps + point.raySteps;
    const alongSpine = stride(point.spine);
    const alongRay = stride(point.heading);
    if (at - space.top < <usize>(steps << 2)) return OUT_OF_ROOM;
    at -= steps << 2;
    for (let step = 0, spot = parent.spot; step < steps; step++) {
      store<i32>(at + (step << 2), spot);
      spot += select<i32>(alongSpine, alongRay, step < spineSteps);
    }
    point = parent;
    parent = point.parent;
  }
  return <i32>((space.end - at) >> 2);
}
