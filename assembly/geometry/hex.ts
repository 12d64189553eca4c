// Hexes in offset coordinates: the map stays a rectangle of rows, and every other row (or column) is shifted by half a tile.
//
//   odd-r    0,0   1,0   2,0        Rows of pointed hexes have no neighbour to the north or south,
//               0,1   1,1   2,1     and columns of flat ones none to the east or west.
//            0,2   1,2   2,2        The other six directions keep their names.
//
// Distances are simplest in half tiles along the shifted lines (Patel's "doubled" coordinates).

/** Layouts, in the order of the façade's HEX_LAYOUTS. */
export const SQUARES: i32 = 0;
export const ODD_ROWS: i32 = 1;
export const EVEN_ROWS: i32 = 2;
export const ODD_COLUMNS: i32 = 3;
export const EVEN_COLUMNS: i32 = 4;

export class Hex {
  @inline static shiftsRows(layout: i32): bool {
    return layout <= EVEN_ROWS;
  }

  /** 1 if this row, or column, is a shifted one, and else 0. */
  @inline static shift(layout: i32, line: i32): i32 {
    return (line ^ layout ^ 1) & 1;
  }

  /** The steps between two hexes so many lines apart, and so many half tiles along them. Each line crossed gives a half for free. */
  @inline static steps(lines: i32, halves: i32): i32 {
    return max(lines, (lines + halves) >> 1);
  }
}
