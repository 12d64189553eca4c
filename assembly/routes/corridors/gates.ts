// Where the gates of a border lie. Both cells work this out for themselves, and come to the same answer.
//
//   behind   . . . # # . . . . .      An opening is a run of places with open ground on both sides.
//            ───────────────────
//   ahead    . G . . # # . G . #      Its gate is where crossing is cheap, and near its middle.
import { Spot } from "../../geometry";
import { STEP_LINKS } from "../rules";
import { CELL, CELL_SIDE, Chart, GATE_SIGHT, GATES_PER_SIDE, Gate, NORTH_SLOTS, Table } from "./table";

const PLACE_BITS: i32 = 4;
/**
 * A place's toll is the cost of its two tiles, so that a road gets the gate. A wall in line with it adds this many
 * quarters, so that a door does.
 */
const WALL_QUARTERS: i32 = 3;
/** The toll of a link that forbids its step. That of any other is below a quarter of it. */
const BARRED: i32 = 1 << 14;
/** So many half tiles from the middle double the toll. */
const MIDDLE_PULL: i32 = 32;

/** A tile that costs more than so many crossings of the border is as good as a wall: a river, or a wall that can be dug through. */
const BARRIER_FACTOR: i32 = 3;

function isBarrier(cost: i32, crossing: i32): bool {
  return cost === 0 || cost > BARRIER_FACTOR * crossing;
}

function tollOf(linkCost: i32): i32 {
  return linkCost ? max(0, min(linkCost, BARRED / 4 - 1)) : BARRED;
}

/** The west or north side of a cell. */
@unmanaged
export class Border {
  table: Table;
  corner: i32;
  north: bool;
  /** Set when an opening gets no gate. */
  overflowed: bool;
  /** The address of the corner's cost, or 0 near an edge of the map, and the bytes from it to the next tile along and ahead. */
  private origin: usize;
  private alongBytes: i32;
  private aheadBytes: i32;

  /** Adds the gates of the widest openings to a chart that has so many. Returns how many it has then. */
  addGates(chart: Chart, count: i32): i32 {
    const terrain = this.table.terrain;
    const length = min(CELL_SIDE, this.north ? terrain.width - Spot.x(this.corner) : terrain.height - Spot.y(this.corner));
    const inland = terrain.inland(Spot.x(this.corner), Spot.y(this.corner), CELL_SIDE);
    this.origin = inland ? this.table.costs + terrain.tile(this.corner) : 0;
    this.alongBytes = this.north ? 1 : terrain.width;
    this.aheadBytes = this.north ? terrain.width : 1;
    // Each lane has an opening's width and its gate's place, the widest first.
    let widest = i32x4.splat(0);
    for (let first = 0, end = 1; first < length; first = end++) {
      if (this.crosses(first)) end = this.openingEnd(first, length);
      else if (!this.squeezes(first, first - 1) && !this.squeezes(first, first + 1)) continue;
      const opening = i32x4.splat(((end - first) << PLACE_BITS) | this.bestPlace(first, end));
      if (i32x4.all_true(widest)) this.overflowed = true;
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
    let least = this.crossingCost(first);
    let ridge = 0;
    let end = first + 1;
    for (; end < length && this.crosses(end) && this.linkToll(end, 0, 1) + this.linkToll(end, -1, 1) < BARRED; end++) {
      const cost = this.crossingCost(end);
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
    return this.origin
      ? load<u8>(this.origin + place * this.alongBytes + ahead * this.aheadBytes)
      : this.table.cost(this.spot(place, ahead));
  }

  private crossingCost(place: i32): i32 {
    return this.cost(place, 0) + this.cost(place, -1);
  }

  /** What links add to the steps both ways between a tile and the one so far back along the border, or else behind it. */
  private linkToll(place: i32, ahead: i32, back: i32): i32 {
    const terrain = this.table.terrain;
    if (!(terrain.rules & STEP_LINKS)) return 0;
    const here = this.spot(place, ahead);
    const there = this.spot(place - back, ahead - 1 + back);
    return tollOf(terrain.linkCost(here, there)) + tollOf(terrain.linkCost(there, here));
  }

  private crosses(place: i32): bool {
    return this.cost(place, 0) !== 0 && this.cost(place, -1) !== 0 && this.linkToll(place, 0, 0) < 2 * BARRED;
  }

  /** Whether only a slanting step leads here from another place behind, as hexes and cut corners allow. */
  private squeezes(place: i32, from: i32): bool {
    const terrain = this.table.terrain;
    if (terrain.cornersNeeded && !terrain.hex) return false;
    if (!this.cost(place, 0) || !this.cost(from, -1) || this.cost(from, 0)) return false;
    return terrain.steps(this.spot(place, 0), this.spot(from, -1)) === 1;
  }

  private bestPlace(first: i32, end: i32): i32 {
    let best = i32.MAX_VALUE;
    for (let place = first; place < end; place++) {
      const cost = this.crossingCost(place);
      const toll = (cost + this.linkToll(place, 0, 0)) * (MIDDLE_PULL + abs(2 * place + 1 - first - end));
      if ((4 * toll) << PLACE_BITS > best) continue;
      let ahead = -GATE_SIGHT;
      while (ahead < GATE_SIGHT && !isBarrier(this.cost(place, ahead), cost)) ahead++;
      best = min(best, ((toll * (ahead < GATE_SIGHT ? 4 + WALL_QUARTERS : 4)) << PLACE_BITS) | place);
    }
    return best & (CELL_SIDE - 1);
  }
}
