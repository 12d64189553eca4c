// The tiles within a movement budget, by Dijkstra's search.
import { NO_SPOT } from "../geometry";
import { Words } from "../support/words";
import { aStar, aStarServes } from "./astar/search";
import { searchForward } from "./general/search";
import { A_STAR, GENERAL, isAllowed } from "./methods";
import { OUT_OF_ROOM } from "./outcomes";
import { costOfPrice } from "./prices";
import { ALL_WORK, beginRoute } from "./route";
import { parentOf } from "./trace";
import { Node, Workspace } from "./workspace";

/** Lists the tiles at the end of the workspace, in no order. Returns their number, or OUT_OF_ROOM. */
export function findReachable(space: Workspace, start: i32, maxCost: f64, options: i32): i32 {
  beginRoute(space, start, start, maxCost, 0, options);
  space.aimNowhere(false);
  space.expanded = 0;
  space.budget = ALL_WORK;
  space.method = isAllowed(space, A_STAR) && aStarServes(space) ? A_STAR : GENERAL;
  if ((space.method === A_STAR ? aStar(space, true) : searchForward(space, true)) === OUT_OF_ROOM) return OUT_OF_ROOM;
  const count = space.listReached(space.top, space.end, false);
  if (count === OUT_OF_ROOM) return OUT_OF_ROOM;
  space.totalExpanded += space.expanded;
  const spots = changetype<Words>(space.top);
  for (let i = 1; i <= count; i++) store<i32>(space.end - (i << 2), space.terrain.tile(spots.get(count - i)));
  return count;
}

/** The cost at which the last search reached a tile. */
export function reachedCost(space: Workspace, tile: i32): f64 {
  return costOfPrice(Node.price(space.peek(space.terrain.spot(tile))), space.terrain.sidePrice);
}

/** The tile from which it did so, or -1 for its start. */
export function reachedFrom(space: Workspace, tile: i32): i32 {
  const spot = space.terrain.spot(tile);
  return spot === space.start ? NO_SPOT : space.terrain.tile(parentOf(space, spot, space.peek(spot)));
}
