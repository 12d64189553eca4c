// A block is 16×16 tiles, and a plane holds 32 bits for each of them: 16 lines of four vectors.
// Blocks overlap by one line, so every step, with the corners that it passes, lies inside some block.

export const LINES: i32 = 16;
/** From one block to the next, in tiles. It is also the number of a block's last line. */
export const PITCH: i32 = LINES - 1;
export const CELL: i32 = sizeof<u32>();
export const VECTOR: i32 = sizeof<v128>();
export const LINE: i32 = LINES * CELL;
export const PLANE: i32 = LINES * LINE;
/** Sets of lines have a bit for each. */
export const ALL_LINES: i32 = (1 << LINES) - 1;

/** A tile's label is its price counted from here, which is above the price of any one step. */
export const ORIGIN: i32 = 1 << 24;
/** The label of a tile that nothing has reached. The price of a step can be added to it without a change of sign. */
export const UNREACHED: i32 = 0x7f000000;

export class Lanes {
  /** Each lane gets the one before it, or after it, in a line of vectors. */
  @inline static before(previous: v128, own: v128): v128 {
    return v128.shuffle<u32>(previous, own, 3, 4, 5, 6);
  }
  @inline static after(own: v128, next: v128): v128 {
    return v128.shuffle<u32>(own, next, 1, 2, 3, 4);
  }

  @inline static storeLine(line: usize, a: v128, b: v128, c: v128, d: v128): void {
    v128.store(line, a);
    v128.store(line, b, VECTOR);
    v128.store(line, c, 2 * VECTOR);
    v128.store(line, d, 3 * VECTOR);
  }
  @inline static fillLine(line: usize, lanes: v128): void {
    Lanes.storeLine(line, lanes, lanes, lanes, lanes);
  }

  /** A bit for each of a line's 16 comparisons. */
  @inline static bits(a: v128, b: v128, c: v128, d: v128): i32 {
    return i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
  }

  @inline static least(lanes: v128): u32 {
    const pairs = i32x4.min_u(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
    return i32x4.extract_lane(i32x4.min_u(pairs, v128.shuffle<u32>(pairs, pairs, 1, 0, 3, 2)), 0);
  }
  @inline static leastOfLine(line: usize): u32 {
    const left = i32x4.min_u(v128.load(line), v128.load(line, VECTOR));
    return Lanes.least(i32x4.min_u(left, i32x4.min_u(v128.load(line, 2 * VECTOR), v128.load(line, 3 * VECTOR))));
  }
}

/** Copies these lines of a plane to the columns of another, four by four. */
export function transpose(from: usize, to: usize, lines: i32): void {
  for (; lines; lines >>= 4, from += 4 * LINE, to += VECTOR) {
    if (!(lines & 15)) continue;
    for (let at = from, out = to; at < from + LINE; at += VECTOR, out += 4 * LINE) {
      const a = v128.load(at);
      const b = v128.load(at, LINE);
      const c = v128.load(at, 2 * LINE);
      const d = v128.load(at, 3 * LINE);
      const lowAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
      const lowCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
      const highAB = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
      const highCD = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
      v128.store(out, v128.shuffle<u64>(lowAB, lowCD, 0, 2));
      v128.store(out, v128.shuffle<u64>(lowAB, lowCD, 1, 3), LINE);
      v128.store(out, v128.shuffle<u64>(highAB, highCD, 0, 2), 2 * LINE);
      v128.store(out, v128.shuffle<u64>(highAB, highCD, 1, 3), 3 * LINE);
    }
  }
}

/** Marks whole lines as not reached. */
export function forget(labels: usize, bytes: i32): void {
  const unreached = i32x4.splat(UNREACHED);
  for (let line = labels; line < labels + bytes; line += LINE) Lanes.fillLine(line, unreached);
}
