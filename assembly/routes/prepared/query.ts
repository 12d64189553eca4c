// Finds a route through a hierarchy: climb from both ends, look up the best way across the core, and trace the result.
//
// The hierarchy knows the grid as it was built on. Its route is still a cheapest one if it costs the same today and no tile that has
// got cheaper could undercut it.
import { Spot } from "../../geometry";
import { Landmarks } from "../landmarks";
import { DECLINED, NO_ROUTE, OUT_OF_ROOM } from "../outcomes";
import { DIAGONAL, STRAIGHT } from "../prices";
import { BLOCKED } from "../rules";
import { Terrain } from "../terrain";
import { Workspace } from "../workspace";
import { lookRound } from "./corners";
import { crossCore } from "./crossing";
import { FAR, Hierarchy, Node } from "./hierarchy";
import { BACKWARD, FORWARD, Label, Search, searchBytes } from "./search";
import { Trace } from "./trace";

/** Looking at landmarks pays when they raise the heuristic by more than one part in this many. */
const WORTHWHILE_GAIN: i64 = 24;

/** Whether a higher node offers a lighter way to this one, so that no cheapest route climbs through it. */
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

function leastPrice(terrain: Terrain, from: i32, to: i32): i64 {
  const flown = terrain.span(terrain.gapX(Spot.x(from), Spot.x(to)), terrain.gapY(Spot.y(from), Spot.y(to))) * terrain.cheapest;
  return terrain.landmarks ? max(flown, changetype<Landmarks>(terrain.landmarks).bound(terrain.tile(from), terrain.tile(to))) : flown;
}

/** A route that only cuts past a tile that has opened spares at most that tile's own cost. */
function mayBeUndercut(hierarchy: Hierarchy, start: i32, goal: i32, price: i64): bool {
  const terrain = hierarchy.terrain;
  for (let index = 0; index < hierarchy.cheaperCount; index++) {
    const spot = load<i32>(hierarchy.cheaperSpots + index * sizeof<i32>());
    const through = leastPrice(terrain, start, spot) + leastPrice(terrain, spot, goal);
    if (terrain.cost(spot) && through - terrain.cost(spot) * STRAIGHT < price) return true;
  }
  return false;
}

/** Leaves a cheapest route between two open tiles at the end of the workspace. Returns its number of tiles, DECLINED or OUT_OF_ROOM. */
function hierarchyRoute(space: Workspace, start: i32, goal: i32): i32 {
  const terrain = space.terrain;
  const hierarchy = changetype<Hierarchy>(terrain.hierarchy);
  if (space.end - space.arena < searchBytes(hierarchy.nodeCount) + offsetof<Trace>() + sizeof<u32>()) return OUT_OF_ROOM;
  const search = Search.at(space.arena, hierarchy.nodeCount);
  search.begin(hierarchy.firstCore);
  search.best = FAR;
  lookRound(hierarchy, search, start, goal);
  climb(hierarchy, search);
  crossCore(hierarchy, search);
  if (search.failed || search.best === FAR) return DECLINED;

  const trace = changetype<Trace>(search.spare);
  trace.follow(hierarchy, search, start, space.end);
  if (trace.cramped) return OUT_OF_ROOM;
  const unchanged = hierarchy.uniformCost || 2 * trace.straight + terrain.cost(start) - terrain.cost(goal) === search.best;
  if (trace.spoilt || !unchanged || mayBeUndercut(hierarchy, start, goal, trace.straight * STRAIGHT + trace.diagonal * DIAGONAL)) {
    return DECLINED;
  }
  const bytes = trace.end - trace.tiles;
  space.cost = f64(trace.straight) + f64(trace.diagonal) * Math.SQRT2;
  space.expanded += search.expansions;
  // On shared memory, memory.copy is a slow call out of the kernel. The last vector may take part of the Trace along.
  for (let source = trace.end, copied: usize = 0; copied < bytes; ) {
    copied += sizeof<v128>();
    v128.store(space.end - copied, v128.load(source - copied));
  }
  return i32(bytes / sizeof<u32>());
}

/** Lets the terrain's landmarks sharpen the search that follows, unless they add next to nothing at its start. */
function steer(space: Workspace): void {
  const landmarks = space.terrain.landmarks;
  if (!landmarks || !changetype<Landmarks>(landmarks).steering) return;
  const plain = space.heuristic(space.start);
  space.landmarks = landmarks;
  if (space.heuristic(space.start) <= plain + plain / WORTHWHILE_GAIN) space.landmarks = 0;
}

/** Preparation knows the ways between open tiles. Close by, a plain search is over before its tables would be in the cache. */
export function preparedServes(space: Workspace): bool {
  const terrain = space.terrain;
  if (!(terrain.hierarchy | terrain.landmarks) || !space.needsOnly(BLOCKED)) return false;
  const open = terrain.cost(space.start) * terrain.cost(space.goal) !== 0;
  return open && terrain.distanceSquared(space.start, space.goal) > terrain.closeBy * terrain.closeBy;
}

export function preparedRoute(space: Workspace): i32 {
  space.reset(0);
  const count = space.terrain.hierarchy ? hierarchyRoute(space, space.start, space.goal) : DECLINED;
  if (count === DECLINED) steer(space);
  return count > 0 && space.cost > space.maxCost ? NO_ROUTE : count;
}

/** From now on routes are checked against the grid. `spots` lists the tiles that cost less than the hierarchy knows. */
export function doubtHierarchy(hierarchy: Hierarchy, spots: usize, count: i32): void {
  hierarchy.edited = true;
  hierarchy.cheaperSpots = spots;
  hierarchy.cheaperCount = count;
}

/** The hierarchy and the landmarks may each be 0. */
export function attachPreparation(terrain: Terrain, hierarchy: usize, landmarks: usize, closeBy: i32): void {
  terrain.closeBy = closeBy;
  terrain.hierarchy = hierarchy;
  terrain.landmarks = landmarks;
}
