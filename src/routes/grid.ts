import type { Engine } from "../engine/engine.js";
import { Lease } from "../engine/lease.js";
import type { Geometry } from "../geometry/geometry.js";
import type { HexLayout } from "../geometry/shape.js";
import { checkNumber, checkOptions, invalidArgument } from "../support/checks.js";
import type { Point, Wrap } from "../support/map.js";
import { WORK_OPTIONS, type WorkOptions } from "../support/pacer.js";
import { Derivation } from "./derive.js";
import { Editor, type Furniture } from "./editor.js";
import { Edits } from "./edits.js";
import { Fields } from "./fields.js";
import { readFieldRequest } from "./flow.js";
import { Overlay } from "./overlay.js";
import { DEFAULT_MAX_MEMORY } from "./prepared/index.js";
import { type Request, ROUTE_OPTIONS, readRequest } from "./request.js";
import { ANY_ROUTE, Router } from "./router.js";
import { readRows } from "./rows.js";
import { checkRules, optionsOf } from "./rules.js";
import { readGrid, writeGrid } from "./save.js";
import { sliceField, sliceRoute } from "./sliced.js";
import type { Terrain } from "./terrain.js";
import type {
  CutCorners,
  DeriveOptions,
  FlowField,
  FlowFieldOptions,
  GridOptions,
  PreparationReport,
  PrepareOptions,
  Reachable,
  ReachableOptions,
  ReachableRoutes,
  Rectangle,
  Route,
  RouteCounters,
  RouteOptions,
  RouteQuery,
  SlicedRoute,
  SlicedSearch,
} from "./types.js";
import { Puller } from "./waypoints.js";

const RULE_OPTIONS = ["wrap", "moves", "hex", "diagonalCost", "cutCorners"] as const;
const ANY_GOAL_OPTIONS = ROUTE_OPTIONS.filter((option) => option !== "nearest");
const NO_OPTIONS = {};

/** For tests and benchmarks, which force one method of search and ask which answered. */
export let routerOf: (grid: Grid) => Router;

/** A map of tile costs that finds cheapest routes. */
export class Grid implements Disposable {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** The axes whose opposite edges meet. */
  readonly wrap: Wrap;
  /** 8 if steps cross corners, and 4 if they cross sides only, as on hexes. */
  readonly moves: 4 | 8;
  readonly #lease: Lease;
  readonly #terrain: Terrain;
  readonly #router: Router;
  readonly #editor: Editor;
  readonly #edits: Edits;
  readonly #fields: Fields;
  readonly #request = {} as Request;
  #derivation: Derivation | undefined;

  static {
    routerOf = (grid) => grid.#router;
  }

  constructor(engine: Engine, options: GridOptions) {
    const rules = checkRules(checkOptions("the grid's options", options, ["width", "height", "costs", ...RULE_OPTIONS]));
    const lease = new Lease(engine, "Grid");
    this.#router = lease.setUp(() => new Router(engine, lease, rules, options.costs));
    ({ width: this.width, height: this.height, wrap: this.wrap, moves: this.moves } = rules.geometry);
    this.#lease = lease;
    this.#terrain = this.#router.terrain;
    this.#editor = new Editor(this.#router);
    this.#edits = new Edits(this.#editor);
    this.#fields = new Fields(this.#router);
  }

  /** Restores what `save` gave, unprepared. */
  static load(engine: Engine, bytes: Uint8Array): Grid {
    const { options, furniture } = readGrid(bytes);
    return new Grid(engine, options).#furnished(furniture);
  }

  /** Makes a grid from a drawing, with a cost for each character. White space that the legend does not name is skipped. */
  static fromRows(
    engine: Engine,
    rows: string | readonly string[],
    legend: Readonly<Record<string, number>>,
    options: Omit<GridOptions, "width" | "height" | "costs"> = NO_OPTIONS,
  ): Grid {
    return new Grid(engine, { ...checkOptions("the options of fromRows", options, RULE_OPTIONS), ...readRows(rows, legend) });
  }

  /** How its tiles join: tile numbers and points, neighbours, distances, lines and pixels. */
  get geometry(): Geometry {
    return this.#terrain.rules.geometry;
  }

  /** The layout of its hexes, or undefined for squares. */
  get hex(): HexLayout | undefined {
    return this.geometry.hex;
  }

  /** What a diagonal costs for each 1 that a side step does. */
  get diagonalCost(): number {
    return this.#terrain.rules.diagonalCost;
  }

  /** How a diagonal may pass blocked tiles. */
  get cutCorners(): CutCorners {
    return this.#terrain.rules.cutCorners;
  }

  /** Every tile's cost, row by row: a live view until `dispose`. Only read it, and write through `setCost`. */
  get costs(): Uint8Array {
    this.#lease.checkAlive();
    return this.#editor.exposeCosts();
  }

  /** Running totals of this grid's work. */
  get counters(): RouteCounters {
    this.#lease.check();
    return this.#router.counters;
  }

