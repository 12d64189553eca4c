// Dijkstra's search over a hierarchy, in scratch memory that need not be cleared:   fields | labels | heap | index | spare
//
// A node can have two labels, for the search from the start and the one from the goal, and both searches share the heap. Labels are
// listed as they are made. The index gives each id's place in that list, and is believed only if the label there agrees.
import { FAR, Node } from "./hierarchy";
import { Leg } from "./legs";

export const FORWARD: i32 = 0;
export const BACKWARD: i32 = 1;
const MAX_LABELS: i32 = 8192;
/** A label is queued again each time that it improves. */
const ENTRIES_PER_LABEL: i32 = 4;
const FIELDS: usize = 128;

@unmanaged
export class Label {
  id: i32;
  distance: i32;
  parent: Label | null;
  /** From the parent to here. */
  leg: Leg;

  @inline static idOf(node: i32, side: i32): i32 {
    return (node << 1) | side;
  }

  @inline get node(): i32 {
    return this.id >> 1;
  }

  @inline get side(): i32 {
    return this.id & 1;
  }
}

@unmanaged
export class Search {
  capacity: i32;
  /** The place of the last label. Place 0 holds a label of no node. */
  last: i32;
  heap: usize;
  heapSize: i32;
  index: usize;
  /** The memory after the index, for the caller's use. */
  spare: usize;
  /** Ids from this one up belong to the core. They get labels, but the search goes no further. */
  firstCoreId: i32;
  expansions: i32;
  /** How often it may still be begun again, to rule out a cheaper route. */
  climbsLeft: i32;
  /** Set when a limit was hit, so that the result cannot be trusted. */
  failed: bool;
  /** The lightest route so far, and the labels at which its two climbs end. */
  best: i32;
  forwardEnd: Label;
  backwardEnd: Label;

  /** Lays a search out over `searchBytes(nodes)` bytes. */
  static at(address: usize, nodes: i32): Search {
    const search = changetype<Search>(address);
    const ids = Label.idOf(nodes + 1, FORWARD);
    search.capacity = min(ids + 1, MAX_LABELS);
    search.heap = changetype<usize>(search.label(search.capacity));
    search.index = search.entry(search.capacity * ENTRIES_PER_LABEL + 1);
    search.spare = search.index + ids * sizeof<u16>();
    search.expansions = 0;
    return search;
  }

  @inline label(place: i32): Label {
    return changetype<Label>(changetype<usize>(this) + FIELDS + place * offsetof<Label>());
  }

  /** The id's label if it has one, else some other label. */
  @inline find(id: i32): Label {
    return this.label(min(i32(load<u16>(this.index + id * sizeof<u16>())), this.last));
  }

  /** FAR for an id without a label. */
  @inline distance(id: i32): i32 {
    const label = this.find(id);
    return select(label.distance, FAR, label.id === id);
  }

  begin(firstCore: i32): void {
    this.label(0).id = -1;
    store<u64>(this.heap, 0);
    this.last = 0;
    this.heapSize = 0;
    this.firstCoreId = Label.idOf(firstCore, FORWARD);
    this.failed = false;
  }

  /** Labels an id without queueing it. */
  mark(id: i32, distance: i32, parent: Label | null, leg: Leg): Label {
    let label = this.find(id);
    if (label.id !== id) {
      if (this.last === this.capacity - 1) {
        this.failed = true;
        return label;
      }
      label = this.label(++this.last);
      store<u16>(this.index + id * sizeof<u16>(), this.last);
    }
    label.id = id;
    label.distance = distance;
    label.parent = parent;
    label.leg = leg;
    return label;
  }

  /** Takes a lighter way to an id. An entry of the heap is the distance, and below it the label's address. */
  reach(id: i32, distance: i32, parent: Label | null, leg: Leg): void {
    const label = this.mark(id, distance, parent, leg);
    if (id >= this.firstCoreId) return;
    if (this.heapSize === this.capacity * ENTRIES_PER_LABEL) this.failed = true;
    else this.rise(++this.heapSize, (u64(distance) << 32) | changetype<u32>(label));
  }

  /** Returns the nearest label in the queue, or null when none is nearer than `limit`. */
  settle(limit: i32): Label | null {
    while (this.heapSize > 0 && !this.failed) {
      const top = load<u64>(this.entry(1));
      if (i32(top >> 32) >= limit) break;
      // Sinking the hole to the bottom first spares a comparison that the processor cannot predict.
      const end = this.heapSize--;
      let hole = 1;
      for (let child = 2; child < end; child = hole << 1) {
        child += i32(load<u64>(this.entry(child + 1)) < load<u64>(this.entry(child)));
        store<u64>(this.entry(hole), load<u64>(this.entry(child)));
        hole = child;
      }
      this.rise(hole, load<u64>(this.entry(end)));
      const label = changetype<Label>(u32(top));
      if (label.distance === i32(top >> 32)) return label;
    }
    return null;
  }

  relax(label: Label, node: Node, limit: i32): void {
    const base = label.distance;
    const side = label.side;
    for (let edge = node.edge(0), end = node.edge(node.degree); edge !== end; edge = edge.next) {
      const id = Label.idOf(edge.target, side);
      if (base + edge.weight < min(limit, this.distance(id))) this.reach(id, base + edge.weight, label, edge.leg);
    }
  }

  noteRoute(weight: i32, forwardEnd: Label, backwardEnd: Label): void {
    this.best = weight;
    this.forwardEnd = forwardEnd;
    this.backwardEnd = backwardEnd;
  }

  @inline private entry(index: i32): usize {
    return this.heap + index * sizeof<u64>();
  }

  /** The heap counts from 1. Its entry 0 stays 0, which stops the loop. */
  @inline private rise(index: i32, entry: u64): void {
    for (let above = load<u64>(this.entry(index >> 1)); above > entry; above = load<u64>(this.entry(index >> 1))) {
      store<u64>(this.entry(index), above);
      index >>= 1;
    }
    store<u64>(this.entry(index), entry);
  }
}

/** The most that a search takes, up to its spare memory. */
export function searchBytes(nodes: i32): usize {
  const ids = Label.idOf(nodes + 1, FORWARD);
  return FIELDS + min(ids + 2, MAX_LABELS + 1) * (offsetof<Label>() + ENTRIES_PER_LABEL * sizeof<u64>()) + ids * sizeof<u16>();
}
