// The distances between all nodes of the core, by Dijkstra's search from CORE_BLOCK sources at once (Yanagisawa).
//
// The table is a list of blocks. A block has a cache line for each node, with its distances from the block's sources. A node waits
// again whenever one of them falls, but a block's sources lie close together, so most nodes have only one or two turns.
//
// The queue is a tournament: a key for each node, which is 0 unless it waits, and the least key of each GROUP nodes.
import { FAR, Hierarchy } from "./hierarchy";

export const CORE_BLOCK: i32 = 16;
const GROUP: i32 = 64;
export const MAX_CORE: i32 = GROUP * GROUP;
export const CORE_QUEUE_BYTES: i32 = (GROUP + MAX_CORE) * sizeof<i32>();
const GROUP_BYTES: usize = GROUP * sizeof<i32>();
const LINE_BYTES: i32 = CORE_BLOCK * sizeof<i32>();
const VECTOR: usize = sizeof<v128>();

export class Core {
  /** Distances are stored less FAR, so that zeroed memory means no way known. */
  @inline static slot(hierarchy: Hierarchy, node: i32, source: i32): usize {
    const place = u32(source - hierarchy.firstCore);
    const block = hierarchy.coreTable + (place / CORE_BLOCK) * hierarchy.coreBlockBytes;
    return block + (node - hierarchy.firstCore) * LINE_BYTES + (place % CORE_BLOCK) * sizeof<i32>();
  }

  @inline static distance(hierarchy: Hierarchy, node: i32, source: i32): i32 {
    return FAR + load<i32>(Core.slot(hierarchy, node, source));
  }

  @inline static leastLane(four: v128): i32 {
    const two = i32x4.min_s(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
    return min(i32x4.extract_lane(two, 0), i32x4.extract_lane(two, 1));
  }

  /** Lowers four distances to an offer. Returns those that fell, and 0 in place of the others. */
  @inline static lower(slots: usize, offer: v128): v128 {
    const known = v128.load(slots);
    v128.store(slots, i32x4.min_s(known, offer));
    return v128.and(offer, i32x4.lt_s(offer, known));
  }

  /** A place is a node's number within the core. */
  @inline static enqueue(queue: usize, place: i32, key: i32): void {
    const own = queue + GROUP_BYTES + place * sizeof<i32>();
    const group = queue + (u32(place) / GROUP) * sizeof<i32>();
    store<i32>(own, min(key, load<i32>(own)));
    store<i32>(group, min(key, load<i32>(group)));
  }
}

/** An odd number of cache lines, so that a node's lines spread over all of the cache. */
function blockBytes(coreSize: i32): i32 {
  return (coreSize | 1) * LINE_BYTES;
}

export function coreTableBytes(coreSize: i32): i32 {
  return ((coreSize + CORE_BLOCK - 1) / CORE_BLOCK) * blockBytes(coreSize);
}

export function openCoreTable(hierarchy: Hierarchy, table: usize): void {
  hierarchy.coreBlockBytes = blockBytes(hierarchy.nodeCount + 1 - hierarchy.firstCore);
  hierarchy.coreTable = table;
}

function leastOfGroup(keys: usize): i32 {
  let least = i32x4.splat(0);
  for (let at = keys; at < keys + GROUP_BYTES; at += 2 * VECTOR)
    least = i32x4.min_s(least, i32x4.min_s(v128.load(at), v128.load(at, VECTOR)));
  return Core.leastLane(least);
}

function indexInGroup(keys: usize, key: i32): i32 {
  let matches: u64 = 0;
  for (let index = 0; index < GROUP; index += 4) {
    matches |= u64(i32x4.bitmask(i32x4.eq(v128.load(keys + index * sizeof<i32>()), i32x4.splat(key)))) << index;
  }
  return i32(ctz(matches));
}

/** Offers a node's distances to its neighbours. */
function passOn(hierarchy: Hierarchy, lines: usize, queue: usize, place: i32): void {
  const first = hierarchy.firstCore;
  const node = hierarchy.node(first + place);
  const own = lines + place * LINE_BYTES;
  const a = v128.load(own);
  const b = v128.load(own, VECTOR);
  const c = v128.load(own, 2 * VECTOR);
  const d = v128.load(own, 3 * VECTOR);
  for (let edge = node.edge(0), end = node.edge(node.degree); edge !== end; edge = edge.next) {
    const other = lines + (edge.target - first) * LINE_BYTES;
    const weight = i32x4.splat(edge.weight);
    let fallen = i32x4.min_s(Core.lower(other, i32x4.add(a, weight)), Core.lower(other + VECTOR, i32x4.add(b, weight)));
    fallen = i32x4.min_s(fallen, Core.lower(other + 2 * VECTOR, i32x4.add(c, weight)));
    fallen = i32x4.min_s(fallen, Core.lower(other + 3 * VECTOR, i32x4.add(d, weight)));
    Core.enqueue(queue, edge.target - first, Core.leastLane(fallen));
  }
}

/** A task for each block. `queues` has a zeroed one for each thread, and is left so. */
export function measureCore(block: i32, thread: i32, hierarchy: Hierarchy, queues: usize): void {
  const first = hierarchy.firstCore;
  const queue = queues + thread * CORE_QUEUE_BYTES;
  for (let place = block * CORE_BLOCK; place < (block + 1) * CORE_BLOCK && first + place <= hierarchy.nodeCount; place++) {
    store<i32>(Core.slot(hierarchy, first + place, first + place), -FAR);
    Core.enqueue(queue, place, -FAR);
  }
  for (let key = leastOfGroup(queue); key; key = leastOfGroup(queue)) {
    const group = indexInGroup(queue, key);
    const keys = queue + (1 + group) * GROUP_BYTES;
    const index = indexInGroup(keys, key);
    store<i32>(keys + index * sizeof<i32>(), 0);
    store<i32>(queue + group * sizeof<i32>(), leastOfGroup(keys));
    passOn(hierarchy, hierarchy.coreTable + block * hierarchy.coreBlockBytes, queue, group * GROUP + index);
  }
}
