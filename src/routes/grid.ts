import type { Engine } from "../engine/engine.js";
import { Lease } from "../engine/lease.js";
import { checkChoice, checkInteger, checkNumber, checkOptions, invalidArgument } from "../support/checks.js";
import type { Point, Wrap } from "../support/map.js";
import { Pacer, WORK_OPTIONS, type WorkOptions } from "../support/pacer.js";
import { searchBatch } from "./batch.js";
import { Fields } from "./fields.js";
import { DEFAULT_MAX_MEMORY, Preparation } from "./prepared/index.js";
import { readGrid, writeGrid } from "./save.js";
import { MAX_COST, Terrain } from "./terrain.js";
import type {
  FlowField,
  FlowFieldOptions,
  GridOptions,
  PrepareOptions,
  Reachable,
  Route,
  RouteCounters,
  RouteOptions,
  RouteQuery,
} from "./types.js";
import { OUT_OF_ROOM, Workspace } from "./workspace.js";

const ROUTE_OPTIONS = ["maxCost", "range", "nearest", "blocked"] as const;
const NO_OPTIONS = {};

function checkLimits(maxCost: number, range: number, nearest: boolean): void {
  checkNumber("maxCost", maxCost, 0, Infinity);
  checkNumber("range", range, 0, Infinity);
  if (typeof nearest !== "boolean") throw invalidArgument("nearest", "true or false", nearest);
}

/** A map of tile costs that finds cheapest routes. */
export class Grid implements Disposable {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** The axes whose opposite edges meet. */
  readonly wrap: Wrap;
  /** The directions that a step can take. */
  readonly moves: 4 | 8;
  readonly #lease: Lease;
  readonly #terrain: Terrain;
  readonly #space: Workspace;
  /** By thread. */
  readonly #spaces: Workspace[];
  readonly #fields: Fields;
  readonly #preparation: Preparation;
  #edited = false;
  #searches = 0;

