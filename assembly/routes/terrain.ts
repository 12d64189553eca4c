// A grid as the kernels see it: one byte of cost per tile, row by row, and how tiles join.
//
// A "spot" is a tile as (y << 16 | x), which saves a division wherever both coordinates are needed.
// A "price" is a cost in whole units, STRAIGHT to a side step of cost 1 and DIAGONAL to a corner step. Their ratio is a convergent
// of √2, so prices sort like the true costs, ties stay exact ties, and the dearest route of the largest map is below 2⁶⁰.

export const STRAIGHT: i64 = 38613965;
export const DIAGONAL: i64 = 54608393;
export const NO_LIMIT: i64 = ((<i64>1) << 60) - 1;
export const NO_SPOT: i32 = -1;

/** Directions run north, east, south, west, then north-east, south-east, south-west, north-west. */
export const SIDES: i32 = 4;
export const OPPOSITE: i32 = 2;
const STEPS_X = memory.data<i8>([0, 1, 0, -1, 1, 1, -1, -1]);
const STEPS_Y = memory.data<i8>([-1, 0, 1, 0, -1, 1, 1, -1]);

const COST_LEVELS: i32 = 256;
const LANES: i32 = 16;

export class Spot {
  @inline static at(x: i32, y: i32): i32 {
    return (y << 16) | x;
  }
  @inline static x(spot: i32): i32 {
    return spot & 0xffff;
  }
  @inline static y(spot: i32): i32 {
    return spot >> 16;
  }
}

export class Direction {
  @inline static x(direction: i32): i32 {
    return load<i8>(direction, STEPS_X);
  }
  @inline static y(direction: i32): i32 {
    return load<i8>(direction, STEPS_Y);
  }
  @inline static price(direction: i32): i64 {
    return select<i64>(STRAIGHT, DIAGONAL, direction < SIDES);
  }
}

/** Followed by the number of tiles of each cost. */
@unmanaged
export class Terrain {
  costs: usize;
  labels: usize;
  width: i32;
  height: i32;
  moves: i32;
  wrapX: bool;
  wrapY: bool;
  /** The lowest and highest cost among open tiles. */
  cheapest: i32;
  dearest: i32;
  /** The highest region label in use. */
  lastLabel: u32;
  /** Expansions spent on mending labels since they were last read. */
  mendingWork: i32;
  /** What preparation has built, or 0. */
  hierarchy: usize;
  landmarks: usize;
  /** Tiles up to this far apart are searched without either. */
  closeBy: i32;

  @inline tile(spot: i32): i32 {
    return Spot.y(spot) * this.width + Spot.x(spot);
  }
  @inline spot(tile: i32): i32 {
    return Spot.at(tile % this.width, tile / this.width);
  }
  @inline cost(spot: i32): i32 {
    return load<u8>(this.costs + this.tile(spot));
  }
  @inline costAt(x: i32, y: i32): i32 {
    return load<u8>(this.costs + y * this.width + x);
  }
  @inline label(spot: i32): u32 {
    return load<u32>(this.labels + (this.tile(spot) << 2));
  }
  @inline setLabel(spot: i32, label: u32): void {
    store<u32>(this.labels + (this.tile(spot) << 2), label);
  }

  /** Brings a column that is at most one map off back onto the map, or gives -1. */
  @inline column(x: i32): i32 {
    if (<u32>x < <u32>this.width) return x;
    return this.wrapX ? (x < 0 ? x + this.width : x - this.width) : -1;
  }
  @inline row(y: i32): i32 {
    if (<u32>y < <u32>this.height) return y;
    return this.wrapY ? (y < 0 ? y + this.height : y - this.height) : -1;
  }

  /** Columns between two columns, the short way round. */
  @inline gapX(a: i32, b: i32): i32 {
    const gap = abs(a - b);
    return this.wrapX ? min(gap, this.width - gap) : gap;
  }
  @inline gapY(a: i32, b: i32): i32 {
    const gap = abs(a - b);
    return this.wrapY ? min(gap, this.height - gap) : gap;
  }

  /** The price of crossing so many columns and rows of cost 1. */
  @inline span(columns: i32, rows: i32): i64 {
    const saving = this.moves === SIDES ? <i64>0 : 2 * STRAIGHT - DIAGONAL;
    return <i64>(columns + rows) * STRAIGHT - <i64>min(columns, rows) * saving;
  }

  /** Whether the nine tiles around one, which is not on an edge, all have this cost. It compares three bytes of each row at once. */
  @inline level(x: i32, y: i32, cost: i32): bool {
    const width = this.width;
    const at = this.costs + y * width + x - 1;
    const three = cost * 0x010101;
    return ((load<i32>(at - width) ^ three) | (load<i32>(at) ^ three) | (load<i32>(at + width) ^ three)) << 8 === 0;
  }

  /** Whether a tile is at least `margin` tiles from every edge. */
  @inline inland(x: i32, y: i32, margin: i32): bool {
    return ((x - margin) | (y - margin) | (this.width - 1 - margin - x) | (this.height - 1 - margin - y)) >= 0;
  }

  /** The spot at coordinates that may need wrapping, or NO_SPOT off the map. */
  wrapped(x: i32, y: i32): i32 {
    x = this.column(x);
    y = this.row(y);
    return (x | y) < 0 ? NO_SPOT : Spot.at(x, y);
  }

  beside(spot: i32, direction: i32): i32 {
    return this.wrapped(Spot.x(spot) + Direction.x(direction), Spot.y(spot) + Direction.y(direction));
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
}

export const TERRAIN_BYTES: i32 = offsetof<Terrain>() + COST_LEVELS * sizeof<i32>();

export function initTerrain(
  terrain: Terrain,
  costs: usize,
  labels: usize,
  width: i32,
  height: i32,
  wrapX: bool,
  wrapY: bool,
  moves: i32,
): void {
  terrain.costs = costs;
  terrain.labels = labels;
  terrain.width = width;
  terrain.height = height;
  // Wrapping a side of one tile would only join each tile with itself.
  terrain.wrapX = wrapX && width > 1;
  terrain.wrapY = wrapY && height > 1;
  terrain.moves = moves;
}

/** Counts the tiles of each cost, up to 16 equal ones at a time. */
export function tallyCosts(terrain: Terrain): void {
  const tiles = terrain.width * terrain.height;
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

/** Splits a price into its two sums again: DIAGONAL² is -1 modulo STRAIGHT. */
export function costOfPrice(price: i64): f64 {
  const rest = price % STRAIGHT;
  if (rest === 0) return <f64>(price / STRAIGHT);
  const diagonal = ((STRAIGHT - rest) * DIAGONAL) % STRAIGHT;
  return <f64>((price - diagonal * DIAGONAL) / STRAIGHT) + <f64>diagonal * Math.SQRT2;
}

/** The highest price whose cost is within `maxCost`. */
export function priceLimit(maxCost: f64): i64 {
  const roundingMargin = 1 + 1e-15;
  const limit = maxCost * <f64>STRAIGHT * roundingMargin;
  if (limit >= <f64>NO_LIMIT) return NO_LIMIT;
  let price = <i64>limit;
  // Only a price within rounding of the limit needs its exact cost. Those lie 1 / STRAIGHT apart, so this loop is short.
  while (<f64>price * roundingMargin * roundingMargin > limit && costOfPrice(price) > maxCost) price--;
  return price;
}
