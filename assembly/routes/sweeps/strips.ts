// The labels of three rows of a finished flood, laid out in strips with a 32-bit cell for each tile of a row, and a margin.
import { DIRECTIONS } from "../../geometry";
import { Terrain } from "../terrain";
import { Block, Flood } from "./flood";
import { CELL, forget, Lanes, LINE, PITCH, UNREACHED, VECTOR } from "./plane";

/** The strips of a row: each tile's label, that plus its surcharge, and whether walls close the corner at its bottom right. */
export const LABELS: i32 = 0;
export const SLANTS: i32 = 1;
export const CORNERS: i32 = 2;
const STRIPS_OF_ROW: i32 = 3;
/** The strips after those: one that closes no step, one that closes those of odd tiles, and two for the row at hand. */
export const NONE_CLOSED: i32 = 3 * STRIPS_OF_ROW;
export const ODD_CLOSED: i32 = NONE_CLOSED + 1;
export const BESTS: i32 = NONE_CLOSED + 2;
export const TAGS: i32 = NONE_CLOSED + 3;
const STRIPS: i32 = TAGS + 1;

function stripBytes(terrain: Terrain): i32 {
  return (terrain.width * CELL + 4 * LINE) & -LINE;
}

export function allStripsBytes(terrain: Terrain): i32 {
  return STRIPS * stripBytes(terrain);
}

@unmanaged
export class Strips {
  flood: Flood;
  firstCell: usize;
  stripBytes: i32;

  layOut(flood: Flood): void {
    const space = flood.space;
    const address = space.take(allStripsBytes(space.terrain));
    forget(address, allStripsBytes(space.terrain));
    this.flood = flood;
    this.firstCell = address + LINE;
    this.stripBytes = stripBytes(space.terrain);
    for (let at = 0; at < this.stripBytes - LINE; at += CELL) {
      store<i32>(this.strip(NONE_CLOSED) + at, 0);
      store<i32>(this.strip(ODD_CLOSED) + at, at & CELL ? UNREACHED : 0);
    }
  }

  @inline strip(number: i32): usize {
    return this.firstCell + number * this.stripBytes;
  }

  /** Rows count from -1 to the map's height. */
  stripOfRow(row: i32, kind: i32): usize {
    return this.strip(((row + 1) % 3) * STRIPS_OF_ROW + kind);
  }

  loadRow(row: i32): void {
    const flood = this.flood;
    const terrain = flood.space.terrain;
    const width = terrain.width;
    const y = terrain.row(row);
    const labels = this.stripOfRow(row, LABELS);
    const slants = this.stripOfRow(row, SLANTS);
    const corners = this.stripOfRow(row, CORNERS);
    const costs = terrain.costs + y * width;
    // No tile is reached off the map, so it does not matter which corners are closed there.
    const below = terrain.costs + max(terrain.row(row + 1), 0) * width;
    const surcharge = flood.ground.surcharge;
    const closes = terrain.cornersNeeded ? -1 : 0;
    // Each block overwrites the last column of the one before with the labels of their home.
    for (let x = 0; x < width; x += PITCH) {
      const block: Block | null = y < 0 ? null : flood.find(x, y);
      const at = x * CELL;
      if (!block) {
        Lanes.fillLine(labels + at, i32x4.splat(UNREACHED));
        Lanes.fillLine(slants + at, i32x4.splat(UNREACHED));
        continue;
      }
      const from = block.labels + (y - block.top) * LINE;
      const a = v128.load(from);
      const b = v128.load(from, VECTOR);
      const c = v128.load(from, 2 * VECTOR);
      const d = v128.load(from, 3 * VECTOR);
      Lanes.storeLine(labels + at, a, b, c, d);
      if (terrain.moves !== DIRECTIONS) continue;

      const own = v128.load(costs + x);
      const factor = i16x8.splat(<i16>surcharge);
      Lanes.storeLine(
        slants + at,
        i32x4.add(a, i32x4.extmul_low_i16x8_u(i16x8.extend_low_i8x16_u(own), factor)),
        i32x4.add(b, i32x4.extmul_high_i16x8_u(i16x8.extend_low_i8x16_u(own), factor)),
        i32x4.add(c, i32x4.extmul_low_i16x8_u(i16x8.extend_high_i8x16_u(own), factor)),
        i32x4.add(d, i32x4.extmul_high_i16x8_u(i16x8.extend_high_i8x16_u(own), factor)),
      );
      // A corner is closed if one of the two diagonals that cross there has a wall, or under the laxer rule two.
      const right = v128.load(costs + x, 1);
      const under = v128.load(below + x);
      const underRight = v128.load(below + x, 1);
      const open =
        terrain.cornersNeeded === 1
          ? i8x16.min_u(v128.or(own, underRight), v128.or(right, under))
          : i8x16.min_u(i8x16.min_u(own, underRight), i8x16.min_u(right, under));
      const closed = v128.and(i8x16.eq(open, i8x16.splat(0)), i8x16.splat(<i8>closes));
      const low = i16x8.extend_low_i8x16_s(closed);
      const high = i16x8.extend_high_i8x16_s(closed);
      Lanes.storeLine(
        corners + at,
        i32x4.extend_low_i16x8_s(low),
        i32x4.extend_high_i16x8_s(low),
        i32x4.extend_low_i16x8_s(high),
        i32x4.extend_high_i16x8_s(high),
      );
    }
    store<i32>(labels + width * CELL, UNREACHED);
    store<i32>(slants + width * CELL, UNREACHED);
  }
}
