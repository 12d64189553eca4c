import { attack, isFairGame } from "../game/combat.js";
import { EMPTY_PLAN, LONGEST_PLAN, prepend } from "../map/plan.js";
import { drawFrom, enter, follow, type Sea, TILE_AP, tilesBetween } from "./state.js";
import { NONE } from "./units.js";

/** The tile of a ship's route that lies this many steps on. */
export function tileAhead({ units, routes }: Sea, id: number, steps: number): number {
  const { to, tiles } = routes[units.route[id]];
  const left = units.stepsLeft[id] - steps;
  return tiles[units.port[id] === to ? tiles.length - 1 - left : left];
}

/** Reading the route a plan at a time spares most steps a cache miss on a large map. */
function planAhead(sea: Sea, id: number): number {
  let plan = EMPTY_PLAN;
  for (let step = Math.min(sea.units.stepsLeft[id], LONGEST_PLAN); step > 0; step--) {
    plan = prepend(sea.waters.headingBetween(tileAhead(sea, id, step - 1), tileAhead(sea, id, step)), plan);
  }
  return plan;
}

function leavePort(sea: Sea, id: number, port: number): void {
  const { units } = sea;
  units.route[id] = sea.random.pick(sea.routesByPort[port]);
  const { from, to, tiles } = sea.routes[units.route[id]];
  units.port[id] = port === from ? to : from;
  units.stepsLeft[id] = tiles.length - 1;
}

/** Puts a route's own ship somewhere along it, bound for either end. */
export function launchShip(sea: Sea, id: number): void {
  const { units, random } = sea;
  const { from, to, tiles } = sea.routes[id];
  units.route[id] = id;
  units.port[id] = random.chance(0.5) ? to : from;
  units.stepsLeft[id] = 1 + random.int(tiles.length - 1);
  units.speed[id] = drawFrom(random, sea.settings.ships.speed);
  enter(sea, id, sea.waters.pointOf(tileAhead(sea, id, 0)));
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
  follow(sea, id, units.plan[id] > EMPTY_PLAN ? units.plan[id] : planAhead(sea, id));
  if (--units.stepsLeft[id] === 0) {
    const port = units.port[id];
    sea.events.push({ type: "ship-arrived", unit: id, port });
    leavePort(sea, id, port);
  }
  return TILE_AP;
}
