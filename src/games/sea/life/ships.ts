import { attack, isFairGame } from "../game/combat.js";
import { drawFrom, enter, type Sea, stepOnto, TILE_AP, tilesBetween } from "./state.js";
import { NONE } from "./units.js";

function leavePort(sea: Sea, id: number, port: number): void {
  const { units } = sea;
  units.route[id] = sea.random.pick(sea.routesByPort[port]);
  const { from, to, tiles } = sea.routes[units.route[id]];
  units.port[id] = port === from ? to : from;
  units.progress[id] = port === from ? 0 : tiles.length - 1;
}

/** Puts a route's own ship somewhere along it, bound for either end. */
export function launchShip(sea: Sea, id: number): void {
  const { units, random } = sea;
  const { from, to, tiles } = sea.routes[id];
  const isOutbound = random.chance(0.5);
  units.route[id] = id;
  units.port[id] = isOutbound ? to : from;
  units.progress[id] = random.int(tiles.length - 1) + (isOutbound ? 0 : 1);
  units.speed[id] = drawFrom(random, sea.settings.ships.speed);
  enter(sea, id, sea.waters.pointOf(tiles[units.progress[id]]));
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
  const { to, tiles } = sea.routes[units.route[id]];
  const port = units.port[id];
  const progress = units.progress[id] + (port === to ? 1 : -1);
  units.progress[id] = progress;
  stepOnto(sea, id, tiles[progress]);
  if (progress === 0 || progress === tiles.length - 1) {
    sea.events.push({ type: "ship-arrived", unit: id, port });
    leavePort(sea, id, port);
  }
  return TILE_AP;
}
