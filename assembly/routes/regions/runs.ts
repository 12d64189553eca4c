// Connected-component labelling by runs: stretches of non-zero tiles in a row, found 64 tiles at a time.
//
// The first pass joins each run with those that it touches in the row above. Its union-find lives where the labels will be: a run's
// cell holds the address of the cell of an earlier run of its region, or its own. The second pass meets every run after its parent, so
// it only has to copy the parent's label.
//
// With a label for every tile, a run's cell is that of its first tile, and only the top row and the last two are listed at a time.
// Without, every run stays listed, and has its cell in the list.
import { DIRECTIONS, Hex } from "../../geometry";
import { Terrain } from "../terrain";
import { Regions, Run } from "./regions";

const LANES: i32 = 16;
const WORD_TILES: i32 = 64;

function insideOfSixteen(tiles: usize): u64 {
  return <u64>i8x16.bitmask(i8x16.ne(v128.load(tiles), i8x16.splat(0)));
}

/** A bit for each tile from column x on at which a run starts, or which follows a run's last. */
function edgesFrom(row: usize, x: i32, width: i32): u64 {
  const at = row + x;
  let inside = insideOfSixteen(at) | (insideOfSixteen(at + LANES) << 16);
  inside |= (insideOfSixteen(at + 2 * LANES) << 32) | (insideOfSixteen(at + 3 * LANES) << 48);
  if (width - x < WORD_TILES) inside &= ((<u64>1) << (width - x)) - 1;
  return inside ^ ((inside << 1) | <u64>(x > 0 && load<u8>(at - 1) !== 0));
}

export function countRuns(terrain: Terrain): i32 {
  let edges = 0;
  for (let y = 0; y < terrain.height; y++) {
    const row = terrain.costs + y * terrain.width;
    for (let x = 0; x <= terrain.width; x += WORD_TILES) edges += <i32>popcnt(edgesFrom(row, x, terrain.width));
  }
  return edges / 2;
}

/** Lists the runs of a row from `list` on, and returns where they end. */
function listRow(terrain: Terrain, y: i32, list: Run): Run {
  const width = terrain.width;
  const row = y * width;
  const tiles = terrain.costs + row;
  let field = changetype<usize>(list);
  let toNextField = offsetof<Run>("end");
  for (let x = 0; x <= width; x += WORD_TILES) {
    for (let edges = inline.always(edgesFrom(tiles, x, width)); edges; edges &= edges - 1) {
      store<i32>(field, row + x + <i32>ctz(edges));
      field += toNextField;
      toNextField = offsetof<Run>() - toNextField;
    }
  }
  return changetype<Run>(field);
}

function cellOf(regions: Regions, run: Run): usize {
  return regions.labels ? regions.labels + (run.first << 2) : changetype<usize>(run) + offsetof<Run>("label");
}

function rootOf(cell: usize): usize {
  for (let parent = load<usize>(cell); parent !== cell; parent = load<usize>(cell)) {
    const grandparent = load<usize>(parent);
    store<usize>(cell, grandparent);
    cell = grandparent;
  }
  return cell;
}

function join(regions: Regions, run: Run, other: Run): void {
  const a = rootOf(cellOf(regions, run));
  const b = rootOf(cellOf(regions, other));
  store<usize>(max(a, b), min(a, b));
  regions.lastLabel -= <u32>(a !== b);
}

/** 1 if a tile touches the one up and to its left (a side of 0) or right (1), and else 0. */
function leans(regions: Regions, x: i32, y: i32, side: i32): i32 {
  const terrain = regions.terrain;
  const hex = terrain.hex;
  if (!hex) return <i32>(terrain.moves === DIRECTIONS && terrain.cornersNeeded === 0);
  return Hex.shiftsRows(hex) ? <i32>(Hex.shift(hex, y) === side) : 1 - Hex.shift(hex, x);
}

/** Joins the last run of one row with the first of another, if they meet across the seam. */
function joinAcrossSeam(regions: Regions, last: Run, first: Run): void {
  const terrain = regions.terrain;
  if (terrain.wrapX && last.end % terrain.width === 0 && first.first % terrain.width === 0) join(regions, last, first);
}

