// What players know. Computer captains know no more than people do.
import type { Point } from "../../../index.js";
import type { Deal } from "../events.js";
import { type Player, positionOf, type Sea, seesTile } from "../life/state.js";
import { NONE, PLAYER } from "../life/units.js";
import type { Gun } from "../life/weapons.js";
import { mooringOf } from "./trade.js";

/** What a player's ship does in the coming turns. `tiles` are those still to be entered, in order, and `shots` those still to be fired. */
export type PlayerOrder =
  | { type: "wait" }
  | { type: "sail"; tiles: Uint32Array }
  | { type: "fire"; target: number; gun: Gun; shots?: number }
  | { type: "trade"; deal: Deal; amount: number };

/** A player just now. A copy. */
export interface PlayerStatus {
  /** The id of the player's ship in `world.units`. */
  unit: number;
  /** False while a computer captain has the seat. */
  human: boolean;
  /** False once sunk. */
  afloat: boolean;
  /** The ship's column. */
  x: number;
  /** Its row. */
  y: number;
  /** The damage the ship can still take. */
  hull: number;
  /** Tears in the sails. Each adds 1 AP to every tile. */
  tears: number;
  /** Below 0, the AP still owed for the last action. */
  ap: number;
  /** Buys cargo and repairs. */
  gold: number;
  /** Units of cargo in the hold. */
  cargo: number;
  /** The port beside the ship, if any. */
  port: number | null;
  /** Where the nearest rival was at the last rumour. */
  rumour: Point | null;
  /** The standing order. */
  order: PlayerOrder;
}

/** What one player has explored and sees now. */
export interface PlayerView {
  /** Per tile: 0 unknown, 1 explored, 2 in sight. A live array that every turn updates. */
  fog: Uint8Array;
  /** The ids of the units in sight, the player's own included, in rising order. */
  units: number[];
  /** The ports on explored tiles, in rising order. */
  ports: number[];
}

/** JSON would write a typed array as an object with a field for each tile. */
export const asJsonList = (tiles: Uint32Array): Uint32Array => Object.defineProperty(tiles, "toJSON", { value: () => [...tiles] });

export const sees = (sea: Sea, { unit }: Player, id: number): boolean => seesTile(sea, unit, sea.units.x[id], sea.units.y[id]);

export function unitsInSight(sea: Sea, player: Player): number[] {
  const { x, y, sight } = sea.units;
  const near = sea.index.within(x[player.unit], y[player.unit], sight[player.unit]);
  return near.filter((id) => sees(sea, player, id)).sort((a, b) => a - b);
}

export function updateFog(sea: Sea): void {
  for (const { unit, fog } of sea.players) {
    const eye = sea.units.alive[unit] ? positionOf(sea, unit) : null;
    fog.lookFrom(eye);
    if (eye && sea.settings.secrets) fog.soundAround(eye);
  }
}

/** Without word of each other, the last two players could sail a large map for ever. */
export function spreadRumours(sea: Sea): void {
  const { units, turn } = sea;
  const { firstRumour, rumourTurns } = sea.settings.playerShips;
  if (!sea.settings.fights || turn < firstRumour || (turn - firstRumour) % rumourTurns !== 0) return;
  for (const player of sea.players) {
    const { unit } = player;
    const hasRival = units.alive[unit] === 1 && sea.afloat > 1;
    const rival = hasRival ? sea.index.nearest(units.x[unit], units.y[unit], { kinds: 1 << PLAYER, except: unit }) : NONE;
    player.rumour = rival === NONE ? null : positionOf(sea, rival);
  }
}

export function viewOf(sea: Sea, player: Player): PlayerView {
  const ports: number[] = [];
  for (const [number, port] of sea.ports.entries()) if (player.fog.isExplored(port)) ports.push(number);
  return { fog: player.fog.tiles, units: sea.units.alive[player.unit] ? unitsInSight(sea, player) : [], ports };
}

export function statusOf(sea: Sea, player: Player): PlayerStatus {
  const { unit, human, tears, gold, cargo, rumour, order } = player;
  const afloat = sea.units.alive[unit] === 1;
  const port = afloat ? mooringOf(sea, player) : NONE;
  return {
    unit,
    human,
    afloat,
    ...positionOf(sea, unit),
    hull: sea.units.hull[unit],
    tears,
    ap: afloat ? sea.scheduler.ap(unit) : 0,
    gold,
    cargo,
    port: port === NONE ? null : port,
    rumour: rumour && { ...rumour },
    order: order.type === "sail" ? { type: "sail", tiles: asJsonList(Uint32Array.from(order.tilesLeft).reverse()) } : { ...order },
  };
}
