// A contraction hierarchy (Geisberger and others) over the tiles at which a cheapest route may have to turn.
//
// On a uniform grid those are the tiles at the corners of obstacles (corners.ts); on a weighted one, all open tiles. Nodes are taken
// out of the graph from the least important up, and shortcuts keep the distances between the rest (contract.ts). What is left at the
// end is the core, which gets a table of all its distances (core.ts). A query climbs from both ends to the core, looks up the best
// way across (climb.ts) and unfolds the shortcuts into tiles (trace.ts).
//
// Edges weigh the same both ways. On a weighted grid a step weighs the costs of both its tiles. With the cost of its end added, a
// route then weighs twice its cost, plus that of its start. That fails with diagonals, so only 4 moves have a weighted hierarchy.
//
// Data: a cell per tile, a Node per node, and one arena in which lists of Edges grow up from the start and Joins down from the end.

import { SIDES, Spot } from "../../geometry";
import { Terrain } from "../terrain";
import { Leg, Legs } from "./legs";

/** DIAGONAL / STRAIGHT is so near √2 that it ranks all routes with fewer than STRAIGHT diagonals exactly. */
const STRAIGHT: i32 = 33461;
const DIAGONAL: i32 = 47321;
/** Searches look no further. It keeps sums within 31 bits, and routes within the range where the ranking is exact. */
export const FAR: i32 = 1 << 30;

const BAND_ROWS: i32 = 4;

/** In a finished hierarchy, this node has no edges and stands for a start that is no node. */
export const START_NODE: i32 = 0;

@unmanaged
export class Join {
  first: Leg;
  second: Leg;
}

@unmanaged
export class Edge {
  target: i32;
  weight: i32;
  leg: Leg;

  @inline set(target: i32, weight: i32, leg: Leg): void {
    this.target = target;
    this.weight = weight;
    this.leg = leg;
  }

  @inline get next(): Edge {
    return changetype<Edge>(changetype<usize>(this) + offsetof<Edge>());
  }
}

/** A node keeps the edges it had when it was taken out, so they all lead up. A node of the core has all its edges. */
@unmanaged
export class Node {
  edges: usize;
  degree: i32;

  @inline edge(index: i32): Edge {
    return changetype<Edge>(this.edges + index * offsetof<Edge>());
  }

  /** The degree if no edge leads there. */
  indexOf(target: i32): i32 {
    let index = 0;
    while (index < this.degree && this.edge(index).target !== target) index++;
    return index;
  }
}

@unmanaged
export class Hierarchy {
  terrain: Terrain;
  /** The cost of every open tile, or 0 on a weighted grid. */
  uniformCost: i32;
  /** On a uniform grid, the weight of a side step, and what a diagonal saves on two of them. */
  sideWeight: i32;
  diagonalSaving: i32;
  cells: usize;
  nodes: usize;
  nodeCount: i32;
  arenaEnd: usize;
  joinCount: i32;
  /** Nodes from this one up form the core. */
  firstCore: i32;
  coreTable: usize;
  coreBlockBytes: i32;
  /** Whether any tile differs from what the hierarchy was built on. */
  edited: bool;
  /** The tiles that cost less now. */
  cheaperSpots: usize;
  cheaperCount: i32;

  /** Cells run in bands of BAND_ROWS rows, column by column, so that a cache line holds a square of the map. */
  @inline cell(x: i32, y: i32): usize {
    return this.cells + usize((y & -BAND_ROWS) * this.terrain.width + x * BAND_ROWS + (y & (BAND_ROWS - 1))) * sizeof<i32>();
  }

  @inline wasOpen(spot: i32): bool {
    return load<i32>(this.cell(Spot.x(spot), Spot.y(spot))) !== 0;
  }

  @inline cheaperSpot(index: i32): i32 {
    return load<i32>(this.cheaperSpots + index * sizeof<i32>());
  }

  @inline node(index: i32): Node {
    return changetype<Node>(this.nodes + index * offsetof<Node>());
  }

  @inline join(leg: Leg): Join {
    return changetype<Join>(this.arenaEnd - (Legs.index(leg) + 1) * offsetof<Join>());
  }

  /** The weight of a line on a uniform grid. */
  @inline lineWeight(dx: i32, dy: i32): i32 {
    return (abs(dx) + abs(dy)) * this.sideWeight - min(abs(dx), abs(dy)) * this.diagonalSaving;
  }

  /** The cost of a way of this weight, apart from its two ends on a weighted grid. */
  @inline costOf(weight: i32): f64 {
    return (f64(weight) * f64(max(1, this.uniformCost))) / f64(this.sideWeight);
  }
}

export const HIERARCHY_BYTES: i32 = offsetof<Hierarchy>();

export function cellBytes(terrain: Terrain): i32 {
  return ((terrain.height + BAND_ROWS - 1) & -BAND_ROWS) * terrain.width * sizeof<i32>();
}

export function openHierarchy(hierarchy: Hierarchy, terrain: Terrain, cells: usize, uniformCost: i32): void {
  hierarchy.terrain = terrain;
  hierarchy.cells = cells;
  hierarchy.uniformCost = uniformCost;
  const even = terrain.moves === SIDES || terrain.diagonalCost !== Math.SQRT2;
  hierarchy.sideWeight = even ? 2 : STRAIGHT;
  hierarchy.diagonalSaving = even ? 4 - i32((2 * terrain.diagonalPrice) / terrain.sidePrice) : 2 * STRAIGHT - DIAGONAL;
}

/** `spots` lists the tiles that cost less than the hierarchy knows. */
export function noteEdits(hierarchy: Hierarchy, edited: bool, spots: usize, count: i32): void {
  hierarchy.edited = edited;
  hierarchy.cheaperSpots = spots;
  hierarchy.cheaperCount = count;
}

export function hierarchyNodes(hierarchy: Hierarchy): i32 {
  return hierarchy.nodeCount;
}
