// Which tiles are nodes, and which nodes a tile can see (the subgoal graphs of Uras, Koenig and Hernández).
//
// On a uniform grid a cheapest route turns only beside the corner of an obstacle. A tile sees a node when every shortest way between
// them is open and passes no other node. Looking carries on across a wrapped edge, as if the map were repeated there.
//
// A cell is an i32. It is 0 for a blocked tile, and the complement of its number for a node. For any other tile, a plain one, it is
// a byte for each side: how many plain tiles lie in a row from it on, up to MAX_RUN or the map's edge, and below that a bit that is
// set if a blocked tile is known to come next.
import { Direction, EAST, NORTH, SIDES, SOUTH, Spot, WEST } from "../../geometry";
import { Terrain } from "../terrain";
import { Hierarchy, START_NODE } from "./hierarchy";
import { Legs } from "./legs";
import { BACKWARD, FORWARD, Label, Search } from "./search";

const BLOCKED: i32 = 0;
/** Beyond an edge the map may go on, so it ends a run as a node does. */
const EDGE: i32 = -1;
const MAX_RUN: i32 = 63;
const RUN_STEP: i32 = 2;
const WALLED: i32 = 1;
/** Keeps a line's offset within its bits. Only a diagonal round a nearly empty torus gets so far. */
const MAX_WALK: i32 = 8191;

class Cells {
  @inline static at(hierarchy: Hierarchy, x: i32, y: i32): i32 {
    return (x | y) < 0 ? BLOCKED : load<i32>(hierarchy.cell(x, y));
  }

  @inline static byte(cell: i32, side: i32): i32 {
    return (cell >> (side * 8)) & 0xff;
  }

  @inline static run(cell: i32, side: i32): i32 {
    return Cells.byte(cell, side) >> 1;
  }
}

function isCorner(terrain: Terrain, x: i32, y: i32): bool {
  for (let corner = 0; corner < 4; corner++) {
    const besideX = terrain.column(corner & 1 ? x + 1 : x - 1);
    const besideY = terrain.row(corner & 2 ? y + 1 : y - 1);
    if ((besideX | besideY) < 0 || terrain.costAt(besideX, besideY)) continue;
    if (terrain.costAt(besideX, y) && terrain.costAt(x, besideY)) return true;
  }
  return false;
}

/** A plain tile's run to a side, from the cell that lies next on that side. */
function extendRun(next: i32, side: i32): i32 {
  const longer = Cells.byte(max(next, BLOCKED), side) + RUN_STEP + (next === BLOCKED ? WALLED : 0);
  return min(longer, MAX_RUN * RUN_STEP) << (side * 8);
}

/** A task for each row, in order: numbers its nodes, and counts the runs to the west and north. */
export function markNodes(y: i32, _thread: i32, hierarchy: Hierarchy): void {
  const terrain = hierarchy.terrain;
  for (let x = 0; x < terrain.width; x++) {
    if (!terrain.costAt(x, y)) continue;
    const isNode = !hierarchy.uniformCost || isCorner(terrain, x, y);
    const runs = extendRun(x ? Cells.at(hierarchy, x - 1, y) : EDGE, WEST) | extendRun(y ? Cells.at(hierarchy, x, y - 1) : EDGE, NORTH);
    store<i32>(hierarchy.cell(x, y), isNode ? ~hierarchy.nodeCount++ : runs);
  }
}

/** A task for each row, in order, which works from the bottom up: counts the runs to the east and south. */
export function finishRuns(task: i32, _thread: i32, hierarchy: Hierarchy): void {
  const y = hierarchy.terrain.height - 1 - task;
  for (let x = hierarchy.terrain.width - 1, east = EDGE; x >= 0; x--) {
    let cell = Cells.at(hierarchy, x, y);
    if (cell > BLOCKED) cell |= extendRun(east, EAST) | extendRun(task ? Cells.at(hierarchy, x, y + 1) : EDGE, SOUTH);
    store<i32>(hierarchy.cell(x, y), cell);
    east = cell;
  }
}

/** What looking from a tile needs to know throughout. It lies in the search's spare memory. */
@unmanaged
class Look {
  hierarchy: Hierarchy;
  search: Search;
  side: i32;
  origin: i32;
  /** A plain start, which is seen as START_NODE. */
  start: i32;

  /** Notes the node that lies dx, dy from the origin. On a weighted grid that is one step, onto x, y. */
  see(node: i32, x: i32, y: i32, dx: i32, dy: i32): void {
    const hierarchy = this.hierarchy;
    const id = Label.idOf(node, this.side);
    const uniform = hierarchy.uniformCost;
    const weight = uniform ? hierarchy.lineWeight(dx, dy) : hierarchy.terrain.cost(this.origin) + hierarchy.terrain.costAt(x, y);
    if (weight < this.search.distance(id))
      this.search.reach(id, weight, null, uniform ? Legs.line(dx, dy) : Legs.step(Direction.of(dx, dy)));
  }

