// What is asked of a search, and how far it has got. All of it lies in the workspace, so that a search can pause and go on.
import { Words } from "../support/words";
import { Aim } from "./aim";
import { ALL_RULES } from "./rules";

@unmanaged
export class Query extends Aim {
  start: i32;
  goal: i32;
  /** Spots, for a flow field or under MANY_GOALS. */
  goals: Words;
  goalCount: i32;
  /** The route may end within √goalRangeSquared of a goal. `nearest` widens it. */
  goalRangeSquared: i32;
  maxCost: f64;
  /** The highest price within `maxCost`. */
  limit: i64;
  /** The query's bits of rules.ts. */
  options: i32;

  /** The method at work, whether this is its first call, and a word that it may keep, such as the address of its own record. */
  method: i32;
  fresh: bool;
  state: usize;
  /** The tiles expanded in this call. A method returns PAUSED soon after they reach the budget. */
  expanded: i32;
  budget: i32;

  /** The highest price of a tile, and of a tile with its heuristic, that is worth queueing. */
  priceLimit: i64;
  totalLimit: i64;
  /** The best end so far: the cheapest tile of the aim, or else the closest to it. */
  reached: i32;
  reachedDistance: i32;
  reachedPrice: i64;
  /** The cost of the finished route. */
  cost: f64;

  /** The stage of route.ts, the work that it may still do before another has a turn, and the length of a turn. */
  stage: i32;
  allowance: i32;
  turn: i32;
  /** Whether the aim is known to be within reach. */
  certain: bool;
  /** How far the scan of ends.ts has got, and up to which squared distance no tile can be reached. */
  scannedRows: i32;
  scannedColumns: i32;
  closestEnd: i32;
  ruledOut: i32;
  /** Whether the nodes hold a pocket round the goal, which the start cannot get into. */
  pocketKnown: bool;
  /** Whether the answer rests on more than the tiles of its pages, so that any edit may spoil it. */
  seesAll: bool;
  /** Whether an edit has undone what an earlier stage found. That stage's pages were gone by then, so only this tells of it. */
  lostEnd: bool;
  /** The squared range with which the preparation was last tried, or -1. */
  preparedRange: i32;

  /** The work on this query so far. */
  spent: f64;
  /** Running totals, until the façade takes them: tiles expanded, and tiles scanned for an end. */
  totalExpanded: f64;
  totalScanned: f64;

  @inline has(bits: i32): bool {
    return ((this.options | this.terrain.rules) & bits) !== 0;
  }

  /** Whether no rule is in force but those that a method can serve. */
  @inline needsOnly(served: i32): bool {
    return !this.has(ALL_RULES & ~served);
  }

  @inline get overBudget(): bool {
    return this.expanded >= this.budget;
  }

  /** Keeps a tile as the best end, if it is. `distance` is squared. Returns whether it is within the aim. */
  @inline noteEnd(spot: i32, distance: i32, price: i64): bool {
    const miss = max(this.rangeSquared, distance);
    if (miss < this.reachedDistance || (miss === this.reachedDistance && price < this.reachedPrice)) {
      this.reached = spot;
      this.reachedDistance = miss;
      this.reachedPrice = price;
    }
    return miss === this.rangeSquared;
  }

  @inline get arrived(): bool {
    return this.reachedDistance === this.rangeSquared;
  }
}
