// What a search aims at, and its heuristic: a price that no way from a tile to the aim can beat, and that no step lowers by more
// than its own. It is the octile, Manhattan or hex distance at the price of the cheapest step, unless a portal could undercut that.
import { Spot } from "../geometry";
import { Landmarks } from "./landmarks";
import { NO_LIMIT } from "./prices";
import { PORTALS, STEP_LINKS } from "./rules";
import { Terrain } from "./terrain";

/** With up to so many portals, the heuristic of each tile counts the way to the closest. */
const FEW_PORTALS: i32 = 16;
/** With more than so many, looking at each would cost a short search more than it saves. */
const MANY_PORTALS: i32 = 4096;

@unmanaged
export class Aim {
  terrain: Terrain;
  /** Any tile within √rangeSquared of this one will do. */
  aimX: i32;
  aimY: i32;
  rangeSquared: i32;
  /** How far that disc reaches along an axis, and its greatest span in any direction. */
  rangeTiles: i32;
  rangeSpan: i64;
  /** The least price of a side step, and what a diagonal saves on two of them. Both are 0 for Dijkstra's search. */
  leastSide: i64;
  diagonalSaving: i64;
  /** The least price from the mouth of any portal to the aim, or NO_LIMIT. */
  portalFloor: i64;
  /** Whether the search follows steps from their far end, and so aims at the route's start. */
  backward: bool;
  /** The terrain's landmarks, if they steer this search, or 0. They bound the way to one tile of the aim, less a slack for the others. */
  landmarks: usize;
  landmarkEnd: i32;
  landmarkSlack: i64;

  aimAt(spot: i32, rangeSquared: i32, backward: bool): void {
    const terrain = this.terrain;
    this.aimNowhere(backward);
    this.aimX = Spot.x(spot);
    this.aimY = Spot.y(spot);
    let side = terrain.sidePrice * terrain.cheapest;
    let diagonal = terrain.diagonalPrice * terrain.cheapest;
    if (terrain.rules & STEP_LINKS) {
      diagonal = min(diagonal, terrain.sidePrice * terrain.links.cheapestDiagonal);
      side = min(min(side, diagonal), terrain.sidePrice * terrain.links.cheapestSide);
    }
    this.leastSide = side;
    this.diagonalSaving = max(0, 2 * side - diagonal);
    this.rangeSquared = rangeSquared;
    this.rangeTiles = <i32>sqrt(<f64>rangeSquared);
    for (let columns = this.rangeTiles; columns > 0; columns--) {
      this.rangeSpan = max(this.rangeSpan, this.leastSpan(columns, <i32>sqrt(<f64>(rangeSquared - columns * columns))));
    }
    if (terrain.rules & PORTALS) this.portalFloor = terrain.links.portals > MANY_PORTALS ? 0 : this.leastFromPortals();
  }

  /** Makes the search Dijkstra's. No tile is within its range. */
  aimNowhere(backward: bool): void {
    this.backward = backward;
    this.rangeSquared = -1;
    this.rangeSpan = 0;
    this.leastSide = 0;
    this.diagonalSaving = 0;
    this.portalFloor = NO_LIMIT;
    this.landmarks = 0;
  }

  @inline get aimed(): i32 {
    return Spot.at(this.aimX, this.aimY);
  }

  @inline leastSpan(columns: i32, rows: i32): i64 {
    return <i64>(columns + rows) * this.leastSide - <i64>min(columns, rows) * this.diagonalSaving;
  }

  /** The heuristic on squares without portals. */
  @inline squareHeuristic(x: i32, y: i32): i64 {
    const terrain = this.terrain;
    const columns = terrain.gapX(x, this.aimX);
    const rows = terrain.gapY(y, this.aimY);
    let span = this.leastSpan(columns, rows);
    if (this.rangeSquared > 0) {
      span = max(this.leastSpan(max(0, columns - this.rangeTiles), max(0, rows - this.rangeTiles)), span - this.rangeSpan);
    }
    return this.sharpened(span, y * terrain.width + x);
  }

  @inline private sharpened(span: i64, tile: i32): i64 {
    return this.landmarks ? max(span, changetype<Landmarks>(this.landmarks).bound(tile, this.landmarkEnd) - this.landmarkSlack) : span;
  }

  /** The heuristic under any rules. */
  heuristic(spot: i32): i64 {
    const overland = this.overland(spot);
    if (overland <= this.portalFloor) return overland;
    const links = this.terrain.links;
    if (links.portals > FEW_PORTALS) return this.portalFloor;
    let least = overland;
    let link = links.firstPortal;
    while (link) {
      least = min(least, this.leastBetween(spot, this.backward ? link.to : link.from) + this.portalFloor);
      link = link.nextOfKind;
    }
    return least;
  }

  private overland(spot: i32): i64 {
    if (!this.terrain.hex) return this.squareHeuristic(Spot.x(spot), Spot.y(spot));
    return this.sharpened(max(0, this.leastBetween(spot, this.aimed) - this.leastSide * this.rangeTiles), this.terrain.tile(spot));
  }

  private leastBetween(a: i32, b: i32): i64 {
    const terrain = this.terrain;
    if (terrain.hex) return this.leastSide * terrain.steps(a, b);
    return this.leastSpan(terrain.gapX(Spot.x(a), Spot.x(b)), terrain.gapY(Spot.y(a), Spot.y(b)));
  }

  private leastFromPortals(): i64 {
    let least = NO_LIMIT;
    let link = this.terrain.links.firstPortal;
    while (link) {
      least = min(least, this.terrain.sidePrice * link.cost + this.overland(this.backward ? link.from : link.to));
      link = link.nextOfKind;
    }
    return least;
  }
}
