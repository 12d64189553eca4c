// Picks the best way across the core from the entrances that the two climbs reached.
//
// In open country there are dozens on each side, and looking up every pair would take most of a query. But some entrance usually lies
// right behind the goal, and it makes a nearly exact landmark: one row of the table bounds every route from the other side.
import { Core } from "./core";
import { FAR, Hierarchy } from "./hierarchy";
import { FORWARD, Label, Search } from "./search";

/** Entrances are listed where the heap was, in one chain for each side. */
@unmanaged
class Entrance {
  label: Label;
  node: i32;
  /** Its distance from its own end of the route, and the least that a route through it can weigh. */
  climbed: i32;
  least: i32;
  next: Entrance | null;
}

/**
 * Bounds a side's entrances by `landmark`, an entrance of the other side that is at most `lead` from any end there.
 * Returns the one farthest behind its own end.
 */
function judge(hierarchy: Hierarchy, first: Entrance, landmark: Entrance, lead: i32): Entrance {
  let behind = first;
  let farthest = -FAR;
  for (let entrance: Entrance | null = first; entrance; entrance = entrance.next) {
    const across = Core.distance(hierarchy, landmark.node, entrance.node);
    entrance.least = entrance.climbed + across - lead;
    behind = select(entrance, behind, across - entrance.climbed > farthest);
    farthest = max(farthest, across - entrance.climbed);
  }
  return behind;
}

/** Tries an entrance with every exit. Returns the chain of the exits that can still win. */
function tryExits(hierarchy: Hierarchy, search: Search, entrance: Entrance, exits: Entrance | null): Entrance | null {
  let kept: Entrance | null = null;
  for (let exit = exits; exit; exit = exits) {
    const rest = Core.distance(hierarchy, entrance.node, exit.node) + exit.climbed;
    if (rest < search.best - entrance.climbed) search.noteRoute(entrance.climbed + rest, entrance.label, exit.label);
    exits = exit.next;
    exit.next = kept;
    if (exit.least < search.best) kept = exit;
  }
  return kept;
}

export function crossCore(hierarchy: Hierarchy, search: Search, manyEnds: bool): void {
  let entrances: Entrance | null = null;
  let exits: Entrance | null = null;
  for (let place = search.last; place > 0; place--) {
    const label = search.label(place);
    if (label.id < search.firstCoreId) continue;
    const entrance = changetype<Entrance>(search.heap + place * offsetof<Entrance>());
    entrance.label = label;
    entrance.node = label.node;
    entrance.climbed = label.distance;
    entrance.next = label.side === FORWARD ? entrances : exits;
    if (label.side === FORWARD) entrances = entrance;
    else exits = entrance;
    search.expansions++;
  }
  if (!entrances || !exits) return;

  const behindGoal = judge(hierarchy, exits, entrances, entrances.climbed);
  let lead = behindGoal.climbed;
  for (let exit: Entrance | null = exits; exit; exit = exit.next) {
    if (!manyEnds) break;
    lead = max(lead, Core.distance(hierarchy, behindGoal.node, exit.node) - exit.climbed);
  }
  const behindStart = judge(hierarchy, entrances, behindGoal, lead);
  judge(hierarchy, exits, behindStart, behindStart.climbed);
  let likeliest: Entrance = entrances;
  for (let other: Entrance | null = entrances; other; other = other.next) if (other.least < likeliest.least) likeliest = other;
  exits = tryExits(hierarchy, search, likeliest, exits);
  for (let entrance: Entrance | null = entrances; entrance; entrance = entrance.next) {
    if (entrance.least < search.best) exits = tryExits(hierarchy, search, entrance, exits);
  }
}
