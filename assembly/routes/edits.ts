// Keeps a grid's region labels right as tiles open and close, with work that grows with the smaller region at most.
//
// Two tiles beside the edit search for each other in turn, on growing budgets. Either they meet, or one runs out of tiles: then its
// whole region has just been listed, and takes a new label. Once edits have cost about as much as labelling the map afresh, the
// labels are marked stale, further edits are free, and the next query labels the map.
import { ARRIVED, aim, EXHAUSTED, explore, OVER_BUDGET } from "./astar";
import { joinRuns, numberRuns } from "./regions";
import { NO_LIMIT, NO_SPOT, SIDES, Terrain } from "./terrain";
import { OUT_OF_ROOM, Workspace } from "./workspace";

const STALE: i32 = i32.MAX_VALUE;
const FIRST_BUDGET: i32 = 32;
/** Labelling this many tiles afresh takes about as long as one expansion. */
const TILES_PER_EXPANSION: i32 = 32;
const MAX_LABEL: u32 = 1 << 31;

function allowance(terrain: Terrain): i32 {
  return (terrain.width * terrain.height) / TILES_PER_EXPANSION - terrain.mendingWork;
}

function probe(space: Workspace, from: i32, to: i32, budget: i32): i32 {
  aim(space, to, 0);
  const outcome = explore(space, from, NO_LIMIT, false, budget);
  space.terrain.mendingWork += space.expanded;
  return outcome;
}

/** The one of two tiles whose region is cut off from the other and now explored. NO_SPOT if they meet or the labels go stale. */
function smallerSide(space: Workspace, a: i32, b: i32): i32 {
  for (let budget = FIRST_BUDGET; budget <= allowance(space.terrain); budget *= 2) {
    const outcome = probe(space, a, b, budget);
    if (outcome === ARRIVED) return NO_SPOT;
    if (outcome === EXHAUSTED) return a;
    if (outcome !== OVER_BUDGET) break;
    const other = a;
    a = b;
    b = other;
  }
  space.terrain.mendingWork = STALE;
  return NO_SPOT;
}

function labelExplored(space: Workspace, label: u32): void {
  const count = space.listReached();
  if (count === OUT_OF_ROOM) space.terrain.mendingWork = STALE;
  for (let i = 0; i < count; i++) space.terrain.setLabel(load<i32>(space.top + (i << 2)), label);
}

/** After a tile has closed: parts the regions that only it joined. */
function splitAround(space: Workspace, spot: i32): void {
  const terrain = space.terrain;
  terrain.setLabel(spot, 0);
  for (let side = 1; side < SIDES; side++) {
    const a = terrain.openBeside(spot, side);
    if (a === NO_SPOT) continue;
    // Still joined round the corner with the side before, which has been dealt with.
    const corner = terrain.openBeside(spot, SIDES + side - 1);
    if (corner !== NO_SPOT && terrain.openBeside(spot, side - 1) !== NO_SPOT) continue;
    for (let earlier = 0; earlier < side; earlier++) {
      const b = terrain.openBeside(spot, earlier);
      if (b === NO_SPOT || terrain.label(a) !== terrain.label(b)) continue;
      if (smallerSide(space, a, b) === NO_SPOT) break;
      labelExplored(space, ++terrain.lastLabel);
    }
  }
}

/** Before a tile opens: gives it, and all regions beside it, the label of the largest. */
function mergeAround(space: Workspace, spot: i32): void {
  const terrain = space.terrain;
  let largest = NO_SPOT;
  for (let side = 0; side < SIDES; side++) {
    const next = terrain.openBeside(spot, side);
    if (next === NO_SPOT) continue;
    if (largest === NO_SPOT || (terrain.label(next) !== terrain.label(largest) && smallerSide(space, next, largest) === largest)) {
      largest = next;
    }
  }
  const label = largest === NO_SPOT ? ++terrain.lastLabel : terrain.label(largest);
  for (let side = 0; side < SIDES && terrain.mendingWork !== STALE; side++) {
    const next = terrain.openBeside(spot, side);
    if (next === NO_SPOT || terrain.label(next) === label) continue;
    if (probe(space, next, largest, allowance(terrain)) === EXHAUSTED) labelExplored(space, label);
    else terrain.mendingWork = STALE;
  }
  terrain.setLabel(spot, label);
}

export function setTileCost(space: Workspace, spot: i32, cost: i32): void {
  const terrain = space.terrain;
  const before = terrain.cost(spot);
  if (terrain.lastLabel >= MAX_LABEL) terrain.mendingWork = STALE;
  const mending = terrain.mendingWork !== STALE;
  if (mending && before === 0 && cost !== 0) mergeAround(space, spot);
  terrain.setCost(spot, cost);
  if (mending && before !== 0 && cost === 0) splitAround(space, spot);
}

/** Call before reading labels after an edit. Always labels afresh if `force` is set. */
export function refreshLabels(terrain: Terrain, force: bool): void {
  if (force || terrain.mendingWork === STALE) {
    // No diagonal may cut a corner, so eight moves connect the same tiles as four.
    joinRuns(terrain, 0, terrain.height, false);
    numberRuns(terrain, 0, terrain.height, 0);
  }
  terrain.mendingWork = 0;
}
