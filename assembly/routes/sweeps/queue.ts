// A binary heap of blocks by key. A search from both ends needs two, so each lies in the arena and moves when it is full.
import { Workspace } from "../workspace";

const ENTRY: usize = sizeof<i64>();
const FIRST_BYTES: usize = 256 * ENTRY;

@unmanaged
export class Queue {
  /** An entry has its key in the high half, and in the low half its block's distance from the heap's record. The first is at ENTRY. */
  entries: usize;
  used: usize;
  capacity: usize;

  /** The most that one more entry can take from the arena. */
  @inline get growth(): usize {
    return max(FIRST_BYTES, 2 * this.capacity);
  }
  @inline get firstKey(): i32 {
    return load<i32>(this.entries, ENTRY + sizeof<i32>());
  }
  @inline get first(): usize {
    return changetype<usize>(this) + load<usize>(this.entries, ENTRY);
  }

  push(space: Workspace, key: i32, block: usize): void {
    this.used += ENTRY;
    if (this.used >= this.capacity) {
      const larger = space.take(this.growth);
      memory.copy(larger, this.entries, this.capacity);
      this.entries = larger;
      this.capacity = this.growth;
    }
    this.rise(this.used, ((<i64>key) << 32) | <i64>(block - changetype<usize>(this)));
  }

  /** The hole sinks to a leaf, and the last entry rises from there. */
  dropFirst(): void {
    const entries = this.entries;
    const last = this.used;
    let hole = ENTRY;
    for (let child = hole << 1; child < last; child = hole << 1) {
      child += ENTRY * <usize>(load<i64>(entries + child, ENTRY) < load<i64>(entries + child));
      store<i64>(entries + hole, load<i64>(entries + child));
      hole = child;
    }
    this.used -= ENTRY;
    this.rise(hole, load<i64>(entries + last));
  }

  private rise(hole: usize, entry: i64): void {
    const entries = this.entries;
    while (hole > ENTRY) {
      const parent = (hole >> 1) & ~(ENTRY - 1);
      if (load<i64>(entries + parent) <= entry) break;
      store<i64>(entries + hole, load<i64>(entries + parent));
      hole = parent;
    }
    store<i64>(entries + hole, entry);
  }
}
