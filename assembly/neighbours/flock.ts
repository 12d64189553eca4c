// One step of a flock. Members steer by the sorted copy of where everyone was, and write where they now are to the input arrays.
// Only +, −, ×, ÷ and √ are used, in a fixed order, so every machine gives the same bits.
//
// A Flock record is followed by two Senses: one for mates and one for threats. `blocked` has a bit per tile, or is 0.
import { Bins, Field, Mover, sortPoints } from "./bins";
import { Area, GROUP, Senses } from "./senses";

/** Sight ends short of half way round a wrapped axis, so that nobody is seen from two sides. */
const SIGHT_ROUND_MAP: f32 = 0.49;
const FASTEST_INPUT: f32 = 1000;
/** The fractions of 2³² in two irrational numbers, whose multiples spread evenly over a square. */
const SPREAD_X: i32 = 0x3ec1_3e39;
const SPREAD_Y: i32 = 0x6e1e_f25b;

@unmanaged
class Flock extends Area {
  blocked: usize;
  radius: f32;
  separationRadius: f32;
  fleeRadius: f32;
  lookAhead: f32;
  separation: f32;
  alignment: f32;
  cohesion: f32;
  flee: f32;
  avoidance: f32;
  minSpeed: f32;
  maxSpeed: f32;

  @inline senses(which: i32): Senses {
    return changetype<Senses>(changetype<usize>(this) + offsetof<Flock>() + which * offsetof<Senses>());
  }

  /** False off the map, and for NaN. */
  @inline isOpen(x: f32, y: f32): bool {
    if (!(x >= 0 && x < this.width && y >= 0 && y < this.height)) return false;
    if (!this.blocked) return true;
    const tile = <i32>y * <i32>this.width + <i32>x;
    return !((load<u8>(this.blocked + (tile >> 3)) >> (<u8>tile & 7)) & 1);
  }
}

const enum Sensed {
  Mates,
  Threats,
  Count,
}

export const FLOCK_BYTES: i32 = offsetof<Flock>() + Sensed.Count * offsetof<Senses>();

export function setUpFlock(flock: Flock, width: f32, height: f32, wrapX: bool, wrapY: bool, blocked: usize): void {
  flock.width = width;
  flock.height = height;
  flock.copiesX = <i32>wrapX;
  flock.copiesY = <i32>wrapY;
  flock.blocked = blocked;
}

export function setFlockRanges(flock: Flock, radius: f32, separationRadius: f32, fleeRadius: f32, lookAhead: f32): void {
  const sight = SIGHT_ROUND_MAP * min(flock.copiesX ? flock.width : <f32>Infinity, flock.copiesY ? flock.height : <f32>Infinity);
  flock.radius = min(radius, sight);
  flock.separationRadius = min(separationRadius, flock.radius);
  flock.fleeRadius = min(fleeRadius, sight);
  flock.lookAhead = lookAhead;
}

export function setFlockWeights(flock: Flock, separation: f32, alignment: f32, cohesion: f32, flee: f32, avoidance: f32): void {
  flock.separation = separation;
  flock.alignment = alignment;
  flock.cohesion = cohesion;
  flock.flee = flee;
  flock.avoidance = avoidance;
}

export function setFlockSpeeds(flock: Flock, minSpeed: f32, maxSpeed: f32): void {
  flock.minSpeed = minSpeed;
  flock.maxSpeed = maxSpeed;
}

export function isFlockMember(flock: Flock, x: f32, y: f32, vx: f32, vy: f32): bool {
  return flock.isOpen(x, y) && abs(vx) <= FASTEST_INPUT && abs(vy) <= FASTEST_INPUT;
}

/** Brings a coordinate back onto an axis that wraps. */
function wrapped(value: f32, side: f32, wraps: i32): f32 {
  if (!wraps || (value >= 0 && value < side)) return value;
  const rest = value - side * floor(value / side);
  return rest >= 0 && rest < side ? rest : 0;
}

/** From −1 to 1 and never 0: a way of the member's own, for when nothing else tells it where to go. */
function ownWay(member: i32, spread: i32): f32 {
  return <f32>(((member + 1) * spread) | 1) / <f32>i32.MAX_VALUE;
}

/** Moves along each axis in turn, less than a tile at a time, and bounces off what is in the way. */
function travel(flock: Flock, members: Bins, member: i32, x: f32, y: f32, vx: f32, vy: f32): void {
  const hops = <i32>flock.maxSpeed + 1;
  const share: f32 = 1 / <f32>hops;
  for (let hop = 0; hop < hops; hop++) {
    const nextX = wrapped(x + vx * share, flock.width, flock.copiesX);
    if (flock.isOpen(nextX, y)) x = nextX;
    else vx = -vx;
    const nextY = wrapped(y + vy * share, flock.height, flock.copiesY);
    if (flock.isOpen(x, nextY)) y = nextY;
    else vy = -vy;
  }
  members.set(Field.X, member, x);
  members.set(Field.Y, member, y);
  members.set(Field.VX, member, vx);
  members.set(Field.VY, member, vy);
}

