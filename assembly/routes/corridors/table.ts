// The coarse graph. The map is cut into cells of 16×16 tiles, and those are grouped into districts of 4×4 cells. Each opening between
// two cells has a gate, and a cell or district keeps the true distances between the gates on its border (HPA*, Botea et al.).
//
// A chart is made when a search first needs it, from the map alone. So threads that make one at the same time write the same bytes.
import { DIRECTIONS, Direction, NO_SPOT, Spot } from "../../geometry";
import { Terrain } from "../terrain";

/** The two levels, as the shifts from a tile to its cell and to its district. */
export const CELL: i32 = 4;
export const DISTRICT: i32 = 6;
export const CELL_SIDE: i32 = 1 << CELL;
/** How far from a border the choice of its gates looks. */
export const GATE_SIGHT: i32 = 8;

const CELL_GATES: i32 = 15;
const DISTRICT_GATES: i32 = 28;
const CELL_BYTES: i32 = 2 + 4 * CELL_GATES + 2 * CELL_GATES * CELL_GATES;
const DISTRICT_BYTES: i32 = 2 + 4 * DISTRICT_GATES + 2 * DISTRICT_GATES * DISTRICT_GATES;

/** √2 to eight bits, so that sums of steps within a cell are exact and their order makes no difference. */
const ROUGH_DIAGONAL: f32 = 181 / 128;
/** A stored distance is an f32 cut down to 5 bits of exponent, from 2⁻⁷ up, and 11 of mantissa. */
const DROPPED_BITS: i32 = 12;
const EXPONENT_BIAS: i32 = 120 << 11;
export const NO_WAY: i32 = u16.MAX_VALUE;

export const GATES_PER_SIDE: i32 = 4;
/** Among a cell's slots, those of its west side come first, and then those of its north side. */
export const NORTH_SLOTS: i32 = GATES_PER_SIDE;
export const SLOTS: i32 = 2 * GATES_PER_SIDE;
const SLOT_SHIFT: i32 = 13;

/** A gate is a tile in a cell's first column or row. It is known by its spot, with its slot in the three bits that no column needs. */
export class Gate {
  @inline static at(spot: i32, slot: i32): i32 {
    return spot | (slot << SLOT_SHIFT);
  }
  @inline static spot(gate: i32): i32 {
    return gate & ~((SLOTS - 1) << SLOT_SHIFT);
  }
  @inline static slot(gate: i32): i32 {
    return (gate >> SLOT_SHIFT) & (SLOTS - 1);
  }
  @inline static facesNorth(gate: i32): bool {
    return (Gate.slot(gate) & NORTH_SLOTS) !== 0;
  }
  @inline static partsDistricts(gate: i32): bool {
    return (select(Spot.y(gate), gate, Gate.facesNorth(gate)) & ((1 << DISTRICT) - 1)) === 0;
  }
}

/** What a cell or district keeps:   state | tangled | gates | distances from each gate to each */
@unmanaged
export class Chart {
  /** 0 until it is made, and then one more than the number of gates. */
  state: u8;
  /** Whether some openings have no gate, and most gates do not connect, as in a narrow maze. Going round a lost opening is then far. */
  tangled: bool;

  @inline get made(): bool {
    return atomic.load<u8>(changetype<usize>(this)) !== 0;
  }
  @inline get count(): i32 {
    return <i32>this.state - 1;
  }
  /** A district with too many gates keeps no distances, and is searched cell by cell. */
  @inline get crowded(): bool {
    return this.count > DISTRICT_GATES;
  }
  @inline publish(count: i32): void {
    atomic.store<u8>(changetype<usize>(this), count + 1);
  }

  @inline gate(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2), offsetof<Chart>());
  }
  @inline setGate(index: i32, gate: i32): void {
    store<i32>(changetype<usize>(this) + (index << 2), gate, offsetof<Chart>());
  }
  /** The address of the distance from one gate to another. */
  @inline entry(count: i32, from: i32, to: i32): usize {
    return changetype<usize>(this) + offsetof<Chart>() + (((2 + from) * count + to) << 1);
  }

  @inline static capacity(level: i32): i32 {
    return level === CELL ? CELL_GATES : DISTRICT_GATES;
  }
  /** Rounds down. */
  @inline static pack(distance: f32): i32 {
    return max(0, min(NO_WAY, (reinterpret<i32>(distance) >> DROPPED_BITS) - EXPONENT_BIAS));
  }
  @inline static unpack(packed: i32): f32 {
    return reinterpret<f32>((packed + EXPONENT_BIAS) << DROPPED_BITS);
  }
}