/** Walks the runs of row y and of the row above it side by side. `down` is from a tile of that row to the one below. */
function joinRows(regions: Regions, upper: Run, upperEnd: Run, run: Run, end: Run, y: i32, down: i32): void {
  if (upper === upperEnd || run === end) return;
  const row = y * regions.terrain.width;
  if (leans(regions, 0, y, 0)) joinAcrossSeam(regions, upperEnd.plus(-1), run);
  if (leans(regions, regions.terrain.width - 1, y, 1)) joinAcrossSeam(regions, end.plus(-1), upper);
  do {
    const lead = upper.end + down - run.end;
    const overlap = min(run.end - upper.first - down, upper.end + down - run.first);
    // Runs that do not overlap may still meet at a corner.
    const meet = overlap === 0 && (lead < 0 ? leans(regions, run.first - row, y, 0) : leans(regions, run.end - 1 - row, y, 1));
    if (overlap > 0 || meet) join(regions, upper, run);
    upper = upper.plus(<i32>(lead <= 0));
    run = run.plus(<i32>(lead >= 0));
  } while (upper !== upperEnd && run !== end);
}

/** Where the runs of row y go, when those above it are listed. */
function listFor(regions: Regions, y: i32): Run {
  if (y === 0) return regions.runs;
  return regions.labels ? regions.topRowEnd.plus((~y & 1) * ((regions.terrain.width + 1) >> 1)) : regions.lastRowEnd;
}

/** The first pass over some rows, from the top down. Returns the number of regions so far. */
export function joinRuns(regions: Regions, fromY: i32, toY: i32): u32 {
  const terrain = regions.terrain;
  if (fromY === 0) regions.lastLabel = 0;
  for (let y = fromY; y < toY; y++) {
    const list = listFor(regions, y);
    const end = listRow(terrain, y, list);
    for (let run = list; run !== end; run = run.plus(1)) {
      store<usize>(cellOf(regions, run), cellOf(regions, run));
      regions.lastLabel++;
    }
    if (list !== end) joinAcrossSeam(regions, end.plus(-1), list);
    if (y > 0) joinRows(regions, regions.lastRow, regions.lastRowEnd, list, end, y, terrain.width);
    else regions.topRowEnd = end;
    if (y === terrain.height - 1 && terrain.wrapY) joinRows(regions, list, end, regions.runs, regions.topRowEnd, 0, -y * terrain.width);
    regions.lastRow = list;
    regions.lastRowEnd = end;
  }
  return regions.lastLabel;
}

function fillLabels(labels: usize, tile: i32, end: i32, label: u32): void {
  for (; tile + 4 <= end; tile += 4) v128.store(labels + (tile << 2), i32x4.splat(label));
  for (; tile < end; tile++) store<u32>(labels + (tile << 2), label);
}

/** The second pass over some rows, from the top down. Adds up each region's tiles in `sizes`, unless that is 0. */
export function numberRuns(regions: Regions, fromY: i32, toY: i32, sizes: usize): void {
  const terrain = regions.terrain;
  const labels = regions.labels;
  if (fromY === 0) regions.lastLabel = 0;
  for (let y = fromY; y < toY; y++) {
    const list = listFor(regions, y);
    const end = listRow(terrain, y, list);
    let labelled = y * terrain.width;
    for (let run = list; run !== end; run = run.plus(1)) {
      const cell = cellOf(regions, run);
      const parent = load<usize>(cell);
      const label = parent === cell ? ++regions.lastLabel : load<u32>(parent);
      run.label = label;
      if (sizes) store<i32>(sizes + (label << 2), load<i32>(sizes + (label << 2)) + run.end - run.first);
      if (!labels) continue;
      fillLabels(labels, labelled, run.first, 0);
      fillLabels(labels, run.first, run.end, label);
      labelled = run.end;
    }
    if (labels) fillLabels(labels, labelled, (y + 1) * terrain.width, 0);
    regions.lastRowEnd = end;
  }
}
