// Jump point search (Harabor and Grastien), for maps whose open tiles all cost the same: A* over the few tiles where a route can
// have to turn, which scans.ts finds. The queue is the workspace's, and as in astar/search.ts its buckets are not sorted.
import { ALL_DIAGONALS, DIRECTIONS, Direction, NO_SPOT, NORTH_AND_SOUTH, SIDES, Spot } from "../../geometry";
import { NO_ROUTE, OUT_OF_ROOM, PAUSED } from "../outcomes";
import { BLOCKED, CUT_CORNERS, EVEN_DIAGONALS, OCCUPIED, RANGE, SLICED } from "../rules";
import { BUCKETS, Workspace } from "../workspace";
import { Bitboards, suitsJumps } from "./bitboards";
import { drawBlocked, isWorthDrawing } from "./blocked";
import { ANY_WAY, Point, traceJumps } from "./points";
import { LEFT_RAYS, LONGEST_SPINE, SCANS_BYTES, Scans, WINDOW } from "./scans";

const SERVED: i32 = EVEN_DIAGONALS | CUT_CORNERS | OCCUPIED | BLOCKED | RANGE | SLICED;
/** At a cost of 1, the ring of buckets then spans 890 steps: more than twice the longest spine and ray together. */
const BUCKET_SHIFT: i32 = 24;
const LONGEST_RAY: i32 = 4 * WINDOW;
const SHORTEST_SPINE: i32 = 2;
const DETOUR_BUCKETS: i32 = 8;

function spinesOf(scans: Scans): i32 {
  return select<i32>(ALL_DIAGONALS, NORTH_AND_SOUTH, scans.lean);
}

/**
 * A bit for each direction worth taking from a point T. Where a ray has come to it from P, that depends on the three tiles on each hand:
 *
 *   P T →     P T →
 *   # · ·     · # ·      After a wall's end, it turns by the side and by the diagonal. Before it, a diagonal may slip past.
 */
function onward(scans: Scans, x: i32, y: i32, heading: i32): i32 {
  if (heading === ANY_WAY) return scans.terrain.directions;
  let directions = 1 << heading;
  if (directions & spinesOf(scans)) return directions | (1 << scans.leftOf(heading)) | (1 << scans.rightOf(heading));
  const board = scans.boards.board(heading);
  const before = board.place(x, y) - 1;
  const right = <i32>scans.boards.bitsFrom(before + board.toRight);
  const left = <i32>scans.boards.bitsFrom(before - board.toRight);
  const opensRight = (right >> 1) & ~right;
  const opensLeft = (left >> 1) & ~left;
  const leftSide = (heading - 1) & (SIDES - 1);
  directions |= ((opensRight & 1) << ((heading + 1) & (SIDES - 1))) | ((opensLeft & 1) << leftSide);
  directions |= ((opensRight | (opensRight >> scans.slips)) & 1) << (SIDES + heading);
  directions |= ((opensLeft | (opensLeft >> scans.slips)) & 1) << (SIDES + leftSide);
  return directions & scans.terrain.directions;
}

/** Those of a spine's left rays that may meet the aim, whose centre lies so many lines away. */
function raysAtAim(space: Workspace, lines: i32): u64 {
  // Where the map wraps, any later ray may meet it the long way round.
  const further = space.terrain.wrapX || space.terrain.wrapY ? LONGEST_SPINE : min(2 * space.rangeTiles, LONGEST_SPINE);
  const rays = LEFT_RAYS >> (2 * (LONGEST_SPINE - further));
  return rays << (2 * min(max(0, lines - space.rangeTiles), LONGEST_SPINE));
}

