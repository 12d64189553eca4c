import { isAbsolute, join } from "node:path";
import { parseCardSet, STARTER_SET } from "../games/cards/index.js";
import { HEX_LEVELS, LEVELS, type Level, levelHash, parseLevel } from "../games/towers/index.js";
import { readText } from "../node/files.js";
import { invalidArgument } from "../support/checks.js";
import { cleanText } from "../support/text.js";

/** Every job carries the text, so the limit is lower than for a card file on its own. */
const MAX_CARD_BYTES = 2 * 2 ** 20;
const MAX_LEVEL_BYTES = 4 * 2 ** 20;

type OnWarning = (message: string) => void;

/** The levels and card files that a spec names, each read once, from the spec's folder. */
export class InputFiles {
  readonly #folder: string;
  readonly #onWarning: OnWarning;
  readonly #levels = new Map<string, Level>();
  readonly #cards = new Map<string | undefined, string>();

  constructor(folder: string, onWarning: OnWarning) {
    this.#onWarning = onWarning;
    this.#folder = folder;
  }

  /** All that was read, in order, in a form that ignores line ends and the layout of a level. */
  get contents(): string[] {
    return [...Array.from(this.#levels.values(), levelHash), ...this.#cards.values()];
  }

  level(name: string): Level {
    const level = this.#levels.get(name) ?? readLevel(name, this.#pathOf(name));
    this.#levels.set(name, level);
    return level;
  }

  /** The checked Lua text of a card file, or of the starter set without one. */
  cards(name: string | undefined): string {
    const lua = this.#cards.get(name) ?? (name === undefined ? STARTER_SET : readCards(this.#pathOf(name), this.#onWarning));
    this.#cards.set(name, lua);
    return lua;
  }

  #pathOf(name: string): string {
    return isAbsolute(name) ? name : join(this.#folder, name);
  }
}

/** A bare word is a shipped level, so that a spec means the same whatever folder it is run from. */
function readLevel(name: string, file: string): Level {
  if (!/^\w*$/.test(name)) return parseLevel(readText(file, MAX_LEVEL_BYTES), { file });
  const levels = { ...LEVELS, ...HEX_LEVELS };
  const shipped = Object.entries(levels).find(([key]) => key === name.toLowerCase());
  if (shipped) return shipped[1];
  const expected = `a file such as my-level.json, or one of ${Object.keys(levels).join(", ")}`;
  throw invalidArgument("level", expected, name);
}

function readCards(file: string, onWarning: OnWarning): string {
  const lua = cleanText(readText(file, MAX_CARD_BYTES), file, MAX_CARD_BYTES);
  for (const { message } of parseCardSet(lua, { file }).warnings) onWarning(message);
  return lua;
}
