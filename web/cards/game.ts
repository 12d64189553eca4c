import { chooseCommand, type Duel, type DuelCommand, type DuelView, type Piece, previewCommand, type Side } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { guarded } from "../shared/page.js";
import { coins, drawTable, type Selection, type TableControls, waysToPlay } from "./table.js";
import { keepingFocus, percent, span } from "./widgets.js";
import { describeEvent, describeResult, nameOf } from "./wording.js";

/** The pause between the computer's commands, so that each can be followed. */
const STEP_MILLISECONDS = 650;

const prompt = byId("prompt", HTMLElement);
const log = byId("log", HTMLElement);
const [attackButton, autoButton, endButton] = ["attack", "auto", "end-turn"].map((id) => byId(id, HTMLButtonElement));

function pause(): Promise<unknown> {
  const milliseconds = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : STEP_MILLISECONDS;
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A duel between the visitor and the computer: turns clicks into commands, and says what to do next. */
export class Game implements TableControls {
  selection: Selection = { units: [] };
  readonly #duel: Duel;
  readonly #side: Side;
  /** What just happened, or why it could not. */
  #news = "";
  #computerPlays = false;
  #stopped = false;

  constructor(duel: Duel, side: Side) {
    this.#duel = duel;
    this.#side = side;
  }

  start(): Promise<void> {
    log.replaceChildren();
    attackButton.onclick = () => this.give({ type: "attack", attackers: this.selection.units, defender: this.selection.target ?? 0 });
    endButton.onclick = () => this.give({ type: "end-turn" });
    autoButton.onclick = guarded(() => this.#letComputerPlay(true));
    byId("game", HTMLElement).onkeydown = ({ key }) => {
      if (key === "Escape") this.#select({ units: [] });
    };
    prompt.focus({ preventScroll: true });
    return this.#letComputerPlay(false);
  }

  stop(): void {
    this.#stopped = true;
  }

  killChance(defender: Piece): number {
    return this.#duel.odds({ attackers: this.selection.units, defender: defender.id }).kill;
  }

  pickCard(at: number): void {
    const view = this.#view();
    const card = view.hand[at];
    const verdicts = waysToPlay(view, card).map((command) => previewCommand(view, command));
    const refusals = verdicts.filter((verdict) => !verdict.ok);
    if (refusals.length < verdicts.length) this.#select({ card: this.selection.card === at ? undefined : at, units: [] });
    else {
      const refusal = refusals.find(({ reason }) => reason === "cannot-afford") ?? refusals.at(0);
      this.#select({ units: [] }, refusal?.message ?? `Nothing on your board takes ${card.name} yet.`);
    }
  }

  pickOwn(piece: Piece): void {
    const { card, units } = this.selection;
    if (card !== undefined) this.give({ type: "attach", card: this.#view().hand[card].id, piece: piece.id });
    else if (!piece.fighter) this.#select({ units }, `${nameOf(piece)} stands in STATE, where nothing fights.`);
    else this.#select({ units: units.includes(piece.id) ? units.filter((id) => id !== piece.id) : [...units, piece.id] });
  }

  pickEnemy(piece: Piece): void {
    const { units } = this.selection;
    const verdict = previewCommand(this.#view(), { type: "attack", attackers: units, defender: piece.id });
    if (verdict.ok) this.#select({ units, target: piece.id });
    else this.#select({ units }, units.length > 0 ? verdict.message : "Pick your attackers first.");
  }

  readonly give = guarded((command: DuelCommand) => {
    if (this.#computerPlays) return undefined;
    this.#carryOut(command);
    return this.#letComputerPlay(false);
  });

  #view(): DuelView {
    return this.#duel.view(this.#side);
  }

  #select(selection: Selection, news = ""): void {
    if (this.#computerPlays) return;
    this.selection = selection;
    this.#news = news;
    this.#draw();
  }

  #carryOut(command: DuelCommand): void {
    const outcome = this.#duel.command(command);
    if (!outcome.ok) {
      this.#news = outcome.message;
      return;
    }
    this.selection = { units: [] };
    for (const event of outcome.events) {
      const text = describeEvent(event, this.#side);
      log.append(create("p", { className: event.type }, text));
      if (event.type !== "turn-started") this.#news = text;
    }
    log.scrollTop = log.scrollHeight;
  }

  /** Plays the computer's turn if it has come, and first the rest of the visitor's when `forVisitor` is set. */
  async #letComputerPlay(forVisitor: boolean): Promise<void> {
    const duel = this.#duel;
    this.#computerPlays = true;
    for (
      let helping = forVisitor;
      duel.active !== null && (helping || duel.active !== this.#side);
      helping &&= duel.active === this.#side
    ) {
      this.#draw();
      await pause();
      if (this.#stopped) return;
      this.#carryOut(chooseCommand(duel.view()));
    }
    this.#computerPlays = false;
    this.#draw();
  }

  #advice(view: DuelView): string {
    const { card, units, target } = this.selection;
    if (this.#computerPlays) return "The computer is playing…";
    if (card !== undefined) return `Choose a marked place for ${view.hand[card].name}.`;
    if (units.length === 0) return "Pick a card from your hand, or pick soldiers to attack or move.";
    if (target === undefined) return "Add more attackers, then pick an enemy. Those in reach show your odds.";
    const { kill, losses } = this.#duel.odds({ attackers: units, defender: target });
    const attackers = units.map((id) => view.own.board.find((piece) => piece.id === id) as Piece);
    const risks = attackers.flatMap((piece, i) => (losses[i] > 0 ? `${nameOf(piece)} ${percent(losses[i])}` : []));
    return `${percent(kill)} to destroy it. Risk from the strike back: ${risks.join(", ") || "none"}.`;
  }

  #draw(): void {
    const view = this.#view();
    const { result } = this.#duel;
    keepingFocus(prompt, () => {
      drawTable(view, this);
      attackButton.hidden = this.selection.target === undefined;
      for (const button of [autoButton, endButton]) button.disabled = this.#computerPlays || result !== null;
    });
    const heading = result ? describeResult(result, this.#side) : `Turn ${view.turn} of ${view.settings.turnLimit}. `;
    const detail = result ? [] : [span("spendable", ...coins(view.own.resources)), this.#advice(view), span("news", this.#news)];
    prompt.replaceChildren(create("strong", { className: result ? "result" : "" }, heading), ...detail);
  }
}
