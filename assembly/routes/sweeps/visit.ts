// A visit to a block: sweep it until no label falls, and hand the labels of its edges to the neighbours that share them.
import { Direction, Hex, NO_SPOT, SIDES, Spot } from "../../geometry";
import { LINKS, SLICED } from "../rules";
import { Block, Flood, NO_PRICE } from "./flood";
import { ENTRY, PRICE_BITS } from "./ground";
import { DOWN_EVEN, DOWN_ODD, EIGHT, EIGHT_CUTTING, FOUR, firstLine, HEX, pass, UP_EVEN, UP_ODD } from "./pass";
import { ALL_LINES, CELL, Lanes, LINE, LINES, ORIGIN, PITCH, transpose, UNREACHED, VECTOR } from "./plane";

/** A visit, and each round of passes in it, takes about as long as this many expansions of A*. */
const VISIT_WORK: i32 = 8;
const ROUND_WORK: i32 = 4;

/** The slants of a pass over hexes that take two steps. A shifted hex touches the higher of the two places across the next line. */
function hexDetours(hex: i32, block: Block, turned: bool, stale: i32, way: i32): i32 {
  const origin = Hex.shiftsRows(hex) ? block.top : block.left;
  if (turned === Hex.shiftsRows(hex)) return Hex.shift(hex, origin) === <i32>(way > 0) ? UP_ODD | DOWN_ODD : UP_EVEN | DOWN_EVEN;
  return Hex.shift(hex, origin + firstLine(stale, way)) ? DOWN_EVEN | DOWN_ODD : UP_EVEN | UP_ODD;
}

/**
 * Rounds over the rows, down and up, take turns with rounds over the columns. What a round changes is stale only for the next: the
 * step straight back from a tile that a slant has lowered is dearer than the side step from where that slant began.
 */
function sweep(flood: Flood, block: Block): void {
  const terrain = flood.space.terrain;
  const ground = flood.ground;
  const moves = terrain.hex ? HEX : terrain.moves === SIDES ? FOUR : terrain.cornersNeeded === 1 ? EIGHT_CUTTING : EIGHT;
  let unturned = ALL_LINES;
  // The lines of the round at hand are in the high half.
  let stale = block.stale;
  for (let turned = false; stale; turned = !turned) {
    const labels = turned ? ground.turnedLabels : block.labels;
    const planes = turned ? ground.byColumns : ground.byRows;
    let changes = 0;
    for (let way = 1; way >= -1; way -= 2) {
      const lines = (stale >>> LINES) & ~(way > 0 ? 1 << PITCH : 1);
      if (!lines) continue;
      const detours = moves === HEX ? hexDetours(terrain.hex, block, turned, lines, way) : 0;
      changes |= pass(moves, flood.backward, labels, planes, lines, way, detours);
    }
    transpose(labels, turned ? block.labels : ground.turnedLabels, unturned | (changes >>> LINES));
    unturned = 0;
    block.news |= turned ? rotl(changes, LINES) : changes;
    stale = (stale | changes) << LINES;
    flood.space.expanded += ROUND_WORK;
  }
  block.stale = 0;
}

