// Finds trade routes: A* over sheets of tiles. A sheet's prospect is the most stores that could be left at the goal, by way of a tile that
// a neighbour has improved. The sheet with the best prospect is settled next, until none can match what has arrived.
//
// Sheets lie on a plane over which the map repeats, so only reading the costs knows about seams.
import { Words } from "../support/words";
import {
  BY_COLUMNS,
  BY_ROWS,
  clearLines,
  DIAGONAL_PRICE,
  EDGES,
  HALF_LINE,
  LINE_BYTES,
  LINES,
  PITCH,
  raise,
  SHEET_BYTES,
  Sheet,
  SIDE_PRICE,
  settle,
  TO_COSTS,
  transpose,
} from "./sheet";
import { Axis } from "./waters";

const FULL_STORES: i32 = u16.MAX_VALUE;
/** The stores last no longer. */
export const MOST_TILES: i32 = FULL_STORES / SIDE_PRICE + 1;
/** The start's column and row in its sheet. */
export const START: i32 = PITCH / 2;
const MOST_SHEETS: i32 = 384;
/** The atlas has so many sheets to a side, which is more than the stores can span. */
const ATLAS_SIDE: i32 = 64;
const INDEX_BITS: i32 = 16;

const PROSPECTS: i32 = 64;
const ATLAS: i32 = PROSPECTS + MOST_SHEETS * sizeof<i32>();
const SHEETS: i32 = ATLAS + ATLAS_SIDE * ATLAS_SIDE * sizeof<u16>();
export const PILOT_BYTES: i32 = SHEETS + (MOST_SHEETS + 1) * SHEET_BYTES;

/** Followed by the prospects, the atlas and the sheets. Sheets count from 1: number 0 stands for any that is missing, and stays empty. */
@unmanaged
export class Pilot {
  /** A byte per tile, 0 on land. */
  costs: usize;
  width: i32;
  height: i32;
  cheapest: i32;
  /** The map's column and row at the plane's origin. */
  originX: i32;
  originY: i32;
  /** On the plane. */
  goalX: i32;
  goalY: i32;
  sheetCount: i32;
  /** By all searches. */
  visits: i32;

  /** By sheet, from number 1: its prospect above its number, or 0 if it is settled. */
  @inline get prospects(): Words {
    return changetype<Words>(changetype<usize>(this) + PROSPECTS);
  }
  @inline sheet(number: i32): Sheet {
    return changetype<Sheet>(changetype<usize>(this) + SHEETS + number * SHEET_BYTES);
  }
  /** Where the atlas holds the number of a tile's sheet. */
  @inline slot(x: i32, y: i32): usize {
    const column = Pilot.sheetsTo(x) & (ATLAS_SIDE - 1);
    return changetype<usize>(this) + ATLAS + ((Pilot.sheetsTo(y) & (ATLAS_SIDE - 1)) * ATLAS_SIDE + column) * sizeof<u16>();
  }
  /** Counted from far enough back to round down. */
  @inline private static sheetsTo(place: i32): i32 {
    return <u32>(place + ATLAS_SIDE * PITCH) / PITCH;
  }

  storesAt(x: i32, y: i32): i32 {
    const number = load<u16>(this.slot(x, y));
    const sheet = this.sheet(number);
    return sheet.isLaid ? load<u16>(sheet.tileAt(x - sheet.left, y - sheet.top)) : 0;
  }
  /** The map's column for one of the plane, and the address of its row's costs. */
  @inline column(x: i32): i32 {
    return Axis.wrap(this.originX + x, this.width);
  }
  @inline row(y: i32): usize {
    return this.costs + Axis.wrap(this.originY + y, this.height) * this.width;
  }
}

export function setUpPilot(pilot: Pilot, costs: usize, width: i32, height: i32, cheapest: i32): void {
  pilot.costs = costs;
  pilot.width = width;
  pilot.height = height;
  pilot.cheapest = cheapest;
}

/** The tiles of every sheet that has been settled, as often as it was. */
export function pilotedTiles(pilot: Pilot): f64 {
  return <f64>pilot.visits * PITCH * PITCH;
}

/** The number of the sheet with this first tile, which is added if need be. 0 if there is no room for it. */
function sheetAt(pilot: Pilot, left: i32, top: i32): i32 {
  const slot = pilot.slot(left, top);
  if (load<u16>(slot) || pilot.sheetCount === MOST_SHEETS) return load<u16>(slot);
  const sheet = pilot.sheet(++pilot.sheetCount);
  sheet.left = left;
  sheet.top = top;
  sheet.isLaid = false;
  clearLines(sheet.edge(0), EDGES);
  store<u16>(slot, pilot.sheetCount);
  return pilot.sheetCount;
}

/** Reads a sheet's costs from the map. None of its tiles is reached yet. */
function lay(pilot: Pilot, sheet: Sheet): void {
  const costs = sheet.stores(BY_ROWS) + TO_COSTS;
  const left = pilot.column(sheet.left);
  const crossesSeam = left + LINES > pilot.width;
  const corner = v128.load8_splat(pilot.row(sheet.top) + left);
  let differences = i8x16.splat(0);
  for (let y = sheet.top, line = costs; y < sheet.top + LINES; y++, line += LINE_BYTES) {
    const row = pilot.row(y);
    for (let x = 0; crossesSeam && x < LINES; x++) store<u8>(line + x, load<u8>(row + Axis.wrap(left + x, pilot.width)));
    const bytes = v128.load(crossesSeam ? line : row + left);
    v128.store(line, i16x8.extend_low_i8x16_u(bytes));
    v128.store(line, i16x8.extend_high_i8x16_u(bytes), HALF_LINE);
    differences = v128.or(differences, v128.xor(bytes, corner));
  }
  transpose(costs, sheet.stores(BY_COLUMNS) + TO_COSTS);
  clearLines(sheet.stores(sheet.firstWay), LINES);
  sheet.isLevel = !v128.any_true(differences);
  sheet.isLaid = true;
}

