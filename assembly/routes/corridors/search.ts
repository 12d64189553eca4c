// Approximate routes: a search of the coarse graph marks a corridor of cells, and an exact search finds the cheapest route within it.
import { addSource, beginSearch, settleNext } from "../general/search";
import { Heap } from "../heap";
import { ARRIVED, DECLINED, NO_ROUTE, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { ALL_RULES, APPROXIMATE, FEWEST_TURNS, MANY_GOALS, PORTALS } from "../rules";
import { traceBack } from "../trace";
import { Workspace } from "../workspace";
import { Scout, scoutBytes } from "./scout";
import { DISTRICT, Table } from "./table";

/** In steps. On a shorter trip an exact search is as fast. */
const SHORTEST_TRIP: i32 = 64;
const SHORTEST_DISTRICT_TRIP: i32 = 160;
/** Units that the charts know nothing of may make a route this much dearer than the scout's bound. Past that, a better way is likely. */
const TOLERANCE: f32 = 1.01;

function tripSteps(space: Workspace): i32 {
  return space.terrain.steps(space.start, space.aimed) - 2 * space.rangeTiles;
}

export function corridorsServes(space: Workspace): bool {
  const terrain = space.terrain;
  if (!space.has(APPROXIMATE) || space.has(FEWEST_TURNS) || !space.needsOnly(ALL_RULES & ~(PORTALS | MANY_GOALS))) return false;
  // A district must not border on itself.
  if ((terrain.wrapX && terrain.width <= 1 << DISTRICT) || (terrain.wrapY && terrain.height <= 1 << DISTRICT)) return false;
  return tripSteps(space) >= SHORTEST_TRIP;
}

/** The general search, which passes over the tiles outside the corridor. */
function generalWithin(space: Workspace, scout: Scout): i32 {
  if (space.fresh) {
    beginSearch(space, space.limit, space.limit);
    addSource(space, space.start, 0);
  }
  while (!space.cramped) {
    if (space.arrived) return traceBack(space);
    if (Heap.isEmpty(space)) return NO_ROUTE;
    if (space.overBudget) return PAUSED;
    if (scout.holds(load<i32>(space.end - 8) & ~(1 << 30))) settleNext(space);
    else Heap.pop(space);
  }
  return OUT_OF_ROOM;
}

function refine(space: Workspace, scout: Scout): i32 {
  const limit = space.limit;
  space.limit = min(limit, <i64>(scout.bound * TOLERANCE * <f32>space.terrain.sidePrice));
  const count = generalWithin(space, scout);
  space.limit = limit;
  return count === NO_ROUTE ? DECLINED : count;
}

function searchWith(space: Workspace, scout: Scout): i32 {
  if (space.fresh) {
    space.reset(0);
    if (!space.fits(0)) return OUT_OF_ROOM;
  }
  scout.survey.table = Table.of(space.terrain);
  if (space.fresh) scout.begin(space, tripSteps(space) >= SHORTEST_DISTRICT_TRIP);
  if (!scout.done) {
    const outcome = scout.advance();
    if (outcome !== ARRIVED) return outcome;
    space.fresh = true;
  }
  return refine(space, scout);
}

export function corridorsRoute(space: Workspace): i32 {
  const arena = space.arena;
  if (space.end - arena < <usize>scoutBytes(space)) return OUT_OF_ROOM;
  // The scout lies below the arena, so that it outlasts the reset with which each search begins.
  space.arena += scoutBytes(space);
  const count = searchWith(space, changetype<Scout>(arena));
  space.arena = arena;
  return count;
}
