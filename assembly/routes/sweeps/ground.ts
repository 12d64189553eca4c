// The ground of the block that is being swept, as planes of prices, and the 32-bit prices themselves.
//
// A side step of cost 1 is 33461 and a diagonal 47321, a convergent of √2. Two routes whose diagonals each add up to less than 33461
// rank, and tie, exactly as their true costs do. That holds for all that cost less than 47321, and the sweeps decline dearer ones.
// Where no step costs √2, prices are halves of a cost, and only the 32 bits limit them.
import { DIRECTIONS } from "../../geometry";
import { EVEN_DIAGONALS, LINKS, OCCUPIED, STEP_LINKS, STOPS } from "../rules";
import { MARK_LINK_IN, MARK_LINK_OUT, MARK_OCCUPIED, MARK_STOP, Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { ALL_LINES, LINE, LINES, ORIGIN, PITCH, PLANE, transpose, UNREACHED, VECTOR } from "./plane";

export const SIDE_PRICE: i32 = 33461;
export const DIAGONAL_PRICE: i32 = 47321;
/** The highest price that is sure to be exact. */
export const EXACT_LIMIT: i32 = SIDE_PRICE * DIAGONAL_PRICE - 1;

/** The planes of one orientation: the price of a side step into each tile, and what a diagonal adds to that. */
export const ENTRY: usize = 0;
export const SURCHARGE: usize = PLANE;
const ORIENTATION: i32 = 2 * PLANE;

/**
 * The top byte of an entry price shuts the tile. Either value lifts a label to UNREACHED or above, without a carry out of 32 bits.
 * A wall also closes the diagonals past it: as a signed number its entry is above every label, and any other entry is below.
 */
const WALL: i8 = <i8>(UNREACHED >> 24);
const SHUT: i8 = i8.MIN_VALUE;
export const PRICE_BITS: i32 = ORIGIN - 1;

const LANE_NUMBERS = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

export function hasRootTwo(terrain: Terrain): bool {
  return terrain.moves === DIRECTIONS && !(terrain.rules & EVEN_DIAGONALS);
}

export function sidePriceOf(terrain: Terrain): i32 {
  return hasRootTwo(terrain) ? SIDE_PRICE : 2;
}

@unmanaged
export class Ground {
  side: i32;
  surcharge: i32;
  /** From the 64-bit prices of the other searches to these. */
  scale: f64;
  /** The planes by rows and by columns, and room for a block's labels by columns. */
  byRows: usize;
  byColumns: usize;
  turnedLabels: usize;
  /** For each row, the columns whose tiles have links. */
  links: usize;

  static open(space: Workspace): Ground {
    const terrain = space.terrain;
    const ground = changetype<Ground>(space.take(LINE));
    ground.side = sidePriceOf(terrain);
    ground.scale = <f64>ground.side / <f64>terrain.sidePrice;
    ground.surcharge = <i32>ground.priceOf(terrain.diagonalPrice) - ground.side;
    ground.byRows = space.take(2 * ORIENTATION + PLANE + LINE);
    ground.byColumns = ground.byRows + ORIENTATION;
    ground.turnedLabels = ground.byColumns + ORIENTATION;
    ground.links = ground.turnedLabels + PLANE;
    return ground;
  }

  @inline priceOf(fullPrice: i64): i64 {
    return <i64>nearest(<f64>fullPrice * this.scale);
  }

  /** Reads the block with this top left tile. What lies off the map is wall, but for the first line past a seam. */
  read(space: Workspace, left: i32, top: i32, backward: bool): void {
    const terrain = space.terrain;
    const width = terrain.width;
    const zero = i8x16.splat(0);
    const columnsLeft = i8x16.splat(<i8>min(width - left, LINES));
    const onMap = i8x16.lt_s(v128.load(LANE_NUMBERS), columnsLeft);
    const pastSeam = terrain.wrapX ? i8x16.eq(v128.load(LANE_NUMBERS), columnsLeft) : zero;
    const wall = i8x16.splat(terrain.cornersNeeded ? WALL : SHUT);
    const side = i32x4.splat(this.side);
    const surcharge = i32x4.splat(this.surcharge);
    const marks = space.has(OCCUPIED | STOPS | LINKS) ? terrain.marks : 0;
    // A link may replace a step, so the tile at its far end is entered one step at a time, and not by the sweeps.
    const linkEnd = terrain.rules & STEP_LINKS ? (backward ? MARK_LINK_OUT : MARK_LINK_IN) : 0;
    const shutting = <i8>((terrain.rules & MARK_OCCUPIED) | MARK_STOP | linkEnd);
    const lastRow = terrain.height - <i32>!terrain.wrapY;
    for (let y = top, out = this.byRows; y <= top + PITCH; y++, out += LINE) {
      const row = y < terrain.height ? y * width : 0;
      const costs = y > lastRow ? zero : Ground.bytes(terrain.costs + row, left, onMap, pastSeam);
      const walls = i8x16.eq(costs, zero);
      let tops = v128.and(walls, wall);
      if (marks) {
        const marked = v128.andnot(Ground.bytes(marks + row, left, onMap, pastSeam), walls);
        tops = v128.or(tops, v128.and(i8x16.ne(v128.and(marked, i8x16.splat(shutting)), zero), i8x16.splat(SHUT)));
        store<i32>(
          this.links + ((y - top) << 2),
          i8x16.bitmask(i8x16.ne(v128.and(marked, i8x16.splat(<i8>(MARK_LINK_IN | MARK_LINK_OUT))), zero)),
        );
      }
      const lowTops = v128.shuffle<u8>(zero, tops, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      const highTops = v128.shuffle<u8>(zero, tops, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
      Ground.storeEight(out, i16x8.extend_low_i8x16_u(costs), lowTops, side, surcharge);
      Ground.storeEight(out + 2 * VECTOR, i16x8.extend_high_i8x16_u(costs), highTops, side, surcharge);
    }
    transpose(this.byRows + ENTRY, this.byColumns + ENTRY, ALL_LINES);
    if (terrain.moves === DIRECTIONS) transpose(this.byRows + SURCHARGE, this.byColumns + SURCHARGE, ALL_LINES);
  }

  @inline private static bytes(row: usize, left: i32, onMap: v128, pastSeam: v128): v128 {
    const bytes = v128.load(row + left);
    return i8x16.all_true(onMap) ? bytes : v128.or(v128.and(bytes, onMap), v128.and(v128.load8_splat(row), pastSeam));
  }

  @inline private static storeEight(out: usize, costs: v128, tops: v128, side: v128, surcharge: v128): void {
    const zero = i8x16.splat(0);
    const low = i32x4.extend_low_i16x8_u(costs);
    const high = i32x4.extend_high_i16x8_u(costs);
    v128.store(out, v128.or(i32x4.mul(low, side), v128.shuffle<u16>(zero, tops, 0, 8, 1, 9, 2, 10, 3, 11)), ENTRY);
    v128.store(out, v128.or(i32x4.mul(high, side), v128.shuffle<u16>(zero, tops, 4, 12, 5, 13, 6, 14, 7, 15)), ENTRY + VECTOR);
    v128.store(out, i32x4.mul(low, surcharge), SURCHARGE);
    v128.store(out, i32x4.mul(high, surcharge), SURCHARGE + VECTOR);
  }
}
