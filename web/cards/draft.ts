// The Lua text, which is the one source of cards, rules and decks. The browser keeps it, and every tab shows the same.
import { TilesimError } from "tilesim";
import { type CardSet, parseCardSet, STARTER_SET } from "tilesim/cards";
import { warnBeforeLeaving } from "../shared/dialogs.js";
import { readStored, store } from "../shared/storage.js";

export const FILE = "cards.lua";
const KEY = "tilesim.cards.lua";

export interface Problem {
  kind: "error" | "warning";
  line: number | undefined;
  message: string;
}

const storedText = (): string => readStored("localStorage", KEY) ?? STARTER_SET;

export class Draft {
  text = "";
  /** Undefined while the text has an error. */
  set: CardSet | undefined;
  problems: Problem[] = [];
  /** Whether the last change came from another tab. */
  isFromElsewhere = false;
  #isStored = true;
  readonly #listeners: (() => void)[] = [];

  constructor() {
    this.#take(storedText(), false);
    const follow = (): void => {
      if (this.#isStored && storedText() !== this.text) this.#take(storedText(), true);
    };
    // A page that comes back from the browser's cache has missed the storage events.
    for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, follow);
    warnBeforeLeaving(() => !this.#isStored);
  }

  /** Calls the listener now, and after each change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  change(text: string): void {
    // A textarea holds no other line ends.
    const typed = text.replace(/\r\n?/g, "\n");
    store("localStorage", KEY, typed === STARTER_SET ? undefined : typed);
    this.#isStored = storedText() === typed;
    this.#take(typed, false);
  }

  #take(text: string, isFromElsewhere: boolean): void {
    this.text = text;
    this.isFromElsewhere = isFromElsewhere;
    try {
      this.set = parseCardSet(text, { file: FILE });
      this.problems = this.set.warnings.map((warning) => ({ kind: "warning", ...warning }));
    } catch (error) {
      if (!(error instanceof TilesimError)) throw error;
      this.set = undefined;
      this.problems = [{ kind: "error", line: error.line, message: error.message }];
    }
    for (const listener of this.#listeners) listener();
  }
}
