// A grid as the kernels see it: its geometry, one byte of cost per tile, row by row, and the rules of a step.
import { DIRECTIONS, Geometry, NO_DIRECTION, NO_SPOT, SIDES, Spot } from "../geometry";
import { Words } from "../support/words";
import { DIAGONAL_LINK, Links, PORTAL, REMOVED, SIDE_LINK } from "./links";
import { DIAGONAL, EVEN_STRAIGHT, STRAIGHT } from "./prices";
import { CUT_CORNERS, EVEN_DIAGONALS, HEXES, LINKS, OCCUPIED, PORTALS, STEP_LINKS } from "./rules";

/** The bits of a tile's mark. A link's marks may outlast it. */
export const MARK_LINK_OUT: i32 = 1 << 0;
export const MARK_LINK_IN: i32 = 1 << 1;
export const MARK_STOP: i32 = 1 << 2;
/** In a flow field, an open tile that costs 0 only because it is in `blocked`. It still gets a way out. */
export const MARK_BLOCKED: i32 = 1 << 3;
/** It counts only while the rule of the same bit is in force. */
export const MARK_OCCUPIED: i32 = OCCUPIED;

const COST_LEVELS: i32 = 256;
const LANES: i32 = 16;

/** Followed by the number of tiles of each cost. */
@unmanaged
export class Terrain extends Geometry {
  costs: usize;
  /** A byte per tile, or 0 until something is marked. */
  marks: usize;
  /** Address 0 until a link is set. */
  links: Links;
  /** The grid's bits of rules.ts. */
  rules: i32;
  /** How many of the two tiles beside a diagonal must be open. */
  cornersNeeded: i32;
  sidePrice: i64;
  diagonalPrice: i64;
  diagonalCost: f64;
  /** The lowest and highest cost among open tiles. */
  cheapest: i32;
  dearest: i32;

  /** A bit for each method that tests and benchmarks have ruled out. */
  barredMethods: i32;
  /** The records of the folders that keep tables about the grid. All but the first may be 0. */
  regions: usize;
  bitboards: usize;
  corridors: usize;
  preparation: usize;
  /** The tile numbers that the current query blocks, for jumps/blocked.ts. */
  blocked: Words;
  blockedCount: i32;
  blockedDrawn: bool;

  @inline cost(spot: i32): i32 {
    return load<u8>(this.costs + this.tile(spot));
  }
  @inline costAt(x: i32, y: i32): i32 {
    return load<u8>(this.costs + y * this.width + x);
  }
  @inline mark(spot: i32): i32 {
    return this.marks ? load<u8>(this.marks + this.tile(spot)) : 0;
  }

  /** A tile's cost, or 0 if a unit holds it. */
  @inline entryCost(spot: i32): i32 {
    return this.mark(spot) & this.rules & MARK_OCCUPIED ? 0 : this.cost(spot);
  }

  /** The cost of the link between two tiles, or REMOVED. */
  linkCost(from: i32, to: i32): i32 {
    return this.mark(from) & MARK_LINK_OUT ? this.links.cost(from, to) : REMOVED;
  }

  /** Whether two neighbours meet only at a corner. */
  @inline isDiagonal(from: i32, to: i32): bool {
    return (<i32>(Spot.x(from) !== Spot.x(to)) & <i32>(Spot.y(from) !== Spot.y(to)) & <i32>(this.moves === DIRECTIONS)) !== 0;
  }

  /** The price of going to a neighbour or along a link, under all of the grid's rules. 0 if they forbid it. */
  stepPrice(from: i32, to: i32): i64 {
    const cost = <i64>this.entryCost(to);
    if (!cost) return 0;
    const linked = this.linkCost(from, to);
    if (linked !== REMOVED) return <i64>linked * this.sidePrice;
    if (!this.isDiagonal(from, to)) return cost * this.sidePrice;
    const corners = <i32>(this.costAt(Spot.x(to), Spot.y(from)) !== 0) + <i32>(this.costAt(Spot.x(from), Spot.y(to)) !== 0);
    return corners < this.cornersNeeded ? 0 : cost * this.diagonalPrice;
  }

  /** The directions that decide what connects. A diagonal that needs an open tile beside it adds nothing to the sides. */
  @inline get joiningDirections(): i32 {
    return this.cornersNeeded ? this.sides : this.directions;
  }

  /** The price of crossing so many columns and rows of squares of cost 1. */
  @inline span(columns: i32, rows: i32): i64 {
    return <i64>(columns + rows) * this.sidePrice - <i64>min(columns, rows) * (2 * this.sidePrice - this.diagonalPrice);
  }

  /** Whether the nine tiles around one, which is not on an edge, all have this cost. It compares three bytes of each row at once. */
  @inline level(x: i32, y: i32, cost: i32): bool {
    const width = this.width;
    const at = this.costs + y * width + x - 1;
    const three = cost * 0x010101;
    return ((load<i32>(at - width) ^ three) | (load<i32>(at) ^ three) | (load<i32>(at + width) ^ three)) << 8 === 0;
  }