  /** A running total of the tiles visited outside searches: in keeping tables, scanning them, and laying out `blocked` and `stopAt`. */
  get upkeep(): number {
    this.#lease.check();
    return this.#router.upkeep;
  }

  /** Whether `prepare` has built something that searches still use. */
  get prepared(): boolean {
    this.#lease.check();
    return this.#router.preparation.active;
  }

  /** What `prepare` has built, and what share of recent searches it served. A falling share says that it is time to prepare again. */
  get preparation(): PreparationReport {
    this.#lease.check();
    return this.#router.preparation.report;
  }

  /** The cost of entering a tile, or 0 if it is blocked. */
  cost(x: number, y: number): number {
    this.#lease.checkAlive();
    return this.#terrain.costs[this.#terrain.tileAt(x, y)];
  }

  /** Changes the cost of entering a tile: 1 to 255, or 0 to block it. */
  setCost(x: number, y: number, cost: number): void {
    this.#edits.setCost(x, y, cost);
  }

  /** Changes the costs of a rectangle: to one number, or to one for each of its tiles, row by row. */
  setCosts(area: Rectangle, costs: number | ArrayLike<number>): void {
    this.#edits.setCosts(area, costs);
  }

  /** The cost that `setLink` gave the way from one tile straight to another, if any. */
  link(from: Point, to: Point): number | undefined {
    this.#lease.checkAlive();
    return this.#editor.links.cost(this.#terrain.spot("from", from), this.#terrain.spot("to", to));
  }

  /** Fixes the whole cost of going from one tile straight to another, in that direction: 1 to 65535, or 0 to forbid it. */
  setLink(from: Point, to: Point, cost: number): void {
    this.#edits.setLink(from, to, cost);
  }

  /** Brings back the ordinary step between two tiles, if they have one. */
  removeLink(from: Point, to: Point): void {
    this.#edits.removeLink(from, to);
  }

  /** Whether a unit holds a tile. */
  occupied(x: number, y: number): boolean {
    this.#lease.checkAlive();
    return this.#editor.isOccupied(this.#terrain.tileAt(x, y));
  }

  /** Puts a unit on a tile, or takes it off. Its tile can be left but not entered, and a diagonal may pass beside it. */
  setOccupied(x: number, y: number, occupied: boolean): void {
    this.#edits.setOccupied(x, y, occupied);
  }

