// One search's scratch, in one block:   fields | steps | disc | bucket heads | bucket bits | page table | arena
//
// The open list is a bucket queue (Dial): a ring of stacks of tiles whose prices share their high bits. Searches that need an exact
// order use heap.ts instead, which grows down from the arena's end.
// What a search knows about tiles lies in pages of 16×16 nodes, cut from the arena when first touched. So a search takes time
// and memory by the area that it covers, and short ones keep reusing the same few cache lines wherever they are on the map.
import { NO_SPOT, Spot } from "../geometry";
import { Disc } from "./disc";
import { OUT_OF_ROOM } from "./outcomes";
import { NO_LIMIT } from "./prices";
import { Query } from "./query";
import { Steps } from "./steps";
import { Terrain } from "./terrain";

export const BUCKETS: i32 = 2048;
/** Buckets just under one side step wide, which never mix prices that could improve on each other unless √2 meets a heuristic. */
export const WIDE_BUCKETS: i64 = 25;

const STEPS: usize = (offsetof<Workspace>() + 7) & ~7;
const DISC: usize = STEPS + offsetof<Steps>();
const HEADS: usize = (DISC + offsetof<Disc>() + 63) & ~63;
const BITS: usize = HEADS + BUCKETS * sizeof<u32>();
const PAGE_TABLE: usize = BITS + BUCKETS / 8;

const PAGE_SHIFT: i32 = 4;
const PAGE_MASK: i32 = (1 << PAGE_SHIFT) - 1;
const PAGE_TILES: i32 = 1 << (2 * PAGE_SHIFT);
const NODES_BYTES: i32 = PAGE_TILES * sizeof<u64>();
const PAGE_BYTES: i32 = offsetof<Page>() + NODES_BYTES;
/** The most that expanding one tile can take from the arena, so that room is checked once per expansion. */
const EXPANSION_BYTES: usize = 10 * PAGE_BYTES;

export const UNSEEN: u64 = u64.MAX_VALUE;
export const WAITING: u64 = 1;

/** A node is 64 bits: the best price so far, the direction back to the tile that gave it, and whether it is still on the open list. */
export class Node {
  @inline static waiting(price: i64, direction: i32): u64 {
    return (price << 4) | ((<i64>direction) << 1) | WAITING;
  }
  @inline static price(node: u64): i64 {
    return node >>> 4;
  }
  @inline static direction(node: u64): i32 {
    return (<i32>node >> 1) & 7;
  }
}

/** Followed by its nodes. */
@unmanaged
class Page {
  /** Address 0 on the first page. */
  previous: Page;
  corner: i32;
}

@unmanaged
class Entry {
  next: Entry | null;
  spot: i32;
}

@unmanaged
export class Workspace extends Query {
  /** The arena is free from `top` to `ceiling`, which is its end unless the heap is in use. */
  arena: usize;
  top: usize;
  ceiling: usize;
  end: usize;
  pagesAcross: i32;
  lastPage: Page;
  spareEntry: Entry | null;
  /** The bucket being emptied, how many tiles wait in all, and how many low bits of a price a bucket ignores. */
  bucket: i32;
  waiting: i32;
  shift: i64;

  @inline get steps(): Steps {
    return changetype<Steps>(changetype<usize>(this) + STEPS);
  }

  @inline get disc(): Disc {
    return changetype<Disc>(changetype<usize>(this) + DISC);
  }

  /** Forgets the last search, in time that grows with that search and not with the map. */
  reset(shift: i64): void {
    for (let page = this.lastPage; changetype<usize>(page); page = page.previous) {
      store<usize>(this.pageSlot(Spot.x(page.corner), Spot.y(page.corner)), 0);
    }
    if (this.waiting > 0) this.emptyBuckets();
    this.lastPage = changetype<Page>(0);
    this.spareEntry = null;
    this.top = this.arena;
    this.ceiling = this.end;
    this.shift = shift;
    this.reachedDistance = i32.MAX_VALUE;
    this.reachedPrice = NO_LIMIT;
    this.pocketKnown = false;
  }

  @inline get cramped(): bool {
    return this.ceiling - this.top < EXPANSION_BYTES;
  }

