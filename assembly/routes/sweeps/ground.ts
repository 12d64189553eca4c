// The ground of the block that is being swept, as planes of prices, and the 32-bit prices themselves.
//
// A side step of cost 1 is 33461 and a diagonal 47321, a convergent of √2. Two routes whose diagonals each add up to less than 33461
// rank, and tie, exactly as their true costs do. That holds for all that cost less than 47321, and the sweeps decline dearer ones.
// Where no step costs √2, prices are halves of a cost, and only the 32 bits limit them.
import { DIRECTIONS } from "../../geometry";
import { EVEN_DIAGONALS, LINKS, OCCUPIED, STEP_LINKS, STOPS } from "../rules";
import { MARK_LINK_IN, MARK_LINK_OUT, MARK_OCCUPIED, MARK_STOP, Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { ALL_LINES, CELL, LINE, LINES, ORIGIN, PLANE, transpose, UNREACHED, VECTOR } from "./plane";

export const SIDE_PRICE: i32 = 33461;
export const DIAGONAL_PRICE: i32 = 47321;
/** Prices are exact up to here, and for one step more. */
export const EXACT_LIMIT: i32 = 47_000 * SIDE_PRICE;

/** The planes of one orientation: the price of a side step into each tile, and what a diagonal adds to that. */
export const ENTRY: usize = 0;
export const SURCHARGE: usize = PLANE;
const ORIENTATION: i32 = 2 * PLANE;

/**
 * The top byte of an entry price shuts the tile. Either value lifts a label to UNREACHED or above, without a carry out of 32 bits.
 * A wall also closes the diagonals past it: as a signed number its entry is above every label, and any other entry is below.
 */
const WALL: i32 = UNREACHED;
const SHUT: i32 = i32.MIN_VALUE;
export const PRICE_BITS: i32 = ORIGIN - 1;

const LANE_NUMBERS = memory.data<u8>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

function hasRootTwo(terrain: Terrain): bool {
  return terrain.moves === DIRECTIONS && !(terrain.rules & EVEN_DIAGONALS);
}

export function sidePriceOf(terrain: Terrain): i32 {
  return hasRootTwo(terrain) ? SIDE_PRICE : 2;
}

/** A link may replace a step, so the tiles at which a flood leaves links are shut to the sweeps. This is their mark, or 0. */
export function shutByLinks(terrain: Terrain, backward: bool): i32 {
  return terrain.rules & STEP_LINKS ? (backward ? MARK_LINK_OUT : MARK_LINK_IN) : 0;
}

/** Copies a block's 256 bytes from a map of them. What lies off the map is 0, but for the first line past a seam. */
function gather(terrain: Terrain, map: usize, left: i32, top: i32, out: usize): void {
  const width = terrain.width;
  const height = terrain.height;
  if (left + LINES <= width && top + LINES <= height) {
    for (let from = map + top * width + left, end = out + LINES * VECTOR; out < end; out += 2 * VECTOR, from += 2 * width) {
      v128.store(out, v128.load(from));
      v128.store(out, v128.load(from + width), VECTOR);
    }
    return;
  }
  const columns = min(width - left, LINES);
  const onMap = i8x16.lt_s(v128.load(LANE_NUMBERS), i8x16.splat(<i8>columns));
  for (let y = top; y < top + LINES; y++, out += VECTOR) {
    const row = y < height ? map + y * width : map;
    const exists = y < height + <i32>terrain.wrapY;
    v128.store(out, exists ? v128.and(v128.load(row + left), onMap) : i8x16.splat(0));
    if (exists && terrain.wrapX && columns < LINES) store<u8>(out + columns, load<u8>(row));
  }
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

  /** Reads the block with this top left tile. */
  read(space: Workspace, left: i32, top: i32, backward: bool): void {
    const terrain = space.terrain;
    const costs = this.turnedLabels;
    const marks = costs + LINES * VECTOR;
    gather(terrain, terrain.costs, left, top, costs);
    this.price(costs, terrain.cornersNeeded ? WALL : SHUT);
    if (space.has(OCCUPIED | STOPS | LINKS)) {
      gather(terrain, terrain.marks, left, top, marks);
      this.heedMarks(costs, marks, (terrain.rules & MARK_OCCUPIED) | MARK_STOP | shutByLinks(terrain, backward));
    }
    transpose(this.byRows + ENTRY, this.byColumns + ENTRY, ALL_LINES);
    if (terrain.moves === DIRECTIONS) transpose(this.byRows + SURCHARGE, this.byColumns + SURCHARGE, ALL_LINES);
  }

  private price(costs: usize, wall: i32): void {
    const side = i32x4.splat(this.side);
    const surcharge = i32x4.splat(this.surcharge);
    let out = this.byRows;
    const end = out + PLANE;
    do {
      const eight = v128.load8x8_u(costs);
      Ground.priceFour(out, i32x4.extend_low_i16x8_u(eight), side, surcharge, i32x4.splat(wall));
      Ground.priceFour(out + VECTOR, i32x4.extend_high_i16x8_u(eight), side, surcharge, i32x4.splat(wall));
      costs += 8;
      out += 2 * VECTOR;
    } while (out < end);
  }

  /** Shuts the open tiles that have one of these marks, and notes those with links. */
  private heedMarks(costs: usize, marks: usize, shutting: i32): void {
    for (let row = 0; row < LINES; row++, costs += VECTOR, marks += VECTOR) {
      let linked = 0;
      for (let left = i8x16.bitmask(i8x16.ne(v128.load(marks), i8x16.splat(0))); left; left &= left - 1) {
        const column = ctz(left);
        const mark = load<u8>(costs + column) ? <i32>load<u8>(marks + column) : 0;
        const entry = this.byRows + ENTRY + row * LINE + column * CELL;
        if (mark & shutting) store<i32>(entry, load<i32>(entry) | SHUT);
        if (mark & (MARK_LINK_IN | MARK_LINK_OUT)) linked |= 1 << column;
      }
      store<i32>(this.links + (row << 2), linked);
    }
  }

  @inline private static priceFour(out: usize, costs: v128, side: v128, surcharge: v128, wall: v128): void {
    v128.store(out, v128.or(i32x4.mul(costs, side), v128.and(i32x4.eq(costs, i32x4.splat(0)), wall)), ENTRY);
    v128.store(out, i32x4.mul(costs, surcharge), SURCHARGE);
  }
}
