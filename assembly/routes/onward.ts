// The directions worth going on in from a tile, judged by the nine tiles around it.
//
// A step is dropped when the tile's parent has another way to the same place that is cheaper, or as cheap and ends on a better kind
// of step: a side step rather than a diagonal, or with four moves, north or south rather than east or west. So routes that differ
// only in the order of their steps are searched once. This is the pruning of jump point search, widened to mixed costs.
import { NO_SPOT, SIDES, Spot, Terrain } from "./terrain";

/** In place of a direction of arrival. */
export const AT_START: i32 = 8;

const ALL_SIDES: i32 = 0b1111;
/** By arrival: all but the way back to the parent, and to the two tiles at the parent's side. */
const AHEAD = memory.data<u8>([0b10011011, 0b00110111, 0b01101110, 0b11001101, 0b10110011, 0b01110110, 0b11101100, 0b11011001, 0xff]);

/** The costs around a tile, one lane for each direction. */
function costsAround(terrain: Terrain, x: i32, y: i32): v128 {
  if (terrain.inland(x, y, 1)) {
    const west = terrain.costs + y * terrain.width + x - 1;
    const rows = v128.load32_lane(west + terrain.width, v128.load32_lane(west, v128.load32_zero(west - terrain.width), 1), 2);
    return i8x16.shuffle(rows, rows, 1, 6, 9, 4, 2, 10, 8, 0, 1, 6, 9, 4, 2, 10, 8, 0);
  }
  let costs: u64 = 0;
  for (let direction = 2 * SIDES - 1; direction >= 0; direction--) {
    const next = terrain.beside(Spot.at(x, y), direction);
    costs = (costs << 8) | <u64>(next === NO_SPOT ? 0 : terrain.cost(next));
  }
  return i64x2.splat(costs);
}

/** Whether level ground leaves this direction as the only way on. */
export function runsStraight(terrain: Terrain, direction: i32): bool {
  return (direction & (terrain.moves === SIDES ? 1 : SIDES)) === 0;
}

/** A bit for each direction that is open and worth taking. */
export function onward(terrain: Terrain, x: i32, y: i32, arrival: i32): i32 {
  const around = costsAround(terrain, x, y);
  const centre = v128.load8_splat(terrain.costs + y * terrain.width + x);
  const open = ~i8x16.bitmask(i8x16.eq(around, i8x16.splat(0)));
  const noDearer = i8x16.bitmask(i8x16.le_u(around, centre)) & open;
  // The diagonal on a side's right is SIDES bits above that side.
  const right = (arrival + 1) & (SIDES - 1);
  const back = (arrival + 2) & (SIDES - 1);
  const left = (arrival + 3) & (SIDES - 1);
  let directions = <i32>load<u8>(arrival, AHEAD) & open;

  if (terrain.moves === SIDES) {
    const parentGoesRound = (((noDearer >> (SIDES + right)) & 1) << right) | (((noDearer >> (SIDES + back)) & 1) << left);
    return directions & ALL_SIDES & ~(arrival !== AT_START && runsStraight(terrain, arrival) ? parentGoesRound : 0);
  }
  const sides = open & ALL_SIDES;
  directions &= ALL_SIDES | ((sides & ((sides | (sides << SIDES)) >> 1)) << SIDES);
  if (arrival < SIDES) {
    const parentCutsRight = (noDearer >> right) & (open >> (SIDES + right)) & 1;
    const parentCutsLeft = (noDearer >> left) & (open >> (SIDES + back)) & 1;
    const diagonals = ((parentCutsRight << arrival) | (parentCutsLeft << left)) << SIDES;
    directions &= ~((parentCutsRight << right) | (parentCutsLeft << left) | (diagonals & i8x16.bitmask(i8x16.ge_u(around, centre))));
  } else if (arrival !== AT_START) {
    directions &= ~(((((noDearer >> back) & 1) << right) | (((noDearer >> left) & 1) << left)) << SIDES);
  }
  return directions;
}
