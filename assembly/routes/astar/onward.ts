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

const N: u8 = 1 << 0;
const E: u8 = 1 << 1;
const S: u8 = 1 << 2;
const W: u8 = 1 << 3;
const NE: u8 = 1 << 4;
const SE: u8 = 1 << 5;
const SW: u8 = 1 << 6;
const NW: u8 = 1 << 7;

/** By heading, the steps that are never worth taking: back to the parent, and to the two tiles that it has at its sides. */
const BEHIND = memory.data<u8>([SW | S | SE, NW | W | SW, NE | N | NW, SE | E | NE, S | SW | W, W | NW | N, N | NE | E, E | SE | S, 0]);

/** The bytes around a tile on the map's edge, in the order of directions. */
function bytesAtEdge(terrain: Terrain, plane: usize, x: i32, y: i32): u64 {
  let bytes: u64 = 0;
  for (let direction = 2 * SIDES - 1; direction >= 0; direction--) {
    const next = terrain.beside(Spot.at(x, y), direction);
    bytes = (bytes << 8) | <u64>(next === NO_SPOT ? 0 : load<u8>(plane + terrain.tile(next)));
  }
  return bytes;
}

export class Around {
  /** The bytes around a tile in a plane, such as the costs, one lane for each direction. */
  @inline static bytes(terrain: Terrain, plane: usize, x: i32, y: i32): v128 {
    return terrain.inland(x, y, 1) ? Around.inland(terrain, plane, x, y) : i64x2.splat(bytesAtEdge(terrain, plane, x, y));
  }

  @inline static inland(terrain: Terrain, plane: usize, x: i32, y: i32): v128 {
    const west = plane + y * terrain.width + x - 1;
    const rows = v128.load32_lane(west + terrain.width, v128.load32_lane(west, v128.load32_zero(west - terrain.width), 1), 2);
    return i8x16.shuffle(rows, rows, 1, 6, 9, 4, 2, 10, 8, 0, 1, 6, 9, 4, 2, 10, 8, 0);
  }

  /** From the marks around a tile, a bit for each direction in which a unit holds the next. */
  @inline static held(marks: v128): i32 {
    return i8x16.bitmask(i8x16.ne(v128.and(marks, i8x16.splat(<i8>MARK_OCCUPIED)), i8x16.splat(0)));
  }
}

/** Whether level ground leaves this direction as the only way on. */
export function runsStraight(terrain: Terrain, direction: i32): bool {
  return (direction & (terrain.moves === SIDES ? 1 : SIDES)) === 0;
}

/** Directions as seen by one who heads along a side. Given a diagonal, they are as seen along the side on its left. */
class Facing {
  @inline static right(heading: i32): i32 {
    return (heading + 1) & (SIDES - 1);
  }
  @inline static back(heading: i32): i32 {
    return (heading + 2) & (SIDES - 1);
  }
  @inline static left(heading: i32): i32 {
    return (heading + 3) & (SIDES - 1);
  }
  @inline static frontRight(heading: i32): i32 {
    return SIDES + (heading & (SIDES - 1));
  }
  @inline static backRight(heading: i32): i32 {
    return SIDES + Facing.right(heading);
  }
  @inline static backLeft(heading: i32): i32 {
    return SIDES + Facing.back(heading);
  }
  @inline static frontLeft(heading: i32): i32 {
    return SIDES + Facing.left(heading);
  }
}

/**
 * The steps that the parent can do without. The search has come from the parent P to the tile T. Each rule is drawn for the left
 * hand, and the right mirrors it. Sets have a bit for each direction from T; `noDearer` holds the free tiles that cost at most T's.
 */
class Needless {
  /** The set of one direction if `tiles` holds the tile that is tested, and else the empty set. It takes no branch. */
  @inline static when(tiles: i32, tested: i32, direction: i32): i32 {
    return ((tiles >> tested) & 1) << direction;
  }

  /**
   *   a L    Four moves, heading east.
   *   P T    P gets to L through a as cheaply as through T, if a is no dearer than T.
   */
  @inline static afterFourMoves(heading: i32, noDearer: i32): i32 {
    const left = Needless.when(noDearer, Facing.backLeft(heading), Facing.left(heading));
    return left | Needless.when(noDearer, Facing.backRight(heading), Facing.right(heading));
  }

  /**
   *   l ·    Eight moves, heading north.
   *   L T    P gets to L by a diagonal if a is open, and that is cheaper if L is no dearer than T.
   *   a P    If l is also no cheaper than T, then going on from L to l beats the diagonal from T.
   */
  @inline static afterSide(heading: i32, open: i32, noDearer: i32, noCheaper: i32): i32 {
    const left = Needless.when(open, Facing.backLeft(heading), Facing.left(heading)) & noDearer;
    const right = Needless.when(open, Facing.backRight(heading), Facing.right(heading)) & noDearer;
    const frontLeft = Needless.when(left, Facing.left(heading), Facing.frontLeft(heading));
    const frontRight = Needless.when(right, Facing.right(heading), Facing.frontRight(heading));
    return left | right | ((frontLeft | frontRight) & noCheaper);
  }

  /**
   *   l ·    Eight moves, heading north-east.
   *   a T    P gets to l through a more cheaply than through T, if a is no dearer than T.
   *   P ·
   */
  @inline static afterDiagonal(heading: i32, noDearer: i32): i32 {
    const left = Needless.when(noDearer, Facing.left(heading), Facing.frontLeft(heading));
    return left | Needless.when(noDearer, Facing.back(heading), Facing.backRight(heading));
  }
}

/** The diagonals that cut no corner. Each lies between the side of its own number and the next one clockwise. */
function clearDiagonals(open: i32): i32 {
  const sides = open & ALL_SIDES;
  const nextSides = (sides | (sides << SIDES)) >> 1;
  return (sides & nextSides) << SIDES;
}

/** A bit for each direction that is open and worth taking. */
export function onward(terrain: Terrain, x: i32, y: i32, arrival: i32): i32 {
  const around = Around.bytes(terrain, terrain.costs, x, y);
  const centre = v128.load8_splat(terrain.costs + y * terrain.width + x);
  const open = ~i8x16.bitmask(i8x16.eq(around, i8x16.splat(0)));
  // A unit's tile is open as a corner, but cannot be entered.
  const free = terrain.rules & OCCUPIED ? open & ~Around.held(Around.bytes(terrain, terrain.marks, x, y)) : open;
  const noDearer = i8x16.bitmask(i8x16.le_u(around, centre)) & free;
  const ahead = free & ~(<i32>load<u8>(arrival, BEHIND));
  if (terrain.moves === SIDES) {
    const mayDrop = arrival !== AT_START && runsStraight(terrain, arrival);
    return ahead & ALL_SIDES & ~(mayDrop ? Needless.afterFourMoves(arrival, noDearer) : 0);
  }
  const legal = ahead & (ALL_SIDES | inline.always(clearDiagonals(open)));
  if (arrival < SIDES) return legal & ~Needless.afterSide(arrival, open, noDearer, i8x16.bitmask(i8x16.ge_u(around, centre)));
  return arrival === AT_START ? legal : legal & ~Needless.afterDiagonal(arrival, noDearer);
}
