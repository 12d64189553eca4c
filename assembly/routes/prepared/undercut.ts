// Whether a tile that has opened or got cheaper since the hierarchy was built could give a cheaper route than the hierarchy's.
//
// Such a route enters one of those tiles, or cuts past it. Up to the first of them and from the last, it is a way that the hierarchy
// knows, and that costs no less than it did:
//
//   start ──hierarchy──▶ □ first ··lower bound··▶ last □ ──hierarchy──▶ end
//
// A □ is any tile that was open, on a side of the cheaper one. Lower bounds alone rule out most pairs of tiles, and only for
// the rest is the hierarchy asked.
import { NO_SPOT, SIDES, Spot } from "../../geometry";
import { Landmarks } from "../landmarks";
import { Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { weighRoute } from "./climb";
import { Hierarchy } from "./hierarchy";
import { Preparation } from "./preparation";
import { Search } from "./search";

/** Past so many climbs, or so many of their expansions for each step of the trip, an ordinary search is the quicker way to find out. */
const MOST_CLIMBS: i32 = 12;
const EXPANSIONS_PER_STEP: i32 = 4;
/** More than the share by which the hierarchy's diagonal exceeds √2. */
const ROUNDING: f64 = 1e-9;

function leastCost(terrain: Terrain, from: i32, to: i32): f64 {
  let price = terrain.span(terrain.gapX(Spot.x(from), Spot.x(to)), terrain.gapY(Spot.y(from), Spot.y(to))) * terrain.cheapest;
  const landmarks = Preparation.of(terrain).landmarks;
  if (landmarks) price = max(price, changetype<Landmarks>(landmarks).bound(terrain.tile(from), terrain.tile(to)));
  return f64(price) / f64(terrain.sidePrice);
}

function leastToAim(space: Workspace, spot: i32): f64 {
  return f64(space.heuristic(spot)) / f64(space.terrain.sidePrice);
}

/** Whether lower bounds allow a cheaper route by a tile. One that only cuts past it spares at most the tile's own cost. */
function isSuspect(space: Workspace, spot: i32, cost: f64): bool {
  const own = f64(space.terrain.cost(spot));
  return own > 0 && leastCost(space.terrain, space.start, spot) - own + leastToAim(space, spot) < cost;
}

/** The least old cost from the start to a side of a tile, or else from there to the aim. It is 0 where that is not known. */
function oldCostBeside(space: Workspace, hierarchy: Hierarchy, search: Search, spot: i32, fromStart: bool): f64 {
  const terrain = space.terrain;
  const far = fromStart ? space.start : space.aimed;
  const rangeSquared = fromStart ? 0 : space.rangeSquared;
  let least = Infinity;
  for (let side = -1; side < SIDES; side++) {
    const near = side < 0 ? spot : terrain.openBeside(spot, side);
    if (near === NO_SPOT) continue;
    if (terrain.distanceSquared(near, far) <= rangeSquared) return 0;
    if (side < 0 || !hierarchy.wasOpen(near)) continue;
    if (search.climbsLeft-- <= 0) return 0;
    weighRoute(hierarchy, search, near, far, rangeSquared);
    if (search.failed) return 0;
    const ends = fromStart ? f64(terrain.cost(far)) : f64(terrain.cost(near)) / 2;
    least = min(least, hierarchy.costOf(search.best) - (hierarchy.uniformCost ? 0 : ends));
  }
  return least;
}

export function mayBeUndercut(space: Workspace, hierarchy: Hierarchy, search: Search, cost: f64): bool {
  const terrain = space.terrain;
  const toBeat = cost * (1 + ROUNDING);
  search.climbsLeft = min(MOST_CLIMBS, (EXPANSIONS_PER_STEP * terrain.steps(space.start, space.aimed)) / (1 + search.expansions));
  for (let index = 0, suspects = 0; index < hierarchy.cheaperCount; index++) {
    suspects += i32(isSuspect(space, hierarchy.cheaperSpot(index), cost));
    if (suspects > search.climbsLeft) return true;
  }
  for (let index = 0; index < hierarchy.cheaperCount; index++) {
    const first = hierarchy.cheaperSpot(index);
    if (!isSuspect(space, first, cost)) continue;
    const own = f64(terrain.cost(first));
    // A diagonal onto a cheaper tile can cost less than the step to its side.
    const before = oldCostBeside(space, hierarchy, search, first, true) - max(0, f64(hierarchy.uniformCost) - own);
    for (let other = 0; other < hierarchy.cheaperCount; other++) {
      const last = hierarchy.cheaperSpot(other);
      if (!terrain.cost(last)) continue;
      const through = before + leastCost(terrain, first, last) - f64(terrain.cost(last));
      if (through + leastToAim(space, last) >= toBeat) continue;
      if (max(before, through) + oldCostBeside(space, hierarchy, search, last, false) < toBeat) return true;
    }
  }
  return false;
}
