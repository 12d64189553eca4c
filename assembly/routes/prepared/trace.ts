// Unfolds the legs of a route into its tiles, which follow the Trace in memory.
import { Direction, Line, Spot } from "../../geometry";
import { REMOVED } from "../links";
import { MARK_STOP, Terrain } from "../terrain";
import { Core } from "./core";
import { Hierarchy } from "./hierarchy";
import { Leg, Legs, Sides } from "./legs";
import { Label, Search } from "./search";

@unmanaged
export class Trace {
  hierarchy: Hierarchy;
  terrain: Terrain;
  /** Where the route has got to, where its next tile goes, and where its room ends. */
  x: i32;
  y: i32;
  end: usize;
  limit: usize;
  /** Whether an edit, a unit, a link or an option of the query may be in the way. */
  wary: bool;
  /** Set when the room ran out, and when a step is barred or, on a uniform grid, has another cost. */
  cramped: bool;
  spoilt: bool;
  /** The route costs straight + diagonal × the cost of a diagonal. */
  straight: i64;
  diagonal: i64;

  @inline get tiles(): usize {
    return changetype<usize>(this) + offsetof<Trace>();
  }

  /** Traces the climb from the start, the way across the core and the descent to the goal. */
  follow(hierarchy: Hierarchy, search: Search, start: i32, limit: usize, wary: bool): void {
    this.wary = wary;
    this.cramped = false;
    this.spoilt = false;
    this.straight = 0;
    this.diagonal = 0;
    this.hierarchy = hierarchy;
    this.terrain = hierarchy.terrain;
    this.x = Spot.x(start);
    this.y = Spot.y(start);
    this.end = this.tiles + sizeof<u32>();
    this.limit = limit;
    store<i32>(this.tiles, this.terrain.tile(start));
    this.climbTo(search.forwardEnd);
    this.crossCore(search.forwardEnd.node, search.backwardEnd.node);
    for (let label: Label | null = search.backwardEnd; label; label = label.parent) this.unfold(Legs.reverse(label.leg));
  }

  private climbTo(label: Label | null): void {
    if (!label) return;
    this.climbTo(label.parent);
    this.unfold(label.leg);
  }

  /** From each node, some edge weighs just as much as it brings the exit nearer. */
  private crossCore(node: i32, exit: i32): void {
    const hierarchy = this.hierarchy;
    while (node !== exit) {
      const left = Core.distance(hierarchy, exit, node);
      let edge = hierarchy.node(node).edge(0);
      while (edge.weight + Core.distance(hierarchy, exit, edge.target) !== left) edge = edge.next;
      this.unfold(edge.leg);
      node = edge.target;
    }
  }

  private unfold(leg: Leg): void {
    while (Legs.isJoin(leg)) {
      const join = this.hierarchy.join(leg);
      const reversal = Legs.reversal(leg);
      this.unfold(select(join.second, join.first, reversal) ^ reversal);
      leg = select(join.first, join.second, reversal) ^ reversal;
    }
    if (Legs.isLine(leg)) this.walkLine(Legs.dx(leg), Legs.dy(leg));
    else this.walkSteps(Legs.sides(leg));
  }

  /** Makes room for so many more tiles, and returns where they go. Without room, nothing more is traced. */
  @inline private extend(tiles: i32): usize {
    const first = this.end;
    if (this.limit - first < usize(tiles) * sizeof<u32>()) this.cramped = true;
    if (!this.cramped) this.end += tiles * sizeof<u32>();
    return first;
  }

  /** A link replaces a step, and a stop ends a route unless it is the first tile. `out` is where the tile after the step goes. */
  @inline private checkMarks(from: i32, to: i32, out: usize): void {
    const stopped = (this.terrain.mark(from) & MARK_STOP) !== 0 && out > this.tiles + sizeof<u32>();
    if (stopped || this.terrain.linkCost(from, to) !== REMOVED) this.spoilt = true;
  }

  private walkSteps(steps: u32): void {
    const terrain = this.terrain;
    let x = this.x;
    let y = this.y;
    for (let out = this.extend(Sides.count(steps)); out < this.end; out += sizeof<u32>(), steps = Sides.rest(steps)) {
      const from = Spot.at(x, y);
      x = terrain.column(x + Direction.x(Sides.first(steps)));
      y = terrain.row(y + Direction.y(Sides.first(steps)));
      if (this.wary) this.checkMarks(from, Spot.at(x, y), out);
      const cost = terrain.entryCost(Spot.at(x, y));
      if (!cost) this.spoilt = true;
      this.straight += cost;
      store<i32>(out, y * terrain.width + x);
    }
    this.x = x;
    this.y = y;
  }

  /** Any order of its steps would be as cheap. This one looks straight. */
  private walkLine(dx: i32, dy: i32): void {
    const terrain = this.terrain;
    const cost = this.hierarchy.uniformCost;
    const columns = abs(dx);
    const rows = abs(dy);
    const steps = terrain.squareSteps(columns, rows);
    const slopeX = Line.slope(dx, steps);
    const slopeY = Line.slope(dy, steps);
    const width = terrain.width;
    let x = this.x;
    let y = this.y;
    let alongX = Line.leading(x, dx);
    let alongY = Line.trailing(y, dy);
    // Most lines cross no seam and no edit, and need no look at the map.
    const wary = this.wary || !terrain.inland(x + dx, y + dy, 0);
    for (let out = this.extend(steps), end = this.end; out < end; out += sizeof<u32>()) {
      alongX += slopeX;
      alongY += slopeY;
      let nextX = Line.tile(alongX);
      let nextY = Line.tile(alongY);
      if (wary) {
        // A line may go round a narrow map many times.
        if (!terrain.inland(nextX, nextY, 0)) {
          nextX = ((nextX % width) + width) % width;
          nextY = ((nextY % terrain.height) + terrain.height) % terrain.height;
        }
        this.checkMarks(Spot.at(x, y), Spot.at(nextX, nextY), out);
        if (terrain.entryCost(Spot.at(nextX, nextY)) !== cost || !terrain.costAt(nextX, y) || !terrain.costAt(x, nextY)) this.spoilt = true;
      }
      x = nextX;
      y = nextY;
      store<i32>(out, y * width + x);
    }
    this.x = x;
    this.y = y;
    this.diagonal += (columns + rows - steps) * cost;
    this.straight += (2 * steps - columns - rows) * cost;
  }
}
