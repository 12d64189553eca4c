// Unfolds the legs of a route into its tiles, which follow the Trace in memory.
import { SIDES, Spot } from "../../geometry";
import { Terrain } from "../terrain";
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
  /** Set when the room ran out, and when the route met a blocked tile or, on a uniform grid, one of another cost. */
  cramped: bool;
  spoilt: bool;
  /** The route costs straight + diagonal × √2. */
  straight: i64;
  diagonal: i64;

  @inline get tiles(): usize {
    return changetype<usize>(this) + offsetof<Trace>();
  }

  /** Traces the climb from the start, the way across the core and the descent to the goal. */
  follow(hierarchy: Hierarchy, search: Search, start: i32, limit: usize): void {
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
    const row = Core.row(this.hierarchy, exit);
    while (node !== exit) {
      const left = Core.distance(row, node);
      let edge = this.hierarchy.node(node).edge(0);
      while (edge.weight + Core.distance(row, edge.target) !== left) edge = edge.next;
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

  private walkSteps(steps: u32): void {
    const terrain = this.terrain;
    let x = this.x;
    let y = this.y;
    for (let out = this.extend(Sides.count(steps)); out < this.end; out += sizeof<u32>(), steps = Sides.rest(steps)) {
      x = terrain.column(x + Sides.x(Sides.first(steps)));
      y = terrain.row(y + Sides.y(Sides.first(steps)));
      const cost = terrain.costAt(x, y);
      if (!cost) this.spoilt = true;
      this.straight += cost;
      store<i32>(out, y * terrain.width + x);
    }
    this.x = x;
    this.y = y;
  }

  /** Bresenham's line. Any order of its steps would be as cheap; this one looks straight. */
  private walkLine(dx: i32, dy: i32): void {
    const terrain = this.terrain;
    const cost = this.hierarchy.uniformCost;
    const columns = abs(dx);
    const rows = abs(dy);
    const steps = terrain.moves === SIDES ? columns + rows : max(columns, rows);
    let x = this.x;
    let y = this.y;
    // The errors start so that, with four moves, exactly one of them runs out at each step.
    let errorX = steps >> 1;
    let errorY = steps - 1 - errorX;
    const stepX = (dx >> 31) | 1;
    const stepY = (dy >> 31) | 1;
    const width = terrain.width;
    // Most lines cross no seam and no edit, and need no look at the map.
    const wary = this.hierarchy.edited || u32(x + dx) >= u32(width) || u32(y + dy) >= u32(terrain.height);
    for (let out = this.extend(steps), end = this.end; out < end; out += sizeof<u32>()) {
      const movesX = (errorX - columns) >> 31;
      const movesY = (errorY - rows) >> 31;
      errorX += (steps & movesX) - columns;
      errorY += (steps & movesY) - rows;
      let nextX = x + (stepX & movesX);
      let nextY = y + (stepY & movesY);
      if (wary) {
        nextX = terrain.column(nextX);
        nextY = terrain.row(nextY);
        if (terrain.costAt(nextX, nextY) !== cost || !terrain.costAt(nextX, y) || !terrain.costAt(x, nextY)) this.spoilt = true;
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
