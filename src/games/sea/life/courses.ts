// How a monster chooses its next steps. It swims straight where nothing is in the way, and asks the grid only where something is.
import type { Point } from "../../../index.js";
import { DIRECTIONS, EMPTY_PLAN, LONGEST_PLAN, NO_PLAN, prepend } from "../map/plan.js";
import { BESIDE, DEEP } from "../map/waters.js";
import { positionOf, type Sea } from "./state.js";
import { MONSTER } from "./units.js";

/** A hunter goes round an island if that is at most this many times as far, and a few tiles more. */
const DETOUR_FACTOR = 3;
const DETOUR_TILES = 8;

const MONSTERS_ONLY = { kinds: 1 << MONSTER };
/** Scratch for the start of a route. */
const routeTiles = new Uint32Array(LONGEST_PLAN + 1);

function packRoute({ waters }: Sea, tileCount: number): number {
  let plan = EMPTY_PLAN;
  for (let step = Math.min(tileCount - 1, LONGEST_PLAN); step > 0; step--) {
    plan = prepend(waters.headingBetween(routeTiles[step - 1], routeTiles[step]), plan);
  }
  return plan;
}

function costOfTiles({ settings: { routes } }: Sea, tiles: number): number {
  return tiles * Math.max(routes.deepCost, routes.shallowCost);
}

/** A point that takes more steps to reach than a plan holds is not nearby. */
function planDetour(sea: Sea, from: Point, to: Point): number {
  const tileCount = sea.grid.findRouteInto(from, to, routeTiles, { maxCost: costOfTiles(sea, LONGEST_PLAN) });
  return tileCount > routeTiles.length ? NO_PLAN : packRoute(sea, tileCount);
}

function planAnyStep({ waters, random }: Sea, x: number, y: number): number {
  const steps = DIRECTIONS.map((_, heading) => prepend(heading, EMPTY_PLAN)).filter((plan) => waters.canFollow(x, y, plan));
  return steps.length > 0 ? random.pick(steps) : EMPTY_PLAN;
}

function planAround(sea: Sea, id: number, centreX: number, centreY: number): number {
  const plan = sea.wanderers.drawCourse(id, centreX, centreY, (to) => planDetour(sea, positionOf(sea, id), to));
  return plan > EMPTY_PLAN ? plan : planAnyStep(sea, sea.units.x[id], sea.units.y[id]);
}

/** Centres the draw on the other monsters nearby that are in deep water. */
function planWithHerd(sea: Sea, id: number): number {
  const { units, waters, found } = sea;
  const x = units.x[id];
  const y = units.y[id];
  const count = sea.index.withinInto(x, y, sea.settings.flocking.herdRadius, found, MONSTERS_ONLY);
  let herd = 0;
  let sumX = 0;
  let sumY = 0;
  for (let i = 0; i < count; i++) {
    const other = found[i];
    if (other === id || waters.at(units.x[other], units.y[other]) !== DEEP) continue;
    herd++;
    sumX += waters.offsetX(x, units.x[other]);
    sumY += waters.offsetY(y, units.y[other]);
  }
  if (herd === 0 || herd >= sea.settings.flocking.herdSize) return planAround(sea, id, x, y);
  return planAround(sea, id, x + ((sumX / herd) | 0), y + ((sumY / herd) | 0));
}

/** The way to a random point nearby. Empty only for a monster that cannot move at all. */
export function planWander(sea: Sea, id: number): number {
  return sea.settings.flocks ? planWithHerd(sea, id) : planAround(sea, id, sea.units.x[id], sea.units.y[id]);
}

/** The way to a random point on the side of its breeding ground. Without it, hunts would draw monsters to the ports for good. */
export function planRetreat(sea: Sea, id: number): number {
  const { units, waters } = sea;
  const { wanderRange } = sea.settings.monsters;
  const home = sea.grounds[units.ground[id]];
  const x = units.x[id];
  const y = units.y[id];
  const scale = wanderRange / Math.max(wanderRange, waters.tilesApart(x, y, home.x, home.y));
  return planAround(sea, id, x + ((scale * waters.offsetX(x, home.x)) | 0), y + ((scale * waters.offsetY(y, home.y)) | 0));
}

/** The first steps to a tile beside the prey, which is at least two tiles away. Empty if the way round is too long. */
export function planChase(sea: Sea, id: number, preyX: number, preyY: number): number {
  const { units, waters } = sea;
  const x = units.x[id];
  const y = units.y[id];
  const distance = waters.tilesApart(x, y, preyX, preyY);
  const line = sea.wanderers.planStraight(id, preyX, preyY, distance - 1);
  if (line !== NO_PLAN) return line;
  const limits = { range: BESIDE, maxCost: costOfTiles(sea, DETOUR_FACTOR * distance + DETOUR_TILES) };
  return packRoute(sea, sea.grid.findRouteInto({ x, y }, { x: preyX, y: preyY }, routeTiles, limits));
}
