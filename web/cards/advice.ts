// What the visitor can do next, what it costs, and why not.
import { type Card, type Duel, type DuelCommand, type DuelView, type Piece, previewCommand, type Zone } from "tilesim/cards";
import { percent } from "./widgets.js";
import { describeAmounts, nameOf } from "./wording.js";

export const ZONES: Zone[] = ["STATE", "BACK", "SECOND", "FRONT"];

/** What the visitor has picked so far: a place in the hand, or units and perhaps their target. */
export interface Selection {
  card?: number;
  units: number[];
  target?: number;
}

/** Every command that would play this card, legal or not. */
export function waysToPlay(view: DuelView, { id, zones, type }: Card): DuelCommand[] {
  const hosts = view.own.board.filter(({ card }) => card.attachments.includes(type ?? ""));
  return [
    ...zones.map((zone): DuelCommand => ({ type: "play", card: id, zone })),
    ...hosts.map((host): DuelCommand => ({ type: "attach", card: id, piece: host.id })),
  ];
}

/** When all these commands are refused, the message that says most. The first command wins a tie. */
function whyNone(view: DuelView, commands: readonly DuelCommand[], otherwise: string): string | undefined {
  const refusals = commands.map((command) => previewCommand(view, command)).filter((verdict) => !verdict.ok);
  if (refusals.length < commands.length) return undefined;
  const telling = refusals.find(({ reason }) => ["cannot-afford", "already-moved"].includes(reason));
  return (telling ?? refusals.at(0))?.message ?? otherwise;
}

export function whyNotPlay(view: DuelView, card: Card): string | undefined {
  const price = describeAmounts(card.cost) || "nothing";
  return whyNone(view, waysToPlay(view, card), `${card.name} costs ${price}, and needs a card on your board that takes its type.`);
}

const distance = (a: Zone, b: Zone): number => Math.abs(ZONES.indexOf(a) - ZONES.indexOf(b));

function adviseOnMove(view: DuelView, unit: Piece): string {
  const zones = ZONES.filter((zone) => zone !== "STATE" && zone !== unit.zone).sort(
    (a, b) => distance(a, unit.zone) - distance(b, unit.zone),
  );
  const moves = zones.map((zone): DuelCommand => ({ type: "move", piece: unit.id, zone }));
  const obstacle = whyNone(view, moves, "");
  const price = describeAmounts({ initiative: view.settings.moveInitiative, production: view.settings.moveProduction });
  return obstacle ? `Cannot move. ${obstacle}` : `Move to a marked zone${price && `, at ${price} a zone`}.`;
}

function adviseOnAttack(view: DuelView, units: readonly Piece[]): string {
  const unarmed = units.find(({ fighter }) => Object.keys(fighter?.attack ?? {}).length === 0);
  if (unarmed) return `Cannot attack. ${nameOf(unarmed)} has no weapon.`;
  const attackers = units.map(({ id }) => id);
  const nearestFirst = view.enemy.board
    .filter(({ fighter }) => fighter)
    .sort((a, b) => distance(a.zone, "FRONT") - distance(b.zone, "FRONT"));
  const attacks = nearestFirst.map(({ id }): DuelCommand => ({ type: "attack", attackers, defender: id }));
  const obstacle = whyNone(view, attacks, "The enemy has no unit on the board.");
  if (obstacle) return `Cannot attack. ${obstacle}`;
  const price = describeAmounts({ initiative: view.settings.attackInitiative, production: view.settings.attackProduction });
  return `Pick a marked enemy, or add attackers${price && ` at ${price} each`}.`;
}

export function advise(duel: Duel, view: DuelView, { card, units, target }: Selection): string {
  if (card !== undefined) return `Choose a marked place for ${view.hand[card].name}.`;
  if (units.length === 0) return "Pick a card from your hand, or pick soldiers to attack or move.";
  const picked = units.flatMap((id) => view.own.board.filter((piece) => piece.id === id));
  if (target === undefined) return adviseOnAttack(view, picked) + (picked.length === 1 ? ` ${adviseOnMove(view, picked[0])}` : "");
  const { kill, losses } = duel.odds({ attackers: units, defender: target });
  const risks = picked.flatMap((piece, i) => (losses[i] > 0 ? `${nameOf(piece)} ${percent(losses[i])}` : []));
  return `${percent(kill)} to destroy it. Risk from the strike back: ${risks.join(", ") || "none"}.`;
}

/** What ending the turn now throws away: all of a resource that is not kept, or what the next income would push over its cap. */
export function describeWaste({ own: { resources, income }, settings }: DuelView): string {
  const lost = (unspent: number, coming: number, isKept: boolean, cap = Number.POSITIVE_INFINITY): number =>
    isKept ? Math.min(unspent, Math.max(0, unspent + coming - cap)) : unspent;
  const waste = describeAmounts({
    initiative: lost(resources.initiative, income.initiative, settings.keepInitiative, settings.maxInitiative),
    production: lost(resources.production, income.production, settings.keepProduction, settings.maxProduction),
  });
  return waste && `loses ${waste}`;
}