/** The best prospect among the tiles of an edge that the sheet has improved. An estimate that overflows is too low, which is safe. */
function prospectAt(pilot: Pilot, sheet: Sheet, edge: i32): i32 {
  const isRow = edge >> 1 === BY_ROWS;
  const toColumn = sheet.left - pilot.goalX;
  const toRow = sheet.top - pilot.goalY;
  const across = i16x8.splat(<i16>abs(select(toRow, toColumn, isRow) + (edge & 1) * PITCH));
  const side = i16x8.splat(<i16>(SIDE_PRICE * pilot.cheapest));
  const slant = i16x8.splat(<i16>((DIAGONAL_PRICE - SIDE_PRICE) * pilot.cheapest));
  let places = i16x8.add(i16x8.splat(<i16>select(toColumn, toRow, isRow)), i16x8(0, 1, 2, 3, 4, 5, 6, 7));
  let best = i16x8.splat(0);
  for (let half = 0; half < LINE_BYTES; half += HALF_LINE) {
    const along = i16x8.abs(places);
    const estimate = i16x8.add_sat_u(i16x8.mul(i16x8.max_s(along, across), side), i16x8.mul(i16x8.min_s(along, across), slant));
    const stores = v128.load(sheet.lineAt(edge) + half);
    best = i16x8.max_u(best, v128.andnot(i16x8.sub_sat_u(stores, estimate), i16x8.le_u(stores, v128.load(sheet.edge(edge) + half))));
    places = i16x8.add(places, i16x8.splat(<i16>(LINES / 2)));
  }
  return greatestLane(i32x4.max_u(i32x4.extend_low_i16x8_u(best), i32x4.extend_high_i16x8_u(best)));
}

function greatestLane(lanes: v128): u32 {
  lanes = i32x4.max_u(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_u(lanes, i32x4.shuffle(lanes, lanes, 1, 0, 3, 2)), 0);
}

/** Hands each edge with a prospect of at least `wanted` to the sheet beyond it. False if there is no room for one. */
function wakeNeighbours(pilot: Pilot, sheet: Sheet, wanted: i32): bool {
  for (let edge = 0; edge < EDGES; edge++) {
    const prospect = prospectAt(pilot, sheet, edge);
    if (prospect < wanted) continue;
    const way = edge >> 1;
    const onward = edge & 1 ? PITCH : -PITCH;
    const number = way === BY_ROWS ? sheetAt(pilot, sheet.left, sheet.top + onward) : sheetAt(pilot, sheet.left + onward, sheet.top);
    if (!number) return false;
    const neighbour = pilot.sheet(number);
    raise(sheet.edge(edge), sheet.lineAt(edge));
    raise(neighbour.edge(edge ^ 1), sheet.lineAt(edge));
    neighbour.firstWay = way;
    pilot.prospects.set(number - 1, max<u32>(pilot.prospects.get(number - 1), (prospect << INDEX_BITS) | number));
  }
  return true;
}

/** Takes the sheet with the best prospect off the list, if that is at least `wanted`, and returns its number, or else 0. */
function takeBest(pilot: Pilot, wanted: i32): i32 {
  let bests = i32x4.splat(0);
  for (let index = 0; index < pilot.sheetCount; index += 4)
    bests = i32x4.max_u(bests, v128.load(changetype<usize>(pilot.prospects.from(index))));
  const best = greatestLane(bests);
  if (<i32>(best >> INDEX_BITS) < wanted) return 0;
  pilot.prospects.set(<u16>best - 1, 0);
  return <u16>best;
}

function forgetSheets(pilot: Pilot): void {
  for (; pilot.sheetCount > 0; pilot.sheetCount--) {
    const sheet = pilot.sheet(pilot.sheetCount);
    store<u16>(pilot.slot(sheet.left, sheet.top), 0);
    pilot.prospects.set(pilot.sheetCount - 1, 0);
  }
}

/**
 * Says whether the goal is reached before the stores or the sheets run out. If so, every tile of every cheapest route has its true stores.
 * The goal is sought the short way round, so the stores are too few for any other.
 */
export function search(pilot: Pilot, fromX: i32, fromY: i32, toX: i32, toY: i32): bool {
  const wayX = Axis.way(fromX, toX, pilot.width);
  const wayY = Axis.way(fromY, toY, pilot.height);
  const longWay = min(pilot.width - abs(wayX), pilot.height - abs(wayY));
  if (max(abs(wayX), abs(wayY)) >= MOST_TILES) return false;
  forgetSheets(pilot);
  pilot.originX = fromX - START;
  pilot.originY = fromY - START;
  pilot.goalX = START + wayX;
  pilot.goalY = START + wayY;

  let number = sheetAt(pilot, 0, 0);
  const home = pilot.sheet(number);
  home.firstWay = BY_ROWS;
  lay(pilot, home);
  store<u16>(home.tileAt(START, START), min(FULL_STORES, longWay * SIDE_PRICE * pilot.cheapest));
  let arrived = 0;
  do {
    const sheet = pilot.sheet(number);
    if (!sheet.isLaid) lay(pilot, sheet);
    settle(sheet);
    pilot.visits++;
    arrived = pilot.storesAt(pilot.goalX, pilot.goalY);
    if (!wakeNeighbours(pilot, sheet, max(1, arrived))) return false;
    number = takeBest(pilot, max(1, arrived));
  } while (number);
  return arrived > 0;
}
