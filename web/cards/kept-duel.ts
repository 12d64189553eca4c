// A duel that outlives the page. Its set-up and commands are stored, and replaying them gives the same rolls.
import { type Deck, Duel, type DuelCommand, type DuelEvent, parseCardSet, type Side } from "tilesim/cards";
import { readStored, store } from "../shared/storage.js";

const KEY = "tilesim.cards.duel";
const VERSION = 1;

export interface DuelSetUp {
  lua: string;
  /** In the order of play. */
  decks: [Deck, Deck];
  /** The visitor's side. */
  side: Side;
  seed: number;
}

/** Each tab keeps its own duel. The last one played is also kept for a tab that is opened later. */
const AREAS = ["sessionStorage", "localStorage"] as const;

export class KeptDuel {
  readonly duel: Duel;
  readonly events: DuelEvent[] = [];
  readonly #commands: DuelCommand[] = [];
  #record = "";
  #hasVisitorPlayed = false;

  constructor(readonly setUp: DuelSetUp) {
    this.duel = new Duel(parseCardSet(setUp.lua), { decks: setUp.decks, seed: setUp.seed });
  }

  static restore(): KeptDuel | undefined {
    const record = readStored("sessionStorage", KEY) ?? readStored("localStorage", KEY);
    if (!record) return undefined;
    try {
      const { version, commands, ...setUp }: DuelSetUp & { version: number; commands: DuelCommand[] } = JSON.parse(record);
      if (version !== VERSION) throw new Error(`It is of version ${version}, and this page reads ${VERSION}.`);
      const kept = new KeptDuel(setUp);
      for (const command of commands) {
        const refusal = kept.#apply(command);
        if (refusal) throw new Error(refusal);
      }
      kept.#record = record;
      store("sessionStorage", KEY, record);
      return kept;
    } catch (error) {
      store("sessionStorage", KEY, "");
      throw new Error(`The duel that this browser kept cannot be resumed. ${(error as Error).message}`);
    }
  }

  /** Whether the visitor has played, and could play on. */
  get isUnderWay(): boolean {
    return this.#hasVisitorPlayed && !this.duel.result;
  }

  /** Whether closing the tab would lose it: storage is blocked or full, or another tab's duel has taken its place. */
  get isAtRisk(): boolean {
    return this.isUnderWay && readStored("localStorage", KEY) !== this.#record;
  }

  /** Gives the refusal's message, if there is one. */
  command(command: DuelCommand): string | undefined {
    const refusal = this.#apply(command);
    this.save();
    return refusal;
  }

  save(): void {
    this.#record = JSON.stringify({ version: VERSION, ...this.setUp, commands: this.#commands });
    for (const area of AREAS) store(area, KEY, this.#record);
  }

  discard(): void {
    // Empty, not absent, so that a reload does not pick up another tab's duel.
    store("sessionStorage", KEY, "");
    if (readStored("localStorage", KEY) === this.#record) store("localStorage", KEY, undefined);
  }

  #apply(command: DuelCommand): string | undefined {
    const isVisitors = this.duel.active === this.setUp.side;
    const outcome = this.duel.command(command);
    if (!outcome.ok) return outcome.message;
    this.#hasVisitorPlayed ||= isVisitors;
    this.#commands.push(command);
    this.events.push(...outcome.events);
    return undefined;
  }
}
