// Turns a command into an order, or says why not. People and computer captains pass through the same checks.
import * as v from "valibot";
import type { Point } from "../../../index.js";
import { describe, isRecord } from "../../../support/checks.js";
import { messageOf } from "../../../support/errors.js";
import { MAX_SIDE } from "../../../support/map.js";
import { checkSchema } from "../../../support/schema.js";
import { type Deal, type Refusal, refuse } from "../events.js";
import { bountyOn, oddsOf, type ShotOdds } from "../life/combat.js";
import { apPerTurn, isOver, type Order, type Player, type Sea, WAIT } from "../life/state.js";
import { GUNS, type Gun } from "../life/weapons.js";
import { DIRECTIONS, type Direction } from "../map/plan.js";
import { whole } from "../settings/schema.js";
import { routeAhead, routeTo, stepsOf } from "./navigation.js";
import { apToEnter, checkShot, WAIT_AP } from "./orders.js";
import { DEALS, quote } from "./trade.js";
import { asJsonList } from "./views.js";

/** Sails to a tile (or beside a port's), or in a direction for up to `tiles` tiles, 1 by default. */
export type SailCommand = { type: "sail"; to: Point } | { type: "sail"; direction: Direction; tiles?: number };
/** Fires on a unit until it sinks or gets away, or at most `shots` times. The default gun is the light one. */
export type FireCommand = { type: "fire"; target: number; gun?: Gun; shots?: number };
/** Deals with the port beside the ship. The default amount is as much as possible. */
export type TradeCommand = { type: "trade"; deal: Deal; amount?: number };
/** What a player can ask of their ship. "hand-over" gives the seat to a computer captain. Plain JSON. */
export type SeaCommand = SailCommand | FireCommand | TradeCommand | { type: "wait" } | { type: "hand-over" };

/** A command that is legal. */
export interface Accepted {
  /** The command is legal. */
  readonly ok: true;
  /** What it costs: the whole route, one shot or one deal. */
  readonly ap: number;
  /** That cost in turns, rounded up. */
  readonly turns: number;
}

interface Details {
  sail: {
    /** The route, from the ship's own tile to the last, as y * width + x. In JSON it is a list. */
    readonly tiles: Uint32Array;
  };
  fire: {
    /** The exact odds of a shot from here. */
    readonly odds: ShotOdds;
    /** Gold for sinking the target. */
    readonly bounty: number;
  };
  trade: {
    /** The port that deals. */
    readonly port: number;
    /** Units of cargo, or points of hull. */
    readonly amount: number;
    /** What the player gains: below 0 for a purchase. */
    readonly gold: number;
  };
  wait: unknown;
  "hand-over": unknown;
}

/** The answer to a command: what it will do and cost, or why it is refused. */
export type CommandResult<Command extends SeaCommand = SeaCommand> = (Accepted & Details[Command["type"]]) | Refusal;

/** An answer, and the order that follows if it is taken up. */
export interface Ruling<Command extends SeaCommand = SeaCommand> {
  readonly result: CommandResult<Command>;
  readonly order: Order;
}

const count = whole(1, Number.MAX_SAFE_INTEGER);
const coordinate = v.pipe(v.number(), v.integer());
const SAIL_TO = v.strictObject({ type: v.literal("sail"), to: v.object({ x: coordinate, y: coordinate }) });
const ANY_OTHER = v.variant("type", [
  v.strictObject({ type: v.literal("sail"), direction: v.picklist(DIRECTIONS), tiles: v.optional(whole(1, MAX_SIDE)) }),
  v.strictObject({
    type: v.literal("fire"),
    target: whole(0, Number.MAX_SAFE_INTEGER),
    gun: v.optional(v.picklist(GUNS)),
    shots: v.optional(count),
  }),
  v.strictObject({ type: v.literal("trade"), deal: v.picklist(DEALS), amount: v.optional(count) }),
  v.strictObject({ type: v.literal("wait") }),
  v.strictObject({ type: v.literal("hand-over") }),
]);

const refused = (result: Refusal): { result: Refusal; order: Order } => ({ result, order: WAIT });
const accepted = (sea: Sea, { unit }: Player, ap: number): Accepted => ({ ok: true, ap, turns: Math.ceil(ap / apPerTurn(sea, unit)) });

export function ruleOnSail(sea: Sea, player: Player, command: SailCommand): Ruling<SailCommand> {
  const tiles =
    "to" in command ? routeTo(sea, player, command.to) : routeAhead(sea, player, DIRECTIONS.indexOf(command.direction), command.tiles ?? 1);
  if ("ok" in tiles) return refused(tiles);
  const tilesLeft = stepsOf(tiles);
  const ap = tilesLeft.reduce((sum, tile) => sum + apToEnter(sea, player, tile), 0);
  const goal = sea.settings.secrets && "to" in command ? { x: command.to.x, y: command.to.y } : null;
  return { result: { ...accepted(sea, player, ap), tiles: asJsonList(tiles) }, order: { type: "sail", tilesLeft, goal } };
}

export function ruleOnFire(sea: Sea, player: Player, { target, gun = "light", shots }: FireCommand): Ruling<FireCommand> {
  const refusal = checkShot(sea, player, target, gun);
  if (refusal) return refused(refusal);
  const odds = oddsOf(sea, player.unit, target, sea.weapons[gun]);
  const result = { ...accepted(sea, player, sea.settings.playerShips[gun].ap), odds, bounty: bountyOn(sea, target) };
  return { result, order: { type: "fire", target, gun, ...(shots && { shots }) } };
}

export function ruleOnTrade(sea: Sea, player: Player, { deal, amount }: TradeCommand): Ruling<TradeCommand> {
  const terms = quote(sea, player, deal, amount);
  if (!terms.ok) return refused(terms);
  const result = { ...accepted(sea, player, sea.settings.playerShips.tradeAp), ...terms };
  return { result, order: { type: "trade", deal, amount: terms.amount } };
}

/** Commands may come from a network, so a malformed one is refused like any other illegal one. */
function parseCommand(command: unknown): SeaCommand | Refusal {
  if (!isRecord(command)) return refuse("invalid-command", `A command must be an object with a type, but is ${describe(command)}.`);
  try {
    return checkSchema(command.type === "sail" && "to" in command ? SAIL_TO : ANY_OTHER, command);
  } catch (error) {
    return refuse("invalid-command", messageOf(error));
  }
}

export function ruleOn(sea: Sea, seat: number, given: unknown): Ruling {
  const player = Number.isInteger(seat) ? sea.players[seat] : undefined;
  if (!player) return refused(refuse("unknown-player", `There is no player ${describe(seat)} among this world's ${sea.players.length}.`));
  const command = parseCommand(given);
  if ("ok" in command) return refused(command);
  if (!sea.units.alive[player.unit]) return refused(refuse("sunk", "Your ship has sunk."));
  if (isOver(sea)) return refused(refuse("game-over", "The game is over."));
  if (command.type === "sail") return ruleOnSail(sea, player, command);
  if (command.type === "fire") return ruleOnFire(sea, player, command);
  if (command.type === "trade") return ruleOnTrade(sea, player, command);
  return { result: accepted(sea, player, WAIT_AP), order: WAIT };
}
