// Any range, by whichever way is the cheapest. The way decides the order of the answer, so it depends only on the index, the reach and
// the kinds. Then the answer for a range is in the same order as that for a larger one round it, which withinEach builds on.
import { Spot } from "../geometry";
import { Words } from "../support/words";
import { bestRank, offerTrees } from "./piles";
import { NO_RANK, Range } from "./range";
import { CELL_SHIFT, CELL_SIDE, countUnitIds, LANES, Units } from "./units";

/** A visit to a cell costs about as much as scanning this many ids. */
const IDS_PER_CELL_VISIT = 16;
/** Smaller subtrees are read as fast as they are bounded. */
const BLOCKS_WORTH_BOUNDING = 7;

export const enum Way {
  /** The cells of the square. */
  Cells,
  /** The cells that hold units. */
  Occupied,
  /** All units. */
  Ids,
  /** The units of the wanted kinds. */
  Kinds,
}

/** The most cells that a reach spans along one axis. */
function span(reach: i32): i32 {
  return ((2 * reach + CELL_SIDE - 1) >> CELL_SHIFT) + 1;
}

export function cellsSpanned(units: Units, reach: i32): i32 {
  return min(span(reach), units.columns) * min(span(reach), units.rows);
}

export function chooseWay(units: Units, reach: i32, kinds: i32): Way {
  const cells = cellsSpanned(units, reach);
  if (reach > CELL_SIDE && units.byKind.listingCost(kinds, countUnitIds(units)) < min(cells, units.occupiedCount)) return Way.Kinds;
  if (cells <= units.occupiedCount) return Way.Cells;
  return countUnitIds(units) < units.occupiedCount * IDS_PER_CELL_VISIT ? Way.Ids : Way.Occupied;
}

/** Scans the spots by id, which reads memory in order. */
function collectById(range: Range, out: Words): i32 {
  const units = range.units;
  let count = 0;
  for (let first = 0; first < units.idBound; first += 4) {
    const spots = v128.load(changetype<usize>(units.spots.from(first)));
    for (let lanes = range.holds(spots) & ~i32x4.bitmask(spots); lanes; lanes &= lanes - 1) {
      const id = first + ctz(lanes);
      out.set(count, id);
      count += (range.kinds >> i32(load<u8>(units.kinds + id))) & 1;
    }
  }
  return count;
}

function collectByKind(range: Range, out: Words): i32 {
  const spots = range.units.spots;
  let count = 0;
  for (let i = 0, listed = range.units.byKind.list(range.kinds, out); i < listed; i++) {
    const id = out.get(i);
    out.set(count, id);
    count += range.holds(i32x4.splat(spots.get(id))) & 1;
  }
  return count;
}

function collectCell(range: Range, column: i32, row: i32, out: Words, count: i32): i32 {
  const units = range.units;
  const corner = Spot.at(column << CELL_SHIFT, row << CELL_SHIFT);
  let block = row * units.columns + column;
  do {
    for (let lanes = range.lanesIn(block, corner); lanes; lanes &= lanes - 1) out.set(count++, units.ids.get(block * LANES + ctz(lanes)));
    block = units.next.get(block);
    while (block && units.branch(block).size >= BLOCKS_WORTH_BOUNDING) {
      if (range.wanted) return count + offerTrees(range, block, 0, corner, out.from(count), 0);
      if (bestRank(range, block) !== NO_RANK) break;
      block = units.branch(block).after;
    }
  } while (block);
  return count;
}

/** The cell of a coordinate that may be off the map, counted on past the seam where the axis wraps. */
function unwrappedCell(tile: i32, side: i32, wraps: bool, cells: i32): i32 {
  if (!wraps) return min(max(tile, 0), side - 1) >> CELL_SHIFT;
  if (tile < 0) return (max(tile + side, 0) >> CELL_SHIFT) - cells;
  return tile < side ? tile >> CELL_SHIFT : ((tile - side) >> CELL_SHIFT) + cells;
}

/** Visits the cells of the square in the order of their numbers: those past a seam come first. */
function collectCells(range: Range, out: Words): i32 {
  const units = range.units;
  const columns = units.columns;
  const rows = units.rows;
  const x = Spot.x(range.centre);
  const y = Spot.y(range.centre);
  const left = unwrappedCell(x - range.reach, units.width, units.wrapX, columns);
  const top = unwrappedCell(y - range.reach, units.height, units.wrapY, rows);
  const across = min(unwrappedCell(x + range.reach, units.width, units.wrapX, columns) - left + 1, columns);
  const down = min(unwrappedCell(y + range.reach, units.height, units.wrapY, rows) - top + 1, rows);
  const firstColumn = left < 0 ? left + columns : left;
  const firstRow = top < 0 ? top + rows : top;
  const pastX = max(firstColumn + across - columns, 0);
  const pastY = max(firstRow + down - rows, 0);
  const kinds = range.kinds;
  let count = 0;
  for (let i = 0; i < down; i++) {
    const row = i < pastY ? i : i - pastY + firstRow;
    const masks = units.cellKinds.from(row * columns);
    for (let j = 0; j < across; j++) {
      const column = select(j, j - pastX + firstColumn, j < pastX);
      if (masks.get(column) & kinds) count = collectCell(range, column, row, out, count);
    }
  }
  return count;
}

function collectOccupied(range: Range, out: Words): i32 {
  const units = range.units;
  let count = 0;
  for (let rank = 0; rank < units.occupiedCount; rank++) {
    const cell = units.occupied.get(rank);
    if (units.cellKinds.get(cell) & range.kinds) count = collectCell(range, cell % units.columns, cell / units.columns, out, count);
  }
  return count;
}

/** Writes the ids in range and returns how many there are. `out` has room for every unit. */
export function collect(range: Range, way: Way, out: Words): i32 {
  if (way === Way.Cells) return collectCells(range, out);
  if (way === Way.Kinds) return collectByKind(range, out);
  return way === Way.Ids ? collectById(range, out) : collectOccupied(range, out);
}
