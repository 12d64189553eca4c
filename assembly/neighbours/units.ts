// A uniform grid of buckets. The map is cut into cells of 16×16 tiles, so a unit's seat, its tile within its cell, is one byte and a cell's
// first sixteen units are one vector. Sixteen slots make a block. Block n belongs to cell n, and a fuller cell chains
// spare blocks behind it, newest first. Only the last block filled has gaps, so adding and removing take constant time.
//
// A move into another cell is noted as a Crossing, and carried out when the list of them is full or the cells are next needed.
// Moves then have no branch to mispredict, and the crossings' cache misses overlap.
//
//   by id      spots (x | y << 16, or ABSENT), kinds, slots, targets (spots that a batch of moves leads to)
//   by slot    ids
//   by block   tags (16 seats, each x & 15 | (y & 15) << 4, then 16 kinds), lanes (a bit per slot in use), next
//   by cell    cellKinds (a bit per kind that may be there), ranks (where it stands in `occupied`)
import { Words } from "../support/words";

export const CELL_SHIFT = 4;
export const CELL_SIDE = 1 << CELL_SHIFT;
export const IN_CELL = CELL_SIDE - 1;
export const LANES = 16;
export const TAG_BYTES = 2 * LANES;
/** From a slot's seat to its kind. */
export const TO_KIND = LANES;
export const ABSENT = -1;
export const Y_SHIFT = 16;
export const X_BITS = 0xffff;
/** The widest reach whose square always fits in 2×2 cells. */
export const SHORT_REACH = CELL_SIDE / 2;
/** Ids that a query may write past its answer. */
export const ANSWER_SLACK = 8;
/** Squared distances along one axis, as seen from every offset of a query in its cell. */
export const RULER_BYTES = 3 * CELL_SIDE;
export const TOO_FAR = 255;

const FULL = (1 << LANES) - 1;
const CELL_BITS = ~(IN_CELL | (IN_CELL << Y_SHIFT));

export const MAX_CROSSINGS = 64;

@unmanaged
export class Crossing {
  id: i32;
  from: i32;
  to: i32;
}

@unmanaged
export class Units {
  width: i32;
  height: i32;
  periodX: i32;
  periodY: i32;
  columns: i32;
  rows: i32;
  idCapacity: i32;
  /** No id in use is this high. */
  idBound: i32;
  blockCapacity: i32;
  /** Blocks from here up were never used. */
  freshBlock: i32;
  /** The first of the returned blocks, which are chained by `next`. */
  freeBlock: i32;
  occupiedCount: i32;
  crossingCount: i32;
  spots: Words;
  kinds: usize;
  slots: Words;
  targets: Words;
  tags: usize;
  ids: Words;
  lanes: usize;
  next: Words;
  cellKinds: Words;
  ranks: Words;
  /** The cells that hold units: what a query walks when that is shorter than its square. */
  occupied: Words;
  answer: Words;
  /** By seat: the id of the last unit there that a batch of queries has answered for. */
  answered: Words;
  /** Where the next array goes, while they are being laid out. At other times it is scratch. */
  cursor: usize;

  @inline cellAt(spot: i32): i32 {
    return (spot >> (Y_SHIFT + CELL_SHIFT)) * this.columns + ((spot & X_BITS) >> CELL_SHIFT);
  }

  @inline tagsOf(block: i32): usize {
    return this.tags + block * TAG_BYTES;
  }

  @inline tagAt(slot: i32): usize {
    return this.tags + slot + (slot & -LANES);
  }

  @inline lanesOf(block: i32): i32 {
    return load<u16>(this.lanes + (block << 1));
  }

  @inline setLanes(block: i32, lanes: i32): void {
    store<u16>(this.lanes + (block << 1), lanes);
  }

  /** The block that a cell's latest unit went into. */
  @inline lastBlock(cell: i32): i32 {
    return this.lanesOf(cell) === FULL ? this.next.get(cell) || cell : cell;
  }

  /** The rulers follow the record, one for each short reach. */
  @inline ruler(reach: i32): usize {
    return changetype<usize>(this) + offsetof<Units>() + reach * RULER_BYTES;
  }

  /** The crossings follow the rulers. */
  @inline crossing(index: i32): Crossing {
    return changetype<Crossing>(this.ruler(SHORT_REACH + 1) + index * offsetof<Crossing>());
  }

  /** Call it before reading the cells. */
  @inline settle(): void {
    if (this.crossingCount) carryOutCrossings(this);
  }

  @inline move(id: i32, from: i32, to: i32): void {
    const count = this.crossingCount;
    const crossing = this.crossing(count);
    crossing.id = id;
    crossing.from = from;
    crossing.to = to;
    this.spots.set(id, to);
    store<u8>(this.tagAt(this.slots.get(id)), Units.seatAt(to));
    this.crossingCount = count + i32(((from ^ to) & CELL_BITS) !== 0);
    if (this.crossingCount === MAX_CROSSINGS) carryOutCrossings(this);
  }

  @inline fill(slot: i32, id: i32, seat: i32, kind: i32): void {
    store<u8>(this.tagAt(slot), seat);
    store<u8>(this.tagAt(slot), kind, TO_KIND);
    this.ids.set(slot, id);
    this.slots.set(id, slot);
  }

  @inline static seatAt(spot: i32): i32 {
    return (spot & IN_CELL) | ((spot >> Y_SHIFT) << CELL_SHIFT);
  }
}

function chainSpareBlock(units: Units, cell: i32): i32 {
  let block = units.freeBlock;
  if (block) units.freeBlock = units.next.get(block);
  else block = units.freshBlock++;
  units.next.set(block, units.next.get(cell));
  units.next.set(cell, block);
  return block;
}

