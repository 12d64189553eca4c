// Lays the arrays of a Units record out in one block, so that growing either succeeds whole or changes nothing.
import { NO_SPOT, Spot } from "../geometry";
import { Words } from "../support/words";
import { Branch } from "./branches";
import { Lists } from "./each";
import { KIND_SETS_BYTES, KindSets, kindBitsBytes, kindSummaryBytes } from "./kinds";
import { Range } from "./range";
import {
  ANSWER_SLACK,
  CELL_SHIFT,
  CELL_SIDE,
  IN_CELL,
  LANES,
  MAX_MOVES,
  MOVE_WORDS,
  RULER_BYTES,
  SHORT_REACH,
  TOO_FAR,
  Units,
} from "./units";

/** Stands in for the side of an axis that does not wrap: the way round is never the shorter one. */
const NO_PERIOD = 0x7fff;
const CACHE_LINE = 64;

const RANGE_AT: i32 = offsetof<Units>() + (SHORT_REACH + 1) * RULER_BYTES + (1 + MAX_MOVES * MOVE_WORDS) * sizeof<i32>();
const LISTS_AT: i32 = RANGE_AT + offsetof<Range>();
const KIND_SETS_AT: i32 = LISTS_AT + offsetof<Lists>();
export const UNITS_BYTES: i32 = KIND_SETS_AT + KIND_SETS_BYTES;

export function setUpUnits(units: Units, width: i32, height: i32, wrapX: bool, wrapY: bool, hex: i32): void {
  units.setShape(width, height, wrapX, wrapY, hex, 4);
  units.periods = Spot.at(wrapX ? width : NO_PERIOD, wrapY ? height : NO_PERIOD);
  units.range = changetype<usize>(units) + RANGE_AT;
  units.lists = changetype<usize>(units) + LISTS_AT;
  units.byKind = changetype<KindSets>(changetype<usize>(units) + KIND_SETS_AT);
  units.columns = (width + IN_CELL) >> CELL_SHIFT;
  units.rows = (height + IN_CELL) >> CELL_SHIFT;
  units.freshBlock = units.firstSpare = paddedCells(units);
  for (let reach = 0; reach <= SHORT_REACH; reach++) {
    for (let i = 0; i < RULER_BYTES; i++) {
      const distance = abs(i - IN_CELL - reach);
      store<u8>(units.ruler(reach) + i, distance > reach ? TOO_FAR : distance * distance);
    }
  }
}

/** A row of empty cells follows the map, so that a 2×2 window needs no test for the last row or column. */
function paddedCells(units: Units): i32 {
  return (units.rows + 1) * units.columns + 1;
}

function carve<T>(units: Units, old: T, bytes: i32, kept: i32): T {
  return changetype<T>(carveBytes(units, changetype<usize>(old), bytes, kept));
}

/** Takes the next `bytes` of the new storage, and copies what the old array held. */
function carveBytes(units: Units, old: usize, bytes: i32, kept: i32): usize {
  const start = units.cursor;
  units.cursor += (bytes + CACHE_LINE - 1) & -CACHE_LINE;
  if (old) memory.copy(start, old, kept);
  return start;
}

/**
 * Moves the arrays to larger, zeroed storage and returns where they end. With a blank record and `storage` 0, that is their size.
 * Spare blocks cover the worst crowding, so a move never needs memory.
 */
function layOut(units: Units, cells: i32, storage: usize, ids: i32, capacity: i32): usize {
  const blocks = cells + capacity / LANES + 1;
  const oldBlocks = units.blockCapacity;
  const oldIds = units.idCapacity;
  const word = <i32>sizeof<i32>();
  units.cursor = storage;
  units.spots = carve(units, units.spots, ids * word, oldIds * word);
  units.kinds = carve(units, units.kinds, ids, oldIds);
  units.slots = carve(units, units.slots, ids * word, oldIds * word);
  units.targets = carve(units, units.targets, ids * word, 0);
  units.seats = carve(units, units.seats, blocks * LANES, oldBlocks * LANES);
  units.slotKinds = carve(units, units.slotKinds, blocks * LANES, oldBlocks * LANES);
  units.ids = carve(units, units.ids, blocks * LANES * word, oldBlocks * LANES * word);
  units.lanes = carve(units, units.lanes, blocks * 2, oldBlocks * 2);
  units.next = carve(units, units.next, blocks * word, oldBlocks * word);
  units.branches = carve(units, units.branches, (blocks - cells) * offsetof<Branch>(), (oldBlocks - cells) * offsetof<Branch>());
  units.byKind.bits = carve(units, units.byKind.bits, kindBitsBytes(ids), kindBitsBytes(oldIds));
  units.byKind.summary = carve(units, units.byKind.summary, kindSummaryBytes(ids), kindSummaryBytes(oldIds));
  units.cellKinds = carve(units, units.cellKinds, cells * word, cells * word);
  units.ranks = carve(units, units.ranks, cells * word, cells * word);
  units.occupied = carve(units, units.occupied, cells * word, cells * word);
  units.answer = carve(units, units.answer, (capacity + ANSWER_SLACK) * word, 0);
  units.answered = carve(units, units.answered, CELL_SIDE * CELL_SIDE * word, 0);
  units.blockCapacity = blocks;
  units.idCapacity = ids;
  return units.cursor;
}

/** The storage that `growUnits` needs. `scratch` is room for a record. */
export function unitStorageBytes(units: Units, scratch: Units, ids: i32, capacity: i32): usize {
  memory.fill(changetype<usize>(scratch), 0, UNITS_BYTES);
  scratch.byKind = changetype<KindSets>(changetype<usize>(scratch) + KIND_SETS_AT);
  return layOut(scratch, paddedCells(units), 0, ids, capacity);
}

/** Makes room for ids below `ids` and for `capacity` units. Returns where queries now write their answers. */
export function growUnits(units: Units, storage: usize, ids: i32, capacity: i32): Words {
  const oldIds = units.idCapacity;
  layOut(units, paddedCells(units), storage, ids, capacity);
  // Up to the next array, since a scan reads whole vectors.
  const added = changetype<usize>(units.spots.from(oldIds));
  memory.fill(added, <u8>NO_SPOT, units.kinds - added);
  return units.answer;
}
