import { EMPTY_PLAN, LONGEST_PLAN, prepend, STEP_BITS, STEP_MASK } from "../map/plan.js";
import { attack, isFairGame } from "./combat.js";
import { drawFrom, enter, type Sea, TILE_AP, takeStep, tilesBetween } from "./state.js";
import { NONE } from "./units.js";

/** Where on its route a ship is. */
export function tileOnRoute({ units, routes }: Sea, id: number): number {
  const { to, tiles } = routes[units.route[id]];
  return tiles[units.port[id] === to ? tiles.length - 1 - units.stepsLeft[id] : units.stepsLeft[id]];
}

/** Call whenever a ship's route or port has changed. */
export function takeLane({ units, routes, lanes }: Sea, id: number): void {
  const { to, tiles } = routes[units.route[id]];
  units.laneEnd[id] = lanes.turns[units.route[id]] + (units.port[id] === to ? 0 : tiles.length - 1);
  units.plan[id] = EMPTY_PLAN;
}

/** A ship carries its next steps with it, since on a large map every look at its lane misses the cache. */
function planAhead({ units, lanes }: Sea, id: number): number {
  const next = units.laneEnd[id] - units.stepsLeft[id];
  let plan = EMPTY_PLAN;
  for (let step = Math.min(units.stepsLeft[id], LONGEST_PLAN) - 1; step >= 0; step--) plan = prepend(lanes.headings[next + step], plan);
  return plan;
}

function leavePort(sea: Sea, id: number, port: number): void {
  const { units } = sea;
  units.route[id] = sea.random.pick(sea.routesByPort[port]);
  const { from, to, tiles } = sea.routes[units.route[id]];
  units.port[id] = port === from ? to : from;
  units.stepsLeft[id] = tiles.length - 1;
  takeLane(sea, id);
}

/** Puts a route's own ship somewhere along it, bound for either end. */
export function launchShip(sea: Sea, id: number): void {
  const { units, random } = sea;
  const { from, to, tiles } = sea.routes[id];
  units.route[id] = id;
  units.port[id] = random.chance(0.5) ? to : from;
  units.stepsLeft[id] = 1 + random.int(tiles.length - 1);
  units.speed[id] = drawFrom(random, sea.settings.ships.speed);
  takeLane(sea, id);
  enter(sea, id, sea.waters.pointOf(tileOnRoute(sea, id)));
}

/** A sunk ship's successor sets out from the port that it last left. */
export function replaceShip(sea: Sea, id: number): void {
  const { from, to } = sea.routes[sea.units.route[id]];
  const port = sea.units.port[id] === to ? from : to;
  leavePort(sea, id, port);
  enter(sea, id, sea.ports[port]);
}

function tryToFire(sea: Sea, id: number): boolean {
  const target = sea.units.target[id];
  sea.units.target[id] = NONE;
  if (!isFairGame(sea, target) || tilesBetween(sea, id, target) > sea.weapons.ship.range) return false;
  attack(sea, id, target, sea.weapons.ship);
  return true;
}

/** Takes one action, and returns its cost. */
export function actShip(sea: Sea, id: number): number {
  const { units } = sea;
  if (units.target[id] !== NONE && tryToFire(sea, id)) return sea.settings.ships.gun.ap;
  const plan = units.plan[id] > EMPTY_PLAN ? units.plan[id] : planAhead(sea, id);
  takeStep(sea, id, plan & STEP_MASK);
  units.plan[id] = plan >> STEP_BITS;
  if (--units.stepsLeft[id] === 0) {
    const port = units.port[id];
    sea.events.push({ type: "ship-arrived", unit: id, port });
    leavePort(sea, id, port);
  }
  return TILE_AP;
}
