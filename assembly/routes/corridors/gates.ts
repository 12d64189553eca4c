// Where the gates of a border lie. Both cells work this out for themselves, and come to the same answer.
//
//   behind   . . . # # . . . . .      An opening is a run of places with open ground on both sides.
//            ───────────────────
//   ahead    . G . . # # . G . #      Its gate is where crossing is cheap, and near its middle.
import { Spot } from "../../geometry";
import { CELL, CELL_SIDE, Chart, GATE_SIGHT, GATES_PER_SIDE, Gate, NORTH_SLOTS, Table } from "./table";

const PLACE_BITS: i32 = 4;
/** A place's toll is mostly its own cost, so that a road gets the gate. Then come the tiles in line with it, where walls count as dear. */
const OWN_WEIGHT: i32 = 32;
const WALL_WEIGHT: i32 = 3;
const ONE_WAY_TOLL: i32 = 1 << 14;
/** So many half tiles from the middle double the toll. */
const MIDDLE_PULL: i32 = 32;

/** The west or north side of a cell. */
@unmanaged
export class Border {
  table: Table;
  corner: i32;
  north: bool;

  /** Adds the gates of the widest openings to a chart that has so many. Returns how many it has then. */
  addGates(chart: Chart, count: i32): i32 {
    const terrain = this.table.terrain;
    const length = min(CELL_SIDE, this.north ? terrain.width - Spot.x(this.corner) : terrain.height - Spot.y(this.corner));
    // Each lane has an opening's width and its gate's place, the widest first.
    let widest = i32x4.splat(0);
    for (let first = 0, end = 1; first < length; first = end++) {
      if (this.crosses(first)) end = this.openingEnd(first, length);
      else if (!this.squeezes(first, first - 1) && !this.squeezes(first, first + 1)) continue;
      const opening = i32x4.splat(((end - first) << PLACE_BITS) | this.bestPlace(first, end));
      widest = i32x4.max_s(widest, i32x4.min_s(opening, i32x4.shuffle(widest, opening, 4, 0, 1, 2)));
    }
    for (let slot = 0; slot < GATES_PER_SIDE && count < Chart.capacity(CELL); slot++) {
      const opening = i32x4.extract_lane(widest, 0);
      if (opening) chart.setGate(count++, Gate.at(this.spot(opening & (CELL_SIDE - 1), 0), slot + NORTH_SLOTS * <i32>this.north));
      widest = i32x4.shuffle(widest, widest, 1, 2, 3, 0);
    }
    return count;
  }

  /** Where dear ground lies between two cheap places, such as two roads, each has an opening of its own. */
  private openingEnd(first: i32, length: i32): i32 {
    let least = this.cost(first, 0);
    let ridge = 0;
    let end = first + 1;
    for (; end < length && this.crosses(end) && this.continues(end, 0) && this.continues(end, -1); end++) {
      const cost = this.cost(end, 0);
      if (ridge > max(least, cost)) break;
      ridge = cost <= least ? 0 : max(ridge, cost);
      least = min(least, cost);
    }
    return end;
  }

  /** The tile so far along the border and so far ahead of it, or NO_SPOT. */
  private spot(place: i32, ahead: i32): i32 {
    const north = this.north;
    return this.table.terrain.wrapped(Spot.x(this.corner) + select(place, ahead, north), Spot.y(this.corner) + select(ahead, place, north));
  }

  private cost(place: i32, ahead: i32): i32 {
    return this.table.cost(this.spot(place, ahead));
  }

  /** In how many of the two directions a link forbids the step between two tiles. */
  private bars(a: i32, b: i32): i32 {
    const terrain = this.table.terrain;
    return <i32>(terrain.linkCost(a, b) === 0) + <i32>(terrain.linkCost(b, a) === 0);
  }

  private crosses(place: i32): bool {
    return this.cost(place, 0) !== 0 && this.cost(place, -1) !== 0 && this.bars(this.spot(place, 0), this.spot(place, -1)) < 2;
  }

  private continues(place: i32, ahead: i32): bool {
    return !this.table.terrain.marks || !this.bars(this.spot(place, ahead), this.spot(place - 1, ahead));
  }

  /** Whether only a slanting step leads here from another place behind, as hexes and cut corners allow. */
  private squeezes(place: i32, from: i32): bool {
    const terrain = this.table.terrain;
    if (terrain.cornersNeeded && !terrain.hex) return false;
    if (!this.cost(place, 0) || !this.cost(from, -1) || this.cost(from, 0)) return false;
    return terrain.steps(this.spot(place, 0), this.spot(from, -1)) === 1;
  }

  private bestPlace(first: i32, end: i32): i32 {
    const terrain = this.table.terrain;
    let best = i32.MAX_VALUE;
    if (end - first === 1) return first;
    for (let place = first; place < end; place++) {
      const here = this.spot(place, 0);
      const behind = this.spot(place, -1);
      const own = this.table.cost(here);
      let toll = OWN_WEIGHT * own + max(0, terrain.linkCost(behind, here)) + ONE_WAY_TOLL * this.bars(behind, here);
      for (let ahead = -GATE_SIGHT; ahead < GATE_SIGHT; ahead++) {
        const cost = this.cost(place, ahead);
        toll += cost ? cost : WALL_WEIGHT * own;
      }
      best = min(best, ((toll * (MIDDLE_PULL + abs(2 * place + 1 - first - end))) << PLACE_BITS) | place);
    }
    return best & (CELL_SIDE - 1);
  }
}
