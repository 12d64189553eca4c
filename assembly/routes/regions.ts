// Labels connected regions by runs: stretches of non-zero tiles in a row, found 16 tiles at a time.
//
// The first pass joins each run with those that it touches in the row above. Its union-find lives in the labels themselves: the
// first tile of a run holds the first tile of an earlier run of its region, or itself. The second pass meets every run after its
// parent, so it only has to copy the parent's label.
import { Terrain } from "./terrain";

const LANES: i32 = 16;
const ALL_LANES: i32 = 0xffff;
const INSIDE: i32 = ALL_LANES;
const OUTSIDE: i32 = 0;

/** The first tile from `tile` on that is INSIDE or OUTSIDE, or else `end`. */
function seek(cells: usize, tile: i32, end: i32, wanted: i32): i32 {
  for (; tile < end; tile += LANES) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(cells + tile), i8x16.splat(0))) ^ wanted;
    if (found) return min(tile + ctz(found), end);
  }
  return end;
}

function rootOf(parents: usize, run: i32): i32 {
  for (let parent = load<i32>(parents + (run << 2)); parent !== run; parent = load<i32>(parents + (run << 2))) {
    const grandparent = load<i32>(parents + (parent << 2));
    store<i32>(parents + (run << 2), grandparent);
    run = grandparent;
  }
  return run;
}

function join(terrain: Terrain, a: i32, b: i32): void {
  a = rootOf(terrain.labels, a);
  b = rootOf(terrain.labels, b);
  store<i32>(terrain.labels + (max(a, b) << 2), min(a, b));
  terrain.lastLabel -= <u32>(a !== b);
}

/** Joins the last run of one row with the first of another, across the seam. */
function joinAcrossSeam(terrain: Terrain, row: i32, otherRow: i32): void {
  let last = row + terrain.width - 1;
  if (!terrain.wrapX || !load<u8>(terrain.costs + last) || !load<u8>(terrain.costs + otherRow)) return;
  while (last > row && load<u8>(terrain.costs + last - 1)) last--;
  join(terrain, last, otherRow);
}

/** Walks the runs of two rows side by side. With eight moves, runs that meet at a corner touch too. */
function joinRows(terrain: Terrain, upperRow: i32, row: i32, corners: i32): void {
  const cells = terrain.costs;
  const upperEnd = upperRow + terrain.width;
  const end = row + terrain.width;
  const down = row - upperRow;
  let upper = upperRow;
  let upperStop = upperRow;
  let run = row;
  let stop = row;
  while (true) {
    const lead = upperStop + down - stop;
    if (lead <= 0) {
      upper = seek(cells, upperStop, upperEnd, INSIDE);
      upperStop = seek(cells, upper, upperEnd, OUTSIDE);
    }
    if (lead >= 0) {
      run = seek(cells, stop, end, INSIDE);
      stop = seek(cells, run, end, OUTSIDE);
    }
    if (upper === upperEnd || run === end) break;
    if (upper + down < stop + corners && run < upperStop + down + corners) join(terrain, upper, run);
  }
  if (!corners) return;
  joinAcrossSeam(terrain, upperRow, row);
  joinAcrossSeam(terrain, row, upperRow);
}

/** The first pass over some rows, from the top down. Returns the number of regions so far. */
export function joinRuns(terrain: Terrain, fromY: i32, toY: i32, corners: bool): u32 {
  const width = terrain.width;
  if (fromY === 0) terrain.lastLabel = 0;
  for (let y = fromY; y < toY; y++) {
    const row = y * width;
    const end = row + width;
    for (let run = seek(terrain.costs, row, end, INSIDE); run < end; ) {
      store<i32>(terrain.labels + (run << 2), run);
      terrain.lastLabel++;
      run = seek(terrain.costs, seek(terrain.costs, run, end, OUTSIDE), end, INSIDE);
    }
    joinAcrossSeam(terrain, row, row);
    if (y > 0) joinRows(terrain, row - width, row, <i32>corners);
    if (y === terrain.height - 1 && terrain.wrapY) joinRows(terrain, row, 0, <i32>corners);
  }
  return terrain.lastLabel;
}

function fillLabels(labels: usize, tile: i32, end: i32, label: u32): void {
  for (; tile + 4 <= end; tile += 4) v128.store(labels + (tile << 2), i32x4.splat(label));
  for (; tile < end; tile++) store<u32>(labels + (tile << 2), label);
}

/** The second pass over some rows, from the top down. Adds up each region's tiles in `sizes`, unless that is 0. */
export function numberRuns(terrain: Terrain, fromY: i32, toY: i32, sizes: usize): void {
  const labels = terrain.labels;
  if (fromY === 0) terrain.lastLabel = 0;
  for (let y = fromY; y < toY; y++) {
    const end = (y + 1) * terrain.width;
    for (let stop = y * terrain.width; stop < end; ) {
      const run = seek(terrain.costs, stop, end, INSIDE);
      fillLabels(labels, stop, run, 0);
      if (run === end) break;
      stop = seek(terrain.costs, run, end, OUTSIDE);
      const parent = load<i32>(labels + (run << 2));
      const label = parent === run ? ++terrain.lastLabel : load<u32>(labels + (parent << 2));
      fillLabels(labels, run, stop, label);
      if (sizes) store<i32>(sizes + (label << 2), load<i32>(sizes + (label << 2)) + stop - run);
    }
  }
}
