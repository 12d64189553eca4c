// The method of a prepared grid: the hierarchy answers if it can, and else landmarks steer the method that comes next.
//
// The hierarchy knows the bare ground as it was built on. Its route is still a cheapest one if it can be walked at the same cost today,
// and no tile that has got cheaper could undercut it.
import { jumpsServes } from "../jumps/search";
import { Landmarks } from "../landmarks";
import { DECLINED, NO_ROUTE, OUT_OF_ROOM } from "../outcomes";
import { mayConnect } from "../regions/regions";
import { ALL_RULES, BLOCKED, LINKS, MANY_GOALS, OCCUPIED, SLICED, STOPS } from "../rules";
import { Workspace } from "../workspace";
import { weighRoute } from "./climb";
import { FAR, Hierarchy } from "./hierarchy";
import { ANSWERED, hasShortLinks, Preparation, STEERED, UNAIDED } from "./preparation";
import { Search, searchBytes } from "./search";
import { Trace } from "./trace";
import { mayBeUndercut } from "./undercut";

/** Each tile within range of the goal is looked at, so a wider range is left to the other methods. */
const WIDEST_RANGE: i32 = 16;
/** A tile of detour costs jump points about as much as this many of straight way. */
const DETOUR_EFFORT: i64 = 4;

/** Leaves a cheapest route at the end of the workspace. Returns its number of tiles, DECLINED or OUT_OF_ROOM. */
function hierarchyRoute(space: Workspace, hierarchy: Hierarchy): i32 {
  const terrain = space.terrain;
  const start = space.start;
  if (space.end - space.arena < searchBytes(hierarchy.nodeCount) + offsetof<Trace>() + sizeof<u32>()) return OUT_OF_ROOM;
  const search = Search.at(space.arena, hierarchy.nodeCount);
  weighRoute(hierarchy, search, start, space.aimed, space.rangeSquared);
  if (search.failed || search.best === FAR) return DECLINED;

  const trace = changetype<Trace>(search.spare);
  trace.follow(hierarchy, search, start, space.end, hierarchy.edited || space.has(BLOCKED | OCCUPIED | STOPS | LINKS));
  if (trace.cramped) return OUT_OF_ROOM;
  if (trace.spoilt || !(hierarchy.uniformCost || 2 * trace.straight + terrain.cost(start) === search.best)) return DECLINED;
  const bytes = trace.end - trace.tiles;
  space.cost = f64(trace.straight) + f64(trace.diagonal) * terrain.diagonalCost;
  // On shared memory, memory.copy is a slow call out of the kernel. The last vector may take part of the Trace along.
  for (let source = trace.end, copied: usize = 0; copied < bytes; ) {
    copied += sizeof<v128>();
    v128.store(space.end - copied, v128.load(source - copied));
  }
  const undercut = mayBeUndercut(space, hierarchy, search, space.cost);
  space.expanded += search.expansions;
  return undercut ? DECLINED : i32(bytes / sizeof<u32>());
}

/** Makes landmarks part of the heuristic. They bound the way to one end, less the most by which any other end falls short of it. */
function steer(space: Workspace, landmarks: Landmarks): void {
  const terrain = space.terrain;
  space.landmarkSlack = 0;
  for (const ends = space.disc.begin(terrain, space.aimed, space.rangeSquared, false); ends.next(); ) {
    if (!mayConnect(space, space.start, ends.spot)) continue;
    if (!space.landmarks) space.landmarkEnd = terrain.tile(ends.spot);
    space.landmarks = changetype<usize>(landmarks);
    space.landmarkSlack = max(space.landmarkSlack, landmarks.bound(terrain.tile(ends.spot), space.landmarkEnd));
  }
}

/** Preparation knows the ways between open tiles. Close by, a plain search is over before its tables would be in the cache. */
export function preparedServes(space: Workspace): bool {
  const terrain = space.terrain;
  if (!terrain.preparation || !space.needsOnly(ALL_RULES & ~MANY_GOALS) || space.rangeTiles > WIDEST_RANGE) return false;
  if (hasShortLinks(terrain)) return false;
  const closeBy = Preparation.of(terrain).closeBy + space.rangeTiles;
  const distance = terrain.distanceSquared(space.start, space.aimed);
  return terrain.cost(space.start) !== 0 && distance > max(space.rangeSquared, closeBy * closeBy);
}

/** Whether jump points are sooner done than a climb. They take time by the length of a trip, and far more by its detours. */
function suitsJumpsBetter(space: Workspace, preparation: Preparation, plain: i64): bool {
  const terrain = space.terrain;
  // A test or benchmark that rules methods out wants to see the rest wherever they can serve.
  if (terrain.barredMethods) return false;
  const effort = plain + DETOUR_EFFORT * (space.heuristic(space.start) - plain);
  return effort < terrain.sidePrice * terrain.cheapest * preparation.climbEffort && jumpsServes(space);
}

export function preparedRoute(space: Workspace): i32 {
  const terrain = space.terrain;
  const preparation = Preparation.of(terrain);
  const hierarchy = changetype<Hierarchy>(preparation.hierarchy);
  const landmarks = changetype<Landmarks>(preparation.landmarks);
  const plain = space.heuristic(space.start);
  space.reset(0);
  if (preparation.landmarks) steer(space, landmarks);
  const spared = preparation.hierarchy !== 0 && suitsJumpsBetter(space, preparation, plain);
  // A search that gives a probe its turn comes here again.
  const climbs = preparation.hierarchy !== 0 && !spared && space.preparedRange !== space.rangeSquared;
  const count = climbs && hierarchy.wasOpen(space.start) ? hierarchyRoute(space, hierarchy) : DECLINED;
  if (count === OUT_OF_ROOM) return count;
  // Between slices, an edit may change the landmarks or free them.
  const mayBeSteered = count === DECLINED && space.landmarks !== 0 && landmarks.steering && !space.has(SLICED);
  if (!mayBeSteered || !landmarks.steers(terrain.tile(space.start), space.landmarkEnd, plain + space.landmarkSlack)) space.landmarks = 0;
  if (space.preparedRange < 0 && !spared) preparation.note(count > 0 ? ANSWERED : space.landmarks ? STEERED : UNAIDED);
  space.preparedRange = space.rangeSquared;
  if (count === DECLINED) return count;
  space.seesAll = true;
  return space.cost > space.maxCost ? NO_ROUTE : count;
}
