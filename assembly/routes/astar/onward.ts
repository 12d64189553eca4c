// The directions worth going on in from a tile, judged by the nine tiles around it.
//
// A step is dropped when the tile's parent has another way to the same place that is cheaper, or as cheap and ends on a better kind
// of step: a side step rather than a diagonal, or with four moves, north or south rather than east or west. So routes that differ
// only in the order of their steps are searched once. This is the pruning of jump point search, widened to mixed costs.
import { ALL_SIDES, NO_SPOT, SIDES, Spot } from "../../geometry";
import { OCCUPIED } from "../rules";
import { MARK_OCCUPIED, Terrain } from "../terrain";

/** In place of a direction of arrival. */
export const AT_START: i32 = 8;

/** By arrival: all but the way back to the parent, and to the two tiles at the parent's side. */
const AHEAD = memory.data<u8>([0b10011011, 0b00110111, 0b01101110, 0b11001101, 0b10110011, 0b01110110, 0b11101100, 0b11011001, 0xff]);

/** The bytes around a tile in a plane, such as the costs, one lane for each direction. */
function bytesAround(terrain: Terrain, plane: usize, x: i32, y: i32): v128 {
  if (terrain.inland(x, y, 1)) {
    const west = plane + y * terrain.width + x - 1;
    const rows = v128.load32_lane(west + terrain.width, v128.load32_lane(west, v128.load32_zero(west - terrain.width), 1), 2);
    return i8x16.shuffle(rows, rows, 1, 6, 9, 4, 2, 10, 8, 0, 1, 6, 9, 4, 2, 10, 8, 0);
  }
  let bytes: u64 = 0;
  for (let direction = 2 * SIDES - 1; direction >= 0; direction--) {
    const next = terrain.beside(Spot.at(x, y), direction);
    bytes = (bytes << 8) | <u64>(next === NO_SPOT ? 0 : load<u8>(plane + terrain.tile(next)));
  }
  return i64x2.splat(bytes);
}

/** A bit for each direction in which a unit holds the next tile. Call it only under OCCUPIED. */
export function heldAround(terrain: Terrain, x: i32, y: i32): i32 {
  const held = v128.and(bytesAround(terrain, terrain.marks, x, y), i8x16.splat(<i8>MARK_OCCUPIED));
  return i8x16.bitmask(i8x16.ne(held, i8x16.splat(0)));
}

/** Whether level ground leaves this direction as the only way on. */
export function runsStraight(terrain: Terrain, direction: i32): bool {
  return (direction & (terrain.moves === SIDES ? 1 : SIDES)) === 0;
}

/** Whether a set of directions holds this one, as 1 or 0. */
function holds(directions: i32, direction: i32): i32 {
  return (directions >> direction) & 1;
}

/**
 * A bit for each direction that is open and worth taking. In the pictures, the search has come to the tile T from its parent P.
 *
 *   Four moves, heading east    Eight, heading north    Eight, heading north-east
 *
 *        a L ·                        l · r                    l · ·
 *        P T ·                        L T R                    a T ·
 *        b R ·                        a P b                    P b r
 *
 *   Four: P gets to L through a as cheaply as through T, if a is no dearer than T.
 *   North: P gets to L by a diagonal if a is open. That is cheaper if L is no dearer than T, and if l is no cheaper, so is going on to l.
 *   North-east: P gets to l through a more cheaply than through T, if a is no dearer than T.
 *   The right side mirrors each.
 */
export function onward(terrain: Terrain, x: i32, y: i32, arrival: i32): i32 {
  const around = bytesAround(terrain, terrain.costs, x, y);
  const centre = v128.load8_splat(terrain.costs + y * terrain.width + x);
  const open = ~i8x16.bitmask(i8x16.eq(around, i8x16.splat(0)));
  // A unit's tile is open as a corner, but cannot be entered.
  const free = terrain.rules & OCCUPIED ? open & ~heldAround(terrain, x, y) : open;
  const noDearer = i8x16.bitmask(i8x16.le_u(around, centre)) & free;
  // Sides, as seen by one who heads the way of the arrival or, if that is a diagonal, of the side on its left.
  const right = (arrival + 1) & (SIDES - 1);
  const back = (arrival + 2) & (SIDES - 1);
  const left = (arrival + 3) & (SIDES - 1);
  const backRight = SIDES + right;
  const backLeft = SIDES + back;
  const frontLeft = SIDES + left;
  let directions = <i32>load<u8>(arrival, AHEAD) & free;

  if (terrain.moves === SIDES) {
    const parentGoesRound = (holds(noDearer, backRight) << right) | (holds(noDearer, backLeft) << left);
    return directions & ALL_SIDES & ~(arrival !== AT_START && runsStraight(terrain, arrival) ? parentGoesRound : 0);
  }
  // A diagonal needs the side before it and the next one clockwise.
  const sides = open & ALL_SIDES;
  const nextSides = (sides | (sides << SIDES)) >> 1;
  directions &= ALL_SIDES | ((sides & nextSides) << SIDES);
  if (arrival < SIDES) {
    const parentCutsRight = holds(noDearer, right) & holds(open, backRight);
    const parentCutsLeft = holds(noDearer, left) & holds(open, backLeft);
    const noCheaper = i8x16.bitmask(i8x16.ge_u(around, centre));
    const diagonals = ((parentCutsRight << (SIDES + arrival)) | (parentCutsLeft << frontLeft)) & noCheaper;
    directions &= ~((parentCutsRight << right) | (parentCutsLeft << left) | diagonals);
  } else if (arrival !== AT_START) {
    directions &= ~((holds(noDearer, back) << backRight) | (holds(noDearer, left) << frontLeft));
  }
  return directions;
}
