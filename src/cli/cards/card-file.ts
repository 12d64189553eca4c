import { type CardSet, parseCardSet, STARTER_SET } from "../../games/cards/index.js";
import { readText } from "../../node/files.js";
import { printWarning } from "../shared/output.js";

const MAX_FILE_BYTES = 8 * 2 ** 20;

export const FILE_HELP = "a Lua card file (default: the starter set)";

/** Reads a card file, or the starter set without one, and prints its warnings. */
export function readCardSet(file: string | undefined): CardSet {
  const set = file === undefined ? parseCardSet(STARTER_SET) : parseCardSet(readText(file, MAX_FILE_BYTES), { file });
  for (const { message } of set.warnings) printWarning(message);
  return set;
}
