import { type Command, InvalidArgumentError, Option } from "commander";
import { DUEL_PLAYERS, type DuelPlayer, duelWarnings, playDuels } from "../../games/cards/index.js";
import { formatDuelReport } from "../../reports/cards/duel-text.js";
import { FILE_HELP, readCardSet } from "../cards/card-file.js";
import { commaList, examples, wholeNumber } from "../shared/flags.js";
import { print, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";

interface Flags {
  duels: number;
  players: [DuelPlayer, DuelPlayer];
  decks?: [string, string];
  seed: string;
  json?: boolean;
}

const NO_DECKS = 'The set has no decks, so both play a sample of its cards. Add one, such as decks = { mine = { "recruit", "rifle" } }.';

/** One item stands for both. */
function pair<Item>(parseItem: (text: string) => Item): (text: string) => [Item, Item] {
  return (text) => {
    const items = commaList(parseItem)(text);
    if (items.length > 2) throw new InvalidArgumentError("Give one name for both players, or two with a comma between them.");
    return [items[0], items[1] ?? items[0]];
  };
}

function player(text: string): DuelPlayer {
  const known = DUEL_PLAYERS.find((name) => name === text.toLowerCase());
  if (known) return known;
  throw new InvalidArgumentError(`The players are ${DUEL_PLAYERS.join(", ")}.`);
}

export function addDuelCommand(parent: Command): void {
  const players = new Option("--players <a,b>", `who plays: ${DUEL_PLAYERS.join(", ")}`).argParser(pair(player));
  parent
    .command("duel")
    .description("play many card duels, and report win rates and how each card fared")
    .argument("[file]", FILE_HELP)
    .option("--duels <count>", "how many duels to play", wholeNumber(1, 10_000_000), 400)
    .addOption(players.default(["computer", "computer"], "computer for both"))
    .option("--decks <a,b>", "each player's deck (default: the file's first deck for both)", pair(String))
    .option("--seed <seed>", "any number or word", "1")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "tilesim duel --decks armour,airborne --duels 1000",
        "tilesim duel --players computer,greedy --decks airborne",
        "tilesim duel my-set.lua --players greedy --seed 7 --json",
      ),
    )
    .action(async (file: string | undefined, { json, ...options }: Flags) => {
      const set = readCardSet(file);
      if (set.decks.size === 0 && !options.decks) printWarning(NO_DECKS);
      // Said first, so that nobody waits for duels that cannot show what they want.
      const ofDecks = duelWarnings(set, { decks: options.decks });
      for (const { message } of ofDecks) printWarning(message);
      const report = await withProgress("Duelling", (onProgress) => playDuels(set, { ...options, onProgress }));
      if (json) printJson(report);
      else print(formatDuelReport(report));
      for (const { message } of duelWarnings(set, { decks: options.decks, report }).slice(ofDecks.length)) printWarning(message);
    });
}
