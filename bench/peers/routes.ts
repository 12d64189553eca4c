// Other route finders, each set up once and asked for the whole route, as tilesim is.
import Screeps from "@screeps/pathfinding";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import createGraph from "ngraph.graph";
import { nba } from "ngraph.path";
import PathFinding from "pathfinding";
import type { CostMap, Trip } from "../../src/bench/inputs/maps.js";
import type { Point } from "../../src/index.js";

export interface RoutePeer<Found> {
  /** The only part that is timed. */
  search(trip: Trip): Found;
  /** The cost of what `search` found, by tilesim's rules. */
  costOf(found: Found): number;
  /** Makes ready for the next search. */
  reset?(): void;
}

/** What PathFinding.js and its fork leave on a tile. */
interface SearchNode {
  f: number;
  g: number;
  h: number;
  opened: boolean;
  closed: boolean;
  parent: SearchNode | null;
}

/** Clears the marks in place. The documented way, a clone per search, is far slower and makes garbage for the timed part to collect. */
function resetter(grid: object): () => void {
  const nodes = (grid as { nodes: SearchNode[][] }).nodes.flat();
  const clear = (node: SearchNode): void => {
    node.g = node.f = node.h = 0;
    node.opened = node.closed = false;
    node.parent = null;
  };
  // With every field there from the start, all nodes share one shape.
  nodes.forEach(clear);
  return () => {
    for (const node of nodes) if (node.opened) clear(node);
  };
}

function rowsOf({ width, height, costs }: CostMap, cell: (cost: number) => number): number[][] {
  return Array.from({ length: height }, (_, y) => Array.from(costs.subarray(y * width, (y + 1) * width), cell));
}

function walkedCost({ width, costs }: CostMap, steps: number[][]): number {
  let total = steps.length === 0 ? Number.POSITIVE_INFINITY : 0;
  for (let i = 1; i < steps.length; i++) {
    const [x, y] = steps[i];
    const isDiagonal = x !== steps[i - 1][0] && y !== steps[i - 1][1];
    total += costs[y * width + x] * (isDiagonal ? Math.SQRT2 : 1);
  }
  return total;
}

/** Weighted A* with 4 moves. */
export function screepsAStar(map: CostMap): RoutePeer<number[][]> {
  const grid = new Screeps.Grid(map.width, map.height, rowsOf(map, Number));
  const finder = new Screeps.AStarFinder();
  return {
    search: ({ from, to }) => finder.findPath(from.x, from.y, to.x, to.y, grid),
    costOf: (steps) => walkedCost(map, steps),
    reset: resetter(grid),
  };
}

/** Jump point search with 8 moves and no corner cutting. Its default heuristic overestimates, so it gets the octile one. */
export function pathFindingJumpPoints(map: CostMap): RoutePeer<number[][]> {
  const grid = new PathFinding.Grid(rowsOf(map, (cost) => (cost === 0 ? 1 : 0)));
  const finder = PathFinding.JumpPointFinder({
    diagonalMovement: PathFinding.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: PathFinding.Heuristic.octile,
  });
  return {
    search: ({ from, to }) => finder.findPath(from.x, from.y, to.x, to.y, grid),
    costOf: (steps) => walkedCost(map, steps),
    reset: resetter(grid),
  };
}

/** Uniform costs with 4 moves. It gives only a route's corners, into an array that is reused. */
export function l1PathFinder({ width, height, costs }: CostMap): RoutePeer<number> {
  // It treats the outside as open ground, so the map gets a wall around it.
  const walls = new Uint8Array((width + 2) * (height + 2)).fill(1);
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++) walls[(x + 1) * (height + 2) + y + 1] = costs[y * width + x] === 0 ? 1 : 0;
  }
  const planner = createPlanner(ndarray(walls, [width + 2, height + 2]));
  const corners: number[] = [];
  return {
    search({ from, to }) {
      corners.length = 0;
      return planner.search(from.x + 1, from.y + 1, to.x + 1, to.y + 1, corners);
    },
    costOf: (length) => length,
  };
}

/** Weighted routes with 4 moves on a map that wraps both ways, by NBA*, the faster of its two optimal searches. */
export function ngraphOnTorus({ width, height, costs }: CostMap): RoutePeer<{ id: string | number }[]> {
  // A link that costs the sum of its two ends ranks routes as entry costs do, and needs no direction.
  const graph = createGraph<Point, number>();
  const link = (tile: number, other: number): void => {
    if (costs[tile] > 0 && costs[other] > 0) graph.addLink(tile, other, costs[tile] + costs[other]);
  };
  costs.forEach((cost, tile) => void (cost > 0 && graph.addNode(tile, { x: tile % width, y: Math.floor(tile / width) })));
  for (let tile = 0; tile < costs.length; tile++) {
    link(tile, tile % width === width - 1 ? tile + 1 - width : tile + 1);
    link(tile, (tile + width) % costs.length);
  }
  const around = (gap: number, side: number): number => Math.min(Math.abs(gap), side - Math.abs(gap));
  const finder = nba(graph, {
    distance: (_from, _to, { data }) => data,
    heuristic: ({ data: a }, { data: b }) => 2 * (around(a.x - b.x, width) + around(a.y - b.y, height)),
  });
  return {
    search: ({ from, to }) => finder.find(from.y * width + from.x, to.y * width + to.x),
    // The nodes come goal first.
    costOf: (nodes) => nodes.slice(0, -1).reduce((total, { id }) => total + costs[id as number], 0),
  };
}

/** Runs every trip, with the clock stopped for resets and for adding up costs. */
export function timeTrips<Found>(peer: RoutePeer<Found>, trips: readonly Trip[]): { milliseconds: number; costs: number[] } {
  let milliseconds = 0;
  const costs = trips.map((trip) => {
    const start = performance.now();
    const found = peer.search(trip);
    milliseconds += performance.now() - start;
    const cost = peer.costOf(found);
    peer.reset?.();
    return cost;
  });
  return { milliseconds, costs };
}