function expand(scans: Scans, point: Point): void {
  const space = scans.space;
  const terrain = scans.terrain;
  const spot = point.spot;
  const x = Spot.x(spot);
  const y = Spot.y(spot);
  // A search that has not come far does not scan far.
  const reach = scans.distance + (scans.count >> 2);
  const longestSpine = min(SHORTEST_SPINE + (reach >> 2), LONGEST_SPINE);
  scans.longestRay = min(WINDOW + reach, LONGEST_RAY);
  scans.specialInRows = raysAtAim(space, terrain.gapY(y, space.aimY));
  scans.specialInColumns = raysAtAim(space, terrain.gapX(x, space.aimX));
  // A spine that leads away from the aim is seldom needed before walls force a detour, or with four moves, where ties abound.
  const defers = ((space.bucket - scans.firstBucket) & (BUCKETS - 1)) < DETOUR_BUCKETS || !scans.lean;
  scans.from = point;

  let directions = onward(scans, x, y, point.heading);
  for (let spines = directions & spinesOf(scans); spines; spines &= spines - 1) {
    const spine = ctz(spines);
    const left = scans.leftOf(spine);
    const right = scans.rightOf(spine);
    const recedes = (space.aimX - x) * Direction.x(spine) < scans.lean || (space.aimY - y) * Direction.y(spine) <= 0;
    const longest = defers && recedes && spine !== point.heading ? SHORTEST_SPINE : longestSpine;
    scans.walkSpine(spot, point.price, spine, ((directions >> left) & 1) | (((directions >> right) & 1) << 1), longest);
    directions &= ~((1 << spine) | (1 << left) | (1 << right));
  }
  scans.spineSteps = 0;
  for (; directions; directions &= directions - 1) scans.castRay(spot, point.price, ctz(directions), true, 0);
}

function begin(space: Workspace): bool {
  const terrain = space.terrain;
  const cost = terrain.cheapest;
  space.reset(BUCKET_SHIFT + 32 - clz(cost - 1));
  space.totalLimit = space.limit;
  space.bucket = space.bucketOf(space.heuristic(space.start));
  space.state = space.take(SCANS_BYTES);
  const scans = changetype<Scans>(space.state);
  scans.terrain = terrain;
  scans.boards = Bitboards.of(terrain);
  scans.firstBucket = space.bucket;
  scans.distance = terrain.steps(space.start, space.aimed);
  scans.wraps = terrain.wrapX || terrain.wrapY;
  scans.lean = <i32>(terrain.moves === DIRECTIONS);
  scans.sidePrice = cost * terrain.sidePrice;
  scans.spinePrice = scans.lean ? cost * terrain.diagonalPrice : scans.sidePrice;
  if (!scans.open(space)) return false;
  scans.offer(space.start, 0, ANY_WAY, 0);
  return true;
}

export function jumpsServes(space: Workspace): bool {
  const terrain = space.terrain;
  if (!terrain.bitboards || !suitsJumps(terrain) || !space.needsOnly(SERVED)) return false;
  return !space.has(BLOCKED) || isWorthDrawing(terrain, terrain.steps(space.start, space.goal));
}

export function jumpsRoute(space: Workspace): i32 {
  drawBlocked(space.terrain);
  if (space.fresh && !begin(space)) return OUT_OF_ROOM;
  const scans = changetype<Scans>(space.state);
  // The first unit may have come since the last slice.
  scans.slips = scans.lean & <i32>space.has(CUT_CORNERS | OCCUPIED);
  while (!space.overBudget) {
    const item = space.pop();
    if (item === NO_SPOT) {
      const arrival = scans.arrival;
      if (arrival && !arrival.waiting) return traceJumps(space, arrival);
      if (space.advance()) continue;
      return NO_ROUTE;
    }
    const point = changetype<Point>(item);
    if (!point.waiting) continue;
    point.waiting = false;
    if (scans.arrival && point.price + space.heuristic(point.spot) > space.totalLimit) continue;
    space.expanded++;
    expand(scans, point);
    if (space.cramped || (scans.crowded && !scans.grow())) return OUT_OF_ROOM;
  }
  return PAUSED;
}
