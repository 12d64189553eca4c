// Flow field following for crowds. Each member seeks the next tile of its route, and a tile takes only so many members, as in a floor
// field model. One whose way is full goes round, or waits. So a crowd fans out at a gap and settles round its goal.
//
// Members move one after another, by number, each seeing the room that those before it left.
import { DIRECTIONS, Direction, Geometry, NO_DIRECTION, NO_SPOT, SIDES, Spot } from "../geometry";
import { Words } from "../support/words";
import { Bins, Field } from "./bins";

/** A count that has reached this stays there for the step. */
const MOST_COUNTED = 255;
/** Outweighs any velocity. */
const NEARER_SCORE: f32 = 8192;
/** A heading has a bit for each of the 5×5 tiles round a member, row by row, that is nearer the goal. Above those is its route's direction. */
export const HEADING_REACH: i32 = 2;
const HEADING_SIDE: i32 = 2 * HEADING_REACH + 1;
export const ROUTE_SHIFT: i32 = HEADING_SIDE * HEADING_SIDE;

@unmanaged
export class Crowd extends Geometry {
  /** A bit per tile, or 0. */
  walls: usize;
  /** A byte per tile: the members on it. All are 0 between steps. */
  counts: usize;
  perTile: i32;

  @inline count(spot: i32): i32 {
    return load<u8>(this.counts + this.tile(spot));
  }

  tally(spot: i32, change: i32): void {
    if (this.count(spot) < MOST_COUNTED) store<u8>(this.counts + this.tile(spot), this.count(spot) + change);
  }

  /** Whether a tile is open, with fewer members than `most`. */
  hasRoom(spot: i32, most: i32): bool {
    if (spot === NO_SPOT) return false;
    const tile = this.tile(spot);
    return this.count(spot) < most && !(this.walls && (i32(load<u8>(this.walls + (tile >> 3))) >> (tile & 7)) & 1);
  }

  /** A member goes along one axis at a time, so a diagonal needs room beside it too. */
  canStep(spot: i32, direction: i32, most: i32): bool {
    if (!this.hasRoom(this.beside(spot, direction), most)) return false;
    if (direction < SIDES) return true;
    return this.hasRoom(this.beside(spot, direction - SIDES), most) || this.hasRoom(this.beside(spot, (direction + 1) % SIDES), most);
  }
}

export const CROWD_BYTES: i32 = offsetof<Crowd>();

export function setUpCrowd(
  crowd: Crowd,
  width: i32,
  height: i32,
  wrapX: bool,
  wrapY: bool,
  walls: usize,
  counts: usize,
  perTile: i32,
): void {
  crowd.setShape(width, height, wrapX, wrapY, 0, DIRECTIONS);
  crowd.walls = walls;
  crowd.counts = counts;
  crowd.perTile = perTile;
}

function isNearer(heading: i32, x: i32, y: i32): bool {
  return ((heading >> ((y + HEADING_REACH) * HEADING_SIDE + x + HEADING_REACH)) & 1) !== 0;
}

function speedToward(direction: i32, vx: f32, vy: f32): f32 {
  return f32(Direction.x(direction)) * vx + f32(Direction.y(direction)) * vy;
}

/** Whether a second step after this one can end nearer the goal. */
function leadsRound(crowd: Crowd, spot: i32, heading: i32, first: i32): bool {
  for (let second = 0; second < DIRECTIONS; second++) {
    if (!isNearer(heading, Direction.x(first) + Direction.x(second), Direction.y(first) + Direction.y(second))) continue;
    if (crowd.canStep(crowd.beside(spot, first), second, crowd.perTile)) return true;
  }
  return false;
}

/** The route if it has room, or else another step nearer the goal, or else one that leads round. Of those, the least turn from its velocity. */
function wayOn(crowd: Crowd, spot: i32, heading: i32, vx: f32, vy: f32): i32 {
  const route = heading >> ROUTE_SHIFT;
  const turnsBack = speedToward(route, vx, vy) < 0;
  if (!turnsBack && isNearer(heading, Direction.x(route), Direction.y(route)) && crowd.canStep(spot, route, crowd.perTile)) return route;
  let best = NO_DIRECTION;
  let bestScore = -f32.MAX_VALUE;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const nearer = isNearer(heading, Direction.x(direction), Direction.y(direction));
    const score = speedToward(direction, vx, vy) + (nearer ? NEARER_SCORE : 0);
    if (score <= bestScore || !crowd.canStep(spot, direction, crowd.perTile)) continue;
    if (!nearer && !leadsRound(crowd, spot, heading, direction)) continue;
    best = direction;
    bestScore = score;
  }
  return best;
}

