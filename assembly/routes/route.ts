// One route, in stages that can each pause. Most routes take a straight line, or one look at the region labels and a search.
//
// The rest is for goals that may be cut off. Proving that from one side can take the whole map, where the other side is a small
// room or a ring of units. So the two sides take turns, on allowances that grow, and the work goes by the smaller:
//
//   from the goal                                            from the start
//   SCAN the labels for the closest end          ⇄           ROAM over all that the start can reach
//   PEEK for a pocket that labels cannot show    ⇄           SEARCH for the route
//   PROBE it, which marks its tiles for the scan
//
// There is seldom a pocket, so PEEK has short turns and leaves the search as it stands. Any other stage makes it start again.
// A SEARCH from both ends can find the pocket by itself, and then hands on to PROBE as PEEK does.
// Only SEARCH gives a route, so the route is the same whichever stage found out where it ends.
import { Words } from "../support/words";
import { aStar, aStarServes } from "./astar/search";
import { beginScan, scanForEnd } from "./ends";
import { searchBackward, searchForward } from "./general/search";
import { fewestTurns } from "./general/turns";
import { A_STAR, GENERAL, isAllowed, LINE, searchRoute } from "./methods";
import { ARRIVED, DECLINED, EXHAUSTED, NO_ROUTE, OUT_OF_ROOM, PAUSED, SHUT_IN } from "./outcomes";
import { peekForPocket } from "./pocket";
import { NO_LIMIT, priceLimit } from "./prices";
import { mayConnect, noteWastedWork, patienceWithoutLabels } from "./regions/regions";
import { BLOCKED, FEWEST_TURNS, LINKS, MANY_GOALS, NEAREST, OCCUPIED, RANGE, SLICED, STOPS } from "./rules";
import { finishRoute, seeRoute } from "./trace";
import { Workspace } from "./workspace";

const GLANCE: i32 = 0;
const SCAN: i32 = 1;
const ROAM: i32 = 2;
const PEEK: i32 = 3;
const PROBE: i32 = 4;
const SEARCH: i32 = 5;
/** For the fewest turns: find all cheapest routes, and choose among them. */
const SETTLE_TIES: i32 = 6;
const DRAW_LEGS: i32 = 7;

/** Returned by a stage that has handed on to another. */
const HANDED_ON: i32 = -10;

export const ALL_WORK: i32 = 1 << 30;
/** The rules under which region labels can promise too much. */
const UNLABELLED: i32 = BLOCKED | OCCUPIED | STOPS | LINKS;
const FIRST_TURN: i32 = 12;
/** A stage that starts again at each turn needs them to grow fast. */
const TURN_GROWTH: i64 = 4;
const PEEK_GROWTH: i64 = 2;
/** For each tile of a peek, a search may expand so many, and one more for each step of the trip. */
const LEAST_SEARCH_SHARE: i32 = 16;
const MOST_SEARCH_SHARE: i32 = 128;

function enter(space: Workspace, stage: i32, allowance: i32): i32 {
  space.stage = stage;
  space.allowance = allowance;
  space.fresh = true;
  return HANDED_ON;
}

function lengthenTurn(space: Workspace, factor: i64): void {
  space.turn = <i32>min(factor * space.turn, <i64>ALL_WORK);
}

function searchTurn(space: Workspace): i32 {
  const share = min(LEAST_SEARCH_SHARE + space.terrain.steps(space.start, space.goal), MOST_SEARCH_SHARE);
  return <i32>min(<i64>share * space.turn, <i64>ALL_WORK);
}

function aimAtGoal(space: Workspace): void {
  space.options = (space.options & ~RANGE) | (space.goalRangeSquared > 0 ? RANGE : 0);
  space.aimAt(space.goal, space.goalRangeSquared, false);
}

function enterSearch(space: Workspace, certain: bool): i32 {
  space.certain = certain;
  space.method = LINE;
  return enter(space, SEARCH, certain || !space.has(UNLABELLED) ? ALL_WORK : searchTurn(space));
}

function found(space: Workspace, count: i32): i32 {
  return count > 2 && space.has(FEWEST_TURNS) ? enter(space, SETTLE_TIES, ALL_WORK) : count;
}

function stayPut(space: Workspace): i32 {
  space.reset(0);
  store<i32>(space.end - sizeof<i32>(), space.start);
  finishRoute(space, 1);
  return 1;
}

/** An edit between slices has cut off the end that an earlier stage found. Starting again might never end, so `nearest` stays put. */
function loseEnd(space: Workspace): i32 {
  if (!space.has(NEAREST)) return NO_ROUTE;
  space.lostEnd = true;
  return stayPut(space);
}

