// What stands behind a Grid: its terrain, the tables that speed up searches of it, and the routes themselves.
import type { Engine } from "../engine/engine.js";
import { APART, JOINED, LINKS, MANY_GOALS, OCCUPIED, OUT_OF_ROOM, PAUSED } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { Pacer, type WorkOptions } from "../support/pacer.js";
import { type Batch, searchBatch } from "./batch.js";
import { Bitboards } from "./bitboards.js";
import { Corridors } from "./corridors.js";
import { Labels } from "./labels.js";
import { Preparation } from "./prepared/index.js";
import type { Request } from "./request.js";
import type { Rules } from "./rules.js";
import { SpotList } from "./spot-list.js";
import { Terrain } from "./terrain.js";
import type { Route, RouteCounters } from "./types.js";
import type { Watcher } from "./watcher.js";
import { Workspace } from "./workspace.js";

export const ANY_ROUTE: Request = { maxCost: Infinity, range: 0, options: 0, overlay: undefined };

export class Router {
  readonly terrain: Terrain;
  readonly labels: Labels;
  readonly preparation: Preparation;
  /** The calling thread's. */
  readonly space: Workspace;
  /** The tables, and then the sliced searches that are under way. */
  readonly watchers: Watcher[];
  searches = 0;
  readonly #bitboards: Bitboards;
  readonly #corridors: Corridors;
  /** By thread. */
  readonly #spaces: Workspace[];
  readonly #goals: SpotList;

  constructor(
    readonly engine: Engine,
    readonly lease: Lease,
    rules: Rules,
    costs: ArrayLike<number> | undefined,
  ) {
    const terrain = new Terrain(lease, rules);
    if (costs === undefined) terrain.costs.fill(1);
    else terrain.copyIn("costs", costs);
    lease.kernels.tallyCosts(terrain.pointer);
    this.terrain = terrain;
    this.labels = new Labels(terrain);
    this.space = new Workspace(terrain);
    this.#spaces = [this.space];
    this.#goals = new SpotList(lease);
    this.labels.refresh(this.space, true);
    this.preparation = new Preparation(engine, terrain);
    this.#bitboards = new Bitboards(terrain);
    this.#corridors = new Corridors(terrain);
    this.watchers = [this.preparation, this.#bitboards, this.#corridors];
  }

  get counters(): RouteCounters {
    for (const space of this.#spaces) space.collectWork();
    return { searches: this.searches, expansions: this.terrain.expansions };
  }

  get upkeep(): number {
    for (const space of this.#spaces) space.collectWork();
    return this.terrain.upkeep + this.labels.work;
  }

  /** Brings the tables up to date for a query with these options. Call it before `blocked` is laid over the costs. */
  ready(options: number): void {
    this.labels.refresh(this.space, false);
    this.#bitboards.ready();
    this.#corridors.ready(options);
  }

  /** Leaves the route at the end of the workspace, and returns its number of tiles. */
  search(start: number, goal: number, request: Request): number {
    const { space } = this;
    this.ready(request.options);
    for (;;) {
      const count = request.overlay ? this.#runOverlaid(start, goal, request) : this.#run(start, goal, request);
      if (count === OUT_OF_ROOM) space.resize(space.larger);
      else if (count === PAUSED) this.labels.refresh(space, true);
      else return count;
    }
  }

  searchAny(start: number, goals: number[], request: Request): number {
    if (goals.length === 0) return 0;
    this.#goals.set(goals);
    return this.search(start, goals[0], goals.length > 1 ? { ...request, options: request.options | MANY_GOALS } : request);
  }

  async searchAll(batch: Batch, options: WorkOptions): Promise<(Route | null)[]> {
    const pacer = new Pacer(options);
    batch.overlay?.keep();
    this.labels.refresh(this.space, true);
    this.#bitboards.ready();
    this.#corridors.readyForBatch(batch.options);
    const work = (): Promise<(Route | null)[]> => searchBatch(this.terrain, this.#spaces, batch, options);
    const routes = await (batch.overlay ? batch.overlay.duringAsync(work) : work());
    this.searches += routes.length;
    await pacer.report(1);
    return routes;
  }

  connected(start: number, goal: number): boolean {
    this.labels.refresh(this.space, true);
    const connection = this.lease.kernels.connection(this.space.pointer, start, goal);
    return connection === JOINED || (connection !== APART && this.#hasRoute(start, goal));
  }

  get hasLinks(): boolean {
    return (this.lease.kernels.terrainRules(this.terrain.pointer) & LINKS) !== 0;
  }

  /** Runs a query that is about the ground alone. */
  withoutUnits<Result>(work: () => Result): Result {
    const { kernels } = this.lease;
    const { pointer } = this.terrain;
    if (!(kernels.terrainRules(pointer) & OCCUPIED)) return work();
    kernels.mindOccupied(pointer, 0);
    try {
      return work();
    } finally {
      kernels.mindOccupied(pointer, 1);
    }
  }

  #hasRoute(start: number, goal: number): boolean {
    return this.withoutUnits(() => this.search(start, goal, ANY_ROUTE) > 0);
  }

  /** Apart from `search`, which would otherwise allocate this closure's scope on every call. */
  #runOverlaid(start: number, goal: number, request: Request): number {
    return request.overlay?.during(() => this.#run(start, goal, request)) ?? 0;
  }

  #run(start: number, goal: number, { maxCost, range, options }: Request): number {
    const { kernels } = this.lease;
    if (options & MANY_GOALS) kernels.useGoals(this.space.pointer, this.#goals.pointer, this.#goals.length);
    return kernels.findRoute(this.space.pointer, start, goal, maxCost, range, options);
  }
}