/** Gives a neighbour the labels of the edge on one side, and wakes it if any is news to it. */
function shareEdge(flood: Flood, block: Block, side: i32, news: i32): void {
  const terrain = flood.space.terrain;
  const ground = flood.ground;
  const isColumn = side & 1;
  const isFar = Direction.x(side) + Direction.y(side) > 0;
  const origin = isColumn ? block.left : block.top;
  const length = isColumn ? terrain.width : terrain.height;
  const line = isFar ? min(PITCH, length - origin) : 0;
  if (!(news & (1 << (isColumn ? line : line + LINES)))) return;
  const beyond = isFar ? origin + line : origin - 1;
  const across = isColumn ? terrain.column(beyond) : terrain.row(beyond);
  if (across < 0) return;
  const edge = (isColumn ? ground.turnedLabels : block.labels) + line * LINE;
  const leastOfEdge = i32x4.min_u(
    i32x4.min_u(v128.load(edge), v128.load(edge, VECTOR)),
    i32x4.min_u(v128.load(edge, 2 * VECTOR), v128.load(edge, 3 * VECTOR)),
  );
  if (Lanes.least(leastOfEdge) === UNREACHED) return;

  const other = isColumn ? flood.reach(across, block.top) : flood.reach(block.left, across);
  const otherLine = isFar ? 0 : across + 1 - (isColumn ? other.left : other.top);
  const entries = (isColumn ? ground.byColumns : ground.byRows) + line * LINE;
  const ownEntry = i32x4.splat(flood.backward ? PRICE_BITS : 0);
  const stride = isColumn ? LINE : CELL;
  let cell = other.labels + otherLine * (isColumn ? CELL : LINE);
  let least = i32x4.splat(-1);
  let lowered = 0;
  for (let at = 0; at < LINE; at += VECTOR, cell += 4 * stride) {
    const known = v128.load32_lane(
      cell + 3 * stride,
      v128.load32_lane(cell + 2 * stride, v128.load32_lane(cell + stride, v128.load32_zero(cell), 1), 2),
      3,
    );
    const labels = i32x4.min_u(known, v128.load(edge + at));
    const kept = i32x4.eq(known, labels);
    lowered |= (i32x4.bitmask(kept) ^ 15) << (at / CELL);
    least = i32x4.min_u(least, v128.or(kept, i32x4.sub(labels, v128.and(v128.load(entries + at, ENTRY), ownEntry))));
    v128.store32_lane(cell, labels, 0);
    v128.store32_lane(cell + stride, labels, 1);
    v128.store32_lane(cell + 2 * stride, labels, 2);
    v128.store32_lane(cell + 3 * stride, labels, 3);
  }
  if (!lowered) return;
  // The steps along the edge have been taken here, so only those away from it are left.
  other.stale |= 1 << (isColumn ? otherLine : otherLine + LINES);
  other.news |= isColumn ? lowered << LINES : lowered;
  if (flood.steered) {
    for (; lowered; lowered &= lowered - 1) {
      const lane = ctz(lowered);
      const spot = terrain.wrapped(block.left + (isColumn ? line : lane), block.top + (isColumn ? lane : line));
      flood.enqueue(other, flood.keyNear(load<i32>(edge + lane * CELL) - ORIGIN, spot, 0));
    }
    return;
  }
  const x = min(block.left + (isColumn ? line : PITCH / 2), terrain.width - 1);
  const y = min(block.top + (isColumn ? PITCH / 2 : line), terrain.height - 1);
  flood.enqueue(other, flood.keyNear(Lanes.least(least) - ORIGIN, Spot.at(x, y), LINES / 2 + 1));
}

/** The bottom right corner's home shares no edge with this block. */
function shareCorner(flood: Flood, block: Block): void {
  const terrain = flood.space.terrain;
  const column = min(PITCH, terrain.width - block.left);
  const row = min(PITCH, terrain.height - block.top);
  const label = load<i32>(block.labels + row * LINE + column * CELL);
  const spot = terrain.wrapped(block.left + column, block.top + row);
  if (label !== UNREACHED && spot !== NO_SPOT) flood.offer(spot, label - flood.labelBase(spot));
}

/** Takes the steps that the sweeps cannot: those into and out of the block's tiles that have links. */
function followLinks(flood: Flood, block: Block): void {
  const space = flood.space;
  for (let row = 0; row < LINES; row++) {
    for (let columns = load<i32>(flood.ground.links + (row << 2)); columns; columns &= columns - 1) {
      const spot = space.terrain.wrapped(block.left + ctz(columns), block.top + row);
      if (!flood.canPass(spot)) continue;
      const steps = space.steps.begin(space.terrain, spot, !flood.backward);
      let price = flood.priceAt(spot);
      while (steps.next()) price = min(price, flood.priceAt(steps.other) + flood.ground.priceOf(steps.price));
      space.expanded += 2;
      if (price >= NO_PRICE) continue;
      flood.offer(spot, price);
      flood.offerSteps(spot, price);
    }
  }
}

/** Gives the block's corners pages, and so all of its tiles, which tells a sliced search that an edit there concerns it. */
function markAsRead(flood: Flood, block: Block): void {
  const terrain = flood.space.terrain;
  for (let corner = 0; corner < 4; corner++) {
    const x = min(block.left + (corner & 1) * PITCH, terrain.width - 1);
    flood.space.nodesOf(x, min(block.top + (corner >> 1) * PITCH, terrain.height - 1), 0);
  }
}

/** Visits the block with the least key, and leaves its ground loaded. The flood must not be cramped. */
export function visitNext(flood: Flood): Block {
  const space = flood.space;
  const block = flood.takeFirst();
  space.expanded += VISIT_WORK;
  if (space.has(SLICED)) markAsRead(flood, block);
  flood.ground.read(space, block.left, block.top, flood.backward);
  sweep(flood, block);
  const news = block.news;
  block.news = 0;
  for (let side = 0; side < SIDES; side++) shareEdge(flood, block, side, news);
  shareCorner(flood, block);
  if (space.has(LINKS)) followLinks(flood, block);
  return block;
}
