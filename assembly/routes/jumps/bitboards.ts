// Which tiles can be entered, one bit each, laid out four times: once for each side that a ray can head for (block-based jumping,
// Harabor and Grastien, 2014). On its own board a ray always runs toward higher bits, so one scan serves all four.
//
//   board    a line is    bits run          A rim of one tile lies all round each board. It is blocked or, where the map
//   north    a column     bottom to top     wraps, a copy of the opposite edge.
//   east     a row        left to right
//   south    a column     top to bottom     An edit changes one bit on each board, and that bit's copies in the rim.
//   west     a row        right to left
import { EAST, NORTH, SIDES, SOUTH, Spot, WEST } from "../../geometry";
import { MARK_OCCUPIED, Terrain } from "../terrain";

const LANES: i32 = 16;
const BYTE: i32 = 8;

/** A place is a number of bits from the start of the Bitboards. */
@unmanaged
export class Board {
  /** The place of tile (0, 0), and how it changes with each column and row. */
  origin: i32;
  perColumn: i32;
  perRow: i32;
  /** From a tile to the one on a ray's right hand. */
  toRight: i32;

  @inline place(x: i32, y: i32): i32 {
    return this.origin + x * this.perColumn + y * this.perRow;
  }

  @inline lay(origin: i32, perColumn: i32, perRow: i32, toRight: i32): void {
    v128.store(changetype<usize>(this), i32x4(origin, perColumn, perRow, toRight));
  }
}

/** Four Boards, then their bits. */
@unmanaged
export class Bitboards {
  @inline static of(terrain: Terrain): Bitboards {
    return changetype<Bitboards>(terrain.bitboards);
  }

  @inline board(side: i32): Board {
    return changetype<Board>(changetype<usize>(this) + side * offsetof<Board>());
  }

  /** At least 57 bits, from this place on. */
  @inline bitsFrom(place: i32): u64 {
    return load<u64>(this.byte(place)) >> (place & 7);
  }

  @inline byte(place: i32): usize {
    return changetype<usize>(this) + (place >>> 3);
  }
}

const HEAD_BITS: i32 = BYTE * (SIDES * offsetof<Board>() + 1);

function padded(tiles: i32): i32 {
  return (tiles + LANES - 1) & -LANES;
}

/** A spare byte holds the rim between one line and the next. */
function lineBits(tiles: i32): i32 {
  return padded(tiles) + BYTE;
}

function boardBits(lines: i32, tiles: i32): i32 {
  return (padded(lines) + 2) * lineBits(tiles);
}

/** Whether all open tiles cost the same, on squares. */
export function suitsJumps(terrain: Terrain): bool {
  return terrain.cheapest === terrain.dearest && !terrain.hex;
}

export function bitboardBytes(terrain: Terrain): i32 {
  return (HEAD_BITS + 2 * (boardBits(terrain.width, terrain.height) + boardBits(terrain.height, terrain.width))) >>> 3;
}

/** Makes the boards agree with one tile. */
export function mendBitboards(terrain: Terrain, spot: i32): void {
  const boards = Bitboards.of(terrain);
  const open = <i32>(terrain.cost(spot) !== 0 && !(terrain.mark(spot) & MARK_OCCUPIED));
  const width = terrain.width;
  const height = terrain.height;
  const left = terrain.wrapX && Spot.x(spot) === width - 1 ? -1 : Spot.x(spot);
  const top = terrain.wrapY && Spot.y(spot) === height - 1 ? -1 : Spot.y(spot);
  for (let y = top; y < height + <i32>terrain.wrapY; y += height) {
    for (let x = left; x < width + <i32>terrain.wrapX; x += width) {
      for (let side = 0; side < SIDES; side++) {
        const place = boards.board(side).place(x, y);
        const byte = boards.byte(place);
        store<u8>(byte, (<i32>load<u8>(byte) & ~(1 << (place & 7))) | (open << (place & 7)));
      }
    }
  }
}

/** Draws 16 columns of 8 rows: two bytes of each row, and one of each column. */
function drawPatch(terrain: Terrain, left: i32, top: i32): void {
  const boards = Bitboards.of(terrain);
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const none = i8x16.splat(0);
  const onMap = i8x16.lt_s(lanes, i8x16.splat(<i8>min(LANES, terrain.width - left)));
  let southward = none;
  let northward = none;
  for (let y = top; y < min(top + BYTE, terrain.height); y++) {
    const tile = y * terrain.width + left;
    let open = v128.andnot(onMap, i8x16.eq(v128.load(terrain.costs + tile), none));
    if (terrain.marks) open = v128.and(open, i8x16.eq(v128.and(v128.load(terrain.marks + tile), i8x16.splat(<i8>MARK_OCCUPIED)), none));
    const mirrored = i8x16.swizzle(open, i8x16.sub(i8x16.splat(<i8>(LANES - 1)), lanes));
    store<u16>(boards.byte(boards.board(EAST).place(left, y)), i8x16.bitmask(open));
    store<u16>(boards.byte(boards.board(WEST).place(left + LANES - 1, y)), i8x16.bitmask(mirrored));
    southward = v128.or(southward, v128.and(open, i8x16.shl(i8x16.splat(1), y - top)));
    northward = v128.or(northward, v128.and(open, i8x16.shl(i8x16.splat(1), top + BYTE - 1 - y)));
  }
  const nextLanes = i8x16.add(lanes, i8x16.splat(1));
  for (let x = left; x < left + LANES; x++) {
    v128.store8_lane(boards.byte(boards.board(SOUTH).place(x, top)), southward, 0);
    v128.store8_lane(boards.byte(boards.board(NORTH).place(x, top)), northward, 0);
    southward = i8x16.swizzle(southward, nextLanes);
    northward = i8x16.swizzle(northward, nextLanes);
  }
}

/** `boards` is `bitboardBytes` of memory: zeroed, or as this terrain's last drawing left it. */
export function drawBitboards(terrain: Terrain, boards: Bitboards): void {
  const width = terrain.width;
  const height = terrain.height;
  const column = lineBits(height);
  const row = lineBits(width);
  const columnBoard = boardBits(width, height);
  const firstRow = HEAD_BITS + 2 * columnBoard + row;
  terrain.bitboards = changetype<usize>(boards);
  boards.board(NORTH).lay(HEAD_BITS + column + padded(height) - 1, column, -1, column);
  boards.board(SOUTH).lay(HEAD_BITS + column + columnBoard, column, 1, -column);
  boards.board(EAST).lay(firstRow, 1, row, row);
  boards.board(WEST).lay(firstRow + boardBits(height, width) + padded(width) - 1, -1, row, -row);
  for (let y = 0; y < height; y += BYTE) for (let x = 0; x < width; x += LANES) drawPatch(terrain, x, y);
  for (let y = 0; y < height; y++) {
    const step = y === 0 || y === height - 1 ? 1 : max(1, width - 1);
    for (let x = 0; x < width; x += step) mendBitboards(terrain, Spot.at(x, y));
  }
}
