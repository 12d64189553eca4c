// Whether a tile that has opened or got cheaper since the hierarchy was built could give a cheaper route than the hierarchy's.
//
// Such a route enters one of those tiles, or cuts past it. Up to the first of them and from the last, it is a way that the hierarchy
// knows, and that costs no less than it did:
//
//   start ──hierarchy──▶ □ first ··lower bound··▶ last □ ──hierarchy──▶ end        □ is a tile on a side of it that was open
//
// Lower bounds alone rule out most pairs of tiles. Only for the rest is the hierarchy asked.
import { NO_SPOT, SIDES, Spot } from "../../geometry";
import { Landmarks } from "../landmarks";
import { Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { weighRoute } from "./climb";
import { Hierarchy } from "./hierarchy";
import { Preparation } from "./preparation";
import { Search } from "./search";

/** Past so many climbs, an ordinary search is the quicker way to find out. */
const MOST_CLIMBS: i32 = 12;
/** More than the share by which the hierarchy's diagonal exceeds √2. */
const ROUNDING: f64 = 1e-9;

function leastCost(terrain: Terrain, from: i32, to: i32): f64 {
  let price = terrain.span(terrain.gapX(Spot.x(from), Spot.x(to)), terrain.gapY(Spot.y(from), Spot.y(to))) * terrain.cheapest;
  const landmarks = Preparation.of(terrain).landmarks;
  if (landmarks) price = max(price, changetype<Landmarks>(landmarks).bound(terrain.tile(from), terrain.tile(to)));
  return f64(price) / f64(terrain.sidePrice);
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
    if (search.climbs++ >= MOST_CLIMBS) return 0;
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
  search.climbs = 0;
  for (let index = 0; index < hierarchy.cheaperCount; index++) {
    const first = hierarchy.cheaperSpot(index);
    // A route that only cuts past a tile spares at most that tile's own cost.
    const own = f64(terrain.cost(first));
    if (!own || leastCost(terrain, space.start, first) - own + leastToAim(space, first) >= cost) continue;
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

function leastToAim(space: Workspace, spot: i32): f64 {
  return f64(space.heuristic(spot)) / f64(space.terrain.sidePrice);
}
