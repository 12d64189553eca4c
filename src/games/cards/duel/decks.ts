import { checkInteger, describe, invalidArgument } from "../../../support/checks.js";
import { TilesimError } from "../../../support/errors.js";
import { type Card, cardValue, hasCombatDice, isSoldier } from "../card.js";
import { type CardSet, lookUp } from "../set/card-set.js";
import { MAX_DECK_SIZE } from "../settings.js";

/** The name of one of the set's decks, or card ids in the order they are drawn. */
export type Deck = string | readonly string[];

const SAMPLE_ROUNDS = 5;

/** `count` cards spread evenly over a pile, cheapest first. A small pile repeats its cards. */
function spread(pile: readonly Card[], count: number): Card[] {
  const sorted = [...pile].sort((a, b) => cardValue(a) - cardValue(b));
  return sorted.length === 0 ? [] : Array.from({ length: count }, (_, i) => sorted[Math.floor((i * sorted.length) / count)]);
}

/** Lets a set with no decks duel as it is. Each round has two soldiers with equipment, a card for STATE and a worker. */
function sampleDeck(set: CardSet): string[] {
  const cards = [...set.cards.values()];
  const takenBy = (hosts: readonly Card[]): Card[] =>
    cards.filter(({ type }) => hosts.some((host) => host.attachments.includes(type ?? "")));
  const inState = cards.filter(({ zones }) => zones.includes("STATE")).filter((card) => !isSoldier(card));
  const soldiers = spread(cards.filter(isSoldier), 2 * SAMPLE_ROUNDS);
  if (soldiers.length === 0) throw new TilesimError("INVALID_ARGUMENT", "The set has no soldier to duel with. Add a card of type SOLDIER.");
  const fightsAlone = cards.filter((card) => !isSoldier(card) && card.zones.some((zone) => zone !== "STATE"));
  const equipment = spread([...new Set([...takenBy(soldiers), ...fightsAlone])].filter(hasCombatDice), soldiers.length);
  const places = spread(inState, SAMPLE_ROUNDS);
  const workers = spread(takenBy(places), SAMPLE_ROUNDS);
  const dealt = soldiers.flatMap((soldier, i) => [soldier, equipment.at(i), (i % 2 === 0 ? places : workers).at(Math.floor(i / 2))]);
  return dealt.flatMap((card) => card?.id ?? []);
}

export function defaultDecks(set: CardSet): [Deck, Deck] {
  const [first = sampleDeck(set)] = set.decks.keys();
  return [first, first];
}

export function cardsOfDeck(set: CardSet, deck: Deck): Card[] {
  const ids = typeof deck === "string" ? lookUp("deck", set.decks, deck) : deck;
  if (!Array.isArray(ids)) throw invalidArgument("A deck", "the name of a deck or an array of card ids", deck);
  checkInteger("The number of cards in a deck", ids.length, 1, MAX_DECK_SIZE);
  const cards = Array.from(ids, (id) => lookUp("card", set.cards, id));
  if (cards.some(isSoldier)) return cards;
  const name = typeof deck === "string" ? `The deck ${describe(deck)}` : "A deck";
  throw new TilesimError("INVALID_ARGUMENT", `${name} has no soldier, so it has lost before it starts. Add a card of type SOLDIER.`);
}