/** By the evenness of a tile's column and row, on which a hex's neighbours depend, the length of a step from each direction. */
const LENGTHS_BYTES: i32 = 4 * DIRECTIONS * sizeof<f32>();

/** Followed by the lengths of steps, and the charts of the cells and of the districts. */
@unmanaged
export class Table {
  terrain: Terrain;
  /** The grid's own costs, without those that a query blocks. */
  costs: usize;
  districts: usize;

  @inline static of(terrain: Terrain): Table {
    return changetype<Table>(terrain.corridors);
  }

  /** 0 off the map. */
  cost(spot: i32): i32 {
    return spot === NO_SPOT ? 0 : load<u8>(this.costs + this.terrain.tile(spot));
  }

  @inline lengths(x: i32, y: i32): usize {
    return changetype<usize>(this) + offsetof<Table>() + (2 * (y & 1) + (x & 1)) * DIRECTIONS * sizeof<f32>();
  }

  /** The chart of the cell or district that holds a tile, made or not. */
  chart(level: i32, spot: i32): Chart {
    const index = (Spot.y(spot) >> level) * partsOver(this.terrain.width, level) + (Spot.x(spot) >> level);
    const cells = changetype<usize>(this) + offsetof<Table>() + LENGTHS_BYTES;
    return changetype<Chart>(level === CELL ? cells + index * CELL_BYTES : this.districts + index * DISTRICT_BYTES);
  }
}

export function partsOver(tiles: i32, level: i32): i32 {
  return ((tiles - 1) >> level) + 1;
}

/** The first tile of the cell or district that holds this one. */
export function cornerOf(level: i32, spot: i32): i32 {
  return spot & ~(((1 << level) - 1) * Spot.at(1, 1));
}

function districtsOffset(terrain: Terrain): i32 {
  return offsetof<Table>() + LENGTHS_BYTES + partsOver(terrain.width, CELL) * partsOver(terrain.height, CELL) * CELL_BYTES;
}

export function corridorsBytes(terrain: Terrain): i32 {
  return districtsOffset(terrain) + partsOver(terrain.width, DISTRICT) * partsOver(terrain.height, DISTRICT) * DISTRICT_BYTES;
}

/** It keeps the charts that are made, so it can also change where the costs are read. */
export function openCorridors(table: Table, terrain: Terrain, costs: usize): void {
  terrain.corridors = changetype<usize>(table);
  table.terrain = terrain;
  table.costs = costs;
  table.districts = changetype<usize>(table) + districtsOffset(terrain);
  for (let i = 0; i < 4 * DIRECTIONS; i++) {
    const direction = i & (DIRECTIONS - 1);
    const to = Spot.at(2 + ((i >> 3) & 1), 2 + (i >> 4));
    const from = to + (Direction.y(direction) << 16) + Direction.x(direction);
    const length: f32 = terrain.isDiagonal(from, to)
      ? terrain.diagonalCost === Math.SQRT2
        ? ROUGH_DIAGONAL
        : <f32>terrain.diagonalCost
      : 1;
    store<f32>(table.lengths(0, 0) + (i << 2), terrain.steps(from, to) === 1 ? length : Infinity);
  }
}

/** From a column or row, which is -1 off the map. */
function toNextCell(place: i32, side: i32): i32 {
  return min(CELL_SIDE - (place & (CELL_SIDE - 1)), side - place);
}

/** Forgets the charts that may have read this tile. */
export function spoilCorridors(table: Table, spot: i32): void {
  const terrain = table.terrain;
  for (let y = Spot.y(spot) - GATE_SIGHT; y <= Spot.y(spot) + GATE_SIGHT; y += toNextCell(terrain.row(y), terrain.height)) {
    for (let x = Spot.x(spot) - GATE_SIGHT; x <= Spot.x(spot) + GATE_SIGHT; x += toNextCell(terrain.column(x), terrain.width)) {
      const near = terrain.wrapped(x, y);
      if (near === NO_SPOT) continue;
      table.chart(CELL, near).state = 0;
      table.chart(DISTRICT, near).state = 0;
    }
  }
}
