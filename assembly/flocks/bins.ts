// Cell lists: the neighbour grid for points that all move at once. A counting sort puts them in order of cell, row by row,
// so the points of any stretch of one row lie side by side.
//
// Points come in as four arrays of `capacity` floats, a multiple of four: x, y, vx, vy. A Bins record is followed by its own arrays.
import { Words } from "../support/words";

export const GROUP = 4;
/** Bounds the table on a large, thin map, where cells get larger than the range instead. */
const CELLS_PER_POINT = 8;
/** Narrow cells fit a range more closely, and a stretch of a row costs the same however many it has. */
const CELLS_ACROSS_RANGE: f32 = 2;

@unmanaged
export class Mover {
  x: f32;
  y: f32;
  vx: f32;
  vy: f32;

  @inline plus(count: i32): Mover {
    return changetype<Mover>(changetype<usize>(this) + count * offsetof<Mover>());
  }
}

@unmanaged
export class Bins {
  points: usize;
  capacity: i32;
  count: i32;
  columns: i32;
  rows: i32;
  columnsPerTile: f32;
  rowsPerTile: f32;
  sorted: Mover;
  /** For each sorted point, its place in the input. */
  order: Words;
  /** For each input point, its cell. */
  cells: Words;
  /** For each cell, its first sorted point. One more entry ends the last cell. */
  starts: Words;

  @inline address(field: i32, index: i32): usize {
    return this.points + (field * this.capacity + index) * sizeof<f32>();
  }

  @inline get(field: i32, index: i32): f32 {
    return load<f32>(this.address(field, index));
  }

  /** The column or row of each lane's coordinate, or the nearest that exists. */
  @inline static cellsAt(coordinates: v128, perTile: v128, counts: v128): v128 {
    const cells = i32x4.trunc_sat_f32x4_s(f32x4.mul(coordinates, perTile));
    return i32x4.max_s(i32x4.min_s(cells, i32x4.sub(counts, i32x4.splat(1))), i32x4.splat(0));
  }
}

export const enum Field {
  X,
  Y,
  VX,
  VY,
}

/** The size of a Bins with room for `capacity` points. */
export function binsBytes(capacity: i32): i32 {
  return offsetof<Bins>() + capacity * offsetof<Mover>() + (capacity * (2 + CELLS_PER_POINT) + 2) * sizeof<i32>();
}

export function setUpBins(bins: Bins, points: usize, capacity: i32): void {
  bins.points = points;
  bins.capacity = capacity;
  bins.sorted = changetype<Mover>(changetype<usize>(bins) + offsetof<Bins>());
  bins.order = changetype<Words>(bins.sorted.plus(capacity));
  bins.cells = bins.order.from(capacity);
  bins.starts = bins.cells.from(capacity);
}

/** Depends on the count and never on the capacity: the cells fix the order of sums, and a loaded flock must give the same bits. */
function chooseCells(bins: Bins, width: f32, height: f32, range: f32): void {
  const most = bins.count * CELLS_PER_POINT;
  bins.rows = min(max(<i32>(height / max(range, Mathf.sqrt((width * height) / <f32>most))), 1), most);
  bins.columns = min(max(<i32>((width * CELLS_ACROSS_RANGE) / range), 1), most / bins.rows);
  bins.columnsPerTile = <f32>bins.columns / width;
  bins.rowsPerTile = <f32>bins.rows / height;
}

function findCells(bins: Bins): void {
  const columns = i32x4.splat(bins.columns);
  for (let i = 0; i < bins.count; i += GROUP) {
    const column = Bins.cellsAt(v128.load(bins.address(Field.X, i)), f32x4.splat(bins.columnsPerTile), columns);
    const row = Bins.cellsAt(v128.load(bins.address(Field.Y, i)), f32x4.splat(bins.rowsPerTile), i32x4.splat(bins.rows));
    v128.store(changetype<usize>(bins.cells.from(i)), i32x4.add(i32x4.mul(row, columns), column));
  }
}

/** Sorts the first `count` points, for queries that reach `range` tiles. */
export function sortPoints(bins: Bins, count: i32, width: f32, height: f32, range: f32): void {
  bins.count = count;
  if (!count) return;
  chooseCells(bins, width, height, range);
  findCells(bins);
  const cellCount = bins.columns * bins.rows;
  const starts = bins.starts;
  memory.fill(changetype<usize>(starts), 0, (cellCount + 1) * sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const cell = bins.cells.get(i);
    starts.set(cell, starts.get(cell) + 1);
  }
  for (let cell = 0, end = 0; cell <= cellCount; cell++) {
    end += starts.get(cell);
    starts.set(cell, end);
  }
  // Filling each cell from its end turns the ends into starts.
  for (let i = count - 1; i >= 0; i--) {
    const cell = bins.cells.get(i);
    const at = starts.get(cell) - 1;
    const point = bins.sorted.plus(at);
    starts.set(cell, at);
    bins.order.set(at, i);
    point.x = bins.get(Field.X, i);
    point.y = bins.get(Field.Y, i);
    point.vx = bins.get(Field.VX, i);
    point.vy = bins.get(Field.VY, i);
  }
}
