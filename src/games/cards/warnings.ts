// Why duels between some decks say little about their cards, and what to change.
import { checkOptions, describe, invalidArgument } from "../../support/checks.js";
import { counted } from "../../support/format.js";
import { type Card, isArmed, type Resources } from "./card.js";
import { canPay, covers, formatAmount, RESOURCES, type Resource } from "./duel/amounts.js";
import { type BestCase, bestCase } from "./duel/best-case.js";
import { canHold } from "./duel/board.js";
import { cardsOfDeck, type Deck, defaultDecks } from "./duel/decks.js";
import { Duel, type DuelOptions } from "./duel/duel.js";
import { attackCost } from "./duel/rules.js";
import type { DuelReport } from "./series.js";
import { type CardSet, checkCardSet } from "./set/card-set.js";
import type { DuelSettings } from "./settings.js";

const CARDS_NAMED = 12;

/** Something that keeps cards out of play, or duels from being fought out. */
export interface DuelWarning {
  /** For programs. Later releases may add reasons. */
  reason: "no-place" | "cannot-afford" | "never-drawn" | "turn-limit";
  /** The ids of the cards that it is about, if any. */
  cards: string[];
  /** For designers. It names the rule or field to change. */
  message: string;
}

interface Obstacle {
  reason: DuelWarning["reason"];
  /** Follows the names of the cards, which are listed together when it is the same. */
  problem: string;
}

function listOf(names: readonly string[]): string {
  return names.slice(0, CARDS_NAMED).join(", ") + (names.length > CARDS_NAMED ? ` and ${names.length - CARDS_NAMED} more` : "");
}

function howToAfford(resource: Resource, price: number, settings: DuelSettings): string {
  const { keepInitiative, keepProduction, maxInitiative, maxProduction, startingInitiative, startingProduction } = settings;
  const [isKept, cap, start] =
    resource === "initiative" ? [keepInitiative, maxInitiative, startingInitiative] : [keepProduction, maxProduction, startingProduction];
  if (cap !== undefined && !covers(cap, price)) return `Raise rules.max_${resource}.`;
  const keep = `set rules.keep_${resource} = true`;
  if (isKept) return `Raise rules.base_${resource} or rules.starting_${resource}.`;
  return `Raise rules.base_${resource}, or ${start === undefined ? `give rules.starting_${resource} and ${keep}` : keep}.`;
}

function shortfall(cost: Resources, most: Resources, settings: DuelSettings): string {
  const lacking = RESOURCES.filter((resource) => !covers(most[resource], cost[resource]));
  const amounts = (of: Resources): string => lacking.map((resource) => `${formatAmount(of[resource])} ${resource}`).join(" and ");
  const advice = lacking.map((resource) => howToAfford(resource, cost[resource], settings));
  return `the cost is ${amounts(cost)}, and a side has at most ${amounts(most)} to spend. ${advice.join(" ")}`;
}

function whyNoHost(card: Card, deck: readonly Card[], settings: DuelSettings): string | undefined {
  if (card.type === null) return "a card needs a type. Give it one, such as type = CardType.WEAPON.";
  const hosts = deck.filter(({ zones, attachments }) => zones.length > 0 && attachments.includes(card.type ?? ""));
  if (hosts.length === 0) {
    return `nothing in the deck takes a ${card.type}. Add a card whose allowed_attachments has it, or give it allowed_zones of its own.`;
  }
  if (hosts.some((host) => canHold(host, card, settings))) return undefined;
  const rule = hosts[0].maxWorkers === undefined ? "rules.worker_limit" : `the max_workers of ${hosts[0].id}`;
  return `what takes a ${card.type} has no room for one. Raise ${rule}.`;
}

