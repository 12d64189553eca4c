// One step of boids (Reynolds, 1987): separation, alignment and cohesion.
// Members steer by the sorted copy of where everyone was, and write where they now are to the input arrays.
// Only +, −, ×, ÷ and √ are used, in a fixed order, so every machine gives the same bits.
//
// A Flock record is followed by two Senses: one for mates and one for threats. `blocked` has a bit per tile, or is 0.
import { Bins, Field, GROUP, sortPoints } from "./bins";
import { Area, Senses } from "./senses";

/** Sight ends short of half way round a wrapped axis, so that nobody is seen from two sides. */
const SIGHT_ROUND_MAP: f32 = 0.49;
const FASTEST_INPUT: f32 = 1000;
/** The fractions of 2³² in two irrational numbers, whose multiples spread evenly over a square. */
const SPREAD_X: i32 = 0x3ec1_3e39;
const SPREAD_Y: i32 = 0x6e1e_f25b;

@unmanaged
class Flock extends Area {
  blocked: usize;
  columns: i32;
  /** The parts that a step is cut into, so that none is as long as a tile. */
  hops: i32;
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
  flock.columns = <i32>width;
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
  flock.hops = <i32>maxSpeed + 1;
}

function isInside(coordinates: v128, side: f32): v128 {
  return v128.and(f32x4.ge(coordinates, f32x4.splat(0)), f32x4.lt(coordinates, f32x4.splat(side)));
}

/** A mask of the lanes whose position is on the map and not blocked. */
function isOpen(flock: Flock, x: v128, y: v128): v128 {
  const onMap = v128.and(isInside(x, flock.width), isInside(y, flock.height));
  const blocked = flock.blocked;
  if (!blocked) return onMap;
  const tiles = v128.and(onMap, i32x4.add(i32x4.mul(i32x4.trunc_sat_f32x4_s(y), i32x4.splat(flock.columns)), i32x4.trunc_sat_f32x4_s(x)));
  const bits = i32x4(
    bitAt(blocked, i32x4.extract_lane(tiles, 0)),
    bitAt(blocked, i32x4.extract_lane(tiles, 1)),
    bitAt(blocked, i32x4.extract_lane(tiles, 2)),
    bitAt(blocked, i32x4.extract_lane(tiles, 3)),
  );
  return v128.and(onMap, i32x4.eq(bits, i32x4.splat(0)));
}

function bitAt(bits: usize, index: i32): i32 {
  return load<i32>(bits + ((index >> 5) << 2)) & (1 << index);
}

/** A bit for each lane that a member may hold: NaN fails every comparison. */
function soundLanes(flock: Flock, x: v128, y: v128, vx: v128, vy: v128): i32 {
  const fastest = f32x4.splat(FASTEST_INPUT);
  return i32x4.bitmask(v128.and(isOpen(flock, x, y), v128.and(f32x4.le(f32x4.abs(vx), fastest), f32x4.le(f32x4.abs(vy), fastest))));
}

export function isFlockMember(flock: Flock, x: f32, y: f32, vx: f32, vy: f32): bool {
  return soundLanes(flock, f32x4.splat(x), f32x4.splat(y), f32x4.splat(vx), f32x4.splat(vy)) !== 0;
}

/** The first member whose position or velocity was overwritten with nonsense, or -1. */
export function findUnsoundMember(flock: Flock, members: Bins, count: i32): i32 {
  for (let i = 0; i < count; i += GROUP) {
    const x = v128.load(members.address(Field.X, i));
    const y = v128.load(members.address(Field.Y, i));
    const lane = ctz(~soundLanes(flock, x, y, v128.load(members.address(Field.VX, i)), v128.load(members.address(Field.VY, i))));
    if (lane < min(GROUP, count - i)) return i + lane;
  }
  return -1;
}

/** Coordinates moved along one axis, and brought back onto it if it wraps. */
function moved(from: v128, by: v128, side: f32, wraps: i32): v128 {
  const to = f32x4.add(from, by);
  if (!wraps || v128.all_true<i32>(isInside(to, side))) return to;
  const rest = f32x4.sub(to, scaled(f32x4.floor(f32x4.div(to, f32x4.splat(side))), side));
  // A hair below 0 rounds to the full side.
  return v128.and(rest, isInside(rest, side));
}

/** From −1 to 1 and never 0: a way of each member's own, for when nothing else tells it where to go. */
function ownWay(members: v128, spread: i32): v128 {
  const spun = v128.or(i32x4.mul(i32x4.add(members, i32x4.splat(1)), i32x4.splat(spread)), i32x4.splat(1));
  return scaled(f32x4.convert_i32x4_s(spun), 1 / <f32>i32.MAX_VALUE);
}

function length(x: v128, y: v128): v128 {
  return f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)));
}

/** `size`, in the direction of each lane's velocity. */
function ahead(size: f32, velocity: v128): v128 {
  return v128.or(f32x4.abs(f32x4.splat(size)), v128.and(velocity, i32x4.splat(i32.MIN_VALUE)));
}