/** From an overfull tile: the emptiest side, then one that does not turn back, then one away from the goal, then a member's own. */
function wayOut(crowd: Crowd, spot: i32, heading: i32, vx: f32, vy: f32, member: i32): i32 {
  const first = ((member + 1) * (spot + 1) * 0x9e3779b1) >>> 16;
  let best = NO_DIRECTION;
  let bestScore = i32.MAX_VALUE;
  for (let turn = 0; turn < SIDES; turn++) {
    const side = (first + turn) % SIDES;
    if (!crowd.canStep(spot, side, crowd.count(spot))) continue;
    const turnsBack = speedToward(side, vx, vy) < -abs(speedToward(side ^ 1, vx, vy));
    const score =
      4 * crowd.count(crowd.beside(spot, side)) + 2 * i32(turnsBack) + i32(isNearer(heading, Direction.x(side), Direction.y(side)));
    if (score >= bestScore) continue;
    best = side;
    bestScore = score;
  }
  return best;
}

function spotOf(members: Bins, member: i32): i32 {
  return Spot.at(i32(members.get(Field.X, member)), i32(members.get(Field.Y, member)));
}

/** Moves a member by less than a tile along one axis, or stops it there if the tile that it would enter has `most` members. */
function slide(crowd: Crowd, members: Bins, member: i32, axis: Field, share: f32, most: i32): void {
  const side = f32(axis === Field.X ? crowd.width : crowd.height);
  const before = members.get(axis, member);
  const from = spotOf(members, member);
  let after = before + members.get(Field.VX + axis, member) * share;
  if (axis === Field.X ? crowd.wrapX : crowd.wrapY) {
    if (after < 0) after += side;
    // A hair below 0 has been rounded to the full side.
    if (after >= side) after -= side;
  }
  if (after >= 0 && after < side) {
    members.set(axis, member, after);
    const to = spotOf(members, member);
    if (to === from) return;
    if (crowd.hasRoom(to, most)) {
      crowd.tally(from, -1);
      crowd.tally(to, 1);
      return;
    }
    members.set(axis, member, before);
  }
  members.set(Field.VX + axis, member, 0);
}

/** Turns a member's velocity toward the middle of the tile in a direction, or toward a halt. */
function seek(members: Bins, member: i32, direction: i32, steering: f32, maxSpeed: f32): void {
  let vx = members.get(Field.VX, member) * (1 - steering);
  let vy = members.get(Field.VY, member) * (1 - steering);
  if (direction !== NO_DIRECTION) {
    const x = members.get(Field.X, member);
    const y = members.get(Field.Y, member);
    const wayX = f32(Direction.x(direction)) + 0.5 - (x - floor(x));
    const wayY = f32(Direction.y(direction)) + 0.5 - (y - floor(y));
    const pull = (steering * maxSpeed) / sqrt(wayX * wayX + wayY * wayY);
    vx += wayX * pull;
    vy += wayY * pull;
  }
  const speed = sqrt(vx * vx + vy * vy);
  const scale: f32 = speed > maxSpeed ? maxSpeed / speed : 1;
  members.set(Field.VX, member, vx * scale);
  members.set(Field.VY, member, vy * scale);
}

/** Finishes a step that `stepFlock` has only steered. Returns how many members had somewhere to go. */
export function moveCrowd(crowd: Crowd, members: Bins, count: i32, headings: Words, steering: f32, maxSpeed: f32): i32 {
  const hops = i32(maxSpeed) + 1;
  let underway = 0;
  for (let member = 0; member < count; member++) crowd.tally(spotOf(members, member), 1);
  for (let member = 0; member < count; member++) {
    const spot = spotOf(members, member);
    const isFleeing = members.fleeing.get(member) !== 0;
    const vx = members.get(Field.VX, member);
    const vy = members.get(Field.VY, member);
    let most = crowd.perTile;
    let direction = wayOn(crowd, spot, headings.get(member), vx, vy);
    if (direction === NO_DIRECTION && crowd.count(spot) > most) {
      direction = wayOut(crowd, spot, headings.get(member), vx, vy, member);
      most = crowd.count(spot);
    }
    // One that waits keeps to its tile, or its mates would jostle it off and back for ever.
    if (direction === NO_DIRECTION && !isFleeing) most = 0;
    else underway++;
    seek(members, member, direction, steering, maxSpeed);
    for (let half = 0; half < 2 * hops; half++) slide(crowd, members, member, half & 1, 1 / f32(hops), most);
  }
  for (let i = 0; i < count; i++) {
    const start = members.sorted.plus(i);
    store<u8>(crowd.counts + crowd.tile(Spot.at(i32(start.x), i32(start.y))), 0);
    store<u8>(crowd.counts + crowd.tile(spotOf(members, i)), 0);
  }
  return underway;
}