  /** Like `beside`, but a blocked tile counts as none. */
  openBeside(spot: i32, direction: i32): i32 {
    const next = this.beside(spot, direction);
    return next !== NO_SPOT && this.cost(next) !== 0 ? next : NO_SPOT;
  }

  @inline tilesCosting(cost: i32): i32 {
    return load<i32>(changetype<usize>(this) + (cost << 2), offsetof<Terrain>());
  }
  @inline tally(cost: i32, tiles: i32): void {
    store<i32>(changetype<usize>(this) + (cost << 2), this.tilesCosting(cost) + tiles, offsetof<Terrain>());
  }

  /** Moves `cheapest` and `dearest` inward to costs that some tile has. They depend on the map alone, never on its past. */
  narrowCosts(): void {
    while (this.dearest > 1 && this.tilesCosting(this.dearest) === 0) this.dearest--;
    this.cheapest = min(this.cheapest, this.dearest);
    while (this.cheapest < this.dearest && this.tilesCosting(this.cheapest) === 0) this.cheapest++;
  }

  setCost(spot: i32, cost: i32): void {
    this.tally(this.cost(spot), -1);
    this.tally(cost, 1);
    store<u8>(this.costs + this.tile(spot), cost);
    if (cost !== 0) this.cheapest = min(this.cheapest, cost);
    this.dearest = max(this.dearest, cost);
    this.narrowCosts();
  }

  addMark(spot: i32, mark: i32): void {
    store<u8>(this.marks + this.tile(spot), this.mark(spot) | mark);
  }
}

export const TERRAIN_BYTES: i32 = offsetof<Terrain>() + COST_LEVELS * sizeof<i32>();

export function initTerrain(
  terrain: Terrain,
  width: i32,
  height: i32,
  wrapX: bool,
  wrapY: bool,
  hex: i32,
  moves: i32,
  diagonalCost: f64,
  cornersNeeded: i32,
): void {
  terrain.setShape(width, height, wrapX, wrapY, hex, moves);
  const even = diagonalCost !== Math.SQRT2;
  terrain.rules = (hex ? HEXES : 0) | (even ? EVEN_DIAGONALS : 0) | (cornersNeeded < 2 ? CUT_CORNERS : 0);
  terrain.cornersNeeded = cornersNeeded;
  terrain.diagonalCost = diagonalCost;
  terrain.sidePrice = even ? EVEN_STRAIGHT : STRAIGHT;
  terrain.diagonalPrice = even ? <i64>(diagonalCost * <f64>EVEN_STRAIGHT) : DIAGONAL;
  // With four moves, the tile across a corner is two side steps away.
  if (moves === SIDES) terrain.diagonalPrice = 2 * STRAIGHT;
}

export function usePlanes(terrain: Terrain, costs: usize, marks: usize): void {
  terrain.costs = costs;
  terrain.marks = marks;
}

export function useLinks(terrain: Terrain, links: Links): void {
  terrain.links = links;
}

export function mindOccupied(terrain: Terrain, minded: bool): void {
  terrain.rules = (terrain.rules & ~OCCUPIED) | (minded ? OCCUPIED : 0);
}

export function barMethods(terrain: Terrain, methods: i32): void {
  terrain.barredMethods = methods;
}

/** A cost of REMOVED removes the link. */
export function setLink(terrain: Terrain, from: i32, to: i32, cost: i32): void {
  const links = terrain.links;
  const stepKind = terrain.isDiagonal(from, to) ? DIAGONAL_LINK : SIDE_LINK;
  links.set(from, to, cost, terrain.directionTo(from, to) === NO_DIRECTION ? PORTAL : stepKind);
  terrain.addMark(from, MARK_LINK_OUT);
  terrain.addMark(to, MARK_LINK_IN);
  terrain.rules = (terrain.rules & ~LINKS) | (links.portals ? PORTALS : 0) | (links.count > links.portals ? STEP_LINKS : 0);
}

/** Counts the tiles of each cost afresh, up to 16 equal ones at a time. */
export function tallyCosts(terrain: Terrain): void {
  const tiles = terrain.width * terrain.height;
  memory.fill(changetype<usize>(terrain) + offsetof<Terrain>(), 0, COST_LEVELS * sizeof<i32>());
  for (let tile = 0; tile < tiles; ) {
    const at = terrain.costs + tile;
    const run = min(ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), v128.load8_splat(at)))), min(LANES, tiles - tile));
    terrain.tally(load<u8>(at), run);
    tile += run;
  }
  terrain.cheapest = 1;
  terrain.dearest = COST_LEVELS - 1;
  terrain.narrowCosts();
}

export function tilesCosting(terrain: Terrain, cost: i32): i32 {
  return terrain.tilesCosting(cost);
}

export function cheapestCost(terrain: Terrain): i32 {
  return terrain.cheapest;
}

export function terrainRules(terrain: Terrain): i32 {
  return terrain.rules;
}
