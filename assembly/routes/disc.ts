// The tiles within a distance of a centre, one at a time, row by row.
import { NO_SPOT, Spot } from "../geometry";
import { PORTALS } from "./rules";
import { Terrain } from "./terrain";

/** No step crosses a ring so many tiles wide. */
const RIM: i32 = 2;

@unmanaged
export class Disc {
  /** The current tile, and how many columns and rows it lies from the centre. */
  spot: i32;
  private x: i32;
  private y: i32;
  private lastX: i32;
  private lastY: i32;
  private terrain: Terrain;
  private centre: i32;
  /** Squared distances. Tiles closer than `hollow` are left out. */
  private outer: i32;
  private hollow: i32;

  /** With `entrances`, it may leave out the tiles that no way from outside can come to first. */
  begin(terrain: Terrain, centre: i32, rangeSquared: i32, entrances: bool): Disc {
    const reach = <i32>sqrt(<f64>rangeSquared);
    const depth = entrances && !(terrain.rules & PORTALS) ? max(0, reach - RIM) : 0;
    this.terrain = terrain;
    this.centre = centre;
    this.outer = rangeSquared;
    this.hollow = depth * depth;
    this.lastY = min(reach, terrain.height >> <i32>terrain.wrapY);
    this.y = -this.lastY - 1;
    this.x = this.lastX = 0;
    return this;
  }

  /** False when there are no more. Half way round a map that wraps, a tile can come twice. */
  next(): bool {
    const terrain = this.terrain;
    while (this.x++ < this.lastX || this.beginRow()) {
      const spot = terrain.wrapped(Spot.x(this.centre) + this.x, Spot.y(this.centre) + this.y);
      const distance = spot === NO_SPOT ? i32.MAX_VALUE : terrain.distanceSquared(spot, this.centre);
      this.spot = spot;
      // On to the rim's other side. A row of hexes may be lopsided by one.
      if (distance < this.hollow) this.x = max(this.x, -this.x - 1);
      else if (distance <= this.outer) return true;
    }
    return false;
  }

  private beginRow(): bool {
    if (++this.y > this.lastY) return false;
    const terrain = this.terrain;
    const halfChord = <i32>sqrt(<f64>(this.outer - (terrain.hex ? 0 : this.y * this.y)));
    this.lastX = min(halfChord, terrain.width >> <i32>terrain.wrapX);
    this.x = -this.lastX;
    return true;
  }
}
