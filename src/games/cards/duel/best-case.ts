// A relaxation of the duel: one side plays each card as soon as it could pay for that card alone, spends nothing, pays no upkeep and loses
// nothing. No real duel draws sooner or has more to spend, so a card that stays out here stays out always.
import type { Card, Resources } from "../card.js";
import type { DuelSettings } from "../settings.js";
import { canPay, RESOURCES, replenished, startingResources } from "./amounts.js";
import { canHold } from "./board.js";

export interface BestCase {
  played: Set<Card>;
  /** For each card that was drawn and never played, the most of each resource that there was while it was in hand. */
  stuck: Map<Card, Resources>;
  /** The most of each resource in any turn. */
  richest: Resources;
  /** Whether stuck cards filled the hand, which stopped the drawing. */
  handIsFull: boolean;
}

const higher = (a: Resources, b = a): Resources => ({
  initiative: Math.max(a.initiative, b.initiative),
  production: Math.max(a.production, b.production),
});

export function bestCase(cards: readonly Card[], settings: DuelSettings): BestCase {
  const [played, stuck] = [new Set<Card>(), new Map<Card, Resources>()];
  const income = { initiative: settings.baseInitiative, production: settings.baseProduction };
  const deck = [...cards];
  const hand = deck.splice(0, settings.startingHand);
  let resources = startingResources(settings, true);
  let richest = resources;
  const isPlayable = (card: Card): boolean =>
    canPay(resources, card.cost) && (card.zones.length > 0 || [...played].some((host) => canHold(host, card, settings)));

  for (let turn = 1; turn <= settings.turnLimit; turn++) {
    if (turn > 1) {
      resources = replenished(resources, income, settings);
      richest = higher(resources, richest);
      hand.push(...deck.splice(0, Math.min(settings.drawPerTurn, settings.handLimit - hand.length)));
    }
    for (let at = hand.findIndex(isPlayable); at >= 0; at = hand.findIndex(isPlayable)) {
      const [card] = hand.splice(at, 1);
      played.add(card);
      for (const resource of RESOURCES) income[resource] += Math.max(0, card.income[resource]);
    }
    for (const card of hand) stuck.set(card, higher(resources, stuck.get(card)));
  }
  for (const card of played) stuck.delete(card);
  return { played, stuck, richest, handIsFull: hand.length >= settings.handLimit };
}
