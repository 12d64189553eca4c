// Makes charts. Distances spread from four gates at once, one to a lane, by passes over the tiles of a cell or the cells of a district.
import { DIRECTIONS, Direction, EAST, NO_SPOT, NORTH, SIDES, SOUTH, Spot, WEST } from "../../geometry";
import { REMOVED } from "../links";
import { MARK_LINK_IN } from "../terrain";
import { Border } from "./gates";
import { CELL, CELL_SIDE, Chart, cornerOf, DISTRICT, Gate, NO_WAY, SLOTS } from "./table";

const LANES: i32 = 4;
/** A row has the cell's tiles, one for the gates of the next cell, and one that nothing enters. So has a column. */
const ROW: i32 = CELL_SIDE + 2;
const FIRST: i32 = ROW + 1;
const LAST: i32 = FIRST + CELL_SIDE * (ROW + 1);
const PLACES: i32 = LAST + ROW + 2;
/** A place has four distances, and then the cost of the step into it from each direction. */
const PLACE_BYTES: i32 = (LANES + DIRECTIONS) * sizeof<f32>();
const STEPS: i32 = LANES * sizeof<f32>();

/** Of the pairs of gates, so many do not connect in a narrow maze, and fewer among scattered rocks. */
const TANGLED_PERCENT: i32 = 70;

const CELLS_ACROSS: i32 = 1 << (DISTRICT - CELL);
const CELLS: i32 = CELLS_ACROSS * CELLS_ACROSS;

/** Followed by the places, and a byte of cost for each. */
@unmanaged
export class Survey extends Border {
  /** The first tile of what is being surveyed, and its size within the map. */
  left: i32;
  top: i32;
  columns: i32;
  rows: i32;
  /** The cells surveyed, until the search takes the count. */
  surveyed: i32;

  /** The chart of the cell or district that holds a tile. */
  chartAt(level: i32, spot: i32): Chart {
    const chart = this.table.chart(level, spot);
    if (!chart.made) this.make(chart, level, cornerOf(level, spot));
    return chart;
  }

  /** Spreads distances over a cell, from one of its tiles or gates. `distanceTo` then reads them. */
  spreadFrom(source: i32, within: i32): Chart {
    const chart = this.chartAt(CELL, within);
    this.frame(CELL, cornerOf(CELL, within));
    this.layOut(chart, chart.count);
    store<f32>(this.placeOf(CELL, source), 0);
    this.spread(CELL);
    return chart;
  }

  @inline distanceTo(gate: i32): f32 {
    return load<f32>(this.placeOf(CELL, gate));
  }

  private make(chart: Chart, level: i32, corner: i32): void {
    const count = level === CELL ? this.findGates(chart, corner) : this.gatherGates(chart, corner);
    let apart = 0;
    this.frame(level, corner);
    if (level === CELL && count) this.layOut(chart, count);
    for (let first = 0; first < count && count <= Chart.capacity(level); first += LANES) {
      const end = min(count, first + LANES);
      for (let index = 0; index < PLACES; index++) v128.store(this.place(index), f32x4.splat(Infinity));
      for (let from = first; from < end; from++) store<f32>(this.placeOf(level, chart.gate(from)) + ((from - first) << 2), 0);
      this.spread(level);
      for (let from = first; from < end; from++) {
        for (let to = 0; to < count; to++) {
          const packed = Chart.pack(load<f32>(this.placeOf(level, chart.gate(to)) + ((from - first) << 2)));
          store<u16>(chart.entry(count, from, to), packed);
          apart += <i32>(packed === NO_WAY);
        }
      }
    }
    chart.tangled = level === CELL && this.overflowed && apart * 100 > count * count * TANGLED_PERCENT;
    chart.publish(count);
    this.surveyed++;
  }

  private frame(level: i32, corner: i32): void {
    const terrain = this.table.terrain;
    this.left = Spot.x(corner);
    this.top = Spot.y(corner);
    this.columns = min(1 << level, terrain.width - this.left);
    this.rows = min(1 << level, terrain.height - this.top);
  }

