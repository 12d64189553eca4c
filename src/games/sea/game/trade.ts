import { type Deal, type Refusal, refuse } from "../events.js";
import type { Player, Sea } from "../life/state.js";
import { NONE } from "../life/units.js";
import { BESIDE } from "../map/waters.js";

export const DEALS = ["buy", "sell", "repair"] as const satisfies Deal[];

const MOORED = { radius: BESIDE };

export interface Quote {
  readonly ok: true;
  readonly port: number;
  readonly amount: number;
  /** What the player gains, so below 0 for a purchase. */
  readonly gold: number;
}

/** The port beside the player's ship, or NONE. */
export const mooringOf = ({ portIndex, units }: Sea, { unit }: Player): number => portIndex.nearest(units.x[unit], units.y[unit], MOORED);

export const hullLost = ({ settings, units }: Sea, { unit }: Player): number => settings.playerShips.hull - units.hull[unit];

function quotePurchase(player: Player, port: number, price: number, room: number, wanted: number | undefined): Quote | Refusal {
  const amount = wanted ?? Math.max(1, Math.min(room, Math.floor(player.gold / price)));
  if (amount * price <= player.gold) return { ok: true, port, amount, gold: -amount * price };
  return refuse("not-enough-gold", `That costs ${amount * price} gold, and you have ${player.gold}.`);
}

/** The terms of a deal at the port beside the player. With no amount, it is for as much as possible. */
export function quote(sea: Sea, player: Player, deal: Deal, wanted?: number): Quote | Refusal {
  const port = mooringOf(sea, player);
  if (port === NONE) return refuse("no-port", "There is no port beside your ship. Sail to one first.");
  const { price, terrorised } = sea.ports[port];
  if (terrorised) return refuse("port-terrorised", "This port does not trade while a monster is near.");
  if (deal === "sell") {
    const amount = wanted ?? Math.max(1, player.cargo);
    if (amount > player.cargo) return refuse("not-enough-cargo", `You carry ${player.cargo} cargo.`);
    return { ok: true, port, amount, gold: amount * price };
  }
  if (deal === "buy") {
    const room = sea.settings.playerShips.hold - player.cargo;
    if ((wanted ?? 1) > room) return refuse("hold-full", `Your hold has room for ${room} more.`);
    return quotePurchase(player, port, price, room, wanted);
  }
  const lost = hullLost(sea, player);
  if (lost === 0) return refuse("nothing-to-repair", "Your ship is whole.");
  return quotePurchase(player, port, sea.settings.ports.repairPrice, lost, wanted && Math.min(wanted, lost));
}

/** Any repair mends the sails too. */
export function closeDeal(sea: Sea, player: Player, deal: Deal, { port, amount, gold }: Quote): void {
  player.gold += gold;
  if (deal === "repair") {
    sea.units.hull[player.unit] += amount;
    player.tears = 0;
  } else player.cargo += deal === "buy" ? amount : -amount;
  sea.events.push({ type: "traded", player: player.seat, port, deal, amount, gold });
}