function enterCell(units: Units, id: i32, cell: i32, kind: i32): void {
  let block = units.lastBlock(cell);
  if (units.lanesOf(block) === FULL) block = chainSpareBlock(units, cell);
  const lanes = units.lanesOf(block);
  if (!lanes && block === cell) {
    units.ranks.set(cell, units.occupiedCount);
    units.occupied.set(units.occupiedCount++, cell);
  }
  units.setLanes(block, (lanes << 1) | 1);
  units.fill(block * LANES + popcnt(lanes), id, Units.seatAt(units.spots.get(id)), kind);
  units.cellKinds.set(cell, units.cellKinds.get(cell) | (1 << kind));
}

function vacate(units: Units, cell: i32): void {
  const rank = units.ranks.get(cell);
  const last = units.occupied.get(--units.occupiedCount);
  units.occupied.set(rank, last);
  units.ranks.set(last, rank);
  units.cellKinds.set(cell, 0);
}

/** The cell's latest unit takes over the slot. Returns the kind of the one that left. */
function leaveCell(units: Units, cell: i32, slot: i32): i32 {
  const kind = <i32>load<u8>(units.tagAt(slot), TO_KIND);
  const block = units.lastBlock(cell);
  const lanes = units.lanesOf(block) >> 1;
  const last = block * LANES + popcnt(lanes);
  // Read before the slot is overwritten, which would stall a wider load.
  // A chained cell keeps its kinds: a search would not be constant time.
  const alike = i8x16.bitmask(i8x16.eq(v128.load(units.tagsOf(block), TO_KIND), i8x16.splat(<i8>kind))) & ((lanes << 1) | 1);
  const wasOnlyOne = <i32>(block === cell) & <i32>(popcnt(alike) === 1);
  units.cellKinds.set(cell, units.cellKinds.get(cell) & ~(wasOnlyOne << kind));
  units.fill(slot, units.ids.get(last), load<u8>(units.tagAt(last)), load<u8>(units.tagAt(last), TO_KIND));
  units.setLanes(block, lanes);
  if (lanes) return kind;
  if (block === cell) vacate(units, cell);
  else {
    units.next.set(cell, units.next.get(block));
    units.next.set(block, units.freeBlock);
    units.freeBlock = block;
  }
  return kind;
}

function carryOutCrossings(units: Units): void {
  const count = units.crossingCount;
  // WebAssembly has no prefetch, so this reads what the next loop needs. Storing the sum keeps the reads alive.
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const to = units.cellAt(units.crossing(i).to);
    sum += units.ids.get(units.slots.get(units.crossing(i).id)) + units.ids.get(to * LANES) + load<i32>(units.tagsOf(to));
  }
  units.cursor = sum;
  for (let i = 0; i < count; i++) {
    const crossing = units.crossing(i);
    const kind = leaveCell(units, units.cellAt(crossing.from), units.slots.get(crossing.id));
    enterCell(units, crossing.id, units.cellAt(crossing.to), kind);
  }
  units.crossingCount = 0;
}

export function addUnit(units: Units, id: i32, x: i32, y: i32, kind: i32): void {
  units.settle();
  const spot = x | (y << Y_SHIFT);
  units.spots.set(id, spot);
  store<u8>(units.kinds + id, kind);
  units.idBound = max(units.idBound, id + 1);
  enterCell(units, id, units.cellAt(spot), kind);
}

/** False for an id that is not in the index. */
export function moveUnit(units: Units, id: i32, x: i32, y: i32): bool {
  const from = units.spots.get(id);
  if (from === ABSENT) return false;
  units.move(id, from, x | (y << Y_SHIFT));
  return true;
}

/** Pairs of 16-bit numbers by id, x then y, for the caller to fill before `moveUnits`. */
export function unitTargets(units: Units): Words {
  return units.targets;
}

export function moveUnits(units: Units, idCount: i32): void {
  for (let id = 0; id < idCount; id++) {
    const from = units.spots.get(id);
    if (from !== ABSENT) units.move(id, from, units.targets.get(id));
  }
}

export function removeUnit(units: Units, id: i32): void {
  units.settle();
  leaveCell(units, units.cellAt(units.spots.get(id)), units.slots.get(id));
  units.spots.set(id, ABSENT);
}

/** One more than the highest id in use. Found here and not on removal, which has to take constant time. */
export function countUnitIds(units: Units): i32 {
  while (units.idBound && units.spots.get(units.idBound - 1) === ABSENT) units.idBound--;
  return units.idBound;
}

/** Negative for an id that is not in the index. */
export function unitY(units: Units, id: i32): i32 {
  return units.spots.get(id) >> Y_SHIFT;
}

export function unitX(units: Units, id: i32): i32 {
  return units.spots.get(id) & X_BITS;
}

export function unitKind(units: Units, id: i32): i32 {
  return load<u8>(units.kinds + id);
}

function listBackwards(units: Units, block: i32, end: i32): i32 {
  for (let lane = popcnt(units.lanesOf(block)) - 1; lane >= 0; lane--) units.answer.set(--end, units.ids.get(block * LANES + lane));
  return end;
}

/** Answers with every id, in an order of adding that gives each cell and `occupied` their present order. */
export function listUnits(units: Units, count: i32): void {
  units.settle();
  for (let rank = units.occupiedCount - 1; rank >= 0; rank--) {
    const cell = units.occupied.get(rank);
    for (let block = units.next.get(cell); block; block = units.next.get(block)) count = listBackwards(units, block, count);
    count = listBackwards(units, cell, count);
  }
}
