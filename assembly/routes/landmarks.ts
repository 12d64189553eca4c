// Landmarks: lower bounds on the cost between any two tiles, which steer an A* search (Goldberg and Harrelson's ALT).
//
// The table holds one u16 per tile and lane, a tile's lanes side by side. A lane is the nearness to a landmark: NEAREST at the
// landmark, less by the weight of each step away from it, and never below 0. All that a bound relies on is that neighbouring tiles
// differ by no more than the weight of the step between them. So a dearer tile spoils nothing, and a cheaper one is mended by
// spreading on from it.
//
// A step weighs the same both ways, so that a lane bounds routes toward its landmark as well as away from it: the costs of both its
// tiles, plus 2(√2 − 1) times the smaller on a diagonal. That is scaled to fill 16 bits, and rounded down.
import { SIDES } from "../geometry";
import { STRAIGHT } from "./prices";
import { Terrain } from "./terrain";

export const NEAREST: i32 = 0xffff;
const SCALE_BITS: i32 = 12;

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
  /** A bound is worked out in units and then priced. With four moves the unit is a whole cost, as the search's wide buckets need. */
  unitsPerWeight: i64;
  unitsPerCost: i64;
  unitPrice: i64;
  rowBytes: usize;
  /** Bytes from one lane to the next, and from one tile to the next. While the table is filled, a row keeps its lanes apart. */
  laneStride: usize;
  tileStride: usize;
  /** With fewer lanes than a vector has, the bits that belong to the tile. More lanes than that fill whole vectors. */
  ownLanes: v128;

  @inline lanesOf(tile: i32): usize {
    return this.table + usize(tile) * this.tileStride;
  }

  /** `lane` is the address of the lane's first slot. */
  @inline slot(lane: usize, x: i32, y: i32): usize {
    return lane + usize(y) * this.rowBytes + usize(x) * this.tileStride;
  }

  @inline weight(cost: i32, nextCost: i32, diagonal: bool): i32 {
    return ((cost + nextCost) * this.scale + (diagonal ? min(cost, nextCost) * this.diagonalScale : 0)) >> SCALE_BITS;
  }

  @inline static gaps(first: usize, second: usize): v128 {
    const a = v128.load(first);
    const b = v128.load(second);
    return v128.or(i16x8.sub_sat_u(a, b), i16x8.sub_sat_u(b, a));
  }

  /** A price that no route from `tile` to `goal` can beat, and that no step lowers by more than its own. It may be negative. */
  bound(tile: i32, goal: i32): i64 {
    const here = this.lanesOf(tile);
    const there = this.lanesOf(goal);
    let widest = v128.and(Landmarks.gaps(here, there), this.ownLanes);
    for (let offset = sizeof<v128>(); offset < this.tileStride; offset += sizeof<v128>()) {
      widest = i16x8.max_u(widest, Landmarks.gaps(here + offset, there + offset));
    }
    widest = i16x8.max_u(widest, i64x2.shuffle(widest, widest, 1, 0));
    widest = i16x8.max_u(widest, i64x2.shr_u(widest, 32));
    widest = i16x8.max_u(widest, i32x4.shr_u(widest, 16));
    const dearerGoal = i64(load<u8>(this.terrain.costs + goal)) - i64(load<u8>(this.terrain.costs + tile));
    return ((i64(i16x8.extract_lane_u(widest, 0)) * this.unitsPerWeight + dearerGoal * this.unitsPerCost) >> 1) * this.unitPrice;
  }
}

export const LANDMARKS_BYTES: i32 = offsetof<Landmarks>();

export function openLandmarks(landmarks: Landmarks, terrain: Terrain, table: usize, lanes: i32, steering: bool, scale: f64): void {
  const one = f64(1 << SCALE_BITS);
  landmarks.terrain = terrain;
  landmarks.table = table;
  landmarks.rowBytes = lanes * terrain.width * sizeof<u16>();
  landmarks.lanes = lanes;
  landmarks.steering = steering;
  landmarks.laneStride = terrain.width * sizeof<u16>();
  landmarks.tileStride = sizeof<u16>();
  landmarks.scale = i32(scale * one);
  landmarks.diagonalScale = i32(scale * one * 2 * (Math.SQRT2 - 1));
  landmarks.unitPrice = terrain.moves === SIDES ? STRAIGHT : 1;
  landmarks.unitsPerCost = STRAIGHT / landmarks.unitPrice;
  landmarks.unitsPerWeight = i64(f64(landmarks.unitsPerCost) / scale);
  landmarks.ownLanes = i16x8.lt_s(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(i16(lanes)));
}

/** A task for each row: puts each tile's lanes side by side. `spare` has room for a row. */
export function interleaveLanes(y: i32, _thread: i32, landmarks: Landmarks, spare: usize): void {
  const laneBytes = landmarks.terrain.width * sizeof<u16>();
  const rowBytes = landmarks.rowBytes;
  let out = landmarks.table + usize(y) * rowBytes;
  memory.copy(spare, out, rowBytes);
  for (let tile = spare; tile < spare + laneBytes; tile += sizeof<u16>()) {
    for (let lane = tile; lane < spare + rowBytes; lane += laneBytes, out += sizeof<u16>()) store<u16>(out, load<u16>(lane));
  }
  landmarks.laneStride = sizeof<u16>();
  landmarks.tileStride = landmarks.lanes * sizeof<u16>();
}
