import { type Card, type CardSet, type Deck, Duel, writeDeck } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { markStale, userAction } from "../shared/page.js";
import { readStored, store } from "../shared/storage.js";
import { clearDeckWarnings, showDeckWarnings } from "./deck-warnings.js";
import type { Draft } from "./draft.js";
import { problemRow } from "./editor.js";
import type { DuelSetUp } from "./kept-duel.js";
import { rulesItems } from "./rules-text.js";
import { coins, fillSelect, icon, keepingFocus, span } from "./widgets.js";

const SAME_AS_OWN = "";
/** What the sample of a set without decks is called, once it is changed and so written into the Lua. */
const FIRST_DECK = "mine";

const ownDeck = byId("own-deck", HTMLSelectElement);
const enemyDeck = byId("enemy-deck", HTMLSelectElement);
const goFirst = byId("go-first", HTMLInputElement);
const newCard = byId("new-card", HTMLSelectElement);

const keyOf = ({ id }: HTMLElement): string => `tilesim.cards.${id}`;
const lastChoice = (control: HTMLElement): string | undefined => readStored("sessionStorage", keyOf(control));

/** Something to start from when a set has no decks: the one that the library deals. */
function sampleDeck(set: CardSet): string[] {
  // Without a soldier none can be dealt, and starting the duel will say so.
  if (![...set.cards.values()].some(({ type }) => type === "SOLDIER")) return [...set.cards.keys()].slice(0, 1);
  const { hand, deck } = new Duel(set).view();
  return [...hand, ...deck].map(({ id }) => id);
}

/** The screen where the visitor puts a deck in order. It holds no deck itself: each change is written into the Lua. */
export class DeckBuilder {
  readonly #draft: Draft;

  constructor(draft: Draft) {
    this.#draft = draft;
    for (const select of [ownDeck, enemyDeck]) {
      select.onchange = userAction(() => {
        store("sessionStorage", keyOf(select), select.value);
        this.draw();
      });
    }
    goFirst.checked = lastChoice(goFirst) !== "false";
    goFirst.onchange = () => store("sessionStorage", keyOf(goFirst), String(goFirst.checked));
    byId("add-card", HTMLButtonElement).onclick = userAction(() => this.#change([...this.#deck(), newCard.value]));
    draft.watch(() => this.draw());
  }

  setUp(): DuelSetUp {
    const [own, enemy] = this.#decks();
    const side = goFirst.checked ? 0 : 1;
    return { lua: this.#draft.text, decks: side === 0 ? [own, enemy] : [enemy, own], side, seed: Math.random() };
  }

  draw(): void {
    const { set, problems, text } = this.#draft;
    const builder = byId("builder", HTMLFieldSetElement);
    clearDeckWarnings();
    if (byId("setup", HTMLElement).hidden) return;
    const notice = set ? [] : [create("p", { className: "error" }, "The Lua has an error. Mend it to duel with your cards.")];
    byId("setup-problems", HTMLElement).replaceChildren(...notice, ...problems.map(problemRow));
    builder.disabled = !set;
    markStale(!set, builder);
    if (!set) return;
    const decks = [...set.decks.keys()].map((name) => [name, name] as const);
    const cards = [...set.cards.values()].map(({ id, name }) => [id, name] as const);
    fillSelect(ownDeck, decks.length > 0 ? decks : [[FIRST_DECK, "a sample of the set"]], lastChoice(ownDeck));
    fillSelect(enemyDeck, [[SAME_AS_OWN, "the same as yours"], ...decks], lastChoice(enemyDeck));
    fillSelect(newCard, cards);
    byId("deck", HTMLElement).replaceChildren(...this.#deck().map((_, at, deck) => this.#row(set, deck, at)));
    byId("setup-rules", HTMLElement).replaceChildren(...rulesItems(set.settings));
    showDeckWarnings(set, { lua: text, decks: this.#decks() });
  }

  #deck(): readonly string[] {
    const { set } = this.#draft;
    return set ? (set.decks.get(ownDeck.value) ?? sampleDeck(set)) : [];
  }

  /** The visitor's, then the computer's. */
  #decks(): [Deck, Deck] {
    const own = this.#draft.set?.decks.has(ownDeck.value) ? ownDeck.value : this.#deck();
    return [own, enemyDeck.value === SAME_AS_OWN ? own : enemyDeck.value];
  }

  #change(deck: readonly string[]): void {
    keepingFocus(newCard, () => this.#draft.change(writeDeck(this.#draft.text, ownDeck.value, deck)));
  }

  #row(set: CardSet, deck: readonly string[], at: number): HTMLElement {
    const card = set.cards.get(deck[at]) as Card;
    const without = deck.filter((_, i) => i !== at);
    const button = (action: string, sign: string, act: () => void): HTMLElement => {
      const ariaLabel = `${action}: ${card.name}, card ${at + 1}`;
      return create("button", { type: "button", id: `${action}-${at}`, ariaLabel, onclick: userAction(act) }, sign);
    };
    // The focus travels with the card, so that pressing again moves it further.
    const shift = (action: string, to: number) => (): void => {
      if (to < 0 || to >= deck.length) return;
      this.#change([...without.slice(0, to), card.id, ...without.slice(to)]);
      byId(`${action}-${to}`, HTMLElement).focus();
    };
    return create(
      "li",
      { className: at < set.settings.startingHand ? "opening" : "" },
      span("place muted", String(at + 1)),
      icon(card),
      span("name", card.name),
      ...coins(card.cost),
      button("Earlier", "↑", shift("Earlier", at - 1)),
      button("Later", "↓", shift("Later", at + 1)),
      button("Remove", "×", () => this.#change(without)),
    );
  }
}
