// Landmarks: lower bounds on the cost between any two tiles, which steer an A* search (Goldberg and Harrelson's ALT).
//
// The table holds one u16 per tile and lane, a tile's lanes side by side. A lane is the nearness to a landmark: NEAREST at the
// landmark, less by the weight of each step away from it, and never below 0. All that a bound relies on is that neighbouring tiles
// differ by no more than the weight of the step between them. So a dearer tile spoils nothing, and a cheaper one is mended by
// spreading on from it. Where that would take too long, the lane gets a horizon instead: all nearness below it counts as equal.
//
// A step weighs the same both ways, so that a lane bounds routes toward its landmark as well as away from it: the costs of both its
// tiles, plus twice what a diagonal adds to the smaller. That is scaled to fill 16 bits, and rounded down.
import { DIRECTIONS, Direction, NO_SPOT, SIDES, Spot } from "../geometry";
import { Terrain } from "./terrain";

export const NEAREST: i32 = 0xffff;
/** Looking at landmarks pays when they raise the heuristic by more than one part in this many. */
const WORTHWHILE_GAIN: i64 = 24;
/** Once horizons take more than one part in this many off a bound, an unsteered search from both ends is quicker. */
const BEARABLE_WEAR: i64 = 64;
const SCALE_BITS: i32 = 12;
const COARSE_BITS: i32 = 6;
const VECTOR_LANES: i32 = 8;
/** While the table is filled, a cache line between rows keeps a column from falling into one set of the cache. */
export const ROW_PADDING: i32 = 64;

/** Followed by each lane's horizon, as a u16. Up to a whole vector, lanes that do not exist have theirs at NEAREST. */
@unmanaged
export class Landmarks {
  terrain: Terrain;
  table: usize;
  lanes: i32;
  /** Whether there are enough lanes for A* to beat the search that the grid would use without them. */
  steering: bool;
  /** What a unit of cost adds to a weight, in fixed point. */
  scale: i32;
  diagonalScale: i32;
  /** A bound is worked out in units and then priced. Without diagonals the unit is a whole cost, as the search's wide buckets need. */
  unitsPerWeight: i64;
  unitsPerCost: i64;
  unitPrice: i64;
  rowBytes: usize;
  tileStride: usize;

  @inline horizon(lane: i32): usize {
    return changetype<usize>(this) + offsetof<Landmarks>() + lane * sizeof<u16>();
  }

  @inline lanesOf(tile: i32): usize {
    return this.table + usize(tile) * this.tileStride;
  }

  /** While the table is filled, each row keeps its lanes apart. This is the address of a lane's first slot then. */
  @inline laneStart(lane: i32): usize {
    return this.table + lane * this.terrain.width * sizeof<u16>();
  }

  @inline slot(lane: usize, spot: i32): usize {
    return lane + usize(Spot.y(spot)) * this.rowBytes + usize(Spot.x(spot)) * sizeof<u16>();
  }

  /** The neighbour in a direction if the ground lets a unit step there, and else NO_SPOT. */
  @inline stepFrom(spot: i32, direction: i32): i32 {
    const terrain = this.terrain;
    const simple = !terrain.hex && terrain.inland(Spot.x(spot), Spot.y(spot), 1);
    const next = simple ? spot + Spot.at(0, Direction.y(direction)) + Direction.x(direction) : terrain.beside(spot, direction);
    if (next === NO_SPOT || !terrain.cost(next)) return NO_SPOT;
    if (direction < SIDES || terrain.hex) return next;
    const corners = i32(terrain.costAt(Spot.x(next), Spot.y(spot)) !== 0) + i32(terrain.costAt(Spot.x(spot), Spot.y(next)) !== 0);
    return corners < terrain.cornersNeeded ? NO_SPOT : next;
  }

  @inline weight(cost: i32, nextCost: i32, direction: i32): i32 {
    return ((cost + nextCost) * this.scale + (direction >= SIDES ? min(cost, nextCost) * this.diagonalScale : 0)) >> SCALE_BITS;
  }

  /** The same for all eight directions, in coarser numbers that come out no higher. */
  @inline leastWeights(cost: i32, nextCosts: v128): v128 {
    const own = i16x8.splat(i16(cost));
    const sides = i16x8.mul(i16x8.add(own, nextCosts), i16x8.splat(i16(this.scale >> (SCALE_BITS - COARSE_BITS))));
    const diagonalScales = v128.and(i16x8.splat(i16(this.diagonalScale >> (SCALE_BITS - COARSE_BITS))), i64x2(0, -1));
    return i16x8.shr_u(i16x8.add(sides, i16x8.mul(i16x8.min_u(own, nextCosts), diagonalScales)), COARSE_BITS);
  }