  private findGates(chart: Chart, corner: i32): i32 {
    let count = 0;
    this.overflowed = false;
    this.frame(CELL, corner);
    for (let side = 0; side < SIDES; side++) {
      this.north = !(side & 1);
      this.corner = this.table.terrain.wrapped(
        this.left + <i32>(side === EAST) * this.columns,
        this.top + <i32>(side === SOUTH) * this.rows,
      );
      if (this.corner !== NO_SPOT) count = this.addGates(chart, count);
    }
    return count;
  }

  /** A district's gates are all those of its cells that lie on its border, so crossing it in one step loses nothing. */
  private gatherGates(chart: Chart, corner: i32): i32 {
    let count = 0;
    for (let index = 0; index < CELLS; index++) {
      const spot = this.cellOf(corner, index);
      if (spot === NO_SPOT) continue;
      const cell = this.chartAt(CELL, spot);
      for (let i = 0; i < cell.count; i++) {
        if (Gate.partsDistricts(cell.gate(i)) && count++ < Chart.capacity(DISTRICT)) chart.setGate(count - 1, cell.gate(i));
      }
    }
    return count;
  }

  /** The corner of one of a district's cells, or NO_SPOT off the map. */
  private cellOf(corner: i32, index: i32): i32 {
    const spot = corner + (Spot.at(index & (CELLS_ACROSS - 1), index >> (DISTRICT - CELL)) << CELL);
    return this.table.terrain.inland(Spot.x(spot), Spot.y(spot), 0) ? spot : NO_SPOT;
  }

  @inline private place(index: i32): usize {
    return changetype<usize>(this) + offsetof<Survey>() + index * PLACE_BYTES;
  }

  /** A gate across the seam has a lower coordinate than the frame. Taken as unsigned, that puts it on the far side. */
  private placeOf(level: i32, gate: i32): usize {
    const x = <u32>(Spot.x(Gate.spot(gate)) - this.left);
    const y = <u32>(Spot.y(gate) - this.top);
    if (level === CELL) return this.place(FIRST + min<u32>(y, this.rows) * ROW + min<u32>(x, this.columns));
    return this.place(
      (min<u32>(y >> CELL, CELLS_ACROSS) * (CELLS_ACROSS + 1) + min<u32>(x >> CELL, CELLS_ACROSS)) * SLOTS + Gate.slot(gate),
    );
  }

  /** Prices the steps into the cell's tiles, and into its gates in the next cells. */
  private layOut(chart: Chart, count: i32): void {
    const terrain = this.table.terrain;
    const costs = this.place(PLACES) + FIRST;
    for (let at = this.place(0); at < this.place(PLACES); at += sizeof<v128>()) v128.store(at, f32x4.splat(Infinity));
    for (let y = 0; y <= this.rows; y++) {
      const row = this.table.costs + max(0, terrain.row(this.top + y)) * terrain.width;
      v128.store(costs + y * ROW, v128.load(row + this.left));
      store<u8>(costs + y * ROW + this.columns, load<u8>(row + max(0, terrain.column(this.left + this.columns))));
    }
    for (let y = 0; y < this.rows; y++) this.priceSteps(0, y, this.columns);
    for (let i = 0; i < count; i++) {
      const gate = Gate.spot(chart.gate(i));
      this.priceSteps(min<u32>(Spot.x(gate) - this.left, this.columns), min<u32>(Spot.y(gate) - this.top, this.rows), 1);
    }
  }

  private priceSteps(x: i32, y: i32, tiles: i32): void {
    const table = this.table;
    const terrain = table.terrain;
    const wallsAllowed = i32x4.splat(terrain.hex ? -2 : terrain.cornersNeeded - 2);
    for (const end = x + tiles; x < end; x++) {
      const at = this.place(PLACES) + FIRST + y * ROW + x;
      if (!load<u8>(at)) continue;
      const place = this.place(FIRST + y * ROW + x);
      const cost = f32x4.splat(<f32>load<u8>(at));
      // A diagonal passes between the side before it and the next one clockwise. A wall counts -1.
      const walls = i32x4.eq(i32x4(load<u8>(at - ROW), load<u8>(at + 1), load<u8>(at + ROW), load<u8>(at - 1)), i32x4.splat(0));
      const barred = i32x4.lt_s(i32x4.add(walls, i32x4.shuffle(walls, walls, 1, 2, 3, 0)), wallsAllowed);
      const diagonals = v128.bitselect(f32x4.splat(Infinity), v128.load(table.lengths(x, y), sizeof<v128>()), barred);
      v128.store(place, f32x4.mul(cost, v128.load(table.lengths(x, y))), STEPS);
      v128.store(place, f32x4.mul(cost, diagonals), STEPS + sizeof<v128>());
      if (changetype<usize>(terrain.links)) this.priceLinks(place, terrain.wrapped(this.left + x, this.top + y));
    }
  }

