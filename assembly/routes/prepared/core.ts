// The distances between all nodes of the core: a row of i32 for each.
//
// A task fills one cache line of every row, which is the distances to CORE_BLOCK nodes at once. It sweeps over the core, to and
// fro, until nothing improves (Bellman and Ford). The core is numbered in map order, so a sweep carries a distance a long way.
import { FAR, Hierarchy } from "./hierarchy";

export const CORE_BLOCK: i32 = 16;
const BLOCK_BYTES: i32 = CORE_BLOCK * sizeof<i32>();
const VECTOR: usize = sizeof<v128>();

export class Core {
  /** Placed so that a node's own number leads to its column. */
  @inline static row(hierarchy: Hierarchy, node: i32): usize {
    return hierarchy.coreTable + node * hierarchy.coreRowBytes;
  }

  /** Distances are stored less FAR, so that zeroed memory means no way known. */
  @inline static distance(row: usize, node: i32): i32 {
    return FAR + load<i32>(row + node * sizeof<i32>());
  }
}

/** An odd number of cache lines, so that a column spreads over all of the cache. */
function rowBytes(coreSize: i32): i32 {
  return (((coreSize + CORE_BLOCK - 1) / CORE_BLOCK) | 1) * BLOCK_BYTES;
}

export function coreTableBytes(coreSize: i32): i32 {
  return coreSize * rowBytes(coreSize);
}

export function openCoreTable(hierarchy: Hierarchy, table: usize): void {
  hierarchy.coreRowBytes = rowBytes(hierarchy.nodeCount + 1 - hierarchy.firstCore);
  hierarchy.coreTable = table - hierarchy.firstCore * (hierarchy.coreRowBytes + sizeof<i32>());
}

/** Lowers a node's distances to what its neighbours offer, and says whether any fell. `column` is the block's place in a row. */
function improve(hierarchy: Hierarchy, id: i32, column: usize): bool {
  const node = hierarchy.node(id);
  const own = Core.row(hierarchy, id) + column;
  let a = v128.load(own);
  let b = v128.load(own, VECTOR);
  let c = v128.load(own, 2 * VECTOR);
  let d = v128.load(own, 3 * VECTOR);
  const before = i32x4.add(i32x4.add(a, b), i32x4.add(c, d));
  for (let edge = node.edge(0), end = node.edge(node.degree); edge !== end; edge = edge.next) {
    const other = Core.row(hierarchy, edge.target) + column;
    const weight = i32x4.splat(edge.weight);
    a = i32x4.min_s(a, i32x4.add(weight, v128.load(other)));
    b = i32x4.min_s(b, i32x4.add(weight, v128.load(other, VECTOR)));
    c = i32x4.min_s(c, i32x4.add(weight, v128.load(other, 2 * VECTOR)));
    d = i32x4.min_s(d, i32x4.add(weight, v128.load(other, 3 * VECTOR)));
  }
  v128.store(own, a);
  v128.store(own, b, VECTOR);
  v128.store(own, c, 2 * VECTOR);
  v128.store(own, d, 3 * VECTOR);
  // Each fell by less than FAR, so four falls cannot wrap round to no change.
  return v128.any_true(v128.xor(before, i32x4.add(i32x4.add(a, b), i32x4.add(c, d))));
}

export function measureCore(block: i32, _thread: i32, hierarchy: Hierarchy): void {
  const first = hierarchy.firstCore;
  const last = hierarchy.nodeCount;
  const firstColumn = first + block * CORE_BLOCK;
  for (let id = firstColumn; id <= min(last, firstColumn + CORE_BLOCK - 1); id++)
    store<i32>(Core.row(hierarchy, id) + id * sizeof<i32>(), -FAR);
  for (let sweep = 0, improved = true; improved; sweep++) {
    improved = false;
    for (let index = 0; index <= last - first; index++) {
      if (improve(hierarchy, sweep & 1 ? last - index : first + index, firstColumn * sizeof<i32>())) improved = true;
    }
  }
}