/** Finishes one member's step from the velocity that its mates and threats gave it. */
function advance(flock: Flock, members: Bins, member: i32, from: Mover, vx: f32, vy: f32, stacked: bool): void {
  if (stacked) {
    vx += flock.separation * ownWay(member, SPREAD_X);
    vy += flock.separation * ownWay(member, SPREAD_Y);
  }
  if (!flock.isOpen(wrapped(from.x + copysign(flock.lookAhead, vx), flock.width, flock.copiesX), from.y))
    vx -= copysign(flock.avoidance, vx);
  if (!flock.isOpen(from.x, wrapped(from.y + copysign(flock.lookAhead, vy), flock.height, flock.copiesY)))
    vy -= copysign(flock.avoidance, vy);
  let speed = sqrt(vx * vx + vy * vy);
  const allowed = f32x4.extract_lane(
    f32x4.pmin(f32x4.pmax(f32x4.splat(speed), f32x4.splat(flock.minSpeed)), f32x4.splat(flock.maxSpeed)),
    0,
  );
  if (speed === 0) {
    vx = ownWay(member, SPREAD_X);
    vy = ownWay(member, SPREAD_Y);
    speed = sqrt(vx * vx + vy * vy);
  }
  travel(flock, members, member, from.x, from.y, vx * (allowed / speed), vy * (allowed / speed));
}

function scaled(lanes: v128, weight: f32): v128 {
  return f32x4.mul(lanes, f32x4.splat(weight));
}

/** The velocity along one axis after separation, alignment and cohesion. The sums include the member itself. */
function amongMates(flock: Flock, own: v128, count: v128, offset: v128, velocity: v128, push: v128): v128 {
  const others = f32x4.convert_i32x4_s(i32x4.max_s(i32x4.sub(count, i32x4.splat(1)), i32x4.splat(1)));
  const mismatch = f32x4.sub(velocity, f32x4.mul(own, f32x4.convert_i32x4_s(count)));
  const pull = f32x4.div(f32x4.add(scaled(offset, flock.cohesion), scaled(mismatch, flock.alignment)), others);
  return f32x4.add(f32x4.add(own, pull), scaled(push, flock.separation));
}

/** What makes the threats' push as strong as the `flee` weight, or 0 where there is none. */
function fleeScale(flock: Flock, threats: Senses): v128 {
  const length = f32x4.sqrt(f32x4.add(f32x4.mul(threats.pushX, threats.pushX), f32x4.mul(threats.pushY, threats.pushY)));
  return v128.and(f32x4.div(f32x4.splat(flock.flee), length), f32x4.gt(length, f32x4.splat(0)));
}

/** Steps the sorted members from `first` to `last`, four at most. Spare lanes repeat the last. */
function stepGroup(flock: Flock, members: Bins, threats: Bins, first: i32, last: i32): void {
  const a = members.sorted.plus(first);
  const b = members.sorted.plus(min(first + 1, last));
  const c = members.sorted.plus(min(first + 2, last));
  const d = members.sorted.plus(last);
  const x = f32x4(a.x, b.x, c.x, d.x);
  const y = f32x4(a.y, b.y, c.y, d.y);
  const mates = flock.senses(Sensed.Mates);
  const danger = flock.senses(Sensed.Threats);
  mates.gather(flock, members, x, y, flock.radius, flock.separationRadius);
  danger.gather(flock, threats, x, y, flock.fleeRadius, flock.fleeRadius);
  const flee = fleeScale(flock, danger);
  let vx = amongMates(flock, f32x4(a.vx, b.vx, c.vx, d.vx), mates.count, mates.offsetX, mates.vx, mates.pushX);
  let vy = amongMates(flock, f32x4(a.vy, b.vy, c.vy, d.vy), mates.count, mates.offsetY, mates.vy, mates.pushY);
  vx = f32x4.add(vx, f32x4.mul(danger.pushX, flee));
  vy = f32x4.add(vy, f32x4.mul(danger.pushY, flee));
  let stacked = i32x4.bitmask(i32x4.gt_s(mates.stacked, i32x4.splat(1)));
  for (let at = first; at <= last; at++, stacked >>= 1) {
    advance(
      flock,
      members,
      members.order.get(at),
      members.sorted.plus(at),
      f32x4.extract_lane(vx, 0),
      f32x4.extract_lane(vy, 0),
      <bool>(stacked & 1),
    );
    vx = v128.shuffle<f32>(vx, vx, 1, 2, 3, 0);
    vy = v128.shuffle<f32>(vy, vy, 1, 2, 3, 0);
  }
}

/** Returns -1, or changes nothing and returns a member whose position or velocity was overwritten with nonsense. */
export function stepFlock(flock: Flock, members: Bins, count: i32, threats: Bins, threatCount: i32): i32 {
  if (!count) return -1;
  for (let i = 0; i < count; i++) {
    if (!isFlockMember(flock, members.get(Field.X, i), members.get(Field.Y, i), members.get(Field.VX, i), members.get(Field.VY, i)))
      return i;
  }
  sortPoints(members, count, flock.width, flock.height, flock.radius);
  sortPoints(threats, threatCount, flock.width, flock.height, flock.fleeRadius);
  for (let row = 0, first = 0; row < members.rows; row++) {
    const end = members.starts.get((row + 1) * members.columns);
    for (; first < end; first = min(first + GROUP, end)) stepGroup(flock, members, threats, first, min(first + GROUP, end) - 1);
  }
  return -1;
}