  private priceLinks(place: usize, spot: i32): void {
    const terrain = this.table.terrain;
    for (let direction = 0; direction < DIRECTIONS && terrain.mark(spot) & MARK_LINK_IN; direction++) {
      const from = terrain.wrapped(Spot.x(spot) + Direction.x(direction), Spot.y(spot) + Direction.y(direction));
      const cost = from === NO_SPOT ? REMOVED : terrain.linkCost(from, spot);
      if (cost !== REMOVED) store<f32>(place + (direction << 2), cost ? <f32>cost : Infinity, STEPS);
    }
  }

  /** Passes go forward and backward by turns, until one has nothing to add to the one before. */
  private spread(level: i32): void {
    let pass = 0;
    while ((level === CELL ? this.passOverTiles(pass & 1) : this.passOverCells(pass & 1)) || !pass) pass++;
  }

  /** A forward pass takes the steps from the west and the row above, and a backward one their opposites. True if a distance fell. */
  private passOverTiles(backward: i32): bool {
    const onward = backward ? -PLACE_BYTES : PLACE_BYTES;
    const turn = backward * 2 * sizeof<f32>();
    let place = this.place(backward ? LAST : FIRST);
    let best = f32x4.splat(Infinity);
    let fallen = i32x4.splat(0);
    for (let left = LAST - FIRST; left >= 0; left--, place += onward) {
      const known = v128.load(place);
      const above = place - ROW * onward;
      const straight = f32x4.add(v128.load(above), v128.load32_splat(place + turn, STEPS + NORTH * 4));
      const fromRight = f32x4.add(v128.load(above + onward), v128.load32_splat(place + turn, STEPS + (SIDES + NORTH) * 4));
      const fromLeft = f32x4.add(v128.load(above - onward), v128.load32_splat(place - turn, STEPS + (SIDES + WEST) * 4));
      const along = f32x4.add(best, v128.load32_splat(place - turn, STEPS + WEST * 4));
      // Floats that are not negative sort like integers, whose minimum is faster.
      best = i32x4.min_s(along, i32x4.min_s(i32x4.min_s(known, straight), i32x4.min_s(fromRight, fromLeft)));
      fallen = v128.or(fallen, v128.xor(best, known));
      v128.store(place, best);
    }
    return v128.any_true(fallen);
  }

  private passOverCells(backward: i32): bool {
    let fallen = i32x4.splat(0);
    for (let index = 0; index < CELLS; index++) {
      const spot = this.cellOf(Spot.at(this.left, this.top), backward ? CELLS - 1 - index : index);
      if (spot === NO_SPOT) continue;
      const cell = this.table.chart(CELL, spot);
      const count = cell.count;
      for (let to = 0; to < count; to++) {
        const place = this.placeOf(DISTRICT, cell.gate(to));
        let best = v128.load(place);
        for (let from = 0; from < count; from++) {
          const packed = <i32>load<u16>(cell.entry(count, from, to));
          if (packed === NO_WAY) continue;
          best = i32x4.min_s(best, f32x4.add(v128.load(this.placeOf(DISTRICT, cell.gate(from))), f32x4.splat(Chart.unpack(packed))));
        }
        fallen = v128.or(fallen, v128.xor(best, v128.load(place)));
        v128.store(place, best);
      }
    }
    return v128.any_true(fallen);
  }
}

export const SURVEY_BYTES: i32 = (offsetof<Survey>() + PLACES * (PLACE_BYTES + 1) + 63) & ~63;
