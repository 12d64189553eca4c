// Whether the line of geometry/line.ts is open, read from the bitboards a run at a time in place of a tile at a time.
//
//   S o o +              A run is the line's tiles in one row, or in one column if it is steep. With eight moves,
//       + o o o +        it takes in the corners that its diagonal steps pass, marked +.
//             + o E
import { DIRECTIONS, EAST, NORTH, SOUTH, Spot, WEST } from "../../geometry";
import { Terrain } from "../terrain";
import { Bitboards } from "./bitboards";
import { WINDOW } from "./scans";

const ONE: i64 = (<i64>1) << 32;
/** Settles ties as geometry/line.ts does: columns change early, and rows late. */
const NUDGE: i64 = 1 << 15;

/** The line crosses no seam. It keeps clear of units and corners even where a step might pass them. */
export function isClear(terrain: Terrain, from: i32, to: i32, steps: i32): bool {
  const wayX = Spot.x(to) - Spot.x(from);
  const wayY = Spot.y(to) - Spot.y(from);
  const steep = abs(wayY) > abs(wayX);
  const boards = Bitboards.of(terrain);
  const board = boards.board(steep ? select(SOUTH, NORTH, wayY > 0) : select(EAST, WEST, wayX > 0));
  const lean = <i32>(terrain.moves === DIRECTIONS);
  const turns = min(abs(wayX), abs(wayY));
  const across = steep ? select(board.perColumn, -board.perColumn, wayX > 0) : select(board.perRow, -board.perRow, wayY > 0);
  const runLength = (<i64>steps * ONE) / max(turns, 1);
  // In 32.32 fixed point, the step that leaves the current run.
  let turnAt = (runLength >> 1) + ONE + select<i64>(-NUDGE, NUDGE, steep);
  let origin = board.place(Spot.x(from), Spot.y(from));
  let first = 1;
  for (let left = turns; left >= 0; left--) {
    const turn = <i32>(turnAt >> 32);
    const end = select(turn + lean, steps + 1, left);
    for (; first < end; first += WINDOW) {
      if (<i32>ctz(~boards.bitsFrom(origin + first)) < min(end - first, WINDOW)) return false;
    }
    first = turn - lean;
    origin += across + lean - 1;
    turnAt += runLength;
  }
  return true;
}
