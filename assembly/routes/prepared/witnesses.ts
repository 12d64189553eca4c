// Finds the distances between a node's neighbours by ways that avoid it, from SOURCES of them at once (Bellman and Ford).
//
// It looks only at a neighbourhood, whose members have places: first the neighbours, then theirs, and so on. A member has a cache line
// of distances, one from each source. Place 0 stands for every node outside, and stays FAR from all.
// In memory:   fields | lines | members | each node's place
import { FAR, Hierarchy, Node } from "./hierarchy";

export const SOURCES: i32 = 16;
const LINE_BYTES: i32 = SOURCES * sizeof<i32>();
const VECTOR: usize = sizeof<v128>();
/** A missed witness only costs a needless shortcut, and a wider or longer search finds few more. */
const OUTER_MEMBERS: i32 = 8;
const ROUNDS: i32 = 3;
const MOST_MEMBERS: i32 = 512;
const LINES: usize = 64;
const MEMBERS: usize = LINES + MOST_MEMBERS * LINE_BYTES;
const PLACES: usize = MEMBERS + MOST_MEMBERS * sizeof<i32>();

export function witnessesBytes(nodes: i32): usize {
  return PLACES + nodes * sizeof<u16>();
}

@unmanaged
export class Witnesses {
  hierarchy: Hierarchy;
  /** The last place in use. */
  last: i32;
  /** Edges looked at. */
  work: i32;

  /** Between the neighbours at two of the node's edges. The first must be among the sources last measured from. */
  @inline distance(source: i32, edge: i32): i32 {
    return load<i32>(this.line(1 + edge) + (source % SOURCES) * sizeof<i32>());
  }

  /** Makes the neighbourhood that of a node. */
  gather(id: i32): void {
    for (let place = 1; place <= this.last; place++) store<u16>(this.placeSlot(this.member(place)), 0);
    this.last = 0;
    const node = this.hierarchy.node(id);
    // A place for the moment keeps the node itself out.
    store<u16>(this.placeSlot(id), 1);
    this.admitNeighbours(node);
    const enough = 2 * node.degree + OUTER_MEMBERS;
    for (let place = 1; place <= this.last && this.last < enough; place++) this.admitNeighbours(this.hierarchy.node(this.member(place)));
    store<u16>(this.placeSlot(id), 0);
  }

  /** Measures from the neighbours at the node's edges from `first` on, which is a multiple of SOURCES. */
  measure(node: Node, first: i32): void {
    for (let at = this.line(0), end = this.line(this.last + 1); at < end; at += VECTOR) v128.store(at, i32x4.splat(FAR));
    for (let source = first; source < min(node.degree, first + SOURCES); source++) {
      store<i32>(this.line(1 + source) + (source - first) * sizeof<i32>(), 0);
    }
    for (let round = 0; round < ROUNDS; round++) {
      for (let place = node.degree + 1; place <= this.last; place++) this.improve(place);
      for (let place = node.degree; place > 0; place--) this.improve(place);
    }
  }

  private admitNeighbours(node: Node): void {
    let last = this.last;
    for (let edge = node.edge(0), end = node.edge(min(node.degree, MOST_MEMBERS - 1 - last)); edge !== end; edge = edge.next) {
      const place = i32(load<u16>(this.placeSlot(edge.target)));
      // The slot after the last is written either way, which spares a branch that the processor cannot predict.
      store<i32>(changetype<usize>(this) + (last + 1) * sizeof<i32>(), edge.target, MEMBERS);
      last += i32(place === 0);
      store<u16>(this.placeSlot(edge.target), select(place, last, place));
    }
    this.last = last;
  }

  /** Lowers a member's distances to what its neighbours offer. */
  private improve(place: i32): void {
    const node = this.hierarchy.node(this.member(place));
    const own = this.line(place);
    let a = v128.load(own);
    let b = v128.load(own, VECTOR);
    let c = v128.load(own, 2 * VECTOR);
    let d = v128.load(own, 3 * VECTOR);
    for (let edge = node.edge(0), end = node.edge(node.degree); edge !== end; edge = edge.next) {
      const other = this.line(load<u16>(this.placeSlot(edge.target)));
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
    this.work += node.degree;
  }

  @inline private line(place: i32): usize {
    return changetype<usize>(this) + LINES + place * LINE_BYTES;
  }
  @inline private member(place: i32): i32 {
    return load<i32>(changetype<usize>(this) + place * sizeof<i32>(), MEMBERS);
  }
  @inline private placeSlot(id: i32): usize {
    return changetype<usize>(this) + PLACES + id * sizeof<u16>();
  }
}
