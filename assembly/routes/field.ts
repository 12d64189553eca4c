// A flow field in the making. Its answer lies at the start of the workspace's arena: each tile's cost (f64), then each tile's
// next tile (i32).
import { Terrain } from "./terrain";
import { Workspace } from "./workspace";

export const NO_TILE: i32 = -1;
export const FIELD_BYTES_PER_TILE: i32 = sizeof<f64>() + sizeof<i32>();
/** Clearing this many tiles counts as one expansion. */
const CLEARED_PER_EXPANSION: i32 = 32;

@unmanaged
export class Field {
  costs: usize;
  nexts: usize;
  tiles: i32;
  /** Under START_COSTS, an f64 for each goal. Prices count from the lowest of them. */
  startCosts: usize;
  lowestStart: f64;
  tilesCleared: i32;
  goalsPlaced: i32;

  /** Call it straight after the workspace's reset. False when out of room. */
  takeRoom(space: Workspace): bool {
    this.tiles = space.terrain.width * space.terrain.height;
    const bytes = <usize>(this.tiles * FIELD_BYTES_PER_TILE + 63) & ~63;
    if (!space.fits(bytes)) return false;
    this.costs = space.take(bytes);
    this.nexts = this.costs + (this.tiles << 3);
    this.tilesCleared = 0;
    this.goalsPlaced = 0;
    return true;
  }

  /** Gives more tiles the answer of one that is cut off, as the budget allows. True once all have it. */
  clear(space: Workspace): bool {
    const first = this.tilesCleared;
    const count = <i32>min(<i64>(this.tiles - first), <i64>space.budget * CLEARED_PER_EXPANSION);
    this.cutOff(first, count);
    this.tilesCleared += count;
    space.budget -= count / CLEARED_PER_EXPANSION;
    return this.tilesCleared === this.tiles;
  }

  cutOff(first: i32, count: i32): void {
    const costs = this.costs;
    for (let tile = first; tile < first + count; tile++) store<f64>(costs + (tile << 3), Infinity);
    memory.fill(this.nexts + (first << 2), <u8>NO_TILE, count << 2);
  }

  @inline cost(tile: i32): f64 {
    return load<f64>(this.costs + (tile << 3));
  }

  @inline set(tile: i32, cost: f64, next: i32): void {
    store<f64>(this.costs + (tile << 3), cost);
    store<i32>(this.nexts + (tile << 2), next);
  }

  @inline startCost(goal: i32): f64 {
    return this.startCosts ? load<f64>(this.startCosts + (goal << 3)) : 0;
  }

  priceOfStart(cost: f64, terrain: Terrain): i64 {
    return <i64>nearest((cost - this.lowestStart) * <f64>terrain.sidePrice);
  }
}

export const FIELD_BYTES: i32 = offsetof<Field>();
