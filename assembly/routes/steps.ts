// The legal steps out of a tile, or into it, one at a time: its neighbours in the order of directions, and then its portals.
import { NO_DIRECTION, NO_SPOT } from "../geometry";
import { Link, PORTAL } from "./links";
import { MARK_LINK_IN, MARK_LINK_OUT, Terrain } from "./terrain";

@unmanaged
export class Steps {
  terrain: Terrain;
  origin: i32;
  inward: bool;
  directionsLeft: i32;
  link: Link | null;
  /** The current step: the tile at its other end, the direction in which that lies, and its price. */
  other: i32;
  direction: i32;
  price: i64;

  /** A step inward may come from a blocked tile, since a unit that starts on one can leave it. */
  begin(terrain: Terrain, origin: i32, inward: bool): Steps {
    this.terrain = terrain;
    this.origin = origin;
    this.inward = inward;
    this.directionsLeft = terrain.directions;
    this.link = terrain.mark(origin) & (inward ? MARK_LINK_IN : MARK_LINK_OUT) ? terrain.links.chain(origin, inward) : null;
    return this;
  }

  /** False when there are no more. */
  next(): bool {
    const terrain = this.terrain;
    const origin = this.origin;
    const inward = this.inward;
    while (true) {
      const link = this.link;
      let other = NO_SPOT;
      if (this.directionsLeft) {
        this.direction = ctz(this.directionsLeft);
        this.directionsLeft &= this.directionsLeft - 1;
        other = terrain.beside(origin, this.direction);
      } else if (link) {
        this.direction = NO_DIRECTION;
        this.link = inward ? link.nextIn : link.nextOut;
        if (link.kind === PORTAL && link.cost > 0 && (inward ? link.to : link.from) === origin) other = inward ? link.from : link.to;
      } else return false;
      if (other === NO_SPOT) continue;
      this.other = other;
      this.price = terrain.stepPrice(select(other, origin, inward), select(origin, other, inward));
      if (this.price) return true;
    }
  }
}
