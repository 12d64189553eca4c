// Weighs the lightest way through a hierarchy: Dijkstra's search upward from both ends, and then the core's table.
import { NO_SPOT, Spot } from "../../geometry";
import { enterHierarchy } from "./corners";
import { crossCore } from "./crossing";
import { FAR, Hierarchy, Node } from "./hierarchy";
import { BACKWARD, FORWARD, Label, Search } from "./search";

/** Whether a higher node offers a lighter way to this one, so that no cheapest route climbs through it (stall on demand). */
function isStalled(search: Search, label: Label, node: Node): bool {
  // A node's edges are in order of weight, so the rest are too heavy to offer anything.
  for (let edge = node.edge(0), end = node.edge(node.degree); edge !== end && edge.weight < label.distance; edge = edge.next) {
    if (search.distance(Label.idOf(edge.target, label.side)) + edge.weight < label.distance) return true;
  }
  return false;
}

function climb(hierarchy: Hierarchy, search: Search): void {
  for (let label = search.settle(search.best); label; label = search.settle(search.best)) {
    const node = hierarchy.node(label.node);
    const forward = Label.idOf(label.node, FORWARD);
    const backward = Label.idOf(label.node, BACKWARD);
    const weight = label.distance + search.distance(label.side === FORWARD ? backward : forward);
    if (weight < search.best) search.noteRoute(weight, search.find(forward), search.find(backward));
    if (!isStalled(search, label, node)) search.relax(label, node, search.best);
    search.expansions++;
  }
}

/** Starts the backward climb from each open tile in range of the goal. A route from outside ends on the rim of that disc. */
function enterAtEnds(hierarchy: Hierarchy, search: Search, start: i32, goal: i32, rangeSquared: i32): void {
  const terrain = hierarchy.terrain;
  const reach = i32(sqrt(f32(rangeSquared)));
  const columns = min(reach, terrain.width);
  const rows = min(reach, terrain.height);
  for (let dy = -rows; dy <= rows; dy++) {
    for (let dx = -columns; dx <= columns; dx++) {
      const outerX = abs(dx) + 1;
      const outerY = abs(dy) + 1;
      if (dx * dx + dy * dy > rangeSquared || outerX * outerX + outerY * outerY <= rangeSquared) continue;
      const end = terrain.wrapped(Spot.x(goal) + dx, Spot.y(goal) + dy);
      if (end === NO_SPOT || !hierarchy.wasOpen(end)) continue;
      // A lone goal may hold a unit, as when the way back to a route's start is weighed.
      if (!rangeSquared || terrain.entryCost(end)) enterHierarchy(hierarchy, search, BACKWARD, end, start);
    }
  }
}

/** Leaves the weight in `search.best`, which is FAR if there is no way. It counts only if the search has not failed. */
export function weighRoute(hierarchy: Hierarchy, search: Search, start: i32, goal: i32, rangeSquared: i32): void {
  search.begin(hierarchy.firstCore);
  search.best = FAR;
  enterHierarchy(hierarchy, search, FORWARD, start, NO_SPOT);
  enterAtEnds(hierarchy, search, start, goal, rangeSquared);
  climb(hierarchy, search);
  crossCore(hierarchy, search, rangeSquared > 0);
}
