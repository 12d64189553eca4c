// The tiles that every route from a start to the goals needs, where links make steps one-way.
//
// They all lie on any one path, or at the corners of its diagonals. A flood sets out from each tile of the path in turn, off the
// path, and notes the farthest tile of the path that it touches. A tile that no earlier flood got past is a cut. The floods share
// their marks, so together they take one pass. Each corner is blocked for a moment, to see whether there is a way round.
//
// A start that is done counts as a goal for the rest, which keeps their floods short. That hides no cut: a tile that parts a later
// start from the true goals, and not from this one, parts this one from them too.
import { NO_SPOT, SIDES, Spot } from "../../geometry";
import { Words } from "../../support/words";
import { MARK_LINK_OUT, Terrain } from "../terrain";
import { Workspace } from "../workspace";

/** The place of a goal that is off the path. Places on it count from 1 at the start. */
const GOAL: i32 = i32.MAX_VALUE;
/** The place of a tile that is known to reach no goal. */
const CUT_OFF: i32 = -1;

/** Whether a link leaves any tile within so many columns and rows. */
function isNearLink(terrain: Terrain, spot: i32, reach: i32): bool {
  for (let y = Spot.y(spot) - reach; y <= Spot.y(spot) + reach; y++) {
    for (let x = Spot.x(spot) - reach; x <= Spot.x(spot) + reach; x++) {
      const near = terrain.wrapped(x, y);
      if (near !== NO_SPOT && terrain.mark(near) & MARK_LINK_OUT) return true;
    }
  }
  return false;
}

@unmanaged
class Cutter {
  space: Workspace;
  /** By tile: its place, the number of the last flood that reached it, and the tile that the first flood came from. */
  places: Words;
  floods: Words;
  parents: Words;
  /** Spots. */
  queue: Words;
  path: Words;
  flood: i32;
  /** How many tiles the last flood queued. */
  queued: i32;
  length: i32;

  @inline place(spot: i32): i32 {
    return this.places.get(this.space.terrain.tile(spot));
  }

  /**
   * Spreads the current flood from a tile, stopping on tiles with a place beyond `passed`. Returns the one with the farthest
   * place, or NO_SPOT. It ends early on one beyond `enough`.
   */
  spread(from: i32, passed: i32, enough: i32): i32 {
    const terrain = this.space.terrain;
    let farthest = NO_SPOT;
    this.floods.set(terrain.tile(from), this.flood);
    this.queue.set(0, from);
    this.queued = 1;
    for (let next = 0; next < this.queued; next++) {
      const spot = this.queue.get(next);
      const steps = this.space.steps.begin(terrain, spot, false);
      this.space.totalScanned++;
      // Away from links, side steps go wherever a diagonal that needs an open corner does.
      if (terrain.joiningDirections !== terrain.directions && !isNearLink(terrain, spot, 1))
        steps.directionsLeft = terrain.joiningDirections;
      while (steps.next()) {
        const tile = terrain.tile(steps.other);
        if (this.floods.get(tile) === this.flood) continue;
        this.parents.set(tile, spot);
        const place = this.places.get(tile);
        if (place > enough) return steps.other;
        if (place > passed) {
          if (farthest === NO_SPOT || place > this.place(farthest)) farthest = steps.other;
        } else if (place !== CUT_OFF) {
          this.floods.set(tile, this.flood);
          this.queue.set(this.queued++, steps.other);
        }
      }
    }
    return farthest;
  }

  /** A fresh flood, for any tile with a place beyond this one. */
  seekBeyond(place: i32, from: i32): i32 {
    this.flood++;
    return this.spread(from, place, place);
  }

  /** False if the start reaches no goal. The path's one goal is its last tile. */
  findPath(start: i32): bool {
    const terrain = this.space.terrain;
    const goal = this.seekBeyond(0, start);
    if (goal === NO_SPOT) {
      for (let index = 0; index < this.queued; index++) this.places.set(terrain.tile(this.queue.get(index)), CUT_OFF);
      return false;
    }
    this.length = 1;
    for (let spot = goal; spot !== start; spot = this.parents.get(terrain.tile(spot))) this.length++;
    for (let spot = goal, place = this.length; place > 0; place--, spot = this.parents.get(terrain.tile(spot))) {
      this.path.set(place, spot);
      this.places.set(terrain.tile(spot), place);
    }
    return true;
  }

  erasePath(): void {
    for (let place = 1; place <= this.length; place++) {
      this.places.set(this.space.terrain.tile(this.path.get(place)), place === 1 || place === this.length ? GOAL : 0);
    }
  }

  markPath(cuts: usize): void {
    this.flood++;
    for (let place = 1, farthest = 1; place < this.length && farthest !== GOAL; place++) {
      farthest = max(farthest, this.place(this.spread(this.path.get(place), place, GOAL - 1)));
      if (farthest === place + 1) store<u8>(cuts + this.space.terrain.tile(this.path.get(farthest)), 1);
    }
  }

  /** Whether a way is left when a tile is blocked. The path is followed, and a flood finds a way round each step that it has lost. */
  managesWithout(tile: i32): bool {
    const terrain = this.space.terrain;
    const cost = load<u8>(terrain.costs + tile);
    store<u8>(terrain.costs + tile, 0);
    let place = 1;
    while (place < this.length) {
      let next = this.path.get(place + 1);
      if (!terrain.stepPrice(this.path.get(place), next)) next = this.seekBeyond(place, this.path.get(place));
      // One-way steps may lead into a dead end that a way from the start avoids.
      if (next === NO_SPOT) next = this.seekBeyond(place, this.path.get(1));
      if (next === NO_SPOT) break;
      place = this.place(next);
    }
    store<u8>(terrain.costs + tile, cost);
    return place >= this.length;
  }

  /** The floods take diagonals only beside a link, so only near one can a tile matter as a corner. */
  markCorners(cuts: usize): void {
    const terrain = this.space.terrain;
    for (let place = 1; place <= this.length; place++) {
      for (let side = 0; side <= SIDES; side++) {
        const corner = side === SIDES ? this.path.get(place) : terrain.openBeside(this.path.get(place), side);
        if (corner === NO_SPOT || !isNearLink(terrain, corner, 2)) continue;
        const tile = terrain.tile(corner);
        if (!load<u8>(cuts + tile) && !this.managesWithout(tile)) store<u8>(cuts + tile, 1);
      }
    }
  }
}

/** `spots` lists the starts and then the goals. It takes no more room than `findCuts`. */
export function findDirectedCuts(space: Workspace, spots: Words, startCount: i32, count: i32): void {
  const terrain = space.terrain;
  const tiles = terrain.width * terrain.height;
  space.reset(0);
  const cuts = space.take((tiles + 3) & ~3);
  const cutter = changetype<Cutter>(space.take(offsetof<Cutter>()));
  const planes = changetype<Words>(space.top);
  memory.fill(cuts, 0, space.top - cuts + 2 * tiles * sizeof<i32>());
  cutter.space = space;
  cutter.places = planes;
  cutter.floods = planes.from(tiles);
  cutter.parents = planes.from(2 * tiles);
  cutter.queue = planes.from(3 * tiles);
  cutter.path = planes.from(4 * tiles);

  for (let i = startCount; i < count; i++) cutter.places.set(terrain.tile(spots.get(i)), GOAL);
  for (let i = 0; i < startCount; i++) {
    if (cutter.place(spots.get(i)) !== 0 || !cutter.findPath(spots.get(i))) continue;
    cutter.markPath(cuts);
    if (terrain.joiningDirections !== terrain.directions) cutter.markCorners(cuts);
    cutter.erasePath();
  }
}
