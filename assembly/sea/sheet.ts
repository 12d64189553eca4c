// A sheet is 16×16 tiles of one search for a trade route. Each tile holds the most stores that a ship can have left on reaching it, so 0
// stands for "not reached". Sixteen bits are enough, and a line of the sheet is then two vectors.
//
// A line depends on the line before it through three neighbours, so a sweep takes a whole line at once. Sweeps down and up serve the
// steps that lead south and north, and the same over a transposed copy serve east and west.
//
// Neighbouring sheets share their outermost line. Every step, with the two corners that it passes, thus lies within one sheet.

export const LINES: i32 = 16;
/** From one sheet to the next, in tiles. */
export const PITCH: i32 = LINES - 1;
/** What a step of cost 1 uses up. The ratio is a convergent of √2. */
export const SIDE_PRICE: i32 = 169;
export const DIAGONAL_PRICE: i32 = 239;

/** A sheet is kept twice: with rows for lines, and with columns. */
export const BY_ROWS: i32 = 0;
export const BY_COLUMNS: i32 = 1;

export const HALF_LINE: i32 = sizeof<v128>();
export const LINE_BYTES: i32 = 2 * HALF_LINE;
const PLANE_BYTES: i32 = LINES * LINE_BYTES;
/** From a tile's stores to its cost. */
export const TO_COSTS: i32 = 2 * PLANE_BYTES;
/** The first and the last line, by rows and then by columns. */
export const EDGES: i32 = 4;

const RECORD_BYTES: i32 = LINE_BYTES;
const PLANES: i32 = RECORD_BYTES + EDGES * LINE_BYTES;
export const SHEET_BYTES: i32 = PLANES + 2 * TO_COSTS;

/** Followed by its edges, its stores both ways, and its costs both ways. */
@unmanaged
export class Sheet {
  /** Its first tile, counted from that of the start's sheet. */
  left: i32;
  top: i32;
  /** The way to sweep first: away from the edge that was last improved. */
  firstWay: i32;
  isLaid: bool;
  /** Whether all its tiles cost the same. */
  isLevel: bool;

  /** The best that this sheet or its neighbour knows of the line that they share. */
  @inline edge(edge: i32): usize {
    return changetype<usize>(this) + RECORD_BYTES + edge * LINE_BYTES;
  }
  @inline stores(way: i32): usize {
    return changetype<usize>(this) + PLANES + way * PLANE_BYTES;
  }
  /** The sheet's own stores along an edge. */
  @inline lineAt(edge: i32): usize {
    return this.stores(edge >> 1) + (edge & 1) * PITCH * LINE_BYTES;
  }
  @inline tileAt(column: i32, row: i32): usize {
    return this.stores(BY_ROWS) + row * LINE_BYTES + column * sizeof<u16>();
  }
}

export function clearLines(first: usize, count: i32): void {
  for (let line = first; line < first + count * LINE_BYTES; line += LINE_BYTES) {
    v128.store(line, i16x8.splat(0));
    v128.store(line, i16x8.splat(0), HALF_LINE);
  }
}

/** Interleaves the lanes of two vectors, taken one, two or four at a time. */
class Zip {
  @inline static lowOnes(a: v128, b: v128): v128 {
    return i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  }
  @inline static highOnes(a: v128, b: v128): v128 {
    return i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
  }
  /** Stores four lines of eight, given the upper and the lower half of each as pairs of lanes. */
  @inline static store(to: usize, ab: v128, cd: v128, ef: v128, gh: v128): void {
    Zip.storeTwo(to, i32x4.shuffle(ab, cd, 0, 4, 1, 5), i32x4.shuffle(ef, gh, 0, 4, 1, 5));
    Zip.storeTwo(to + 2 * LINE_BYTES, i32x4.shuffle(ab, cd, 2, 6, 3, 7), i32x4.shuffle(ef, gh, 2, 6, 3, 7));
  }
  @inline static storeTwo(to: usize, abcd: v128, efgh: v128): void {
    v128.store(to, i64x2.shuffle(abcd, efgh, 0, 2));
    v128.store(to, i64x2.shuffle(abcd, efgh, 1, 3), LINE_BYTES);
  }
}

export function transpose(from: usize, to: usize): void {
  for (let quarter = 0; quarter < 4; quarter++) {
    const source = from + (quarter >> 1) * (PLANE_BYTES / 2) + (quarter & 1) * HALF_LINE;
    const target = to + (quarter & 1) * (PLANE_BYTES / 2) + (quarter >> 1) * HALF_LINE;
    const a = v128.load(source);
    const b = v128.load(source, LINE_BYTES);
    const c = v128.load(source, 2 * LINE_BYTES);
    const d = v128.load(source, 3 * LINE_BYTES);
    const e = v128.load(source, 4 * LINE_BYTES);
    const f = v128.load(source, 5 * LINE_BYTES);
    const g = v128.load(source, 6 * LINE_BYTES);
    const h = v128.load(source, 7 * LINE_BYTES);
    Zip.store(target, Zip.lowOnes(a, b), Zip.lowOnes(c, d), Zip.lowOnes(e, f), Zip.lowOnes(g, h));
    Zip.store(target + 4 * LINE_BYTES, Zip.highOnes(a, b), Zip.highOnes(c, d), Zip.highOnes(e, f), Zip.highOnes(g, h));
  }
}

