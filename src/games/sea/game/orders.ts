// A player's ship carries out its standing order whenever the scheduler gives it an action.
import { type Refusal, refuse } from "../events.js";
import { attack } from "../life/combat.js";
import { type Order, type Player, playerOf, positionOf, type Sea, stepOnto, TILE_AP, tilesBetween, WAIT } from "../life/state.js";
import type { Gun } from "../life/weapons.js";
import { SHALLOW } from "../map/waters.js";
import { chartedKind, looksPassable, routeTo, stepsOf, tileOfShip } from "./navigation.js";
import { closeDeal, quote } from "./trade.js";
import { sees } from "./views.js";

/** The least, so that a waiting ship takes up a new order at once. */
export const WAIT_AP = 1;

export function apToEnter(sea: Sea, player: Player, tile: number): number {
  const isShallow = chartedKind(sea, player, sea.waters.pointOf(tile)) === SHALLOW;
  return TILE_AP + player.tears + (isShallow ? sea.settings.playerShips.shallowAp : 0);
}

/** Why this shot cannot be fired, if it cannot. A unit that is gone is only out of sight, so that asking gives nothing away. */
export function checkShot(sea: Sea, player: Player, target: number, gun: Gun): Refusal | null {
  if (!sea.settings.fights) return refuse("fights-off", "This world has no fights. Create it with fights: true.");
  if (target === player.unit) return refuse("invalid-target", "You cannot fire on your own ship.");
  if (target >= sea.units.count) return refuse("invalid-target", `There is no unit ${target}.`);
  if (!sea.units.alive[target] || !sees(sea, player, target)) return refuse("out-of-sight", "The target is not in sight.");
  const distance = tilesBetween(sea, player.unit, target);
  const { range } = sea.weapons[gun];
  return distance > range ? refuse("out-of-range", `The target is ${distance} tiles away, and that gun reaches ${range}.`) : null;
}

function finish(sea: Sea, player: Player): void {
  if (player.order === WAIT) return;
  player.order = WAIT;
  sea.events.push({ type: "order-done", player: player.seat });
}

function fail(sea: Sea, player: Player, { reason, message }: Refusal): number {
  player.order = WAIT;
  sea.events.push({ type: "order-failed", player: player.seat, reason, message });
  return WAIT_AP;
}

/** With secrets, a route may turn out to cross land. The ship then finds another to its goal, or stops short if it has none. */
export function correctCourse(sea: Sea, player: Player, stepsAhead = Infinity): void {
  const { order } = player;
  if (order.type !== "sail") return;
  const { tilesLeft, goal } = order;
  let step = tilesLeft.length - 1;
  const last = Math.max(0, tilesLeft.length - stepsAhead);
  while (step >= last && looksPassable(sea, player, tilesLeft[step + 1] ?? tileOfShip(sea, player), tilesLeft[step])) step--;
  if (step < last) return;
  if (!goal) {
    tilesLeft.splice(0, step + 1);
    if (tilesLeft.length === 0) finish(sea, player);
    return;
  }
  const tiles = routeTo(sea, player, goal);
  if (!("ok" in tiles)) order.tilesLeft = stepsOf(tiles);
  else if (tiles.reason === "already-there") finish(sea, player);
  else fail(sea, player, tiles);
}

function sail(sea: Sea, player: Player, tilesLeft: number[]): number {
  const [tile] = tilesLeft.splice(-1);
  stepOnto(sea, player.unit, tile);
  if (tilesLeft.length === 0) finish(sea, player);
  return apToEnter(sea, player, tile);
}

function fire(sea: Sea, player: Player, order: Order & { type: "fire" }): number {
  const { target, gun } = order;
  const refusal = checkShot(sea, player, target, gun);
  if (refusal) return fail(sea, player, refusal);
  attack(sea, player.unit, target, sea.weapons[gun]);
  if (order.shots) order.shots--;
  if (!sea.units.alive[target] || order.shots === 0) finish(sea, player);
  return sea.settings.playerShips[gun].ap;
}

function trade(sea: Sea, player: Player, { deal, amount }: Order & { type: "trade" }): number {
  const terms = quote(sea, player, deal, amount);
  if (!terms.ok) return fail(sea, player, terms);
  closeDeal(sea, player, deal, terms);
  finish(sea, player);
  return sea.settings.playerShips.tradeAp;
}

/** Takes one action, and returns its cost. */
export function actPlayer(sea: Sea, id: number): number {
  const player = playerOf(sea, id);
  if (sea.settings.secrets && player.order.type === "sail") {
    // A fast ship can outrun what it saw when the turn began.
    player.fog.soundAround(positionOf(sea, id));
    correctCourse(sea, player, 1);
  }
  const { order } = player;
  if (order.type === "sail") return sail(sea, player, order.tilesLeft);
  if (order.type === "fire") return fire(sea, player, order);
  return order.type === "trade" ? trade(sea, player, order) : WAIT_AP;
}
