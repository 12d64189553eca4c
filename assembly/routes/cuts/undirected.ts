// The tiles that every route from some start to the goals must cross, by one depth-first search (Hopcroft and Tarjan).
//
// The search sets out from a root that is joined to every goal, and numbers tiles as it meets them. A tile's "gate" is the last tile
// that all its routes to the root pass through, so the answer is the chain of gates above each start. It needs steps that
// go both ways, so it serves grids without links. The arena holds the answer (a byte per tile), each tile's number, and the visits.
import { NO_SPOT } from "../../geometry";
import { Terrain } from "../terrain";
import { Workspace } from "../workspace";

const ROOT: i32 = 0;
const UNVISITED: i32 = 0;
const UNVISITED_GOAL: i32 = -1;
const NO_VISIT: i32 = -1;

@unmanaged
class Visit {
  spot: i32;
  /** The visit that this one came from, and later its gate. */
  above: i32;
  /** The earliest visit that this one, or any below it, touches. */
  earliest: i32;
  directionsLeft: i32;
}

export const CUT_BYTES_PER_TILE: i32 = sizeof<u8>() + sizeof<i32>() + offsetof<Visit>();

function visitAt(visits: usize, visit: i32): Visit {
  return changetype<Visit>(visits + visit * offsetof<Visit>());
}

/** Visits all that connects with a goal. Returns the number of the last visit. */
function descend(terrain: Terrain, numbers: usize, visits: usize, goal: i32, last: i32): i32 {
  let current = ROOT;
  let next = goal;
  while (true) {
    if (next !== NO_SPOT) {
      const slot = numbers + (terrain.tile(next) << 2);
      const met = load<i32>(slot);
      if (met > UNVISITED) {
        visitAt(visits, current).earliest = min(visitAt(visits, current).earliest, met);
      } else {
        const added = visitAt(visits, ++last);
        added.spot = next;
        added.above = current;
        added.earliest = met === UNVISITED_GOAL ? ROOT : last;
        added.directionsLeft = terrain.joiningDirections;
        store<i32>(slot, last);
        current = last;
      }
    }
    let visit = visitAt(visits, current);
    while (current !== ROOT && visit.directionsLeft === 0) {
      const earliest = visit.earliest;
      current = visit.above;
      visit = visitAt(visits, current);
      visit.earliest = min(visit.earliest, earliest);
    }
    if (current === ROOT) return last;
    next = terrain.openBeside(visit.spot, ctz(visit.directionsLeft));
    visit.directionsLeft &= visit.directionsLeft - 1;
  }
}

/** A blocked start is left by any of its sides, so it depends on the first gate that they all share. */
function gateOfBlocked(terrain: Terrain, numbers: usize, visits: usize, start: i32): i32 {
  let shared = NO_VISIT;
  for (let left = terrain.joiningDirections; left; left &= left - 1) {
    const next = terrain.openBeside(start, ctz(left));
    let other = next === NO_SPOT ? UNVISITED : load<i32>(numbers + (terrain.tile(next) << 2));
    if (other === UNVISITED) continue;
    if (shared === NO_VISIT) shared = other;
    while (shared !== other) {
      if (shared > other) shared = visitAt(visits, shared).above;
      else other = visitAt(visits, other).above;
    }
  }
  return shared;
}

/** `spots` lists the starts and then the goals. */
export function findCuts(space: Workspace, spots: usize, startCount: i32, count: i32): void {
  const terrain = space.terrain;
  const tiles = terrain.width * terrain.height;
  space.reset(0);
  const cuts = space.take((tiles + 3) & ~3);
  const numbers = space.take(tiles << 2);
  const visits = space.top;
  memory.fill(cuts, 0, visits - cuts);

  for (let i = startCount; i < count; i++) store<i32>(numbers + (terrain.tile(load<i32>(spots + (i << 2))) << 2), UNVISITED_GOAL);
  let last = ROOT;
  for (let i = startCount; i < count; i++) {
    const goal = load<i32>(spots + (i << 2));
    if (terrain.cost(goal) !== 0) last = descend(terrain, numbers, visits, goal, last);
  }
  for (let i = 1; i <= last; i++) {
    const visit = visitAt(visits, i);
    if (visit.earliest < visit.above) visit.above = visitAt(visits, visit.above).above;
  }

  for (let i = 0; i < startCount; i++) {
    const start = load<i32>(spots + (i << 2));
    const visit = load<i32>(numbers + (terrain.tile(start) << 2));
    if (visit === UNVISITED_GOAL) continue;
    let gate = visit === UNVISITED ? gateOfBlocked(terrain, numbers, visits, start) : visitAt(visits, visit).above;
    for (; gate > ROOT; gate = visitAt(visits, gate).above) {
      const cut = cuts + terrain.tile(visitAt(visits, gate).spot);
      if (load<u8>(cut)) break;
      store<u8>(cut, 1);
    }
  }
}
