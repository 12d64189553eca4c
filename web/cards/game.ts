import { chooseCommand, type Duel, type DuelCommand, type DuelView, type Piece, previewCommand, type Side } from "tilesim/cards";
import { byId, create } from "../shared/dom.js";
import { userAction } from "../shared/page.js";
import { advise, describeWaste, type Selection, whyNotPlay } from "./advice.js";
import type { KeptDuel } from "./kept-duel.js";
import { rulesItems } from "./rules-text.js";
import { drawTable, type TableControls } from "./table.js";
import { keepingFocus, span } from "./widgets.js";
import { describeAmounts, describeEvent, describeLosses, describeResult, nameOf } from "./wording.js";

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

  constructor(readonly kept: KeptDuel) {
    this.#duel = kept.duel;
    this.#side = kept.setUp.side;
  }

  start(): Promise<void> {
    log.replaceChildren();
    this.#updateLog();
    byId("duel-rules", HTMLElement).replaceChildren(...rulesItems(this.#view().settings));
    attackButton.onclick = () => this.give(this.#attack());
    endButton.onclick = () => this.give({ type: "end-turn" });
    autoButton.onclick = userAction(() => this.#letComputerPlay(true));
    prompt.focus({ preventScroll: true });
    return this.#letComputerPlay(false);
  }

  stop(): void {
    this.#stopped = true;
    this.kept.discard();
  }

  /** On a phone the board is as tall as the screen. */
  reveal(): void {
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  clearSelection(): void {
    this.#select({ units: [] });
  }

  killChance(defender: Piece): number {
    return this.#duel.odds({ attackers: this.selection.units, defender: defender.id }).kill;
  }

  pickCard(at: number): void {
    const view = this.#view();
    const obstacle = whyNotPlay(view, view.hand[at]);
    this.#select({ card: obstacle || this.selection.card === at ? undefined : at, units: [] }, obstacle);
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

  readonly give = userAction((command: DuelCommand) => {
    if (this.#computerPlays) return undefined;
    this.#carryOut(command);
    return this.#letComputerPlay(false);
  });

  #view(): DuelView {
    return this.#duel.view(this.#side);
  }

  #attack(): DuelCommand {
    return { type: "attack", attackers: this.selection.units, defender: this.selection.target ?? 0 };
  }

  #select(selection: Selection, news = ""): void {
    if (this.#computerPlays || this.#duel.result) return;
    this.selection = selection;
    this.#news = news;
    this.#draw();
    this.reveal();
  }

  #carryOut(command: DuelCommand): void {
    const refusal = this.kept.command(command);
    if (refusal) this.#news = refusal;
    else this.selection = { units: [] };
    this.#updateLog();
  }

  #updateLog(): void {
    const { events } = this.kept;
    for (const event of events.slice(log.childElementCount)) {
      const text = describeEvent(event, this.#side);
      log.append(create("p", { className: event.type }, text));
      if (event.type !== "turn-started" && event.type !== "duel-ended") this.#news = text;
    }
    // The log is off a small screen, and a loss matters more than the last command.
    if (events.at(-1)?.type === "turn-started" && this.#duel.active === this.#side) this.#news = describeLosses(events) || this.#news;
    log.scrollTop = log.scrollHeight;
  }

  /** Plays the computer's turn if it has come, and first the rest of the visitor's when `forVisitor` is set. */
  async #letComputerPlay(forVisitor: boolean): Promise<void> {
    const duel = this.#duel;
    this.#computerPlays = true;
    this.reveal();
    if (forVisitor) this.selection = { units: [] };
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

  /** The buttons never come, go or move, so that a tap lands on the one that it was aimed at. */
  #drawButtons(view: DuelView): void {
    const isIdle = this.#computerPlays || view.active === null;
    const attack = previewCommand(view, this.#attack());
    const { attackInitiative: initiative, attackProduction: production } = view.settings;
    const each = describeAmounts({ initiative, production });
    attackButton.disabled = isIdle || !attack.ok;
    autoButton.disabled = endButton.disabled = isIdle;
    byId("attack-price", HTMLElement).textContent = (attack.ok ? describeAmounts(attack.cost) : each && `${each} each`) || "free";
    byId("waste", HTMLElement).textContent = isIdle ? "" : describeWaste(view);
  }

  #draw(): void {
    const view = this.#view();
    const { result } = this.#duel;
    const heading = result ? describeResult(result, this.#side) : `Turn ${view.turn} of ${view.settings.turnLimit}. `;
    const advice = this.#computerPlays ? "The computer is playing…" : advise(this.#duel, view, this.selection);
    const detail = result ? [] : [advice, span("news", this.#news)];
    prompt.replaceChildren(create("strong", { className: result ? "result" : "" }, heading), ...detail);
    keepingFocus(prompt, () => {
      this.#drawButtons(view);
      byId("again", HTMLElement).hidden = !result;
      byId("hand", HTMLElement).hidden = result !== null;
      drawTable(view, this);
    });
  }
}
