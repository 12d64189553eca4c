// What flock members notice round them. Four members that follow each other in one row of the grid share a vector, a lane
// each, and meet every point near any of them in turn. So no lane is wasted on a short stretch and nothing is summed across lanes.
import { Bins, Mover } from "./bins";

export const GROUP = 4;
/** More than positions are rounded by, at the far side of the largest map. */
const ROUNDING_MARGIN: f32 = 0.01;
/** Nearer points push no harder than those at this squared distance. */
const CLOSEST_SQUARED: f32 = 0.01;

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
    clear(this);
    if (!bins.count) return;
    const reach = range + ROUNDING_MARGIN;
    const left = lowest(x) - reach;
    const right = reach - lowest(f32x4.neg(x));
    const top = lowest(y) - reach;
    const bottom = reach - lowest(f32x4.neg(y));
    for (let copyY = bottom >= area.height ? -area.copiesY : 0; copyY <= (top < 0 ? area.copiesY : 0); copyY++) {
      const shiftY = <f32>copyY * area.height;
      const lastRow = bins.rowAt(bottom + shiftY);
      for (let copyX = right >= area.width ? -area.copiesX : 0; copyX <= (left < 0 ? area.copiesX : 0); copyX++) {
        const shiftX = <f32>copyX * area.width;
        const firstColumn = bins.columnAt(left + shiftX);
        const endColumn = bins.columnAt(right + shiftX) + 1;
        for (let row = bins.rowAt(top + shiftY); row <= lastRow; row++) {
          const starts = bins.starts.from(row * bins.columns);
          const first = bins.sorted.plus(starts.get(firstColumn));
          const end = bins.sorted.plus(starts.get(endColumn));
          meet(this, first, end, f32x4.add(x, f32x4.splat(shiftX)), f32x4.add(y, f32x4.splat(shiftY)), range, pushRange);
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
  for (; point !== end; point = point.plus(1)) {
    const dx = f32x4.sub(f32x4.splat(point.x), x);
    const dy = f32x4.sub(f32x4.splat(point.y), y);
    const squared = f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy));
    const near = f32x4.le(squared, rangeSquared);
    const push = f32x4.pmax(zero, f32x4.sub(f32x4.div(one, f32x4.pmax(closest, squared)), pushAtEdge));
    senses.count = i32x4.sub(senses.count, near);
    senses.offsetX = f32x4.add(senses.offsetX, v128.and(near, dx));
    senses.offsetY = f32x4.add(senses.offsetY, v128.and(near, dy));
    senses.vx = f32x4.add(senses.vx, v128.and(near, f32x4.splat(point.vx)));
    senses.vy = f32x4.add(senses.vy, v128.and(near, f32x4.splat(point.vy)));
    senses.pushX = f32x4.sub(senses.pushX, f32x4.mul(push, dx));
    senses.pushY = f32x4.sub(senses.pushY, f32x4.mul(push, dy));
    senses.stacked = i32x4.sub(senses.stacked, f32x4.eq(squared, zero));
  }
}

function lowest(lanes: v128): f32 {
  const pairs = f32x4.pmin(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

function clear(senses: Senses): void {
  for (let at = 0; at < offsetof<Senses>(); at += sizeof<v128>()) v128.store(changetype<usize>(senses) + at, i32x4.splat(0));
}