/** Moves along each axis in turn, less than a tile at a time, and bounces off what is in the way. */
function travel(flock: Flock, members: Bins, numbers: v128, x: v128, y: v128, vx: v128, vy: v128): void {
  const share: f32 = 1 / <f32>flock.hops;
  for (let hop = 0; hop < flock.hops; hop++) {
    const nextX = moved(x, scaled(vx, share), flock.width, flock.copiesX);
    const openX = isOpen(flock, nextX, y);
    x = v128.bitselect(nextX, x, openX);
    vx = v128.bitselect(vx, f32x4.neg(vx), openX);
    const nextY = moved(y, scaled(vy, share), flock.height, flock.copiesY);
    const openY = isOpen(flock, x, nextY);
    y = v128.bitselect(nextY, y, openY);
    vy = v128.bitselect(vy, f32x4.neg(vy), openY);
  }
  scatter(members.address(Field.X, 0), numbers, x);
  scatter(members.address(Field.Y, 0), numbers, y);
  scatter(members.address(Field.VX, 0), numbers, vx);
  scatter(members.address(Field.VY, 0), numbers, vy);
}

function scatter(array: usize, indexes: v128, values: v128): void {
  const addresses = i32x4.add(i32x4.splat(<i32>array), i32x4.shl(indexes, 2));
  v128.store32_lane(i32x4.extract_lane(addresses, 0), values, 0);
  v128.store32_lane(i32x4.extract_lane(addresses, 1), values, 1);
  v128.store32_lane(i32x4.extract_lane(addresses, 2), values, 2);
  v128.store32_lane(i32x4.extract_lane(addresses, 3), values, 3);
}

/** Finishes a step from the velocity that mates and threats gave: brakes before obstacles, keeps to the speed limits, and moves. */
function advance(flock: Flock, members: Bins, numbers: v128, x: v128, y: v128, vx: v128, vy: v128): void {
  const clearX = isOpen(flock, moved(x, ahead(flock.lookAhead, vx), flock.width, flock.copiesX), y);
  const clearY = isOpen(flock, x, moved(y, ahead(flock.lookAhead, vy), flock.height, flock.copiesY));
  vx = f32x4.sub(vx, v128.andnot(ahead(flock.avoidance, vx), clearX));
  vy = f32x4.sub(vy, v128.andnot(ahead(flock.avoidance, vy), clearY));
  let speed = length(vx, vy);
  const allowed = f32x4.pmin(f32x4.pmax(speed, f32x4.splat(flock.minSpeed)), f32x4.splat(flock.maxSpeed));
  const still = f32x4.eq(speed, f32x4.splat(0));
  if (v128.any_true(still)) {
    vx = v128.bitselect(ownWay(numbers, SPREAD_X), vx, still);
    vy = v128.bitselect(ownWay(numbers, SPREAD_Y), vy, still);
    speed = length(vx, vy);
  }
  const scale = f32x4.div(allowed, speed);
  travel(flock, members, numbers, x, y, f32x4.mul(vx, scale), f32x4.mul(vy, scale));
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
  const push = length(threats.pushX, threats.pushY);
  return v128.and(f32x4.div(f32x4.splat(flock.flee), push), f32x4.gt(push, f32x4.splat(0)));
}

/** Steps the sorted members from `first` to `last`, four at most. Spare lanes repeat the last. */
function stepGroup(flock: Flock, members: Bins, threats: Bins, first: i32, last: i32, fleeing: usize): void {
  const second = min(first + 1, last);
  const third = min(first + 2, last);
  const numbers = i32x4(members.order.get(first), members.order.get(second), members.order.get(third), members.order.get(last));
  const a = members.sorted.plus(first);
  const b = members.sorted.plus(second);
  const c = members.sorted.plus(third);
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
  const stacked = i32x4.gt_s(mates.stacked, i32x4.splat(1));
  if (v128.any_true(stacked)) {
    vx = v128.bitselect(f32x4.add(vx, scaled(ownWay(numbers, SPREAD_X), flock.separation)), vx, stacked);
    vy = v128.bitselect(f32x4.add(vy, scaled(ownWay(numbers, SPREAD_Y), flock.separation)), vy, stacked);
  }
  if (fleeing) {
    scatter(members.address(Field.VX, 0), numbers, vx);
    scatter(members.address(Field.VY, 0), numbers, vy);
    scatter(fleeing, numbers, flee);
  } else advance(flock, members, numbers, x, y, vx, vy);
}

/** Given room for a word per member, it only steers by mates and threats, and marks there who is fleeing. */
export function stepFlock(flock: Flock, members: Bins, count: i32, threats: Bins, threatCount: i32, fleeing: usize): void {
  if (!count) return;
  sortPoints(members, count, flock.width, flock.height, flock.radius);
  sortPoints(threats, threatCount, flock.width, flock.height, flock.fleeRadius);
  for (let row = 0, first = 0; row < members.rows; row++) {
    const end = members.starts.get((row + 1) * members.columns);
    for (; first < end; first = min(first + GROUP, end)) stepGroup(flock, members, threats, first, min(first + GROUP, end) - 1, fleeing);
  }
}
