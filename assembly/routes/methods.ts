// Chooses how to search for a route: the first method that serves the grid's rules and the query's. The general search serves all.
//
// A method has two functions. One says whether it serves, from the map and the query alone. The other searches from `space.start`
// to the aim, at prices up to `space.limit`: afresh if `space.fresh`, and else from where it paused. It leaves the route as spots
// at the end of the workspace and returns their number, or else one of outcomes.ts. Where it pauses makes no difference to the route.
import { aStarRoute, aStarServes } from "./astar/search";
import { bidirectionalRoute, bidirectionalServes } from "./bidirectional/search";
import { corridorsRoute, corridorsServes } from "./corridors/search";
import { generalRoute } from "./general/search";
import { jumpsRoute, jumpsServes } from "./jumps/search";
import { lineRoute, lineServes, straighten } from "./lines";
import { DECLINED } from "./outcomes";
import { preparedRoute, preparedServes } from "./prepared/query";
import { sweepsServes } from "./sweeps/choice";
import { sweepsRoute } from "./sweeps/search";
import { finishRoute } from "./trace";
import { Workspace } from "./workspace";

/** In the order in which they are tried. */
export const LINE: i32 = 0;
export const PREPARED: i32 = 1;
export const CORRIDORS: i32 = 2;
export const JUMPS: i32 = 3;
export const SWEEPS: i32 = 4;
export const BIDIRECTIONAL: i32 = 5;
export const A_STAR: i32 = 6;
export const GENERAL: i32 = 7;

export function isAllowed(space: Workspace, method: i32): bool {
  return !(space.terrain.barredMethods & (1 << method));
}

function serves(space: Workspace, method: i32): bool {
  if (method === GENERAL) return true;
  if (!isAllowed(space, method)) return false;
  if (method === LINE) return lineServes(space);
  if (method === PREPARED) return preparedServes(space);
  if (method === CORRIDORS) return corridorsServes(space);
  if (method === JUMPS) return jumpsServes(space);
  if (method === SWEEPS) return sweepsServes(space);
  if (method === BIDIRECTIONAL) return bidirectionalServes(space);
  return method === A_STAR && aStarServes(space);
}

function run(space: Workspace, method: i32): i32 {
  if (method === LINE) return lineRoute(space);
  if (method === PREPARED) return preparedRoute(space);
  if (method === CORRIDORS) return corridorsRoute(space);
  if (method === JUMPS) return jumpsRoute(space);
  if (method === SWEEPS) return sweepsRoute(space);
  if (method === BIDIRECTIONAL) return bidirectionalRoute(space);
  return method === A_STAR ? aStarRoute(space) : generalRoute(space);
}

/** Goes on with `space.method`, or those after it up to `last`. An edit between slices can hand a search on to a later one. */
export function searchRoute(space: Workspace, last: i32): i32 {
  for (; space.method <= last; space.method++, space.fresh = true) {
    const method = space.method;
    const count = serves(space, method) ? run(space, method) : DECLINED;
    if (count === DECLINED) continue;
    // A preparation leaves tile numbers and their cost.
    if (count <= 0 || method === PREPARED) return count;
    if (method !== LINE) straighten(space, count);
    finishRoute(space, count);
    return count;
  }
  return DECLINED;
}

/** Lists the spots that a search has looked at. Only A* goes tile by tile, so the other methods give their whole pages. */
export function listSearched(space: Workspace, list: usize, bytes: usize): i32 {
  return space.listReached(list, list + bytes, space.method > LINE && space.method < A_STAR);
}
