// A spatial hash in its simplest form, a uniform grid of buckets. The map is cut into cells of 16×16 tiles, so a unit's seat, its tile
// within its cell, is one byte and a cell's first sixteen units are one vector. Sixteen slots make a block. Block n belongs to cell n,
// and a fuller cell chains spare blocks behind it, newest first. Only the last block filled has gaps, so adding and removing take
// constant time.
//
// The façade only notes each Move in a list, which is carried out when it is full or the units are next needed. That spares a call
// per move. The few moves that cross into another cell are sifted out with no branch to mispredict, and their cache misses overlap.
//
//   by id      spots (NO_SPOT for an unused id), kinds, slots, targets (spots that a batch of moves leads to)
//   by slot    ids, seats (each x & 15 | (y & 15) << 4), slotKinds
//   by block   lanes (a bit per slot in use), next, branches
//   by cell    cellKinds (a bit per kind that may be there), ranks (where it stands in `occupied`)
import { Geometry, NO_SPOT, Spot } from "../geometry";
import { Words } from "../support/words";
import { Branch } from "./branches";
import { KindSets } from "./kinds";

export const CELL_SHIFT = 4;
export const CELL_SIDE = 1 << CELL_SHIFT;
export const IN_CELL = CELL_SIDE - 1;
const LANE_SHIFT = 4;
export const LANES = 1 << LANE_SHIFT;
/** The widest reach whose square always fits in 2×2 cells. */
export const SHORT_REACH = CELL_SIDE / 2;
/** Ids that a query may write past its answer. */
export const ANSWER_SLACK = 8;
/** Squared distances along one axis, as seen from every offset of a query in its cell. */
export const RULER_BYTES = 3 * CELL_SIDE;
export const TOO_FAR = 255;

const FULL = (1 << LANES) - 1;
const CELL_BITS = ~(IN_CELL | (IN_CELL << 16));

export const MAX_MOVES: i32 = 256;

@unmanaged
export class Move {
  id: i32;
  to: i32;
  /** Filled in as the move is carried out. */
  from: i32;

  @inline plus(count: i32): Move {
    return changetype<Move>(changetype<usize>(this) + count * offsetof<Move>());
  }
}

export const MOVE_WORDS: i32 = offsetof<Move>() / sizeof<i32>();

@unmanaged
export class Units extends Geometry {
  /** The length of the way round each axis, packed like a spot. */
  periods: i32;
  columns: i32;
  rows: i32;
  idCapacity: i32;
  /** No id in use is this high. */
  idBound: i32;
  blockCapacity: i32;
  /** The first block that is no cell's own. */
  firstSpare: i32;
  /** Blocks from here up were never used. */
  freshBlock: i32;
  /** The first of the returned blocks, which are chained by `next`. */
  freeBlock: i32;
  occupiedCount: i32;
  spots: Words;
  kinds: usize;
  slots: Words;
  targets: Words;
  seats: usize;
  slotKinds: usize;
  ids: Words;
  lanes: usize;
  next: Words;
  branches: usize;
  byKind: KindSets;
  cellKinds: Words;
  ranks: Words;
  /** The cells that hold units: what a query walks when that is shorter than its square. */
  occupied: Words;
  answer: Words;
  /** By seat: the id of the last unit there that a batch of queries has answered for. */
  answered: Words;
  /** Room for the Range in hand, and for a batch's Lists. */
  range: usize;
  lists: usize;
  /** How many ids a batch's shared search found, and the corners of the first and last cells that it serves. */
  sharedCount: i32;
  sharedFrom: i32;
  sharedTo: i32;
  /** Where the next array goes, while they are being laid out. At other times it is scratch. */
  cursor: usize;

  @inline cellAt(spot: i32): i32 {
    return (Spot.y(spot) >> CELL_SHIFT) * this.columns + (Spot.x(spot) >> CELL_SHIFT);
  }

  @inline seatsOf(block: i32): usize {
    return this.seats + block * LANES;
  }

  @inline kindsOf(block: i32): v128 {
    return v128.load(this.slotKinds + block * LANES);
  }

  @inline lanesOf(block: i32): i32 {
    return load<u16>(this.lanes + (block << 1));
  }

  @inline setLanes(block: i32, lanes: i32): void {
    store<u16>(this.lanes + (block << 1), lanes);
  }

  @inline branch(spareBlock: i32): Branch {
    return changetype<Branch>(this.branches + (spareBlock - this.firstSpare) * offsetof<Branch>());
  }

  @inline touch(block: i32): void {
    if (block < this.firstSpare) return;
    for (; block && !this.branch(block).stale; block = this.branch(block).parent) this.branch(block).stale = true;
  }

  /** The block that a cell's latest unit went into. */
  @inline lastBlock(cell: i32): i32 {
    return this.lanesOf(cell) === FULL ? this.next.get(cell) || cell : cell;
  }

  /** The rulers follow the record, one for each short reach. */
  @inline ruler(reach: i32): usize {
    return changetype<usize>(this) + offsetof<Units>() + reach * RULER_BYTES;
  }

  /** The number of moves in the list follows the rulers, and the moves follow that. */
  @inline get moveList(): Words {
    return changetype<Words>(this.ruler(SHORT_REACH + 1));
  }

