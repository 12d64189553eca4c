import { attackOdds, type Card, type CardSet, cardMatrix } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { markStale, userAction } from "../shared/page.js";
import { drawChart } from "./chart.js";
import { fillSelect, icon, keepingFocus, percent, span } from "./widgets.js";

const MAX_ATTACKERS = 12;
/** Comparing every pair of a larger set at each keystroke would slow typing. */
const MAX_COMPARED = 200;

const defender = byId("defender", HTMLSelectElement);
const newAttacker = byId("new-attacker", HTMLSelectElement);
const addAttacker = byId("add-attacker", HTMLButtonElement);

const results = [byId("preview", HTMLElement), byId("brief-odds", HTMLElement)];

/** `brief` repeats it above the editor, where a narrow screen has no room for the two side by side. */
function showVerdict(chance: string, verdict: string, brief = verdict): void {
  byId("kill", HTMLElement).textContent = chance;
  byId("verdict", HTMLElement).textContent = verdict;
  byId("brief-odds", HTMLElement).replaceChildren(create("strong", {}, chance), span("", brief));
}

const isArmed = (card: Card): boolean => Object.keys(card.attack).length > 0;

function describeOutclassed(set: CardSet): string {
  if (set.cards.size > MAX_COMPARED) return "";
  const name = (id: string): string => set.cards.get(id)?.name ?? id;
  const verdicts = cardMatrix(set).outclassed.map(({ card, by }) => `${name(card)} (by ${name(by[0])})`);
  return verdicts.length > 0 ? `Beaten in every respect at no higher cost: ${verdicts.join(", ")}.` : "";
}

/** The odds of one attack between the cards of the set in the editor. */
export class Preview {
  #set: CardSet | undefined;
  /** Ids stay here while the set lacks them, so that retyping a card's name does not undo the choice. */
  #attackers = ["rifle", "artillery", "plane", "tank"];
  #defender = "pistol";

  constructor() {
    defender.onchange = userAction(() => {
      this.#defender = defender.value;
      this.#draw();
    });
    addAttacker.onclick = userAction(() => this.#choose([...this.#shownAttackers(), newAttacker.value]));
  }

  /** Without a set, the last odds stay, dimmed. */
  use(set: CardSet | undefined): void {
    markStale(true, ...results);
    if (!set && !this.#set) showVerdict("", "Mend the error in the Lua to see its odds.");
    if (!set) return;
    this.#set = set;
    const choices = this.#fighters().map(({ id, name }) => [id, name] as const);
    fillSelect(defender, choices, this.#defender);
    fillSelect(newAttacker, choices);
    byId("outclassed", HTMLElement).textContent = describeOutclassed(set);
    this.#draw();
    markStale(false, ...results);
  }

  #fighters(): Card[] {
    return [...(this.#set?.cards.values() ?? [])].filter((card) => card.defense || isArmed(card) || card.type === "SOLDIER");
  }

  #shownAttackers(): string[] {
    const fighters = this.#fighters();
    const present = this.#attackers.filter((id) => fighters.some((card) => card.id === id));
    const standIn = fighters.find(isArmed) ?? fighters.at(0);
    return present.length > 0 || !standIn ? present : [standIn.id];
  }

  #choose(attackers: string[]): void {
    this.#attackers = attackers;
    keepingFocus(newAttacker, () => this.#draw());
  }

  #draw(): void {
    const set = this.#set;
    const attackers = this.#shownAttackers();
    addAttacker.disabled = attackers.length === 0 || attackers.length >= MAX_ATTACKERS;
    if (!set || attackers.length === 0) {
      for (const id of ["chart", "legend", "attackers"]) byId(id, HTMLElement).replaceChildren();
      showVerdict("", "Give a card an attack or a defence to see its odds.");
      return;
    }
    const { kill, losses, attack, defense } = attackOdds(set, { attackers, defender: defender.value });
    const [target, names] = [defender.selectedOptions[0].text, attackers.map((id) => set.cards.get(id)?.name).join(" + ")];
    showVerdict(percent(kill), `that the attack rolls above the defence and destroys ${target}`, `to destroy ${target} with ${names}`);
    drawChart(attack, defense);

    const rows = attackers.map((id, i) => {
      const card = set.cards.get(id) as Card;
      const onclick = userAction(() => this.#choose(attackers.filter((_, at) => at !== i)));
      const ariaLabel = `Remove ${card.name}`;
      const remove = create("button", { type: "button", ariaLabel, disabled: attackers.length === 1, onclick }, "×");
      const risk = losses[i] > 0 ? span("bad", `${percent(losses[i])} lost`) : span("muted", card.spared ? "spared" : "safe");
      return create("li", {}, icon(card), span("name", card.name), risk, remove);
    });
    byId("attackers", HTMLElement).replaceChildren(...rows);
  }
}