  /** Looks at most `limit` tiles to one side of x, y, which is dx, dy from the origin. Returns how many are plain. */
  sweep(x: i32, y: i32, dx: i32, dy: i32, side: i32, limit: i32, firstRun: i32): i32 {
    const hierarchy = this.hierarchy;
    const stepX = Direction.x(side);
    const stepY = Direction.y(side);
    for (let plain = firstRun - 1, run = firstRun; plain < limit; plain += run) {
      x = hierarchy.terrain.column(x + run * stepX);
      y = hierarchy.terrain.row(y + run * stepY);
      dx += run * stepX;
      dy += run * stepY;
      const cell = Cells.at(hierarchy, x, y);
      if (cell < BLOCKED) this.see(~cell, x, y, dx, dy);
      if (cell <= BLOCKED) return plain;
      run = Cells.run(cell, side);
      if (stepX ? y !== Spot.y(this.start) : x !== Spot.x(this.start)) continue;
      const toStart = (Spot.x(this.start) - x) * stepX + (Spot.y(this.start) - y) * stepY;
      if (u32(toStart) < u32(min(run, limit - plain))) this.see(START_NODE, x, y, dx + toStart * stepX, dy + toStart * stepY);
    }
    return limit;
  }

  /** The same, but a run that passes the limit or ends at a wall shows that there is no node to see. */
  @inline glance(cell: i32, x: i32, y: i32, dx: i32, dy: i32, side: i32, limit: i32): i32 {
    const run = Cells.run(cell, side);
    return i32(run > limit) | (Cells.byte(cell, side) & WALLED) ? min(limit, run - 1) : this.sweep(x, y, dx, dy, side, limit, max(run, 1));
  }

  /** Walks away from the origin and sweeps to both sides, never further than the sweep before. */
  walk(stepX: i32, stepY: i32): void {
    const hierarchy = this.hierarchy;
    const terrain = hierarchy.terrain;
    const left = stepX ? Direction.of(stepX, 0) : EAST;
    const right = stepX ? Direction.of(0, stepY) : WEST;
    let leftLimit = terrain.width - 1;
    let rightLimit = stepX ? terrain.height - 1 : leftLimit;
    let x = Spot.x(this.origin);
    let y = Spot.y(this.origin);
    for (let cell = max(Cells.at(hierarchy, x, y), BLOCKED), dx = 0, dy = 0; abs(dy) <= MAX_WALK; ) {
      // Runs pass over a plain start, so in its row and column they are of no help.
      if (x === Spot.x(this.start) || y === Spot.y(this.start)) cell = BLOCKED;
      leftLimit = this.glance(cell, x, y, dx, dy, left, leftLimit);
      rightLimit = this.glance(cell, x, y, dx, dy, right, rightLimit);
      const nextX = terrain.column(x + stepX);
      const nextY = terrain.row(y + stepY);
      if (stepX && !(Cells.at(hierarchy, nextX, y) && Cells.at(hierarchy, x, nextY))) return;
      x = nextX;
      y = nextY;
      dx += stepX;
      dy += stepY;
      cell = Cells.at(hierarchy, x, y);
      if (cell === BLOCKED || Spot.at(x, y) === this.origin) return;
      if (cell < BLOCKED || Spot.at(x, y) === this.start) {
        this.see(cell < BLOCKED ? ~cell : START_NODE, x, y, dx, dy);
        return;
      }
    }
    this.search.failed = true;
  }
}

/** The node on a tile, or a negative number. */
export function nodeAt(hierarchy: Hierarchy, x: i32, y: i32): i32 {
  return ~load<i32>(hierarchy.cell(x, y));
}

/** Gives a label to every node that a tile sees, and to `start` too if it is plain and in sight. */
export function lookFrom(hierarchy: Hierarchy, search: Search, side: i32, origin: i32, start: i32): void {
  const look = changetype<Look>(search.spare);
  look.hierarchy = hierarchy;
  look.search = search;
  look.side = side;
  look.origin = origin;
  look.start = start;
  // With eight moves it walks the diagonals and sweeps rows and columns; with four, it walks the column and sweeps rows.
  const diagonals = hierarchy.terrain.moves !== SIDES;
  for (let way = diagonals ? 3 : 1; way >= 0; way--) look.walk(diagonals ? (way & 2) - 1 : 0, way & 1 ? 1 : -1);
}

/** Starts a climb at a tile's own node, or else at those that it sees. An end of the route may also see its `start`. */
export function enterHierarchy(hierarchy: Hierarchy, search: Search, side: i32, spot: i32, start: i32): void {
  const node = nodeAt(hierarchy, Spot.x(spot), Spot.y(spot));
  const weight = side === BACKWARD && !hierarchy.uniformCost ? hierarchy.terrain.cost(spot) : 0;
  if (node >= 0 || side === FORWARD) search.reach(Label.idOf(max(node, START_NODE), side), weight, null, Legs.line(0, 0));
  if (node < 0) lookFrom(hierarchy, search, side, spot, start);
}
