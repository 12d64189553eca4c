// What is allowed and what it costs. Everything here works from a view, so players are held to the same rules as the duel.
import { describe } from "../../../support/checks.js";
import { type Card, LINES, type Resources, type Zone } from "../card.js";
import type { DuelSettings } from "../settings.js";
import { canPay, covers, formatAmount, timesPaid } from "./amounts.js";
import {
  type Board,
  depthOf,
  findPiece,
  hasRoom,
  isUnit,
  nameOf,
  rangeOf,
  takesType,
  type Unit,
  zonesApart,
  zonesOpenTo,
} from "./board.js";
import type { DuelCommand, DuelRefusal, DuelView } from "./types.js";

type Verdict = { ok: true; cost: Resources } | DuelRefusal;

const FREE: Resources = { initiative: 0, production: 0 };

const refuse = (reason: DuelRefusal["reason"], message: string): DuelRefusal => ({ ok: false, reason, message });
const notInHand = (card: unknown): DuelRefusal => refuse("not-in-hand", `There is no card ${describe(card)} in your hand.`);
const noPiece = (id: unknown, whose: string): DuelRefusal =>
  refuse("unknown-piece", `There is no piece ${describe(id)} on ${whose} board.`);

export const cardInHand = (view: DuelView, id: string): Card | undefined => view.hand.find((card) => card.id === id);

export function moveCost(settings: DuelSettings, from: Zone, to: Zone): Resources {
  const zones = zonesApart(from, to);
  return { initiative: zones * settings.moveInitiative, production: zones * settings.moveProduction };
}

export function attackCost(settings: DuelSettings, attackers: number): Resources {
  return { initiative: attackers * settings.attackInitiative, production: attackers * settings.attackProduction };
}

/** How many attackers these resources pay for. */
export function attacksPaidBy(resources: Resources, settings: DuelSettings): number {
  return Math.min(timesPaid(resources.initiative, settings.attackInitiative), timesPaid(resources.production, settings.attackProduction));
}

function priced(view: DuelView, cost: Resources): Verdict {
  const { resources } = view.own;
  if (canPay(resources, cost)) return { ok: true, cost };
  const short = covers(resources.initiative, cost.initiative) ? "production" : "initiative";
  return refuse("cannot-afford", `That takes ${formatAmount(cost[short])} ${short}, and you have ${formatAmount(resources[short])}.`);
}

function checkPlay(view: DuelView, id: string, zone: Zone): Verdict {
  const card = cardInHand(view, id);
  if (!card) return notInHand(id);
  if (card.zones.length === 0) return refuse("wrong-zone", `${card.name} does not stand by itself. Attach it to a piece that takes it.`);
  if (!card.zones.includes(zone)) return refuse("wrong-zone", `${card.name} enters only in ${card.zones.join(" or ")}.`);
  return priced(view, card.cost);
}

function checkAttach(view: DuelView, id: string, pieceId: number): Verdict {
  const card = cardInHand(view, id);
  const host = findPiece(view.own.board, pieceId);
  if (!card) return notInHand(id);
  if (!host) return noPiece(pieceId, "your");
  if (!takesType(host.card, card)) {
    return refuse(
      "cannot-attach",
      `${host.card.name} takes ${host.card.attachments.join(", ") || "nothing"}, so ${card.name} does not fit.`,
    );
  }
  if (!hasRoom(host, card, view.settings)) return refuse("no-room", `${nameOf(host)} has no room for another card.`);
  return priced(view, card.cost);
}

function checkMove(view: DuelView, pieceId: number, zone: Zone): Verdict {
  const piece = findPiece(view.own.board, pieceId);
  if (!piece) return noPiece(pieceId, "your");
  if (!isUnit(piece)) return refuse("wrong-zone", `${nameOf(piece)} stands in STATE and cannot move.`);
  const others = zonesOpenTo(piece);
  if (others.length === 0) return refuse("wrong-zone", `${nameOf(piece)} stands only in ${piece.zone}.`);
  if (!others.includes(zone)) return refuse("wrong-zone", `${nameOf(piece)} can move to ${others.join(" or ")}.`);
  if (piece.moved) return refuse("already-moved", `${nameOf(piece)} has already moved this turn.`);
  return priced(view, moveCost(view.settings, piece.zone, zone));
}

/** Says what shields the defender, and speaks of the attacker's own place only when that costs it range. */
function outOfRange(attacker: Unit, range: number, defender: Unit, enemy: Board): DuelRefusal {
  const depth = depthOf(defender, enemy);
  const shields = LINES.filter((zone) => enemy.some((piece) => piece.zone === zone)).slice(0, depth - 1);
  const shielded = ` is shielded by the enemy's ${shields.join(" and ")}, so it`;
  const needed = `${nameOf(defender)}${depth > 1 ? shielded : ""} takes range ${depth} to reach.`;
  const penalty = range < attacker.fighter.range ? ` in ${attacker.zone}, and ${attacker.fighter.range} in FRONT` : "";
  return refuse("out-of-range", `${needed} ${nameOf(attacker)} has range ${range}${penalty}.`);
}

