import type { HexLayout } from "../geometry/shape.js";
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
  /** 4 (the default), or 8 with diagonals. */
  moves?: 4 | 8;
  /** Makes the tiles hexes, each with six neighbours. */
  hex?: HexLayout;
  /** With 8 moves, what a diagonal costs for each 1 that a side step does: `Math.SQRT2` (the default), 1 or 1.5. */
  diagonalCost?: number;
  /** With 8 moves, how a diagonal may pass blocked tiles. "never" by default. */
  cutCorners?: CutCorners;
}

/** A diagonal needs both tiles beside it open ("never"), one of them ("one"), or neither ("always"). */
export type CutCorners = "never" | "one" | "always";

/** Some columns and rows of a map, from their top left tile. */
export interface Rectangle extends Point {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
}

/** How a derived grid differs from its parent. */
export interface DeriveOptions {
  /** A unit's side in tiles: 1 (the default) to 64. It is placed by its top left tile, and pays the dearest that it covers. */
  size?: number;
  /** 256 costs, one for each cost in the parent, 0 included. */
  costTable?: ArrayLike<number>;
}

/** A search that is spread over frames. */
export interface SlicedSearch<Result> extends Disposable {
  /** Does about so many tiles of work. Returns true once the search is done. */
  advance(work: number): boolean;
  /** The answer, or undefined until the search is done. */
  readonly result: Result | undefined;
  /** Whether an edit has touched what the search had seen, so that its answer may no longer be right. */
  readonly stale: boolean;
  /** Returns the search's memory to the engine. The result stays. */
  dispose(): void;
}

/** A search for a route that is spread over frames. */
export interface SlicedRoute extends SlicedSearch<Route | null> {
  /** The open tiles that it has looked at so far, for drawing. The faster methods look at whole blocks. */
  searched(): Uint32Array;
}

/** A route from a start to its end. */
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
  /** Stop at any tile within this distance of the goal: 1 is a side, 1.5 a side or a corner. Hexes count steps. */
  range?: number;
  /** When the goal cannot be reached, go to the reachable tile closest to it. */
  nearest?: boolean;
  /** Tile numbers that count as blocked for this search only. */
  blocked?: ArrayLike<number>;
  /** Tile numbers that can be entered but end the route, such as zones of control. The start can always be left. */
  stopAt?: ArrayLike<number>;
  /** Accept a route near the cheapest, which is far faster to find on a large map. */
  approximate?: boolean;
  /** Among the cheapest routes, give one with the fewest turns. */
  fewestTurns?: boolean;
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
  /** Tile numbers that can be left, but entered only as a goal. */
  stopAt?: ArrayLike<number>;
  /** For each goal, a cost that is added to every route that ends there: -1e9 to 1e9. */
  startCosts?: ArrayLike<number>;
}

/** The tiles within a movement budget. */
export interface Reachable {
  /** Tile numbers in rising order, the start among them. */
  tiles: Uint32Array;
  /** The cost of getting to each. */
  costs: Float64Array;
}

/** How to find the tiles within a movement budget. */
export interface ReachableOptions extends Pick<RouteOptions, "blocked" | "stopAt"> {
  /** Keep the route to each tile too. */
  routes?: boolean;
}

/** The tiles within a movement budget, and the way to each. */
export interface ReachableRoutes extends Reachable {
  /** A cheapest route from the start, or null for a tile that is not among them. It needs no search. */
  routeTo(to: Point): Route | null;
}

/** How to prepare a grid. */
export interface PrepareOptions extends WorkOptions {
  /** The most bytes of engine memory to take, while preparing and after. The default is 256 MiB. */
  maxMemory?: number;
}

/** What `prepare` has built and edits have left, and how much it has helped lately. */
export interface PreparationReport {
  /** Whether there is a contraction hierarchy, which answers searches by itself. */
  hierarchy: boolean;
  /** The number of landmarks, which steer the searches that no hierarchy answers. */
  landmarks: number;
  /** The engine memory that both hold. */
  bytes: number;
  /** How many recent searches the shares are of: up to 128, of the kinds that a preparation can help. */
  searches: number;
  /** The shares of them, from 0 to 1, that the hierarchy answered and that landmarks steered. The rest ran as if unprepared. */
  answered: number;
  steered: number;
}

/** Running totals of a grid's work. */
export interface RouteCounters {
  /** Routes, flow fields and reachable sets asked for. */
  searches: number;
  /** Tiles, or nodes of a preparation, whose neighbours were looked at. */
  expansions: number;
}
