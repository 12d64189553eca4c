import { type Card, type CardSet, Duel, type Side } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { fillSelect, icon, keepingFocus, span } from "./widgets.js";

const SAME_AS_OWN = "";

const ownDeck = byId("own-deck", HTMLSelectElement);
const enemyDeck = byId("enemy-deck", HTMLSelectElement);
const newCard = byId("new-card", HTMLSelectElement);

/** Something to start from when a set has no decks: the one that the library deals. */
function sampleDeck(set: CardSet): string[] {
  // Without a soldier none can be dealt, and starting the duel will say so.
  if (![...set.cards.values()].some(({ type }) => type === "SOLDIER")) return [...set.cards.keys()].slice(0, 1);
  const { hand, deck } = new Duel(set).view();
  return [...hand, ...deck].map(({ id }) => id);
}

/** The screen where the visitor puts a deck in order. */
export class DeckBuilder {
  #set!: CardSet;
  /** The visitor's own order, once it differs from the chosen deck's. */
  #edited: string[] | undefined;

  constructor() {
    ownDeck.onchange = () => this.#change(undefined);
    byId("add-card", HTMLButtonElement).onclick = () => this.#change([...this.#deck(), newCard.value]);
  }

  use(set: CardSet): void {
    this.#set = set;
    if (this.#edited?.some((id) => !set.cards.has(id))) this.#edited = undefined;
    const decks = [...set.decks.keys()].map((name) => [name, name] as const);
    fillSelect(ownDeck, decks.length > 0 ? decks : [["", "a sample of the set"]]);
    fillSelect(enemyDeck, [[SAME_AS_OWN, "the same as yours"], ...decks]);
    fillSelect(
      newCard,
      [...set.cards.values()].map(({ id, name }) => [id, name]),
    );
    this.#draw();
  }

  createDuel(): { duel: Duel; side: Side } {
    const own = this.#deck();
    const enemy = enemyDeck.value === SAME_AS_OWN ? own : enemyDeck.value;
    const side = byId("go-first", HTMLInputElement).checked ? 0 : 1;
    return { side, duel: new Duel(this.#set, { decks: side === 0 ? [own, enemy] : [enemy, own], seed: Math.random() }) };
  }

  #deck(): readonly string[] {
    return this.#edited ?? this.#set.decks.get(ownDeck.value) ?? sampleDeck(this.#set);
  }

  #change(deck: string[] | undefined): void {
    this.#edited = deck;
    keepingFocus(newCard, () => this.#draw());
  }

  #draw(): void {
    byId("deck", HTMLElement).replaceChildren(...this.#deck().map((_, at, deck) => this.#row(deck, at)));
  }

  #row(deck: readonly string[], at: number): HTMLElement {
    const card = this.#set.cards.get(deck[at]) as Card;
    const without = deck.toSpliced(at, 1);
    const button = (action: string, sign: string, onclick: () => void): HTMLElement =>
      create("button", { type: "button", id: `${action}-${at}`, ariaLabel: `${action}: ${card.name}, card ${at + 1}`, onclick }, sign);
    // The focus travels with the card, so that pressing again moves it further.
    const shift = (action: string, to: number) => (): void => {
      if (to < 0 || to >= deck.length) return;
      this.#change(without.toSpliced(to, 0, card.id));
      byId(`${action}-${to}`, HTMLElement).focus();
    };
    return create(
      "li",
      { className: at < this.#set.settings.startingHand ? "opening" : "" },
      span("place muted", String(at + 1)),
      icon(card),
      span("name", card.name),
      button("Earlier", "↑", shift("Earlier", at - 1)),
      button("Later", "↓", shift("Later", at + 1)),
      button("Remove", "×", () => this.#change(without)),
    );
  }
}
