// Connected-component labelling by runs: stretches of non-zero tiles in a row, found 16 tiles at a time.
//
// The first pass joins each run with those that it touches in the row above. Its union-find lives in the labels themselves: the
// first tile of a run holds the first tile of an earlier run of its region, or itself. The second pass meets every run after its
// parent, so it only has to copy the parent's label.
import { DIRECTIONS, Hex } from "../../geometry";
import { Regions } from "./regions";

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

function join(regions: Regions, a: i32, b: i32): void {
  a = rootOf(regions.labels, a);
  b = rootOf(regions.labels, b);
  store<i32>(regions.labels + (max(a, b) << 2), min(a, b));
  regions.lastLabel -= <u32>(a !== b);
}

/** 1 if a tile touches the one up and to its left (a side of 0) or right (1), and else 0. */
function leans(regions: Regions, x: i32, y: i32, side: i32): i32 {
  const terrain = regions.terrain;
  const hex = terrain.hex;
  if (!hex) return <i32>(terrain.moves === DIRECTIONS && terrain.cornersNeeded === 0);
  return Hex.shiftsRows(hex) ? <i32>(Hex.shift(hex, y) === side) : 1 - Hex.shift(hex, x);
}

/** Joins the last run of one row with the first of another, across the seam. */
function joinAcrossSeam(regions: Regions, row: i32, otherRow: i32): void {
  const terrain = regions.terrain;
  let last = row + terrain.width - 1;
  if (!terrain.wrapX || !load<u8>(terrain.costs + last) || !load<u8>(terrain.costs + otherRow)) return;
  while (last > row && load<u8>(terrain.costs + last - 1)) last--;
  join(regions, last, otherRow);
}

/** Walks the runs of row y and of the row above it side by side. */
function joinRows(regions: Regions, upperRow: i32, y: i32): void {
  const cells = regions.terrain.costs;
  const width = regions.terrain.width;
  const row = y * width;
  const upperEnd = upperRow + width;
  const end = row + width;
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
    const overlap = min(stop - upper - down, upperStop + down - run);
    // Runs that do not overlap may still meet at a corner.
    const meet = overlap === 0 && (run === upperStop + down ? leans(regions, run - row, y, 0) : leans(regions, stop - 1 - row, y, 1));
    if (overlap > 0 || meet) join(regions, upper, run);
  }
  if (leans(regions, 0, y, 0)) joinAcrossSeam(regions, upperRow, row);
  if (leans(regions, width - 1, y, 1)) joinAcrossSeam(regions, row, upperRow);
}

/** The first pass over some rows, from the top down. Returns the number of regions so far. */
export function joinRuns(regions: Regions, fromY: i32, toY: i32): u32 {
  const terrain = regions.terrain;
  const width = terrain.width;
  if (fromY === 0) {
    regions.lastLabel = 0;
    regions.runs = 0;
  }
  for (let y = fromY; y < toY; y++) {
    const row = y * width;
    const end = row + width;
    for (let run = seek(terrain.costs, row, end, INSIDE); run < end; ) {
      store<i32>(regions.labels + (run << 2), run);
      regions.lastLabel++;
      regions.runs++;
      run = seek(terrain.costs, seek(terrain.costs, run, end, OUTSIDE), end, INSIDE);
    }
    joinAcrossSeam(regions, row, row);
    if (y > 0) joinRows(regions, row - width, y);
    if (y === terrain.height - 1 && terrain.wrapY) joinRows(regions, row, 0);
  }
  return regions.lastLabel;
}

export function countRuns(regions: Regions): i32 {
  return regions.runs;
}

function fillLabels(labels: usize, tile: i32, end: i32, label: u32): void {
  for (; tile + 4 <= end; tile += 4) v128.store(labels + (tile << 2), i32x4.splat(label));
  for (; tile < end; tile++) store<u32>(labels + (tile << 2), label);
}

/**
 * The second pass over some rows, from the top down. Adds up each region's tiles in `sizes`, unless that is 0. Labels every tile,
 * or if there is a `list`, writes each run's first tile, end and label there instead.
 */
export function numberRuns(regions: Regions, fromY: i32, toY: i32, sizes: usize, list: usize): void {
  const terrain = regions.terrain;
  const labels = regions.labels;
  if (fromY === 0) {
    regions.lastLabel = 0;
    regions.runs = 0;
  }
  for (let y = fromY; y < toY; y++) {
    const end = (y + 1) * terrain.width;
    for (let stop = y * terrain.width; stop < end; ) {
      const run = seek(terrain.costs, stop, end, INSIDE);
      if (!list) fillLabels(labels, stop, run, 0);
      if (run === end) break;
      stop = seek(terrain.costs, run, end, OUTSIDE);
      const parent = load<i32>(labels + (run << 2));
      const label = parent === run ? ++regions.lastLabel : load<u32>(labels + (parent << 2));
      fillLabels(labels, run, list ? run + 1 : stop, label);
      if (sizes) store<i32>(sizes + (label << 2), load<i32>(sizes + (label << 2)) + stop - run);
      if (!list) continue;
      const entry = list + 3 * sizeof<i32>() * regions.runs++;
      store<i32>(entry, run);
      store<i32>(entry, stop, 4);
      store<u32>(entry, label, 8);
    }
  }
}