  /** A price that no route from `tile` to `goal` can beat, and that no step lowers by more than its own. It may be negative. */
  bound(tile: i32, goal: i32): i64 {
    return this.widestGap(tile, goal, true);
  }

  /** Whether they are worth a look on the way between two tiles, where the heuristic without them is `plain`. */
  steers(tile: i32, goal: i32, plain: i64): bool {
    const bound = this.bound(tile, goal);
    return bound > plain + plain / WORTHWHILE_GAIN && bound + bound / BEARABLE_WEAR >= this.widestGap(tile, goal, false);
  }

  @inline widestGap(tile: i32, goal: i32, withinHorizons: bool): i64 {
    const here = this.lanesOf(tile);
    const there = this.lanesOf(goal);
    let widest = i16x8.splat(0);
    for (let offset: usize = 0; offset < this.tileStride; offset += sizeof<v128>()) {
      const a = v128.load(here + offset);
      const b = v128.load(there + offset);
      const horizons = v128.load(this.horizon(0) + offset);
      const farther = i16x8.max_u(i16x8.min_u(a, b), withinHorizons ? horizons : i16x8.eq(horizons, i16x8.splat(-1)));
      widest = i16x8.max_u(widest, i16x8.sub_sat_u(i16x8.max_u(a, b), farther));
    }
    widest = i16x8.max_u(widest, i64x2.shuffle(widest, widest, 1, 0));
    widest = i16x8.max_u(widest, i64x2.shr_u(widest, 32));
    widest = i16x8.max_u(widest, i32x4.shr_u(widest, 16));
    const dearerGoal = i64(load<u8>(this.terrain.costs + goal)) - i64(load<u8>(this.terrain.costs + tile));
    return ((i64(i16x8.extract_lane_u(widest, 0)) * this.unitsPerWeight + dearerGoal * this.unitsPerCost) >> 1) * this.unitPrice;
  }
}

export function landmarksBytes(lanes: i32): i32 {
  return offsetof<Landmarks>() + max(lanes, VECTOR_LANES) * sizeof<u16>();
}

export function openLandmarks(landmarks: Landmarks, terrain: Terrain, table: usize, lanes: i32, steering: bool, scale: f64): void {
  const one = f64(1 << SCALE_BITS);
  landmarks.terrain = terrain;
  landmarks.table = table;
  landmarks.rowBytes = lanes * terrain.width * sizeof<u16>() + ROW_PADDING;
  landmarks.lanes = lanes;
  landmarks.steering = steering;
  landmarks.tileStride = lanes * sizeof<u16>();
  landmarks.scale = i32(scale * one);
  landmarks.diagonalScale = terrain.moves === DIRECTIONS ? i32(scale * one * 2 * (terrain.diagonalCost - 1)) : 0;
  landmarks.unitPrice = landmarks.diagonalScale ? 1 : terrain.sidePrice;
  landmarks.unitsPerCost = terrain.sidePrice / landmarks.unitPrice;
  landmarks.unitsPerWeight = i64(f64(landmarks.unitsPerCost) / scale);
  for (let lane = lanes; lane < VECTOR_LANES; lane++) store<u16>(landmarks.horizon(lane), NEAREST);
}

/** Whether a search between two open tiles would be steered. */
export function landmarksGain(landmarks: Landmarks, from: i32, to: i32): bool {
  const terrain = landmarks.terrain;
  const columns = terrain.gapX(Spot.x(from), Spot.x(to));
  const span = terrain.hex ? terrain.sidePrice * terrain.steps(from, to) : terrain.span(columns, terrain.gapY(Spot.y(from), Spot.y(to)));
  return landmarks.steers(terrain.tile(from), terrain.tile(to), span * terrain.cheapest);
}

/** A task for each row, in order: puts each tile's lanes side by side. `spare` has room for a row. */
export function interleaveLanes(y: i32, _thread: i32, landmarks: Landmarks, spare: usize): void {
  const laneBytes = landmarks.terrain.width * sizeof<u16>();
  const rowBytes = landmarks.rowBytes - ROW_PADDING;
  let out = landmarks.table + usize(y) * rowBytes;
  memory.copy(spare, landmarks.table + usize(y) * landmarks.rowBytes, rowBytes);
  for (let tile = spare; tile < spare + laneBytes; tile += sizeof<u16>()) {
    for (let lane = tile; lane < spare + rowBytes; lane += laneBytes, out += sizeof<u16>()) store<u16>(out, load<u16>(lane));
  }
}
