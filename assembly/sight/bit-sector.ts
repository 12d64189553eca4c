// The fast sector, for squares where no seam is in range: a row is a run of bits, and its tile numbers are evenly spaced.
import { Words } from "../support/words";
import { Bits, Sight } from "./sight";

const BITS_AT_ONCE = 56;
const VECTOR: i32 = sizeof<v128>();

@unmanaged
export class BitSector {
  /** What each lane adds to the first tile number of a stretch, and what four columns add. */
  lanes: v128;
  fourColumns: v128;
  lastDepth: i32;
  walls: Bits;
  halfWidths: Words;
  /** The columns that are on the map. */
  leftmost: i32;
  rightmost: i32;
  /** The viewer's bit and tile, and what a step adds to them. */
  bit: i32;
  bitsPerDepth: i32;
  tile: i32;
  tilesPerDepth: i32;
  tilesPerColumn: i32;
  /** 1 to leave the diagonals, on which two sectors agree, to the other one. */
  inset: i32;

  /** Looks north or south from a tile, or else east or west. `sign` is that of the way it looks. */
  @inline aim(sight: Sight, x: i32, y: i32, reach: i32, sideways: bool, sign: i32): void {
    const line = sideways ? x : y;
    const place = sideways ? y : x;
    const length = sideways ? sight.height : sight.width;
    this.lastDepth = min(reach, sign < 0 ? line : (sideways ? sight.width : sight.height) - 1 - line);
    this.walls = sideways ? sight.byColumns : sight.byRows;
    this.halfWidths = sight.halfWidths;
    this.leftmost = -place;
    this.rightmost = length - 1 - place;
    this.bit = line * length + place;
    this.bitsPerDepth = sign * length;
    this.tile = y * sight.width + x;
    this.tilesPerDepth = sideways ? sign : sign * sight.width;
    this.tilesPerColumn = sideways ? sight.width : 1;
    this.lanes = i32x4.mul(i32x4.splat(this.tilesPerColumn), i32x4(0, 1, 2, 3));
    this.fourColumns = i32x4.splat(4 * this.tilesPerColumn);
    this.inset = i32(sideways);
  }

  @inline firstColumn(depth: i32): i32 {
    return max(this.leftmost, -this.halfWidths.get(depth));
  }
  @inline lastColumn(depth: i32): i32 {
    return min(this.rightmost, this.halfWidths.get(depth));
  }

  /** A row is known by the bit of its column 0. */
  @inline row(depth: i32, _first: i32, _last: i32): i32 {
    return this.bit + depth * this.bitsPerDepth;
  }

  @inline isWall(row: i32, column: i32): bool {
    return (i32(this.walls.from(row + column)) & 1) !== 0;
  }

  /** The first wall, or clear tile, from this column on. It is past `last` if there is none. */
  @inline find(row: i32, column: i32, last: i32, wall: bool): i32 {
    while (true) {
      const walls = this.walls.from(row + column);
      const skipped = i32(ctz(wall ? walls : ~walls));
      if (last - column < BITS_AT_ONCE || skipped < BITS_AT_ONCE) return column + skipped;
      column += BITS_AT_ONCE;
    }
  }

  /** Adds a stretch of a row to the answer. */
  @inline name(sight: Sight, _row: i32, depth: i32, first: i32, last: i32): void {
    first = max(first, this.inset - depth);
    const count = max(min(last, depth - this.inset) + 1 - first, 0);
    BitSector.write(sight.end, count, this.tile + depth * this.tilesPerDepth + first * this.tilesPerColumn, this.lanes, this.fourColumns);
    sight.count += count;
  }

  /** Writes evenly spaced tile numbers, sixteen at a time. */
  @inline static write(answer: Words, count: i32, firstTile: i32, lanes: v128, four: v128): void {
    const eight = i32x4.add(four, four);
    let tiles = i32x4.add(i32x4.splat(firstTile), lanes);
    let out = changetype<usize>(answer);
    const end = out + count * sizeof<i32>();
    do {
      v128.store(out, tiles);
      v128.store(out, i32x4.add(tiles, four), VECTOR);
      tiles = i32x4.add(tiles, eight);
      v128.store(out, tiles, 2 * VECTOR);
      v128.store(out, i32x4.add(tiles, four), 3 * VECTOR);
      tiles = i32x4.add(tiles, eight);
      out += 4 * VECTOR;
    } while (out < end);
  }
}

/** Until the first wall a sector is lit from diagonal to diagonal, which needs no slopes. Names those rows, and returns the next depth. */
export function nameOpenRows(sight: Sight, sector: BitSector): i32 {
  // Every row lies on the map and in one word, and the answer has room for it.
  const lastDepth = min(min(sector.lastDepth, BITS_AT_ONCE / 2 - 1), min(-sector.leftmost, sector.rightmost));
  if (sight.count + lastDepth * (lastDepth + 2) > sight.room) return 1;
  const lanes = sector.lanes;
  const four = sector.fourColumns;
  let count = sight.count;
  let depth = 1;
  for (; depth <= lastDepth; depth++) {
    const halfWidth = sector.halfWidths.get(depth);
    const lit = min(depth, halfWidth);
    if (sector.walls.from(sector.bit + depth * sector.bitsPerDepth - lit) << (63 - 2 * lit)) break;
    const named = min(depth - sector.inset, halfWidth);
    const firstTile = sector.tile + depth * sector.tilesPerDepth - named * sector.tilesPerColumn;
    BitSector.write(sight.answer.from(count), 2 * named + 1, firstTile, lanes, four);
    count += 2 * named + 1;
  }
  sight.count = count;
  return depth;
}