  constructor(engine: Engine, options: GridOptions) {
    checkOptions("the grid's options", options, ["width", "height", "costs", "wrap", "moves"]);
    const { width, height, costs, wrap = "none", moves = 4 } = options;
    const lease = new Lease(engine, "Grid");
    [this.#terrain, this.#space] = lease.setUp(() => {
      const terrain = new Terrain(lease, width, height, wrap, checkChoice("moves", moves, [4, 8]));
      if (costs === undefined) terrain.costs.fill(1);
      else terrain.copyIn("costs", costs);
      lease.kernels.tallyCosts(terrain.pointer);
      lease.kernels.refreshLabels(terrain.pointer, 1);
      return [terrain, new Workspace(lease, terrain)] as const;
    });
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.moves = moves;
    this.#lease = lease;
    this.#spaces = [this.#space];
    this.#preparation = new Preparation(engine, this.#terrain);
    this.#fields = new Fields(lease, this.#terrain, this.#space);
  }

  /** Restores what `save` gave, unprepared. */
  static load(engine: Engine, bytes: Uint8Array): Grid {
    return new Grid(engine, readGrid(bytes));
  }

  /** Every tile's cost, row by row: a live view until `dispose`. Only read it, and write through `setCost`. */
  get costs(): Uint8Array {
    this.#lease.check();
    return this.#terrain.costs;
  }

  /** Running totals of this grid's work. */
  get counters(): RouteCounters {
    this.#lease.check();
    return { searches: this.#searches, expansions: this.#spaces.reduce((sum, space) => sum + space.expansions, 0) };
  }

  /** Whether `prepare` has built something that searches still use. */
  get prepared(): boolean {
    this.#lease.check();
    return this.#preparation.active;
  }

  /** The cost of entering a tile, or 0 if it is blocked. */
  cost(x: number, y: number): number {
    return this.costs[checkInteger("x", x, 0, this.width - 1) + checkInteger("y", y, 0, this.height - 1) * this.width];
  }

  /** Changes the cost of entering a tile: 1 to 255, or 0 to block it. */
  setCost(x: number, y: number, cost: number): void {
    const before = this.cost(x, y);
    if (checkInteger("cost", cost, 0, MAX_COST) === before) return;
    const spot = this.#terrain.spot("tile", { x, y });
    this.#lease.kernels.setTileCost(this.#space.pointer, spot, cost);
    this.#preparation.costChanged(spot, before, cost);
    this.#edited = true;
  }

  /** Spends time and memory on faster searches, in place of any earlier preparation. Routes stay optimal, also after `setCost`. */
  prepare(options: PrepareOptions = NO_OPTIONS): Promise<void> {
    return this.#lease.exclusively("prepare", () => {
      const { maxMemory = DEFAULT_MAX_MEMORY } = checkOptions("the options of prepare", options, ["maxMemory", ...WORK_OPTIONS]);
      return this.#preparation.build(checkNumber("maxMemory", maxMemory, 0, Infinity), new Pacer(options));
    });
  }

  /** Whether any route leads from one tile to another. It needs no search. */
  connected(from: Point, to: Point): boolean {
    this.#ready();
    return this.#connected(this.#terrain.spot("from", from), this.#terrain.spot("to", to));
  }

  /** A cheapest route, or null if there is none. */
  findRoute(from: Point, to: Point, options: RouteOptions = NO_OPTIONS): Route | null {
    const count = this.#search(from, to, options);
    return count ? { cost: this.#lease.kernels.lastCost(this.#space.pointer), tiles: this.#space.words.slice(-count) } : null;
  }

  /** Like `findRoute`, but writes as many of the tiles as fit into `out`. Returns the route's full number of tiles, or 0. */
  findRouteInto(from: Point, to: Point, out: Uint32Array, options: RouteOptions = NO_OPTIONS): number {
    if (!(out instanceof Uint32Array)) throw invalidArgument("out", "a Uint32Array", out);
    const count = this.#search(from, to, options);
    const { words } = this.#space;
    for (let i = 0, first = words.length - count, end = Math.min(count, out.length); i < end; i++) out[i] = words[first + i];
    return count;
  }

  /** What `findRoute` gives for each query, searched on all the engine's threads. */
  findRoutes(queries: readonly RouteQuery[], options: RouteOptions & WorkOptions = NO_OPTIONS): Promise<(Route | null)[]> {
    const lease = this.#lease;
    const terrain = this.#terrain;
    return lease.exclusively("findRoutes", async () => {
      checkOptions("the options of findRoutes", options, [...ROUTE_OPTIONS, ...WORK_OPTIONS]);
      const { maxCost = Infinity, range = 0, nearest = false, blocked } = options;
      checkLimits(maxCost, range, nearest);
      if (!Array.isArray(queries)) throw invalidArgument("queries", "an array of { from, to }", queries);
      const starts = Array.from(queries, (query) => terrain.spot("A query's from", query?.from));
      const goals = Array.from(queries, (query) => terrain.spot("A query's to", query.to));
      const pacer = new Pacer(options);
      this.#refreshLabels();
      if (blocked) this.#preparation.doubt();
      const batch = { starts, goals, maxCost, range, nearest };
      const routes = await terrain.blockingInCopy(blocked, () => searchBatch(lease, terrain, this.#spaces, batch, options));
      this.#searches += routes.length;
      await pacer.report(1);
      return routes;
    });
  }

  /** The way from every tile to its cheapest goal. Equal steps go by north, east, south, west, then north-east and on clockwise. */
  flowField(goals: readonly Point[], options: FlowFieldOptions = NO_OPTIONS): FlowField {
    this.#lease.check();
    const field = this.#fields.flowField(goals, options);
    this.#searches++;
    return field;
  }

  /** The tiles that a unit can get to for `maxCost` or less. */
  reachable(from: Point, maxCost: number, options: Pick<RouteOptions, "blocked"> = NO_OPTIONS): Reachable {
    this.#lease.check();
    const reachable = this.#fields.reachable(from, maxCost, options);
    this.#searches++;
    return reachable;
  }

  /** A new array with 1 for each tile whose blocking would cut one of the starts off from every goal. */
  cutTiles(starts: readonly Point[], goals: readonly Point[]): Uint8Array {
    this.#lease.check();
    return this.#fields.cutTiles(starts, goals);
  }

  /** The grid's size, rules and costs, for `Grid.load`. */
  save(): Uint8Array<ArrayBuffer> {
    return writeGrid(this);
  }

  /** Returns the grid's memory to the engine. */
  dispose(): void {
    this.#lease.release();
    this.#preparation.clear();
  }

  /** The same as `dispose`, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  #ready(): void {
    this.#lease.check();
    this.#refreshLabels();
  }

  #refreshLabels(): void {
    if (this.#edited) this.#lease.kernels.refreshLabels(this.#terrain.pointer, 0);
    this.#edited = false;
  }

  #connected(start: number, goal: number): boolean {
    return this.#lease.kernels.tilesConnected(this.#terrain.pointer, start, goal) !== 0;
  }

  /** Leaves the route at the end of the workspace, and returns its number of tiles. */
  #search(from: Point, to: Point, options: RouteOptions): number {
    this.#ready();
    const start = this.#terrain.spot("from", from);
    const goal = this.#terrain.spot("to", to);
    const { maxCost = Infinity, range = 0, nearest = false, blocked } = checkOptions("the route's options", options, ROUTE_OPTIONS);
    checkLimits(maxCost, range, nearest);
    const count =
      blocked === undefined
        ? this.#run(start, goal, maxCost, range, nearest)
        : this.#runBlocked(blocked, start, goal, maxCost, range, nearest);
    this.#searches++;
    return count;
  }

  /** Apart from `#search`, which would otherwise allocate this closure's scope on every call. */
  #runBlocked(blocked: ArrayLike<number>, start: number, goal: number, maxCost: number, range: number, nearest: boolean): number {
    this.#preparation.doubt();
    return this.#terrain.blocking(blocked, () => this.#run(start, goal, maxCost, range, nearest));
  }

  #run(start: number, goal: number, maxCost: number, range: number, nearest: boolean): number {
    const space = this.#space;
    for (;;) {
      const count = this.#lease.kernels.findRoute(space.pointer, start, goal, maxCost, range, +nearest);
      if (count !== OUT_OF_ROOM) return count;
      space.resize(space.larger);
    }
  }
}