  /** A grid for one class of unit, which follows this one's edits, links and occupied tiles. */
  derive(options: DeriveOptions = NO_OPTIONS): Grid {
    this.#lease.checkAlive();
    const derivation = new Derivation(this.#editor, options);
    const grid = this.#withCosts(derivation.costsOf({ x: 0, y: 0, width: this.width, height: this.height }));
    grid.#lease.setUp(() => derivation.attach(grid.#editor));
    grid.#derivation = derivation;
    grid.#edits.refused = true;
    return grid;
  }

  /** A grid of its own with the same rules, costs, links and occupied tiles, unprepared. */
  clone(): Grid {
    this.#lease.checkAlive();
    return this.#withCosts(this.#terrain.costs).#furnished(this.#editor.furniture);
  }

  /** Spends time and memory on faster searches, in place of any earlier preparation. Routes stay optimal, also after `setCost`. */
  prepare(options: PrepareOptions = NO_OPTIONS): Promise<void> {
    return this.#lease.exclusively("prepare", () => {
      const { maxMemory = DEFAULT_MAX_MEMORY } = checkOptions("the options of prepare", options, ["maxMemory", ...WORK_OPTIONS]);
      return this.#router.preparation.build(checkNumber("maxMemory", maxMemory, 0, Infinity), options);
    });
  }

  /** Whether any route leads from one tile to another, occupied tiles aside. Only links can make it search. */
  connected(from: Point, to: Point): boolean {
    this.#lease.check();
    return this.#router.connected(this.#terrain.spot("from", from), this.#terrain.spot("to", to));
  }

  /** A cheapest route, or null if there is none. */
  findRoute(from: Point, to: Point, options: RouteOptions = NO_OPTIONS): Route | null {
    return this.#router.space.route(this.#search(from, to, options));
  }

  /** Like `findRoute`, but writes as many of the tiles as fit into `out`. Returns the route's full number of tiles, or 0. */
  findRouteInto(from: Point, to: Point, out: Uint32Array, options: RouteOptions = NO_OPTIONS): number {
    if (!(out instanceof Uint32Array)) throw invalidArgument("out", "a Uint32Array", out);
    const count = this.#search(from, to, options);
    const { words } = this.#router.space;
    for (let i = 0, first = words.length - count, end = Math.min(count, out.length); i < end; i++) out[i] = words[first + i];
    return count;
  }

  /** The route to the cheapest of many goals, by one search. */
  findRouteToAny(from: Point, goals: readonly Point[], options: Omit<RouteOptions, "nearest"> = NO_OPTIONS): Route | null {
    this.#lease.check();
    const terrain = this.#terrain;
    const request = readRequest(terrain, checkOptions("the options of findRouteToAny", options, ANY_GOAL_OPTIONS));
    const count = this.#router.searchAny(terrain.spot("from", from), terrain.spots("goals", goals), request);
    this.#router.searches++;
    return this.#router.space.route(count);
  }

  /** What `findRoute` gives for each query, searched on all the engine's threads. */
  findRoutes(queries: readonly RouteQuery[], options: RouteOptions & WorkOptions = NO_OPTIONS): Promise<(Route | null)[]> {
    const terrain = this.#terrain;
    return this.#lease.exclusively("findRoutes", () => {
      const request = readRequest(terrain, checkOptions("the options of findRoutes", options, [...ROUTE_OPTIONS, ...WORK_OPTIONS]));
      if (!Array.isArray(queries)) throw invalidArgument("queries", "an array of { from, to }", queries);
      const starts = Array.from(queries, (query) => terrain.spot("A query's from", query?.from));
      const goals = Array.from(queries, (query) => terrain.spot("A query's to", query.to));
      return this.#router.searchAll({ ...request, starts, goals }, options);
    });
  }

  /** Like `findRoute`, but the search runs only when it is told to `advance`. */
  startRoute(from: Point, to: Point, options: RouteOptions = NO_OPTIONS): SlicedRoute {
    this.#lease.check();
    const request = readRequest(this.#terrain, checkOptions("the route's options", options, ROUTE_OPTIONS));
    return sliceRoute(this.#router, this.#terrain.spot("from", from), this.#terrain.spot("to", to), request);
  }

  /** Some of a route's tiles, its ends among them. The straight legs between them stay on open ground, and cost no more. */
  waypoints(route: Pick<Route, "tiles">, options: Pick<RouteOptions, "blocked" | "stopAt"> = NO_OPTIONS): Point[] {
    this.#lease.check();
    const { blocked, stopAt } = checkOptions("the options of waypoints", options, ["blocked", "stopAt"]);
    const tiles = this.#terrain.checkTiles("route.tiles", route?.tiles);
    return new Overlay(this.#terrain, blocked, stopAt).during(() => new Puller(this.#editor).pull(tiles));
  }

  /** The way from every tile to its cheapest goal. Equal steps go by north, east, south, west, then north-east and on clockwise. */
  flowField(goals: readonly Point[], options: FlowFieldOptions = NO_OPTIONS): FlowField {
    this.#lease.check();
    const field = this.#fields.flowField(readFieldRequest(this.#terrain, goals, options));
    this.#router.searches++;
    return field;
  }

  /** Like `flowField`, but the search runs only when it is told to `advance`. */
  startFlowField(goals: readonly Point[], options: FlowFieldOptions = NO_OPTIONS): SlicedSearch<FlowField> {
    this.#lease.check();
    return sliceField(this.#router, readFieldRequest(this.#terrain, goals, options));
  }

  /** The tiles that a unit can get to for `maxCost` or less, and the route to each. */
  reachable(from: Point, maxCost: number, options: ReachableOptions & { routes: true }): ReachableRoutes;
  /** The tiles that a unit can get to for `maxCost` or less. */
  reachable(from: Point, maxCost: number, options?: ReachableOptions): Reachable;
  reachable(from: Point, maxCost: number, options?: Pick<RouteOptions, "blocked">): Reachable;
  reachable(from: Point, maxCost: number, options: ReachableOptions = NO_OPTIONS): Reachable {
    this.#lease.check();
    const reachable = this.#fields.reachable(from, maxCost, options);
    this.#router.searches++;
    return reachable;
  }

  /** A new array with 1 for each tile whose blocking would cut one of the starts off from every goal, occupied tiles aside. */
  cutTiles(starts: readonly Point[], goals: readonly Point[]): Uint8Array {
    this.#lease.check();
    return this.#fields.cutTiles(starts, goals);
  }

  /** The grid's size, rules, costs, links and occupied tiles, for `Grid.load`. */
  save(): Uint8Array<ArrayBuffer> {
    this.#lease.checkAlive();
    return writeGrid(this.#editor);
  }

  /** Returns the grid's memory to the engine. */
  dispose(): void {
    this.#lease.release();
    this.#router.preparation.clear();
    this.#derivation?.detach();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #withCosts(costs: Uint8Array): Grid {
    return new Grid(this.#router.engine, { ...optionsOf(this.#terrain.rules), costs });
  }

  #furnished(furniture: Furniture): Grid {
    this.#lease.setUp(() => this.#editor.furnish(furniture));
    return this;
  }

  /** Leaves the route at the end of the workspace, and returns its number of tiles. */
  #search(from: Point, to: Point, options: RouteOptions): number {
    this.#lease.check();
    const terrain = this.#terrain;
    const start = terrain.spot("from", from);
    const goal = terrain.spot("to", to);
    const request =
      options === NO_OPTIONS ? ANY_ROUTE : readRequest(terrain, checkOptions("the route's options", options, ROUTE_OPTIONS), this.#request);
    const count = this.#router.search(start, goal, request);
    this.#router.searches++;
    return count;
  }
}
