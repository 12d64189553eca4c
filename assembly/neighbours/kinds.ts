// Who is of which kind: a two-level bit set of ids for each. It lists a rare kind without a look at the map, and moves never touch it.
//
// Layout: the 32 kinds' words for the same ids lie side by side, so room for more ids is added at the end.
import { Words } from "../support/words";

export const KINDS = 32;
export const ALL_KINDS = -1;
const WORD_SHIFT = 6;
/** Listing a unit costs about as much as looking at this many cells' masks. */
const CELLS_PER_LISTED = 2;

/** The bytes of a level whose words each cover `2 ** shift` ids. */
function levelBytes(ids: i32, shift: i32): i32 {
  return ((ids + (1 << shift) - 1) >> shift) * KINDS * sizeof<u64>();
}

export function kindBitsBytes(ids: i32): i32 {
  return levelBytes(ids, WORD_SHIFT);
}

export function kindSummaryBytes(ids: i32): i32 {
  return levelBytes(ids, 2 * WORD_SHIFT);
}

function wordOf(level: usize, index: i32, kind: i32): usize {
  return level + (index * KINDS + kind) * sizeof<u64>();
}

/** A count of units for each kind follows the record. */
@unmanaged
export class KindSets {
  bits: usize;
  /** A bit for each word of `bits` that is not 0. */
  summary: usize;

  @inline get counts(): Words {
    return changetype<Words>(changetype<usize>(this) + offsetof<KindSets>());
  }

  /** Adds an id, with a `change` of 1, or removes it, with -1. */
  flip(id: i32, kind: i32, change: i32): void {
    const word = wordOf(this.bits, id >> WORD_SHIFT, kind);
    const before = load<u64>(word);
    store<u64>(word, before ^ (u64(1) << id));
    const summary = wordOf(this.summary, id >> (2 * WORD_SHIFT), kind);
    if (!before || !load<u64>(word)) store<u64>(summary, load<u64>(summary) ^ (u64(1) << (id >> WORD_SHIFT)));
    this.counts.set(kind, this.counts.get(kind) + change);
  }

  /** What `list` would cost, in cells. */
  listingCost(kinds: i32, idBound: i32): i32 {
    if (kinds === ALL_KINDS) return i32.MAX_VALUE;
    let cost = 0;
    for (; kinds; kinds &= kinds - 1) {
      const count = this.counts.get(ctz(kinds));
      if (count) cost += count * CELLS_PER_LISTED + (idBound >> (2 * WORD_SHIFT));
    }
    return cost;
  }

  /** Writes every id of these kinds, by kind and then by id, and returns how many there are. */
  list(kinds: i32, out: Words): i32 {
    let count = 0;
    for (; kinds; kinds &= kinds - 1) {
      const kind = ctz(kinds);
      for (let group = 0, end = count + this.counts.get(kind); count < end; group++) {
        for (let words = load<u64>(wordOf(this.summary, group, kind)); words; words &= words - 1) {
          const word = (group << WORD_SHIFT) + i32(ctz(words));
          for (let ids = load<u64>(wordOf(this.bits, word, kind)); ids; ids &= ids - 1)
            out.set(count++, (word << WORD_SHIFT) + i32(ctz(ids)));
        }
      }
    }
    return count;
  }
}

export const KIND_SETS_BYTES: i32 = offsetof<KindSets>() + KINDS * sizeof<i32>();
