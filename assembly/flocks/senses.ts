// What flock members notice round them. Four members that follow each other in one row of the grid share a vector, a lane
// each, and meet every point near any of them in turn. So no lane is wasted on a short stretch and nothing is summed across lanes.
import { Bins, Mover } from "./bins";

/** More than positions are rounded by, at the far side of the largest map. */
const ROUNDING_MARGIN: f32 = 0.01;
/** Nearer points push no harder than those at this squared distance. */
const CLOSEST_SQUARED: f32 = 0.01;

/** The lanes of a box. */
const LEFT: u8 = 0;
const TOP: u8 = 1;
const RIGHT: u8 = 2;
const BOTTOM: u8 = 3;

/** Sums over the points in range, a lane per member. Offsets lead from the member to the point. */
@unmanaged
export class Senses {
  count: v128;
  offsetX: v128;
  offsetY: v128;
  vx: v128;
  vy: v128;
  /** Away from each point nearer than the pushing range, by 1 / distance − distance / range². */
  pushX: v128;
  pushY: v128;
  /** The points at the member's very position. */
  stacked: v128;

  /** Sums up the points within `range` of four positions. Across a seam, the positions are shifted by a whole map. */
  gather(area: Area, bins: Bins, x: v128, y: v128, range: f32, pushRange: f32): void {
    const zero = i32x4.splat(0);
    this.count = this.offsetX = this.offsetY = this.vx = this.vy = this.pushX = this.pushY = this.stacked = zero;
    if (!bins.count) return;
    const box = boxRound(x, y, range + ROUNDING_MARGIN);
    const firstCopyX = f32x4.extract_lane(box, RIGHT) >= area.width ? -area.copiesX : 0;
    const firstCopyY = f32x4.extract_lane(box, BOTTOM) >= area.height ? -area.copiesY : 0;
    const lastCopyX = f32x4.extract_lane(box, LEFT) < 0 ? area.copiesX : 0;
    const lastCopyY = f32x4.extract_lane(box, TOP) < 0 ? area.copiesY : 0;
    for (let copyY = firstCopyY; copyY <= lastCopyY; copyY++) {
      for (let copyX = firstCopyX; copyX <= lastCopyX; copyX++) {
        const shiftX = f32x4.splat(<f32>copyX * area.width);
        const shiftY = f32x4.splat(<f32>copyY * area.height);
        const perTile = alternate(f32x4.splat(bins.columnsPerTile), f32x4.splat(bins.rowsPerTile));
        const counts = alternate(i32x4.splat(bins.columns), i32x4.splat(bins.rows));
        const cells = Bins.cellsAt(f32x4.add(box, alternate(shiftX, shiftY)), perTile, counts);
        for (let row = i32x4.extract_lane(cells, TOP); row <= i32x4.extract_lane(cells, BOTTOM); row++) {
          const starts = bins.starts.from(row * bins.columns);
          const first = bins.sorted.plus(starts.get(i32x4.extract_lane(cells, LEFT)));
          const end = bins.sorted.plus(starts.get(i32x4.extract_lane(cells, RIGHT) + 1));
          if (first !== end) meet(this, first, end, f32x4.add(x, shiftX), f32x4.add(y, shiftY), range, pushRange);
        }
      }
    }
  }
}

/** A map's sides, and how many copies of it lie beyond each edge: 1 where it wraps, else 0. */
@unmanaged
export class Area {
  width: f32;
  height: f32;
  copiesX: i32;
  copiesY: i32;
}

function meet(senses: Senses, point: Mover, end: Mover, x: v128, y: v128, range: f32, pushRange: f32): void {
  const rangeSquared = f32x4.splat(range * range);
  const pushAtEdge = f32x4.splat(1 / (pushRange * pushRange));
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const closest = f32x4.splat(CLOSEST_SQUARED);
  let offsetX = senses.offsetX;
  let offsetY = senses.offsetY;
  let vx = senses.vx;
  let vy = senses.vy;
  let pushX = senses.pushX;
  let pushY = senses.pushY;
  let count = senses.count;
  let stacked = senses.stacked;
  do {
    const dx = f32x4.sub(f32x4.splat(point.x), x);
    const dy = f32x4.sub(f32x4.splat(point.y), y);
    const squared = f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
    const near = f32x4.le(squared, rangeSquared);
    const push = f32x4.pmax(f32x4.sub(f32x4.div(one, f32x4.pmax(squared, closest)), pushAtEdge), zero);
    count = i32x4.sub(count, near);
    stacked = i32x4.sub(stacked, f32x4.eq(squared, zero));
    offsetX = f32x4.add(offsetX, v128.and(near, dx));
    offsetY = f32x4.add(offsetY, v128.and(near, dy));
    vx = f32x4.add(vx, v128.and(near, f32x4.splat(point.vx)));
    vy = f32x4.add(vy, v128.and(near, f32x4.splat(point.vy)));
    pushX = f32x4.sub(pushX, f32x4.mul(push, dx));
    pushY = f32x4.sub(pushY, f32x4.mul(push, dy));
    point = point.plus(1);
  } while (point !== end);
  senses.offsetX = offsetX;
  senses.offsetY = offsetY;
  senses.vx = vx;
  senses.vy = vy;
  senses.pushX = pushX;
  senses.pushY = pushY;
  senses.count = count;
  senses.stacked = stacked;
}

/** The first two lanes of each vector, taken in turn. */
function alternate(x: v128, y: v128): v128 {
  return v128.shuffle<f32>(x, y, 0, 4, 1, 5);
}

/** The box that holds everything within `reach` of four positions. */
function boxRound(x: v128, y: v128, reach: f32): v128 {
  const front = alternate(x, y);
  const back = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  const low = f32x4.pmin(front, back);
  const high = f32x4.pmax(front, back);
  const corner = f32x4.sub(f32x4.pmin(low, v128.shuffle<f32>(low, low, 2, 3, 0, 1)), f32x4.splat(reach));
  const opposite = f32x4.add(f32x4.pmax(high, v128.shuffle<f32>(high, high, 2, 3, 0, 1)), f32x4.splat(reach));
  return v128.shuffle<f32>(corner, opposite, 0, 1, 4, 5);
}