  /** Whether so many bytes can be taken, with enough left for one expansion. */
  @inline fits(bytes: usize): bool {
    return <u64>(this.ceiling - this.top) >= <u64>bytes + EXPANSION_BYTES;
  }

  @inline take(bytes: usize): usize {
    const block = this.top;
    this.top = block + bytes;
    return block;
  }

  /** The address of a tile's node. */
  @inline node(x: i32, y: i32): usize {
    let page = load<usize>(this.pageSlot(x, y));
    if (!page) page = this.addPage(x, y, NODES_BYTES);
    return Workspace.inPage(page, x, y);
  }

  /** A tile's page, for a method that lays it out its own way. A new one has so many bytes, a multiple of 32, with every bit set. */
  @inline nodesOf(x: i32, y: i32, bytes: i32): usize {
    const page = load<usize>(this.pageSlot(x, y));
    return (page ? page : this.addPage(x, y, bytes)) + offsetof<Page>();
  }

  /** The same for a tile that the search has already touched. */
  @inline knownNode(spot: i32): usize {
    return Workspace.inPage(load<usize>(this.pageSlot(Spot.x(spot), Spot.y(spot))), Spot.x(spot), Spot.y(spot));
  }

  /** A tile's node, or UNSEEN. It adds no page. */
  peek(spot: i32): u64 {
    return this.hasPage(spot) ? load<u64>(this.knownNode(spot)) : UNSEEN;
  }

  @inline hasPage(spot: i32): bool {
    return load<usize>(this.pageSlot(Spot.x(spot), Spot.y(spot))) !== 0;
  }

  @inline bucketOf(price: i64): i32 {
    return <i32>(price >> this.shift) & (BUCKETS - 1);
  }

  @inline push(spot: i32, price: i64): void {
    this.pushInto(spot, <i32>(price >> this.shift));
  }

  @inline pushInto(spot: i32, bucket: i32): void {
    const spare = this.spareEntry;
    const entry = spare ? spare : changetype<Entry>(this.take(offsetof<Entry>()));
    if (spare) this.spareEntry = spare.next;
    bucket &= BUCKETS - 1;
    entry.spot = spot;
    entry.next = load<Entry | null>(this.head(bucket), HEADS);
    store<Entry>(this.head(bucket), entry, HEADS);
    store<u32>(this.word(bucket), load<u32>(this.word(bucket), BITS) | (1 << bucket), BITS);
    this.waiting++;
  }

  /** The newest tile of the current bucket, or NO_SPOT. */
  @inline pop(): i32 {
    const head = this.head(this.bucket);
    const entry = load<Entry | null>(head, HEADS);
    if (!entry) return NO_SPOT;
    store<Entry | null>(head, entry.next, HEADS);
    entry.next = this.spareEntry;
    this.spareEntry = entry;
    this.waiting--;
    return entry.spot;
  }

  /** Leaves the current bucket, which is empty, for the next that is not. False when there is none. */
  @inline advance(): bool {
    let bucket = this.bucket;
    let bits = load<u32>(this.word(bucket), BITS) & ~(1 << bucket);
    store<u32>(this.word(bucket), bits, BITS);
    if (this.waiting === 0) return false;
    for (bits >>>= bucket; bits === 0; bits = load<u32>(this.word(bucket), BITS)) bucket = ((bucket | 31) + 1) & (BUCKETS - 1);
    this.bucket = bucket + ctz(bits);
    return true;
  }

  /** Lists the spots that the last search reached, or all those of its pages. Returns their number, or OUT_OF_ROOM. */
  listReached(list: usize, end: usize, wholePages: bool): i32 {
    let count = 0;
    for (let page = this.lastPage; changetype<usize>(page); page = page.previous) {
      if (end - list < <usize>((count + PAGE_TILES) << 2)) return OUT_OF_ROOM;
      for (let i = 0; i < PAGE_TILES; i++) {
        if (!wholePages && load<u64>(changetype<usize>(page) + (i << 3), offsetof<Page>()) === UNSEEN) continue;
        store<i32>(list + (count++ << 2), page.corner + Spot.at(i & PAGE_MASK, i >> PAGE_SHIFT));
      }
    }
    return count;
  }

