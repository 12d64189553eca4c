// A crowded cell's chain is a stack of blocks, which is also read as a few complete binary trees (Myers's skew-binary stack):
// a new block adopts the two trees behind it if they are equally large. So pushing and popping take constant time.
//
//   chain   a → b → c → d → e → f → g → h → i → j        a has the children b and c; d has e and h.
//   trees   └───────┘   └───────────────────────┘        From a, `after` leads to d.
//
// Each branch bounds the units of its whole subtree, as a bounding volume hierarchy does. A change only marks the way up as stale.

/** One for each spare block. */
@unmanaged
export class Branch {
  /** The block that follows the subtree in the chain, or 0. */
  after: i32;
  parent: i32;
  /** Blocks in the subtree. */
  size: i32;
  /** The top left and bottom right spots of a box round its units. */
  least: i32;
  most: i32;
  kinds: i32;
  lowestId: i32;
  /** The lowest id in this block alone. */
  lowestOwnId: i32;
  stale: bool;
}
