// The queries that answer for many tiles at once.
import { ALL_WORK, CUT_BYTES_PER_TILE } from "../engine/generated/kernels.js";
import { checkPoint, type Geometry } from "../geometry/geometry.js";
import { checkNumber, checkOptions } from "../support/checks.js";
import type { Point } from "../support/map.js";
import { FieldMaker, type FieldRequest } from "./flow.js";
import { Overlay } from "./overlay.js";
import { checkFlag } from "./request.js";
import type { Router } from "./router.js";
import { SpotList } from "./spot-list.js";
import type { FlowField, Reachable, ReachableOptions, ReachableRoutes, Route } from "./types.js";

/** A workspace that had to grow past this for one whole-map query shrinks again afterwards. */
const KEPT_ROOM = 32 * 2 ** 20;

/** Where a tile is in a rising list, or would be. */
function placeOf(tiles: Uint32Array, tile: number): number {
  let low = 0;
  for (let high = tiles.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (tiles[middle] < tile) low = middle + 1;
    else high = middle;
  }
  return low;
}

function routeReader(geometry: Geometry, { tiles, costs }: Reachable, parents: Int32Array): (to: Point) => Route | null {
  return (to) => {
    const end = geometry.tileOf(checkPoint(geometry, "to", to));
    const place = placeOf(tiles, end);
    if (tiles[place] !== end) return null;
    const backward: number[] = [];
    for (let tile = end; tile >= 0; tile = parents[placeOf(tiles, tile)]) backward.push(tile);
    return { cost: costs[place], tiles: Uint32Array.from(backward.reverse()) };
  };
}

export class Fields {
  readonly #router: Router;
  readonly #maker: FieldMaker;
  readonly #spots: SpotList;

  constructor(router: Router) {
    this.#router = router;
    this.#maker = new FieldMaker(router.terrain, router.space);
    this.#spots = new SpotList(router.lease);
  }

  flowField(request: FieldRequest): FlowField {
    const maker = this.#maker;
    maker.begin(request, 0);
    return this.#withRoom(0, () => {
      while (!maker.advance(ALL_WORK));
      const { costs, next } = maker.answer;
      request.into?.costs.set(costs);
      request.into?.next.set(next);
      return request.into ?? { costs: costs.slice(), next: next.slice() };
    });
  }

  cutTiles(starts: readonly Point[], goals: readonly Point[]): Uint8Array {
    const { lease, terrain, space, hasLinks } = this.#router;
    const spots = this.#spots;
    spots.set(terrain.spots("starts", starts).concat(terrain.spots("goals", goals)));
    const findCuts = hasLinks ? lease.kernels.findDirectedCuts : lease.kernels.findCuts;
    return this.#withRoom(CUT_BYTES_PER_TILE * terrain.costs.length, () => {
      this.#router.withoutUnits(() => findCuts(space.pointer, spots.pointer, starts.length, spots.length));
      return lease.view(Uint8Array, lease.kernels.arenaOf(space.pointer), terrain.costs.length).slice();
    });
  }

  reachable(from: Point, maxCost: number, options: ReachableOptions): Reachable | ReachableRoutes {
    const { lease, terrain, space } = this.#router;
    const { kernels } = lease;
    const start = terrain.spot("from", from);
    checkNumber("maxCost", maxCost, 0, Infinity);
    const { blocked, stopAt, routes } = checkOptions("the options of reachable", options, ["blocked", "stopAt", "routes"]);
    const withRoutes = checkFlag("routes", routes);
    const overlay = new Overlay(terrain, blocked, stopAt);
    const find = (): number => kernels.findReachable(space.pointer, start, maxCost, overlay.rules);
    return overlay.during(() => this.#listReached(space.retry(find), withRoutes));
  }

  #listReached(count: number, withRoutes: boolean): Reachable | ReachableRoutes {
    const { lease, terrain, space } = this.#router;
    const { kernels } = lease;
    const tiles = space.words.slice(-count).sort();
    const costs = new Float64Array(count);
    for (let i = 0; i < count; i++) costs[i] = kernels.reachedCost(space.pointer, tiles[i]);
    if (!withRoutes) return { tiles, costs };
    const parents = Int32Array.from(tiles, (tile) => kernels.reachedFrom(space.pointer, tile));
    return { tiles, costs, routeTo: routeReader(terrain.rules.geometry, { tiles: tiles.slice(), costs: costs.slice() }, parents) };
  }

  #withRoom<Result>(needed: number, work: () => Result): Result {
    const { space } = this.#router;
    const before = space.room;
    if (needed > before) space.resize(needed);
    try {
      return work();
    } finally {
      if (space.room > Math.max(before, KEPT_ROOM)) space.resize(before);
    }
  }
}
