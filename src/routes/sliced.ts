// Searches that are spread over frames. Each has a workspace of its own, and hears of every edit.
import { OUT_OF_ROOM, PAUSED, SLICED } from "../engine/generated/kernels.js";
import { checkNumber } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { FieldMaker, type FieldRequest } from "./flow.js";
import type { Request } from "./request.js";
import type { Router } from "./router.js";
import { pointOfSpot } from "./terrain.js";
import type { FlowField, Route, SlicedRoute, SlicedSearch } from "./types.js";
import type { Watcher } from "./watcher.js";
import { Workspace } from "./workspace.js";

/** A search that outgrows its room starts again. Most cover less than the square of their distance, at about 9 bytes a tile. */
const LEAST_ROOM = 2 ** 16;
const ROOM_PER_SQUARE_TILE = 16;
/** Copying this many tiles of a finished field counts as one of work. */
const COPIED_PER_WORK = 16;

interface Work<Result> {
  /** Returns undefined until it is done. */
  slice(work: number): Result | undefined;
  release?(): void;
}

class Slices<Result> implements SlicedSearch<Result> {
  readonly #router: Router;
  readonly #space: Workspace;
  readonly #work: Work<Result>;
  readonly #watcher: Watcher;
  #result: Result | undefined;
  #stale = false;
  #begun = false;
  #cheapest = 0;

  constructor(router: Router, space: Workspace, work: Work<Result>) {
    this.#work = work;
    this.#router = router;
    this.#space = space;
    const { lease, terrain } = router;
    const spoil = (): void => {
      this.#stale ||= this.#begun;
    };
    const touch = (spot: number): void => {
      if (!this.#stale && lease.kernels.isSpoiltBy(space.pointer, spot)) spoil();
    };
    // The heuristic counts on the cheapest tile and on every link, wherever they are.
    const costChanged = (spot: number): void => (lease.kernels.cheapestCost(terrain.pointer) < this.#cheapest ? spoil() : touch(spot));
    this.#watcher = { costChanged, occupantChanged: touch, costsReplaced: spoil, linkChanged: spoil };
    router.watchers.push(this.#watcher);
    router.searches++;
  }

  get result(): Result | undefined {
    return this.#result;
  }

  get stale(): boolean {
    return this.#stale;
  }

  advance(work: number): boolean {
    checkNumber("work", work, 1, Infinity);
    if (this.#result !== undefined) return true;
    const { lease, terrain } = this.#router;
    this.#checkUsable();
    this.#begun = true;
    this.#cheapest = Math.max(this.#cheapest, lease.kernels.cheapestCost(terrain.pointer));
    // A slice can end early, as when it needs more room. So more work than the map has tiles gets further slices.
    for (let left = Math.floor(work); left > 0 && this.#result === undefined; left -= terrain.costs.length) {
      this.#result = this.#work.slice(Math.min(left, terrain.costs.length));
    }
    this.#space.collectWork();
    if (lease.kernels.hasLostEnd(this.#space.pointer)) this.#stale = true;
    return this.#result !== undefined;
  }

  searched(): Uint32Array {
    this.#checkUsable();
    return this.#space.searched();
  }

  dispose(): void {
    if (!this.#space.pointer) return;
    const { watchers } = this.#router;
    watchers.splice(watchers.indexOf(this.#watcher), 1);
    this.#space.release();
    this.#work.release?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #checkUsable(): void {
    this.#router.lease.check();
    if (!this.#space.pointer) throw new TilesimError("DISPOSED", "This search was disposed. Start a new one.");
  }
}

export function sliceRoute(router: Router, start: number, goal: number, request: Request): SlicedRoute {
  const { terrain, lease } = router;
  const { kernels } = lease;
  const { maxCost, range } = request;
  const options = request.options | SLICED;
  const overlay = request.overlay?.keep();
  const distance = terrain.rules.geometry.distance(pointOfSpot(start), pointOfSpot(goal));
  const space = new Workspace(terrain, LEAST_ROOM + ROOM_PER_SQUARE_TILE * distance ** 2);
  let begun = false;
  const slice = (work: number): Route | null | undefined => {
    router.ready(options);
    if (!begun) kernels.beginRoute(space.pointer, start, goal, maxCost, range, options);
    const advance = (): number => kernels.advanceRoute(space.pointer, work);
    const count = overlay ? overlay.during(advance) : advance();
    begun = count !== OUT_OF_ROOM;
    if (!begun) space.resize(space.larger);
    return begun && count !== PAUSED ? space.route(count) : undefined;
  };
  return new Slices(router, space, { slice });
}

export function sliceField(router: Router, request: FieldRequest): SlicedSearch<FlowField> {
  const { terrain } = router;
  const tiles = terrain.costs.length;
  const space = new Workspace(terrain, LEAST_ROOM);
  const maker = new FieldMaker(terrain, space);
  const field = request.into ?? { costs: new Float64Array(tiles), next: new Int32Array(tiles) };
  request.overlay.keep();
  let begun = false;
  let made = false;
  let copied = 0;
  const slice = (work: number): FlowField | undefined => {
    if (!begun) maker.begin(request, SLICED);
    begun = true;
    if (!made) {
      made = maker.advance(work);
      return undefined;
    }
    // A field that is in use is overwritten all at once, so that nobody follows half of each.
    const end = request.into ? tiles : Math.min(tiles, copied + work * COPIED_PER_WORK);
    field.costs.set(maker.answer.costs.subarray(copied, end), copied);
    field.next.set(maker.answer.next.subarray(copied, end), copied);
    copied = end;
    return end === tiles ? field : undefined;
  };
  return new Slices(router, space, { slice, release: () => maker.release() });
}
