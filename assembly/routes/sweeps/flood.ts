// A search in one direction: the blocks that it has reached, with their labels, and the queue of those that have news to spread.
//
// A tile on a block's edge has a label in each block that holds it. The one in its home block, where it is not in the last row or
// column, is never above the others.
import { NO_SPOT, Spot } from "../../geometry";
import { PORTALS } from "../rules";
import { MARK_STOP, Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { EXACT_LIMIT, Ground } from "./ground";
import { CELL, forget, LINE, LINES, ORIGIN, PITCH, PLANE, UNREACHED, VECTOR } from "./plane";
import { Queue } from "./queue";

/** The key of a block that is not in the queue, and the least key of an empty queue. */
export const IDLE: i32 = i32.MAX_VALUE;
/** The price of a tile that the flood has not reached. */
export const NO_PRICE: i64 = (<i64>1) << 40;

/** Its labels follow, a line further on. */
@unmanaged
export class Block {
  /** Its top left tile. */
  left: i32;
  top: i32;
  key: i32;
  /** The lines that a visit must sweep on from, and those with labels that the neighbours may lack: rows high, and columns low. */
  stale: i32;
  news: i32;
  previous: Block | null;

  @inline static lineBit(isColumn: bool, line: i32): i32 {
    return 1 << (isColumn ? line : line + LINES);
  }

  @inline get labels(): usize {
    return changetype<usize>(this) + LINE;
  }
}

const BLOCK_BYTES: i32 = LINE + PLANE;

function wholeLines(bytes: i32): i32 {
  return (bytes + LINE - 1) & -LINE;
}

export function blocksOver(tiles: i32): i32 {
  return (tiles + PITCH - 1) / PITCH;
}

/** The number of a tile's home block, row by row. */
export function blockNumber(terrain: Terrain, x: i32, y: i32): i32 {
  return (y / PITCH) * blocksOver(terrain.width) + x / PITCH;
}

@unmanaged
export class Flood extends Queue {
  space: Workspace;
  ground: Ground;
  /** Whether it follows steps from their far end. Its labels then count their own tile's entry on top of their price. */
  backward: bool;
  /** Whether a link led to a price beyond EXACT_LIMIT. */
  overflowed: bool;
  /** For each row of blocks, 0 or the address of a table of them. So a short search costs the same on any map. */
  rows: usize;
  rowBytes: i32;
  newest: Block | null;
  waiting: i32;
  /** 0, or a bit for each block that may be visited. */
  allowed: usize;
  /** Whether keys add the aim's whole heuristic, as in A*. */
  steered: bool;
  /** Else they may lean toward one spot and away from another. Either may be NO_SPOT. */
  leans: bool;
  toward: i32;
  away: i32;

  static open(space: Workspace, ground: Ground, backward: bool, toward: i32, away: i32): Flood {
    const bytes = wholeLines(offsetof<Flood>() + blocksOver(space.terrain.height) * sizeof<usize>());
    const address = space.take(bytes);
    memory.fill(address, 0, bytes);
    const flood = changetype<Flood>(address);
    flood.space = space;
    flood.ground = ground;
    flood.backward = backward;
    flood.rows = address + offsetof<Flood>();
    flood.rowBytes = wholeLines(blocksOver(space.terrain.width) * sizeof<usize>());
    // A portal can undercut any heuristic.
    flood.leans = toward !== away && !space.has(PORTALS);
    flood.toward = toward;
    flood.away = away;
    return flood;
  }

  /** Whether a visit or an offer might not fit. The workspace's own margin holds their blocks. */
  get cramped(): bool {
    return !this.space.fits(3 * this.rowBytes + this.growth);
  }

  @inline reachesRow(y: u32): bool {
    return load<usize>(this.rows + ((y / PITCH) << 2)) !== 0;
  }

  /** The home block of a tile, if the flood has reached it. */
  @inline find(x: u32, y: u32): Block | null {
    const row = load<usize>(this.rows + ((y / PITCH) << 2));
    return row ? load<Block | null>(row + ((x / PITCH) << 2)) : null;
  }

  /** The same, made if need be. */
  reach(x: u32, y: u32): Block {
    const known = this.find(x, y);
    if (known) return known;
    const space = this.space;
    const slot = this.rows + ((y / PITCH) << 2);
    if (!load<usize>(slot)) {
      store<usize>(slot, space.take(this.rowBytes));
      memory.fill(load<usize>(slot), 0, this.rowBytes);
    }
    space.top = (space.top + LINE - 1) & -LINE;
    const block = changetype<Block>(space.take(BLOCK_BYTES));
    store<Block>(load<usize>(slot) + ((x / PITCH) << 2), block);
    block.left = x - (x % PITCH);
    block.top = y - (y % PITCH);
    block.key = IDLE;
    block.stale = 0;
    block.news = 0;
    block.previous = this.newest;
    this.newest = block;
    forget(block.labels, PLANE);
    return block;
  }

  /** What a tile's label holds beside its price. */
  @inline labelBase(spot: i32): i32 {
    return ORIGIN + (this.backward ? this.space.terrain.cost(spot) * this.ground.side : 0);
  }

  labelAt(spot: i32): i32 {
    const block = this.find(Spot.x(spot), Spot.y(spot));
    return block ? load<i32>(Flood.cell(block, spot)) : UNREACHED;
  }

  priceAt(spot: i32): i64 {
    const label = this.labelAt(spot);
    return label === UNREACHED ? NO_PRICE : label - this.labelBase(spot);
  }

  /** Lowers one tile's price, unless the workspace is cramped. */
  offer(spot: i32, price: i64): void {
    if (price >= this.priceAt(spot) || this.cramped) return;
    if (price > EXACT_LIMIT) {
      this.overflowed = true;
      return;
    }
    const block = this.reach(Spot.x(spot), Spot.y(spot));
    store<i32>(Flood.cell(block, spot), <i32>price + this.labelBase(spot));
    const lines = Block.lineBit(true, Spot.x(spot) - block.left) | Block.lineBit(false, Spot.y(spot) - block.top);
    block.stale |= lines;
    block.news |= lines;
    this.enqueue(block, this.keyNear(<i32>price, spot, 0));
  }

  /** Offers the steps on from a tile in these directions, and along its portals. */
  offerSteps(spot: i32, price: i64, directions: i32): void {
    const steps = this.space.steps.begin(this.space.terrain, spot, this.backward);
    steps.directionsLeft = directions;
    while (steps.next()) if (this.canPass(steps.other)) this.offer(steps.other, price + this.ground.priceOf(steps.price));
  }

  /** A route can begin on any tile and end on a stop, but no flood comes to such a tile. So its steps are taken at once. */
  addSource(spot: i32, price: i64): void {
    this.offer(spot, price);
    if (!this.canPass(spot)) this.offerSteps(spot, price, this.space.terrain.directions);
  }

  canPass(spot: i32): bool {
    return this.space.terrain.entryCost(spot) !== 0 && !(this.space.terrain.mark(spot) & MARK_STOP);
  }

  /** A key for prices of at least `price`, on tiles within so many side steps of a spot. */
  keyNear(price: i32, spot: i32, radius: i32): i32 {
    const space = this.space;
    if (!this.steered && !this.leans) return price;
    const lean = this.steered ? space.heuristic(spot) : (this.leastTo(spot, this.toward) - this.leastTo(spot, this.away)) >> 1;
    return <i32>min(this.ground.priceOf(lean - radius * space.leastSide) + price - 1, IDLE - 1);
  }

  enqueue(block: Block, key: i32): void {
    if (key >= block.key) return;
    if (this.allowed) {
      const number = blockNumber(this.space.terrain, block.left, block.top);
      if (!((load<u8>(this.allowed + (number >> 3)) >> (number & 7)) & 1)) return;
    }
    this.waiting += <i32>(block.key === IDLE);
    block.key = key;
    this.push(this.space, key, changetype<usize>(block));
  }

  /** Drops the entries of blocks that have been queued again since. */
  leastKey(): i32 {
    while (this.used && changetype<Block>(this.first).key !== this.firstKey) this.dropFirst();
    return this.used ? this.firstKey : IDLE;
  }

  /** The block with the least key, which must have been asked for. */
  takeFirst(): Block {
    const block = changetype<Block>(this.first);
    this.dropFirst();
    block.key = IDLE;
    this.waiting--;
    return block;
  }

  /** Whether some tile's price is beyond EXACT_LIMIT. No ordinary step is dear enough to leap from below that to UNREACHED. */
  passedLimit(): bool {
    let beyond = i32x4.splat(0);
    let block = this.newest;
    while (block) {
      for (let at = block.labels; at < block.labels + PLANE; at += VECTOR) {
        const labels = v128.load(at);
        beyond = v128.or(
          beyond,
          v128.and(i32x4.gt_s(labels, i32x4.splat(ORIGIN + EXACT_LIMIT)), i32x4.gt_s(i32x4.splat(UNREACHED), labels)),
        );
      }
      block = block.previous;
    }
    return this.overflowed || v128.any_true(beyond);
  }

  /** A heuristic, in 64-bit prices. Its cap keeps keys within 32 bits. */
  private leastTo(from: i32, to: i32): i64 {
    if (to === NO_SPOT) return 0;
    const space = this.space;
    const terrain = space.terrain;
    const least = terrain.hex
      ? space.leastSide * terrain.steps(from, to)
      : space.leastSpan(terrain.gapX(Spot.x(from), Spot.x(to)), terrain.gapY(Spot.y(from), Spot.y(to)));
    return min(least, terrain.sidePrice << 15);
  }

  @inline private static cell(block: Block, spot: i32): usize {
    return block.labels + (Spot.y(spot) - block.top) * LINE + (Spot.x(spot) - block.left) * CELL;
  }
}
