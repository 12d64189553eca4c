// After a visit, a block hands the labels of its edges to the neighbours that share them, and queues those to which they are news.
import { EAST, NO_SPOT, SIDES, SOUTH, Spot, WEST } from "../../geometry";
import { Landmarks } from "../landmarks";
import { Block, Flood, IDLE } from "./flood";
import { ENTRY, PRICE_BITS } from "./ground";
import { CELL, Lanes, LINE, LINES, ORIGIN, PITCH, UNREACHED, VECTOR } from "./plane";

class Cells {
  @inline static load(first: usize, stride: i32): v128 {
    const two = v128.load32_lane(first + stride, v128.load32_zero(first), 1);
    return v128.load32_lane(first + 3 * stride, v128.load32_lane(first + 2 * stride, two, 2), 3);
  }
  @inline static store(first: usize, stride: i32, cells: v128): void {
    v128.store32_lane(first, cells, 0);
    v128.store32_lane(first + stride, cells, 1);
    v128.store32_lane(first + 2 * stride, cells, 2);
    v128.store32_lane(first + 3 * stride, cells, 3);
  }
}

/** The spot of a place along one of a block's lines. Past the map's last line, it is the one on that line. */
function spotNear(flood: Flood, block: Block, isColumn: bool, line: i32, place: i32): i32 {
  const terrain = flood.space.terrain;
  const x = block.left + (isColumn ? line : place);
  const y = block.top + (isColumn ? place : line);
  return Spot.at(min(x, terrain.width - 1), min(y, terrain.height - 1));
}

function shareEdge(flood: Flood, block: Block, side: i32, news: i32): void {
  const terrain = flood.space.terrain;
  const ground = flood.ground;
  const isColumn = side === EAST || side === WEST;
  const isLast = side === EAST || side === SOUTH;
  const origin = isColumn ? block.left : block.top;
  // A block at the end of the map has fewer lines.
  const line = isLast ? min(PITCH, (isColumn ? terrain.width : terrain.height) - origin) : 0;
  if (!(news & Block.lineBit(isColumn, line))) return;
  // A coordinate whose home is the neighbour.
  const beyond = isLast ? origin + line : origin - 1;
  const across = isColumn ? terrain.column(beyond) : terrain.row(beyond);
  const edge = (isColumn ? ground.turnedLabels : block.labels) + line * LINE;
  if (across < 0 || Lanes.leastOfLine(edge) === UNREACHED) return;

  const other = isColumn ? flood.reach(across, block.top) : flood.reach(block.left, across);
  const otherLine = isLast ? 0 : across + 1 - (isColumn ? other.left : other.top);
  const entries = (isColumn ? ground.byColumns : ground.byRows) + line * LINE;
  const ownEntry = i32x4.splat(flood.backward ? PRICE_BITS : 0);
  const stride = isColumn ? LINE : CELL;
  let cells = other.labels + otherLine * (isColumn ? CELL : LINE);
  let least = i32x4.splat(-1);
  let lowered = 0;
  let at = 0;
  do {
    const known = Cells.load(cells, stride);
    const labels = i32x4.min_u(known, v128.load(edge + at));
    const kept = i32x4.eq(known, labels);
    Cells.store(cells, stride, labels);
    lowered |= (i32x4.bitmask(kept) ^ 0b1111) << (at >> 2);
    least = i32x4.min_u(least, v128.or(kept, i32x4.sub(labels, v128.and(v128.load(entries + at, ENTRY), ownEntry))));
    cells += 4 * stride;
    at += VECTOR;
  } while (at < LINE);
  if (!lowered) return;

  // The steps along the edge have been taken here, so only those away from it are left.
  other.stale |= Block.lineBit(isColumn, otherLine);
  other.news |= isColumn ? lowered << LINES : lowered;
  if (!flood.steered) {
    const middle = spotNear(flood, block, isColumn, line, PITCH / 2);
    flood.enqueue(other, flood.keyNear(Lanes.least(least) - ORIGIN, middle, LINES / 2 + 1));
    return;
  }
  // With no call or branch in the loop, its reads of the landmarks' table overlap.
  const space = flood.space;
  const landmarks = changetype<Landmarks>(space.landmarks);
  let key = <i64>IDLE;
  for (; lowered; lowered &= lowered - 1) {
    const place = ctz(lowered);
    const x = terrain.column(block.left + (isColumn ? line : place));
    const y = terrain.row(block.top + (isColumn ? place : line));
    const bound = max(0, landmarks.widestGap(y * terrain.width + x, space.landmarkEnd, true) - space.landmarkSlack);
    key = min(key, flood.ground.priceOf(bound) + load<i32>(edge + place * CELL) - ORIGIN);
  }
  flood.enqueue(other, <i32>key - 1);
}

/** The home of the bottom right corner shares no edge with this block. */
function shareCorner(flood: Flood, block: Block): void {
  const terrain = flood.space.terrain;
  const column = min(PITCH, terrain.width - block.left);
  const row = min(PITCH, terrain.height - block.top);
  const label = load<i32>(block.labels + row * LINE + column * CELL);
  const spot = terrain.wrapped(block.left + column, block.top + row);
  if (label !== UNREACHED && spot !== NO_SPOT) flood.offer(spot, label - flood.labelBase(spot));
}

/** The block's ground must be loaded, and its labels turned. */
export function shareEdges(flood: Flood, block: Block, news: i32): void {
  for (let side = 0; side < SIDES; side++) shareEdge(flood, block, side, news);
  shareCorner(flood, block);
}