  @inline move(index: i32): Move {
    return changetype<Move>(this.moveList.from(1 + index * MOVE_WORDS));
  }

  /** Call it before reading the spots or the cells. */
  @inline settle(): void {
    if (this.moveList.get(0)) carryOutMoves(this);
  }

  @inline fill(slot: i32, id: i32, seat: i32, kind: i32): void {
    store<u8>(this.seats + slot, seat);
    store<u8>(this.slotKinds + slot, kind);
    this.ids.set(slot, id);
    this.slots.set(id, slot);
    this.touch(slot >>> LANE_SHIFT);
  }

  /** From a cell's corner to a seat, packed like a spot. */
  @inline static offsetOf(seat: i32): i32 {
    return Spot.at(seat & IN_CELL, seat >> CELL_SHIFT);
  }

  @inline static seatAt(spot: i32): i32 {
    return (spot & IN_CELL) | (Spot.y(spot) << CELL_SHIFT);
  }
}

function chainSpareBlock(units: Units, cell: i32): i32 {
  let block = units.freeBlock;
  if (block) units.freeBlock = units.next.get(block);
  else block = units.freshBlock++;
  const next = units.next.get(cell);
  const second = next ? units.branch(next).after : 0;
  const adopts = second !== 0 && units.branch(next).size === units.branch(second).size;
  const branch = units.branch(block);
  branch.after = adopts ? units.branch(second).after : next;
  branch.size = adopts ? 2 * units.branch(next).size + 1 : 1;
  branch.parent = 0;
  units.next.set(block, next);
  units.next.set(cell, block);
  setParentOfChildren(units, block, block);
  return block;
}

function setParentOfChildren(units: Units, block: i32, parent: i32): void {
  for (let child = units.next.get(block); child !== units.branch(block).after; child = units.branch(child).after) {
    units.branch(child).parent = parent;
  }
}

export function enterCell(units: Units, id: i32, cell: i32, kind: i32): void {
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
export function leaveCell(units: Units, cell: i32, slot: i32): i32 {
  const kind = <i32>load<u8>(units.slotKinds + slot);
  const block = units.lastBlock(cell);
  const lanes = units.lanesOf(block) >> 1;
  const last = block * LANES + popcnt(lanes);
  // Read before the slot is overwritten, which would stall a wider load.
  // A chained cell keeps its kinds: a search would not be constant time.
  const alike = i8x16.bitmask(i8x16.eq(units.kindsOf(block), i8x16.splat(<i8>kind))) & ((lanes << 1) | 1);
  const wasOnlyOne = <i32>(block === cell) & <i32>(popcnt(alike) === 1);
  units.cellKinds.set(cell, units.cellKinds.get(cell) & ~(wasOnlyOne << kind));
  units.fill(slot, units.ids.get(last), load<u8>(units.seats + last), load<u8>(units.slotKinds + last));
  units.setLanes(block, lanes);
  units.touch(block);
  if (lanes) return kind;
  if (block === cell) vacate(units, cell);
  else {
    setParentOfChildren(units, block, 0);
    units.next.set(cell, units.next.get(block));
    units.next.set(block, units.freeBlock);
    units.freeBlock = block;
  }
  return kind;
}

/** Writes each move's spot and seat, and keeps in the list those that cross into another cell. Returns how many those are. */
function siftCrossings(units: Units): i32 {
  const spots = units.spots;
  const slots = units.slots;
  const seats = units.seats;
  const firstSpareSlot = units.firstSpare * LANES;
  const end = units.move(units.moveList.get(0));
  let crossing = units.move(0);
  let count = 0;
  for (let move = crossing; move !== end; move = move.plus(1)) {
    const id = move.id;
    const to = move.to;
    const from = spots.get(id);
    const slot = slots.get(id);
    spots.set(id, to);
    store<u8>(seats + slot, Units.seatAt(to));
    if (slot >= firstSpareSlot) units.touch(slot >>> LANE_SHIFT);
    crossing.id = id;
    crossing.to = to;
    crossing.from = from;
    const crosses = i32(((from ^ to) & CELL_BITS) !== 0);
    crossing = crossing.plus(crosses);
    count += crosses;
  }
  return count;
}

export function carryOutMoves(units: Units): void {
  const count = siftCrossings(units);
  // WebAssembly has no prefetch, so this reads what the next loop needs. Storing the sum keeps the reads alive.
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const to = units.cellAt(units.move(i).to);
    sum += units.ids.get(units.slots.get(units.move(i).id)) + units.ids.get(to * LANES) + load<i32>(units.seatsOf(to));
  }
  units.cursor = sum;
  for (let i = 0; i < count; i++) {
    const crossing = units.move(i);
    const kind = leaveCell(units, units.cellAt(crossing.from), units.slots.get(crossing.id));
    enterCell(units, crossing.id, units.cellAt(crossing.to), kind);
  }
  units.moveList.set(0, 0);
}

/** One more than the highest id in use. Found here and not on removal, which has to take constant time. */
export function countUnitIds(units: Units): i32 {
  while (units.idBound && units.spots.get(units.idBound - 1) === NO_SPOT) units.idBound--;
  return units.idBound;
}
