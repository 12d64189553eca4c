import type { Point, Wrap } from "../support/map.js";
import type { WorkOptions } from "../support/pacer.js";

/** What a Grid is made from. */
export interface GridOptions {
  /** Columns: 1 to 8192. */
  width: number;
  /** Rows: 1 to 8192. */
  height: number;
  /** One number per tile, row by row, copied in: 0 blocks, and 1 to 255 is the cost of entering it. All 1 by default. */
  costs?: ArrayLike<number>;
  /** The axes whose opposite edges meet. "none" by default. */
  wrap?: Wrap;
  /** 4 (the default), or 8: a diagonal costs √2 times as much, and needs both tiles beside it open. */
  moves?: 4 | 8;
}

/** A cheapest route. */
export interface Route {
  /** The sum of the costs of the tiles entered. */
  cost: number;
  /** Every tile from start to goal, as `y * width + x`. The caller's to keep. */
  tiles: Uint32Array;
}

/** How to search for a route. */
export interface RouteOptions {
  /** Consider only routes that cost this much or less. */
  maxCost?: number;
  /** Stop at any tile within this straight-line distance of the goal: 1 is a side, 1.5 a side or a corner. */
  range?: number;
  /** When the goal cannot be reached, go to the reachable tile closest to it. */
  nearest?: boolean;
  /** Tile numbers that count as blocked for this search only. */
  blocked?: ArrayLike<number>;
}

/** One search of a batch. */
export interface RouteQuery {
  /** The start. */
  from: Point;
  /** The goal. */
  to: Point;
}

/** The way from every tile to its cheapest goal, by tile number. */
export interface FlowField {
  /** The cost of that route: Infinity for a tile of cost 0, and where there is none. */
  costs: Float64Array;
  /** The tile to step to: -1 at a goal, and where there is no route. */
  next: Int32Array;
}

/** How to make a flow field. */
export interface FlowFieldOptions {
  /** Tiles dearer than this count as cut off. */
  maxCost?: number;
  /** Tile numbers that can be left but not entered, for this field only. */
  blocked?: ArrayLike<number>;
  /** A field of this grid's size to overwrite and return. */
  into?: FlowField;
}

/** The tiles within a movement budget. */
export interface Reachable {
  /** Tile numbers in rising order, the start among them. */
  tiles: Uint32Array;
  /** The cost of getting to each. */
  costs: Float64Array;
}

/** How to prepare a grid. */
export interface PrepareOptions extends WorkOptions {
  /** The most bytes of engine memory to take, while preparing and after. The default is 256 MiB. */
  maxMemory?: number;
}

/** Running totals of a grid's work. */
export interface RouteCounters {
  /** Routes, flow fields and reachable sets asked for. */
  searches: number;
  /** Tiles, or nodes of a preparation, whose neighbours were looked at. */
  expansions: number;
}