  @inline private static inPage(page: usize, x: i32, y: i32): usize {
    return page + offsetof<Page>() + ((((y & PAGE_MASK) << PAGE_SHIFT) | (x & PAGE_MASK)) << 3);
  }
  @inline private head(bucket: i32): usize {
    return changetype<usize>(this) + (bucket << 2);
  }
  @inline private word(bucket: i32): usize {
    return changetype<usize>(this) + ((bucket >> 5) << 2);
  }
  @inline private pageSlot(x: i32, y: i32): usize {
    return changetype<usize>(this) + PAGE_TABLE + (((y >> PAGE_SHIFT) * this.pagesAcross + (x >> PAGE_SHIFT)) << 2);
  }

  private addPage(x: i32, y: i32, bytes: i32): usize {
    const address = this.take(offsetof<Page>() + bytes);
    const page = changetype<Page>(address);
    const end = this.top;
    page.previous = this.lastPage;
    page.corner = Spot.at(x & ~PAGE_MASK, y & ~PAGE_MASK);
    this.lastPage = page;
    for (let at = address + offsetof<Page>(); at < end; at += 32) {
      v128.store(at, i64x2.splat(UNSEEN));
      v128.store(at, i64x2.splat(UNSEEN), 16);
    }
    store<usize>(this.pageSlot(x, y), address);
    return address;
  }

  private emptyBuckets(): void {
    for (let first = 0; first < BUCKETS; first += 32) {
      for (let bits = load<u32>(this.word(first), BITS); bits; bits &= bits - 1) store<usize>(this.head(first + ctz(bits)), 0, HEADS);
      store<u32>(this.word(first), 0, BITS);
    }
    this.waiting = 0;
  }
}

function pagesOver(tiles: i32): i32 {
  return (tiles + PAGE_MASK) >> PAGE_SHIFT;
}

function arenaOffset(terrain: Terrain): usize {
  return (PAGE_TABLE + pagesOver(terrain.width) * pagesOver(terrain.height) * sizeof<u32>() + 63) & ~63;
}

/** The size of a workspace whose arena has this many bytes to give. */
export function workspaceBytes(terrain: Terrain, room: f64): f64 {
  return <f64>(arenaOffset(terrain) + EXPANSION_BYTES) + room;
}

/** The room that the nodes of the whole map take. */
export function wholeMapRoom(terrain: Terrain): i32 {
  return pagesOver(terrain.width) * pagesOver(terrain.height) * PAGE_BYTES;
}

export function initWorkspace(space: Workspace, bytes: f64, terrain: Terrain): void {
  space.terrain = terrain;
  space.pagesAcross = pagesOver(terrain.width);
  space.arena = changetype<usize>(space) + arenaOffset(terrain);
  space.end = changetype<usize>(space) + <usize>bytes;
}

/** Where the results of the whole-map kernels start. */
export function arenaOf(space: Workspace): usize {
  return space.arena;
}

export function lastCost(space: Workspace): f64 {
  return space.cost;
}

/** The tiles expanded since the last call. */
export function takeExpansions(space: Workspace): f64 {
  const total = space.totalExpanded;
  space.totalExpanded = 0;
  return total;
}

/** The tiles scanned for an end since the last call. */
export function takeScanned(space: Workspace): f64 {
  const total = space.totalScanned;
  space.totalScanned = 0;
  return total;
}

export function lastMethod(space: Workspace): i32 {
  return space.method;
}

/** The number of tiles in the search's pages. */
export function pagedTiles(space: Workspace): i32 {
  let tiles = 0;
  for (let page = space.lastPage; changetype<usize>(page); page = page.previous) tiles += PAGE_TILES;
  return tiles;
}

/** Whether an edit of this tile may have changed what the search knows: it has read a tile only if it has a page within a step of it. */
export function hasSeen(space: Workspace, spot: i32): bool {
  for (let y = Spot.y(spot) - 1; y <= Spot.y(spot) + 1; y++) {
    for (let x = Spot.x(spot) - 1; x <= Spot.x(spot) + 1; x++) {
      const near = space.terrain.wrapped(x, y);
      if (near !== NO_SPOT && space.hasPage(near)) return true;
    }
  }
  return space.seesAll;
}
