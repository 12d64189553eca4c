// A visit to a block: sweep it until no label falls, and hand the labels of its edges to the neighbours that share them.
import { Hex, SIDES } from "../../geometry";
import { LINKS, SLICED } from "../rules";
import { shareEdges } from "./edges";
import { Block, Flood, NO_PRICE } from "./flood";
import { shutByLinks } from "./ground";
import { DOWN_EVEN, DOWN_ODD, EIGHT, EIGHT_CUTTING, FOUR, firstLine, HEX, pass, UP_EVEN, UP_ODD } from "./pass";
import { ALL_LINES, LINES, PITCH, transpose } from "./plane";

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

/**
 * Takes the steps that the sweeps cannot: along portals, and into tiles that are shut because a link may replace a step to them.
 * Only those on or beside a row and a column with news can have any.
 */
function followLinks(flood: Flood, block: Block, news: i32): void {
  const space = flood.space;
  const terrain = space.terrain;
  const near = news | (news << 1) | (news >>> 1);
  for (let rows = near >>> LINES; rows; rows &= rows - 1) {
    for (let columns = near & load<i32>(flood.ground.links + (ctz(rows) << 2)); columns; columns &= columns - 1) {
      const spot = terrain.wrapped(block.left + ctz(columns), block.top + ctz(rows));
      if (!flood.canPass(spot)) continue;
      let price = flood.priceAt(spot);
      if (terrain.mark(spot) & shutByLinks(terrain, flood.backward)) {
        const steps = space.steps.begin(terrain, spot, !flood.backward);
        while (steps.next()) price = min(price, flood.priceAt(steps.other) + flood.ground.priceOf(steps.price));
        flood.offer(spot, price);
        space.expanded++;
      }
      if (price < NO_PRICE) flood.offerSteps(spot, price, 0);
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
  const stale = block.stale;
  sweep(flood, block);
  const news = block.news;
  block.news = 0;
  shareEdges(flood, block, news);
  if (space.has(LINKS)) followLinks(flood, block, news | stale);
  return block;
}