function refuseAttacker(view: DuelView, id: number, defender: Unit): DuelRefusal | undefined {
  const attacker = findPiece(view.own.board, id);
  if (!attacker) return noPiece(id, "your");
  if (!isUnit(attacker) || attacker.fighter.range === 0) return refuse("cannot-attack", `${nameOf(attacker)} cannot start an attack.`);
  if (attacker.attacked) return refuse("already-attacked", `${nameOf(attacker)} has already attacked this turn.`);
  const range = rangeOf(attacker, view.settings);
  return range >= depthOf(defender, view.enemy.board) ? undefined : outOfRange(attacker, range, defender, view.enemy.board);
}

function checkAttack(view: DuelView, attackers: readonly number[], defenderId: number): Verdict {
  const defender = findPiece(view.enemy.board, defenderId);
  if (!defender) return noPiece(defenderId, "the enemy's");
  if (!isUnit(defender)) return refuse("cannot-attack", `${nameOf(defender)} stands in STATE, where nothing fights.`);
  if (!Array.isArray(attackers) || attackers.length === 0) return refuse("cannot-attack", "An attack needs at least one attacker.");
  if (new Set(attackers).size < attackers.length) return refuse("already-attacked", "A unit can take part in an attack only once.");
  for (const id of attackers) {
    const refusal = refuseAttacker(view, id, defender);
    if (refusal) return refusal;
  }
  const { kind } = defender.fighter;
  if (!attackers.some((id) => findPiece(view.own.board, id)?.fighter?.attack[kind])) {
    return refuse("cannot-attack", `No attacker has dice against ${kind} targets such as ${nameOf(defender)}.`);
  }
  return priced(view, attackCost(view.settings, attackers.length));
}

/** `duel.preview` for a player that has only a view: what a command would cost that side, or why it is not allowed. */
export function previewCommand(view: DuelView, command: DuelCommand): { ok: true; cost: Resources } | DuelRefusal {
  if (view.active === null) return refuse("duel-over", "The duel is over.");
  if (view.active !== view.side) return refuse("not-your-turn", "It is the other side's turn.");
  switch (command?.type) {
    case "play":
      return checkPlay(view, command.card, command.zone);
    case "attach":
      return checkAttach(view, command.card, command.piece);
    case "move":
      return checkMove(view, command.piece, command.zone);
    case "attack":
      return checkAttack(view, command.attackers, command.defender);
    case "end-turn":
      return { ok: true, cost: FREE };
    default:
      return refuse("unknown-command", "A command's type is play, attach, move, attack or end-turn.");
  }
}

/** The units among these that reach a defender at this depth and have dice against it. */
export function ableToHit(units: readonly Unit[], defender: Unit, depth: number, settings: DuelSettings): Unit[] {
  return units.filter((unit) => unit.fighter.attack[defender.fighter.kind] && rangeOf(unit, settings) >= depth);
}

function attackCommands(view: DuelView): DuelCommand[] {
  const { own, enemy, settings } = view;
  const ready = own.board.filter(isUnit).filter((unit) => !unit.attacked);
  return enemy.board.filter(isUnit).flatMap((defender) => {
    const strength = (unit: Unit): number => unit.fighter.attack[defender.fighter.kind]?.mean ?? 0;
    const able = ableToHit(ready, defender, depthOf(defender, enemy.board), settings).sort((a, b) => strength(b) - strength(a));
    const together = able.slice(0, attacksPaidBy(own.resources, settings));
    const groups = [...able.map((unit) => [unit]), ...(together.length > 1 ? [together] : [])];
    return groups.map((group): DuelCommand => ({ type: "attack", attackers: group.map(({ id }) => id), defender: defender.id }));
  });
}

/**
 * The commands that this side can give now. Of the possible attacks on a defender it lists each attacker alone, and as many of the
 * strongest together as can be paid for; other groups are legal too.
 */
export function legalCommands(view: DuelView): DuelCommand[] {
  const { board, resources } = view.own;
  const commands: DuelCommand[] = [];
  for (const card of new Set(view.hand)) {
    if (!canPay(resources, card.cost)) continue;
    for (const zone of card.zones) commands.push({ type: "play", card: card.id, zone });
    for (const host of board) if (takesType(host.card, card)) commands.push({ type: "attach", card: card.id, piece: host.id });
  }
  for (const unit of board.filter(isUnit)) {
    for (const zone of zonesOpenTo(unit)) commands.push({ type: "move", piece: unit.id, zone });
  }
  commands.push(...attackCommands(view), { type: "end-turn" });
  return commands.filter((command) => previewCommand(view, command).ok);
}
