// Approximate routes: a search of the coarse graph marks a corridor of cells, and an exact search finds the cheapest route within it.
import { bidirectionalServes } from "../bidirectional/search";
import { addSource, beginSearch, nextSpot, settleNext } from "../general/search";
import { Heap } from "../heap";
import { suitsJumps } from "../jumps/bitboards";
import { jumpsServes } from "../jumps/search";
import { ARRIVED, DECLINED, NO_ROUTE, OUT_OF_ROOM, PAUSED, SHUT_IN } from "../outcomes";
import { APPROXIMATE, BLOCKED, FEWEST_TURNS, MANY_GOALS, PORTALS, STEP_LINKS, STOPS } from "../rules";
import { isSpeckled, sweepsCanServe, sweepsServes } from "../sweeps/choice";
import { sweepsWithin } from "../sweeps/search";
import { Terrain } from "../terrain";
import { traceBack } from "../trace";
import { Workspace } from "../workspace";
import { Scout, scoutBytes } from "./scout";
import { DISTRICT, Table } from "./table";

/** In steps. On a shorter trip an exact search is about as fast. On speckle, or steered by landmarks, that holds for longer. */
const SHORTEST_TRIP: i32 = 96;
const SHORTEST_SURE_GAIN: i32 = 768;
/** Units that the charts know nothing of may make a route this much dearer than the scout's bound. Past that, a better way is likely. */
const TOLERANCE: f32 = 1.01;

/** Whether a long enough query with these options needs the table. */
export function suitsCorridors(terrain: Terrain, options: i32): bool {
  const rules = options | terrain.rules;
  if (!(rules & APPROXIMATE) || rules & (PORTALS | MANY_GOALS | FEWEST_TURNS)) return false;
  // A district must not border on itself.
  if ((terrain.wrapX && terrain.width <= 1 << DISTRICT) || (terrain.wrapY && terrain.height <= 1 << DISTRICT)) return false;
  // Where jump points serve, they are faster. Tests bar them.
  return !suitsJumps(terrain) || (rules & (BLOCKED | STOPS | STEP_LINKS)) !== 0 || terrain.barredMethods !== 0;
}

export function corridorsServes(space: Workspace): bool {
  if (!suitsCorridors(space.terrain, space.options) || (jumpsServes(space) && !space.terrain.barredMethods)) return false;
  const steps = space.terrain.steps(space.start, space.aimed) - 2 * space.rangeTiles;
  if (steps < SHORTEST_TRIP) return false;
  if (steps >= SHORTEST_SURE_GAIN || space.terrain.barredMethods) return true;
  // A* is the one exact search that a corridor beats even there.
  return !(space.landmarks !== 0 || isSpeckled(space)) || !(sweepsServes(space) || bidirectionalServes(space));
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
    if (scout.holds(nextSpot(space))) settleNext(space);
    else Heap.pop(space);
  }
  return OUT_OF_ROOM;
}

function refine(space: Workspace, scout: Scout): i32 {
  const limit = space.limit;
  space.limit = min(limit, <i64>(scout.bound * TOLERANCE * <f32>space.terrain.sidePrice));
  let count = scout.swept && sweepsCanServe(space) ? sweepsWithin(space, scout.corridor) : DECLINED;
  // The sweeps lack a few rules, and give up on very dear routes.
  if (count === DECLINED) {
    if (scout.swept) space.fresh = true;
    scout.swept = false;
    count = generalWithin(space, scout);
  }
  space.limit = limit;
  return count === NO_ROUTE || count === SHUT_IN ? DECLINED : count;
}

function searchWith(space: Workspace, scout: Scout): i32 {
  if (space.fresh) space.reset(0);
  if (space.cramped) return OUT_OF_ROOM;
  scout.survey.table = Table.of(space.terrain);
  if (space.fresh) scout.begin(space);
  if (!scout.done) {
    const outcome = scout.advance();
    if (outcome !== ARRIVED) return outcome;
    space.fresh = true;
    scout.swept = true;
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