function obstacleTo(card: Card, deck: readonly Card[], best: BestCase, settings: DuelSettings): Obstacle {
  const noHost = card.zones.length > 0 ? undefined : whyNoHost(card, deck, settings);
  if (noHost) return { reason: "no-place", problem: `can never be placed: ${noHost}` };
  const most = best.stuck.get(card) ?? best.richest;
  if (!canPay(most, card.cost))
    return { reason: "cannot-afford", problem: `can never be paid for: ${shortfall(card.cost, most, settings)}` };
  if (best.stuck.has(card) && card.zones.length === 0) {
    const hosts = [...new Set(deck)].filter((host) => canHold(host, card, settings)).map(({ id }) => id);
    return { reason: "no-place", problem: `can never be placed: that needs ${listOf(hosts)} in play first, which never happens in time.` };
  }
  const cause = best.handIsFull
    ? "cards that cannot be played fill the hand first. Mend those, or raise rules.hand_limit."
    : "the duel ends first. Raise rules.draw_per_turn, rules.starting_hand or rules.turn_limit.";
  return { reason: "never-drawn", problem: `can never be drawn: ${cause}` };
}

function deckWarnings(deck: readonly Card[], title: string, settings: DuelSettings): DuelWarning[] {
  const best = bestCase(deck, settings);
  const groups = new Map<string, Obstacle & { cards: string[] }>();
  for (const card of new Set(deck)) {
    if (best.played.has(card)) continue;
    const obstacle = obstacleTo(card, deck, best, settings);
    groups.set(obstacle.problem, { ...obstacle, cards: [...(groups.get(obstacle.problem)?.cards ?? []), card.id] });
  }
  return Array.from(groups.values(), ({ reason, cards, problem }) => ({
    reason,
    cards,
    message: `In ${title}, ${listOf(cards)} ${problem}`,
  }));
}

function whyUnfinished(report: DuelReport, decks: readonly Card[][], settings: DuelSettings): string {
  const slow = `Raise rules.turn_limit from ${settings.turnLimit}`;
  if (report.cards.some(({ attacks }) => attacks > 0))
    return `No side ran out of soldiers, so board value decided. ${slow}, or deal fewer soldiers.`;
  if (report.cards.every(({ played }) => played === 0))
    return `No card was played. ${slow} only once the cards can be placed and paid for.`;
  const cases = decks.map((deck) => bestCase(deck, settings));
  const [armed] = cases.filter(({ played }) => [...played].some((card) => isArmed(card) && card.range > 0));
  if (!armed)
    return "Nobody attacked: no card that can be played has an attack and an attack_range, so a higher rules.turn_limit will not help.";
  const price = attackCost(settings, 1);
  if (canPay(armed.richest, price)) return `Nobody attacked. ${slow}, or give the cards better odds.`;
  return `Nobody attacked. Lower rules.attack_initiative or rules.attack_production: ${shortfall(price, armed.richest, settings)}`;
}

/**
 * The cards of these decks that can never be drawn, placed or paid for, however a duel goes. Given the `report` of duels between
 * them, it also says when every one ended at the turn limit.
 */
export function duelWarnings(set: CardSet, options: Pick<DuelOptions, "decks" | "settings"> & { report?: DuelReport } = {}): DuelWarning[] {
  const { report, ...setUp } = checkOptions("the options of duelWarnings", options, ["decks", "settings", "report"]);
  if (report !== undefined && !Array.isArray(report?.cards)) throw invalidArgument("report", "a report from playDuels", report);
  const { decks = defaultDecks(checkCardSet(set)) } = setUp;
  const { settings } = new Duel(set, setUp).view();
  const distinct = JSON.stringify(decks[0]) === JSON.stringify(decks[1]) ? [decks[0]] : decks;
  const titleOf = (deck: Deck, at: number): string => {
    if (typeof deck === "string") return `the deck ${describe(deck)}`;
    return distinct.length === 1 ? "the deck" : `deck ${at + 1}`;
  };
  const cards = distinct.map((deck) => cardsOfDeck(set, deck));
  const warnings = distinct.flatMap((deck, at) => deckWarnings(cards[at], titleOf(deck, at), settings));
  if (!report || report.turnLimitReached < report.duels) return warnings;
  const message = `Every duel ended at the turn limit (${counted(report.duels, "duel")} played). ${whyUnfinished(report, cards, settings)}`;
  return [...warnings, { reason: "turn-limit", cards: [], message }];
}