function afterScan(space: Workspace): i32 {
  // The closest tile outside one pocket may well lie in the next.
  return space.pocketKnown ? enter(space, PROBE, space.allowance) : enterSearch(space, false);
}

function glanceAtMany(space: Workspace): i32 {
  for (let index = 0; index < space.goalCount; index++) {
    if (space.terrain.distanceSquared(space.start, space.goals.get(index)) <= space.goalRangeSquared) return stayPut(space);
  }
  space.seesAll = true;
  return enterSearch(space, false);
}

function glance(space: Workspace): i32 {
  if (space.has(MANY_GOALS)) return glanceAtMany(space);
  aimAtGoal(space);
  if (!space.has(NEAREST) && space.heuristic(space.start) > space.limit) return NO_ROUTE;
  space.method = LINE;
  if (space.terrain.distanceSquared(space.start, space.goal) <= space.goalRangeSquared) return stayPut(space);
  const count = searchRoute(space, LINE);
  if (count !== DECLINED) return found(space, count);
  if (!mayConnect(space, space.start, space.goal)) {
    beginScan(space);
    return enter(space, SCAN, space.turn);
  }
  enterSearch(space, false);
  // The line has been tried.
  space.method = LINE + 1;
  return HANDED_ON;
}

function scan(space: Workspace): i32 {
  const done = scanForEnd(space);
  const missed = space.closestEnd > space.goalRangeSquared;
  if (missed) space.seesAll = true;
  if (!done) return PAUSED;
  if (missed) {
    if (!space.has(NEAREST)) return NO_ROUTE;
    space.goalRangeSquared = space.closestEnd;
  }
  return afterScan(space);
}

function roam(space: Workspace): i32 {
  if (space.fresh) aimAtGoal(space);
  const method = isAllowed(space, A_STAR) && aStarServes(space) ? A_STAR : GENERAL;
  if (method > space.method) space.fresh = true;
  if (space.fresh) space.method = method;
  const outcome = space.method === A_STAR ? aStar(space, true) : searchForward(space, true);
  if (outcome < EXHAUSTED) return outcome;
  if (outcome === EXHAUSTED && !space.has(NEAREST)) return NO_ROUTE;
  if (outcome === EXHAUSTED) space.seesAll = true;
  space.goalRangeSquared = space.reachedDistance;
  return enterSearch(space, true);
}

function peek(space: Workspace): i32 {
  const outcome = peekForPocket(space, space.turn);
  if (outcome === EXHAUSTED) return enter(space, PROBE, searchTurn(space));
  if (outcome === PAUSED || outcome === OUT_OF_ROOM) return outcome;
  lengthenTurn(space, PEEK_GROWTH);
  enter(space, SEARCH, outcome === ARRIVED ? ALL_WORK : searchTurn(space));
  space.fresh = false;
  return HANDED_ON;
}

/** Many goals are searched backward, so their probe goes forward. If it runs out of tiles, no route costs more than its dearest. */
function probeFromStart(space: Workspace): i32 {
  space.aimNowhere(false);
  const outcome = searchForward(space, true);
  if (outcome !== EXHAUSTED) return outcome;
  space.limit = space.reachedPrice;
  return enterSearch(space, true);
}

function probe(space: Workspace): i32 {
  if (space.has(MANY_GOALS)) return probeFromStart(space);
  // Every tile within range is a source, and there may be too many for this turn.
  if (space.fresh && space.goalRangeSquared > space.allowance) return passTurn(space);
  const outcome = searchBackward(space, NO_LIMIT, false);
  if (outcome === ARRIVED) {
    // There is no pocket, so the search needs to give no more turns.
    enterSearch(space, space.limit === NO_LIMIT);
    return enter(space, SEARCH, ALL_WORK);
  }
  if (outcome !== EXHAUSTED) return outcome;
  space.seesAll = true;
  if (!space.has(NEAREST)) return NO_ROUTE;
  space.pocketKnown = true;
  space.ruledOut = space.goalRangeSquared;
  beginScan(space);
  return enter(space, SCAN, space.allowance);
}

function search(space: Workspace): i32 {
  if (space.fresh && !space.has(MANY_GOALS)) aimAtGoal(space);
  const tooFar = space.fresh && !space.has(MANY_GOALS) && space.heuristic(space.start) > space.limit;
  const count = tooFar ? NO_ROUTE : searchRoute(space, GENERAL);
  if (count !== NO_ROUTE && count !== SHUT_IN) return found(space, count);
  if (!space.has(NEAREST)) return NO_ROUTE;
  if (space.certain) return loseEnd(space);
  // The start's side may be the whole map. A search that gives no turns has been told that there is no pocket to probe.
  if (count === SHUT_IN && space.allowance < ALL_WORK) return enter(space, PROBE, searchTurn(space));
  return enter(space, ROAM, ALL_WORK);
}