class Lanes {
  /** For each lane of `middle`, the greater of the two lanes beside it. */
  @inline static bestBeside(before: v128, middle: v128, after: v128): v128 {
    return i16x8.max_u(i16x8.shuffle(before, middle, 7, 8, 9, 10, 11, 12, 13, 14), i16x8.shuffle(middle, after, 1, 2, 3, 4, 5, 6, 7, 8));
  }
  /** What is left after the better of a step straight on and a diagonal one. */
  @inline static arrive(straight: v128, diagonal: v128, costs: v128): v128 {
    const afterStraight = i16x8.sub_sat_u(straight, i16x8.mul(costs, i16x8.splat(<i16>SIDE_PRICE)));
    return i16x8.max_u(afterStraight, i16x8.sub_sat_u(diagonal, i16x8.mul(costs, i16x8.splat(<i16>DIAGONAL_PRICE))));
  }
}

/**
 * Carries the stores from a line through the fifteen after it, and says whether any tile gained.
 *
 *   S b    The diagonal from S to T cuts no corner if a and b are water.
 *   a T    So S is masked by this line before it moves sideways, and by the line before afterwards.
 */
function sweep(line: usize, stride: i32): bool {
  const none = i16x8.splat(0);
  let gains = none;
  let low = v128.load(line);
  let high = v128.load(line, HALF_LINE);
  let lowWater = i16x8.gt_s(v128.load(line, TO_COSTS), none);
  let highWater = i16x8.gt_s(v128.load(line, TO_COSTS + HALF_LINE), none);
  for (const last = line + PITCH * stride; line !== last; ) {
    line += stride;
    const lowCosts = v128.load(line, TO_COSTS);
    const highCosts = v128.load(line, TO_COSTS + HALF_LINE);
    const lowWaterBefore = lowWater;
    const highWaterBefore = highWater;
    lowWater = i16x8.gt_s(lowCosts, none);
    highWater = i16x8.gt_s(highCosts, none);
    low = v128.and(low, lowWater);
    high = v128.and(high, highWater);
    const lowDiagonal = v128.and(Lanes.bestBeside(none, low, high), v128.and(lowWaterBefore, lowWater));
    const highDiagonal = v128.and(Lanes.bestBeside(low, high, none), v128.and(highWaterBefore, highWater));
    const lowKnown = v128.load(line);
    const highKnown = v128.load(line, HALF_LINE);
    low = i16x8.max_u(lowKnown, Lanes.arrive(low, lowDiagonal, lowCosts));
    high = i16x8.max_u(highKnown, Lanes.arrive(high, highDiagonal, highCosts));
    gains = v128.or(gains, v128.or(v128.xor(low, lowKnown), v128.xor(high, highKnown)));
    v128.store(line, low);
    v128.store(line, high, HALF_LINE);
  }
  return v128.any_true(gains);
}

/** Raises a line to another, and says whether any tile gained. */
export function raise(line: usize, other: usize): bool {
  const low = i16x8.sub_sat_u(v128.load(other), v128.load(line));
  const high = i16x8.sub_sat_u(v128.load(other, HALF_LINE), v128.load(line, HALF_LINE));
  v128.store(line, i16x8.add(v128.load(line), low));
  v128.store(line, i16x8.add(v128.load(line, HALF_LINE), high), HALF_LINE);
  return v128.any_true(v128.or(low, high));
}

/** Takes in the edges, and sweeps each way in turn until no tile can gain. Both copies then agree. */
export function settle(sheet: Sheet): void {
  for (let way = sheet.firstWay, isFirst = true; ; way ^= 1, isFirst = false) {
    const first = sheet.lineAt(2 * way);
    const last = sheet.lineAt(2 * way + 1);
    const entered = i32(raise(first, sheet.edge(2 * way))) | i32(raise(last, sheet.edge(2 * way + 1)));
    const gained = entered | i32(sweep(first, LINE_BYTES)) | i32(sweep(last, -LINE_BYTES));
    if (gained || isFirst) transpose(first, sheet.stores(way ^ 1));
    // On level water the best way between two tiles is straight, and one sweep finds it.
    if (!isFirst && (!gained || (sheet.isLevel && !entered))) return;
  }
}
