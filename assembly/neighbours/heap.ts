// The best few of many ids: a binary heap with the farthest on top.
import { Words } from "../support/words";
import { Range } from "./range";

/** Puts `id` at `at` in a heap of `size` ids, and lets it sink. */
export function sink(range: Range, heap: Words, size: i32, id: i32, at: i32): void {
  const own = range.rank(id);
  for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && range.rank(heap.get(child + 1)) > range.rank(heap.get(child))) child++;
    if (range.rank(heap.get(child)) < own) break;
    heap.set(at, heap.get(child));
    at = child;
  }
  heap.set(at, id);
}

/** Keeps an id if it is among the `wanted` best so far, and returns how many are kept. They are a heap once there are that many. */
export function offer(range: Range, heap: Words, size: i32, wanted: i32, id: i32): i32 {
  if (size < wanted) {
    heap.set(size++, id);
    if (size === wanted) for (let at = size / 2 - 1; at >= 0; at--) sink(range, heap, size, heap.get(at), at);
  } else if (range.rank(id) < range.rank(heap.get(0))) sink(range, heap, size, id, 0);
  return size;
}
