// A binary heap that grows down from the end of a workspace's arena. Entries are ordered by key, then by rank, then by item, so the
// order in which they come out never depends on the order in which they went in.
import { Workspace } from "./workspace";

const ENTRY: usize = 16;

export class Heap {
  @inline static isEmpty(space: Workspace): bool {
    return space.ceiling === space.end;
  }

  @inline static firstKey(space: Workspace): i64 {
    return load<i64>(space.end - ENTRY);
  }

  @inline static firstItem(space: Workspace): i32 {
    return load<i32>(space.end - ENTRY, 8);
  }

  /** The rank and the item are not negative. The workspace must not be cramped. */
  static push(space: Workspace, key: i64, rank: i32, item: i32): void {
    const end = space.end;
    space.ceiling -= ENTRY;
    Heap.rise(end, end - space.ceiling, key, ((<i64>rank) << 32) | item);
  }

  /** Removes the first entry, and returns its item. The hole sinks to a leaf, and the last entry rises from there (Wegener). */
  static pop(space: Workspace): i32 {
    const end = space.end;
    const item = Heap.firstItem(space);
    const last = space.ceiling;
    space.ceiling = last + ENTRY;
    let hole = ENTRY;
    for (let child = hole << 1; child < end - last; child = hole << 1) {
      const other = end - child - ENTRY;
      child += ENTRY * <usize>Heap.precedes(load<i64>(other), load<i64>(other, 8), end - child);
      v128.store(end - hole, v128.load(end - child));
      hole = child;
    }
    if (hole < end - last) Heap.rise(end, hole, load<i64>(last), load<i64>(last, 8));
    return item;
  }

  /** An entry is known by its distance from the end: ENTRY for the first, and twice its own for its first child. */
  private static rise(end: usize, hole: usize, key: i64, tie: i64): void {
    while (hole > ENTRY) {
      const parent = (hole >> 1) & ~(ENTRY - 1);
      if (!Heap.precedes(key, tie, end - parent)) break;
      v128.store(end - hole, v128.load(end - parent));
      hole = parent;
    }
    store<i64>(end - hole, key);
    store<i64>(end - hole, tie, 8);
  }

  @inline private static precedes(key: i64, tie: i64, entry: usize): bool {
    return key < load<i64>(entry) + <i64>(tie < load<i64>(entry, 8));
  }
}
