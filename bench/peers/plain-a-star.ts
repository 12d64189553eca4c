// A* (Hart, Nilsson and Raphael) as a capable user writes it: typed arrays, generation stamps, a flatqueue heap, and the
// octile, Manhattan or hex heuristic. With the heuristic at zero the same loop is Dijkstra's algorithm.
// The map has a rim of walls, so that no step checks its bounds. A "cell" is a tile's place in that larger map.
import FlatQueue from "flatqueue";
import type { CostMap } from "../../src/bench/inputs/maps.js";
import type { Point, Route } from "../../src/index.js";

/** 4 or 8 moves on squares, with no cutting of corners, or 6 on hexes whose odd rows are shifted to the right. */
export type Moves = 4 | 6 | 8;

// Squares list their sides first. Hexes list the steps from an even row, then those from an odd one.
const SQUARE_STEPS = { x: [0, 1, 0, -1, 1, 1, -1, -1], y: [-1, 0, 1, 0, -1, 1, 1, -1] };
const HEX_STEPS = { x: [1, -1, -1, 0, -1, 0, 1, -1, 0, 1, 0, 1], y: [0, 0, -1, -1, 1, 1, 0, 0, -1, -1, 1, 1] };
const NOWHERE = -1;
/** A cell is pushed at most once from each side, and only a small map comes near that. */
const SMALL_MAP_HEAP = 2 ** 20;

export class PlainAStar {
  /** Tiles taken from the open list so far. */
  expansions = 0;
  private readonly width: number;
  private readonly stride: number;
  private readonly stepX: Int32Array;
  private readonly stepY: Int32Array;
  private readonly costs: Uint8Array;
  private readonly g: Float64Array;
  private readonly parents: Int32Array;
  /** `generation` while a cell is open in this search, and one more once it is closed. */
  private readonly stamps: Uint32Array;
  private readonly open: FlatQueue<number>;
  private readonly links = new Map<number, { to: number; cost: number }[]>();
  private readonly hasLinks: Uint8Array;
  private generation = 0;
  private leastCost = 255;

  constructor(
    { width, height, costs }: CostMap,
    private readonly moves: Moves,
  ) {
    const cells = (width + 2) * (height + 2);
    const steps = moves === 6 ? HEX_STEPS : SQUARE_STEPS;
    this.width = width;
    this.stride = width + 2;
    this.stepX = Int32Array.from(steps.x);
    this.stepY = Int32Array.from(steps.y);
    this.costs = new Uint8Array(cells);
    this.g = new Float64Array(cells);
    this.parents = new Int32Array(cells);
    this.stamps = new Uint32Array(cells);
    this.hasLinks = new Uint8Array(cells);
    this.open = new FlatQueue(Math.max(cells, SMALL_MAP_HEAP));
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.setCost(x, y, costs[y * width + x]);
  }

  setCost(x: number, y: number, cost: number): void {
    this.costs[this.cellAt(x, y)] = cost;
    if (cost > 0 && cost < this.leastCost) this.leastCost = cost;
  }

  /** Adds a one-way step for routes. A link can beat any estimate by distance, so they then come from Dijkstra's algorithm. */
  addLink(from: Point, to: Point, cost: number): void {
    const cell = this.cellAt(from.x, from.y);
    this.links.set(cell, [...(this.links.get(cell) ?? []), { to: this.cellAt(to.x, to.y), cost }]);
    this.hasLinks[cell] = 1;
  }

  findRoute(from: Point, to: Point): Route | null {
    const [start, goal] = [this.cellAt(from.x, from.y), this.cellAt(to.x, to.y)];
    if (this.costs[goal] === 0 || !this.search(start, goal, this.links.size > 0 ? 0 : this.leastCost)) return null;
    let count = 0;
    for (let cell = goal; cell !== NOWHERE; cell = this.parents[cell]) count++;
    const tiles = new Uint32Array(count);
    for (let cell = goal; cell !== NOWHERE; cell = this.parents[cell]) tiles[--count] = this.tileOf(cell);
    return { cost: this.g[goal], tiles };
  }

  /** Finds every tile's cost to the goal and its next step. They stay in the search's own arrays, which saves a copy. */
  flowField(goal: Point): void {
    this.search(this.cellAt(goal.x, goal.y), NOWHERE, 0);
  }

  /** A tile's cost in the last flow field. */
  fieldCost(x: number, y: number): number {
    const cell = this.cellAt(x, y);
    return this.stamps[cell] > this.generation ? this.g[cell] : Number.POSITIVE_INFINITY;
  }

  private cellAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  private tileOf(cell: number): number {
    const row = (cell / this.stride) | 0;
    return (row - 1) * this.width + cell - row * this.stride - 1;
  }

  /** The length of the shortest walk over open ground, between places in the rimmed map. */
  private distance(x: number, y: number, goalX: number, goalY: number): number {
    const dy = Math.abs(y - goalY);
    if (this.moves === 6) {
      const dq = x - ((y - 1) >> 1) - goalX + ((goalY - 1) >> 1);
      return Math.max(Math.abs(dq), dy, Math.abs(dq + y - goalY));
    }
    const dx = Math.abs(x - goalX);
    return this.moves === 4 ? dx + dy : dx + dy + (Math.SQRT2 - 2) * Math.min(dx, dy);
  }

  /** With no goal it runs against the direction of travel, so a step pays for the cell that it leaves. */
  private search(start: number, goal: number, heuristicScale: number): boolean {
    const { stride, stepX, stepY, costs, g, parents, stamps, open, moves, hasLinks } = this;
    this.generation += 2;
    const opened = this.generation;
    const closed = opened + 1;
    const isBackward = goal === NOWHERE;
    const isLinked = this.links.size > 0;
    const goalY = (goal / stride) | 0;
    const goalX = goal - goalY * stride;
    open.clear();
    open.push(start, 0);
    g[start] = 0;
    parents[start] = NOWHERE;
    stamps[start] = opened;
    while (open.length > 0) {
      const cell = open.pop() as number;
      if (cell === goal) return true;
      if (stamps[cell] === closed) continue;
      stamps[cell] = closed;
      this.expansions++;
      const y = (cell / stride) | 0;
      const x = cell - y * stride;
      const here = g[cell];
      const first = moves === 6 && (y & 1) === 0 ? 6 : 0;
      for (let step = first; step < first + moves; step++) {
        const dx = stepX[step];
        const dy = stepY[step];
        const next = cell + dy * stride + dx;
        if (costs[next] === 0 || stamps[next] === closed) continue;
        const isDiagonal = moves === 8 && step >= 4;
        if (isDiagonal && (costs[cell + dx] === 0 || costs[next - dx] === 0)) continue;
        const offer = here + costs[isBackward ? cell : next] * (isDiagonal ? Math.SQRT2 : 1);
        if (stamps[next] === opened && offer >= g[next]) continue;
        stamps[next] = opened;
        g[next] = offer;
        parents[next] = cell;
        open.push(next, heuristicScale === 0 ? offer : offer + heuristicScale * this.distance(x + dx, y + dy, goalX, goalY));
      }
      if (isLinked && hasLinks[cell] !== 0) this.followLinks(cell);
    }
    return false;
  }

  private followLinks(cell: number): void {
    const { costs, g, stamps, generation } = this;
    for (const { to, cost } of this.links.get(cell) ?? []) {
      const offer = g[cell] + cost;
      if (costs[to] === 0 || (stamps[to] >= generation && offer >= g[to])) continue;
      stamps[to] = generation;
      g[to] = offer;
      this.parents[to] = cell;
      this.open.push(to, offer);
    }
  }
}