function settleTies(space: Workspace): i32 {
  const outcome = searchBackward(space, space.limit, true);
  if (outcome === EXHAUSTED) return loseEnd(space);
  return outcome === ARRIVED ? enter(space, DRAW_LEGS, ALL_WORK) : outcome;
}

function drawLegs(space: Workspace): i32 {
  const count = fewestTurns(space);
  if (count > 0) finishRoute(space, count);
  return count === NO_ROUTE ? loseEnd(space) : count;
}

function runStage(space: Workspace): i32 {
  const stage = space.stage;
  if (stage === GLANCE) return glance(space);
  if (stage === SEARCH) return search(space);
  if (stage === SCAN) return scan(space);
  if (stage === ROAM) return roam(space);
  if (stage === PEEK) return peek(space);
  if (stage === PROBE) return probe(space);
  return stage === SETTLE_TIES ? settleTies(space) : drawLegs(space);
}

/** Gives the other side its turn. */
function passTurn(space: Workspace): i32 {
  const stage = space.stage;
  if (stage === SCAN) return enter(space, ROAM, space.turn);
  if (stage === SEARCH) return enter(space, PEEK, ALL_WORK);
  lengthenTurn(space, TURN_GROWTH);
  return stage === ROAM ? enter(space, SCAN, space.turn) : enterSearch(space, false);
}

/** The greatest whole squared distance within a range, such that Math.sqrt(n) reaches a tile at √n. */
function squareOf(range: f64): i32 {
  const rounded = <i32>(range * range + 0.5);
  return rounded - <i32>(sqrt(<f64>rounded) > range);
}

/** `options` are bits of rules.ts. Under MANY_GOALS, `goal` is any one of those given to `useGoals`. */
export function beginRoute(space: Workspace, start: i32, goal: i32, maxCost: f64, range: f64, options: i32): void {
  const terrain = space.terrain;
  space.start = start;
  space.goal = goal;
  space.goalRangeSquared = range < 1 ? 0 : squareOf(min(range, <f64>(terrain.width + terrain.height)));
  space.maxCost = maxCost;
  space.limit = priceLimit(maxCost, terrain.sidePrice);
  space.options = options;
  space.ruledOut = -1;
  space.turn = FIRST_TURN;
  space.seesAll = false;
  space.lostEnd = false;
  space.preparedRange = -1;
  space.pocketKnown = false;
  space.spent = 0;
  enter(space, GLANCE, ALL_WORK);
}

export function useGoals(space: Workspace, goals: Words, count: i32): void {
  space.goals = goals;
  space.goalCount = count;
}

/** Does about so much work. Returns the route's number of tiles, NO_ROUTE, PAUSED or OUT_OF_ROOM. */
export function advanceRoute(space: Workspace, work: i32): i32 {
  while (true) {
    const budget = min(work, space.allowance);
    space.budget = budget;
    space.expanded = 0;
    const outcome = runStage(space);
    // Work other than expansions comes off the budget.
    const done = space.expanded + budget - space.budget;
    work -= done;
    // SCAN and PROBE share a turn, as they may hand on to each other many times.
    const sameTurn = outcome === PAUSED || space.stage === SCAN || space.stage === PROBE;
    if (sameTurn && space.allowance < ALL_WORK) space.allowance -= done;
    space.spent += space.expanded;
    space.totalExpanded += space.expanded;
    if (outcome === PAUSED) {
      space.fresh = false;
      if (space.allowance <= 0) passTurn(space);
    } else if (outcome !== HANDED_ON) {
      // A search that starts again with more room is counted once.
      if (outcome === OUT_OF_ROOM && !space.has(SLICED)) space.totalExpanded -= space.spent;
      if (outcome > 0 && space.has(SLICED)) return seeRoute(space, outcome);
      return outcome;
    }
    if (work <= 0) return PAUSED;
  }
}

/** Returns PAUSED only if labels are out of date, and searches have cost as much as making them would. */
export function findRoute(space: Workspace, start: i32, goal: i32, maxCost: f64, range: f64, options: i32): i32 {
  beginRoute(space, start, goal, maxCost, range, options);
  const askedRange = space.goalRangeSquared;
  const outcome = advanceRoute(space, patienceWithoutLabels(space.terrain));
  if (outcome === NO_ROUTE || space.goalRangeSquared > askedRange) noteWastedWork(space.terrain, space.spent);
  return outcome;
}
