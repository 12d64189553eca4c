// The query in hand. A range is a square of `reach` tiles each way, cut down to the squared distance `limit`.
// Over hexes the vectors find the whole square, and `keepHexesInRange` then cuts it down.
import { Spot } from "../geometry";
import { Words } from "../support/words";
import { ALL_KINDS } from "./kinds";
import { CELL_SHIFT, IN_CELL, Units } from "./units";

/** The `limit` of a square range. Distance is then the longer of the two sides. */
export const SQUARE_LIMIT: i32 = i32.MAX_VALUE;
export const NO_RANK: u64 = u64.MAX_VALUE;

@unmanaged
export class Range {
  units: Units;
  centre: i32;
  reach: i32;
  limit: i32;
  kinds: i32;
  /** If not 0, only this many of the nearest are needed, and a crowded cell may leave out the rest. */
  wanted: i32;

  @inline static of(units: Units, centre: i32, reach: i32, limit: i32, kinds: i32, wanted: i32): Range {
    const range = changetype<Range>(units.range);
    range.units = units;
    range.centre = centre;
    range.reach = reach;
    range.limit = limit;
    range.kinds = kinds;
    range.wanted = wanted;
    return range;
  }

  /** The limit that vectors test. */
  @inline static cut(units: Units, limit: i32): i32 {
    return units.hex ? SQUARE_LIMIT : limit;
  }

  /** A bit for each of four spots that is in range. */
  @inline holds(spots: v128): i32 {
    const direct = i16x8.abs(i16x8.sub(spots, i32x4.splat(this.centre)));
    const apart = i16x8.min_s(direct, i16x8.sub(i32x4.splat(this.units.periods), direct));
    const pastLimit = i32x4.gt_s(i32x4.dot_i16x8_s(apart, apart), i32x4.splat(Range.cut(this.units, this.limit)));
    return i32x4.bitmask(i32x4.eq(v128.or(i16x8.gt_s(apart, i16x8.splat(<i16>this.reach)), pastLimit), i32x4.splat(0)));
  }

  /** A bit for each lane of a block that is in range and of a wanted kind. `corner` is the first spot of its cell. */
  lanesIn(block: i32, corner: i32): i32 {
    const units = this.units;
    const used = units.lanesOf(block);
    let lanes = 0;
    for (let lane = 0; used >> lane; lane += 4) {
      const seats = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(units.seatsOf(block) + lane)));
      const inCell = v128.and(v128.or(seats, i32x4.shl(seats, 16 - CELL_SHIFT)), i16x8.splat(<i16>IN_CELL));
      lanes |= this.holds(i16x8.add(inCell, i32x4.splat(corner))) << lane;
    }
    return lanes & used & (this.kinds === ALL_KINDS ? used : lanesOfKinds(units, block, this.kinds));
  }

  /** What `limit` bounds, for a tile so many columns and rows away over squares. */
  @inline measure(columns: i32, rows: i32): i32 {
    return this.limit === SQUARE_LIMIT ? max(columns, rows) : columns * columns + rows * rows;
  }

  /** Orders units by distance, then by id. */
  rank(id: i32): u64 {
    const units = this.units;
    const spot = units.spots.get(id);
    const columns = units.gapX(Spot.x(spot), Spot.x(this.centre));
    const rows = units.gapY(Spot.y(spot), Spot.y(this.centre));
    return (u64(units.hex ? units.distanceSquared(spot, this.centre) : this.measure(columns, rows)) << 32) | id;
  }
}

/** A bit for each lane of a block whose kind is wanted. */
export function lanesOfKinds(units: Units, block: i32, kinds: i32): i32 {
  const kind = units.kindsOf(block);
  const byte = i8x16.swizzle(i32x4.splat(kinds), i8x16.shr_u(kind, 3));
  const bit = i8x16.swizzle(i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0), v128.and(kind, i8x16.splat(7)));
  return i8x16.bitmask(i8x16.eq(v128.and(byte, bit), bit));
}

export function keepHexesInRange(units: Units, centre: i32, limit: i32, ids: Words, count: i32): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const id = ids.get(i);
    ids.set(kept, id);
    kept += i32(units.distanceSquared(centre, units.spots.get(id)) <= limit);
  }
  return kept;
}
