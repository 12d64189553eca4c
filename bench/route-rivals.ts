// Who the route scenes are set against, and how their routes are compared.
import { playChange, writeByTile } from "../src/bench/inputs/changing-caves.js";
import { edited } from "../src/bench/inputs/edits.js";
import type { CostMap } from "../src/bench/inputs/maps.js";
import type { Course } from "../src/bench/routes/courses.js";
import { costOf, type RouteWorkload } from "../src/bench/routes/workload.js";
import { cavesChanging } from "../src/bench/scenes/changing-caves.js";
import { ROUTE_SCENES as ROUTES, type RouteScene } from "../src/bench/scenes/routes.js";
import { demand, demandEqual } from "./agreement.js";
import { type Opponent, type Rival, rival } from "./contest.js";
import { PlainAStar } from "./peers/plain-a-star.js";
import { l1PathFinder, ngraphOnTorus, pathFindingJumpPoints, type RoutePeer, screepsAStar, timeTrips } from "./peers/routes.js";

/** Sums of √2 in another order differ in their last bits. */
const COST_TOLERANCE = 1e-6;
const PLAIN = "the plain A*";
const DIJKSTRA = "the plain Dijkstra";

/** An approximate route may cost more than the cheapest, but it must exist, and cannot cost less. */
function demandNoCheaper(ours: ArrayLike<number>, cheapest: readonly number[]): void {
  for (const [i, cost] of cheapest.entries()) {
    const isSound = ours[i] >= cost - COST_TOLERANCE && Number.isFinite(ours[i]) === Number.isFinite(cost);
    demand(isSound, () => `approximate route ${i} costs ${ours[i]}, and the cheapest ${cost}.`);
  }
}

function routeRival<Found>(name: string, scenes: RouteScene[], create: (map: CostMap, course: Course) => RoutePeer<Found>): Rival {
  return rival(name, scenes, ({ course, way, costs: ours }) => {
    const peer = create(edited(course.map, course.edits), course);
    const opponent = {
      costs: [] as number[],
      items: course.trips.length,
      round: (): unknown => Object.assign(opponent, timeTrips(peer, course.trips)),
      verify(): void {
        if (way.approximate) demandNoCheaper(ours, opponent.costs);
        else demandEqual("the routes' costs", ours, opponent.costs, COST_TOLERANCE);
      },
      excesses: (): number[] | undefined => (way.approximate ? opponent.costs.map((cost, i) => ours[i] / cost - 1 || 0) : undefined),
    };
    return opponent;
  });
}

function plainFinder(map: CostMap, { rules, links = [] }: Course): PlainAStar {
  const finder = new PlainAStar(map, rules.hex ? 6 : (rules.moves ?? 4));
  for (const { from, to, cost } of links) finder.addLink(from, to, cost);
  return finder;
}

function plainRoutes(map: CostMap, course: Course): RoutePeer<number> {
  const finder = plainFinder(map, course);
  return { search: ({ from, to }) => costOf(finder.findRoute(from, to)), costOf: (cost) => cost };
}

function openPlainFields({ course, field }: RouteWorkload): Opponent {
  const finder = plainFinder(course.map, course);
  const { width } = course.map;
  return {
    items: course.trips.length,
    round() {
      for (const { to } of course.trips) finder.flowField(to);
    },
    verify() {
      const ours = field()?.costs ?? [];
      for (let tile = 0; tile < course.map.costs.length; tile++) {
        const cost = finder.fieldCost(tile % width, Math.floor(tile / width));
        const isClose = Number.isFinite(cost) ? Math.abs(ours[tile] - cost) <= COST_TOLERANCE : ours[tile] === cost;
        if (!isClose) demand(false, () => `tile ${tile} of the flow field costs ${ours[tile]} against ${cost}.`);
      }
    },
  };
}

const plainOnChangingCaves = rival(PLAIN, [cavesChanging], (ours) => {
  const start: Parameters<typeof playChange>[1] = (map) => {
    const finder = new PlainAStar(map, 8);
    return { write: (patch) => writeByTile(patch, finder), routeCost: ({ from, to }) => costOf(finder.findRoute(from, to)) };
  };
  const opponent = {
    costs: [] as number[],
    items: ours.items,
    round: (): unknown => Object.assign(opponent, playChange(ours.track, start)),
    verify: (): void => demandEqual("the routes' costs", ours.costs, opponent.costs, COST_TOLERANCE),
  };
  return opponent;
});

const NOT_FOR_PLAIN_ROUTES = [ROUTES.torus, ROUTES.batch, ROUTES.terrainField, ROUTES.terrainPortals];

/** The libraries come first, since a scene's first rival is the one that its budgets were set against. */
export const ROUTE_RIVALS = {
  screeps: routeRival("@screeps/pathfinding A*", [ROUTES.weighted, ROUTES.prepared, ROUTES.terrainPrepared4], screepsAStar),
  jumpPoints: routeRival(
    "PathFinding.js jump points",
    [ROUTES.rooms8, ROUTES.caves8, ROUTES.scenario, ROUTES.scenario8, ROUTES.map, ROUTES.mapApproximate, ROUTES.mapPrepared],
    pathFindingJumpPoints,
  ),
  l1: routeRival("l1-path-finder", [ROUTES.rooms4, ROUTES.caves4, ROUTES.scenario4], l1PathFinder),
  ngraph: routeRival("ngraph.path", [ROUTES.torus], ngraphOnTorus),
  plain: routeRival(
    PLAIN,
    Object.values(ROUTES).filter((scene) => !NOT_FOR_PLAIN_ROUTES.includes(scene)),
    plainRoutes,
  ),
  plainThroughPortals: routeRival(DIJKSTRA, [ROUTES.terrainPortals], plainRoutes),
  plainFields: rival(DIJKSTRA, [ROUTES.terrainField], openPlainFields),
  plainOnChangingCaves,
};
