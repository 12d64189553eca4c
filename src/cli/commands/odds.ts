import { type Command, Option } from "commander";
import type { Dice } from "../../dice/index.js";
import { attackOdds, type CardSet, cardMatrix } from "../../games/cards/index.js";
import { formatMatrix, formatPreview } from "../../reports/cards/odds-text.js";
import { FILE_HELP, readCardSet } from "../cards/card-file.js";
import { commaList, examples } from "../shared/flags.js";
import { print, printJson } from "../shared/output.js";

interface Flags {
  attackers?: string[];
  defender?: string;
  matrix?: boolean;
  json?: boolean;
}

function printPreview(set: CardSet, attackers: string[], defender: string, json = false): void {
  const odds = attackOdds(set, { attackers, defender });
  const sum = (dice: Dice): object => ({ dice, mean: dice.mean, distribution: dice.distribution() });
  if (json) printJson({ kill: odds.kill, losses: odds.losses, attackers, defender, attack: sum(odds.attack), defense: sum(odds.defense) });
  else print(formatPreview(attackers, defender, odds));
}

function printMatrix(set: CardSet, json = false): void {
  const matrix = cardMatrix(set);
  if (json) printJson(matrix);
  else print(formatMatrix(matrix));
}

export function addOddsCommand(parent: Command): void {
  parent
    .command("odds")
    .description("show the exact odds of an attack, or of every card against every other")
    .argument("[file]", FILE_HELP)
    .option("--attackers <ids>", "the cards that attack together, with commas between them", commaList(String))
    .option("--defender <id>", "the card that they attack", (id) => id.trim())
    .addOption(new Option("--matrix", "set every fighting card against every other").conflicts(["attackers", "defender"]))
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "tilesim odds --attackers rifle,artillery,plane,tank --defender pistol",
        "tilesim odds my-set.lua --attackers mortar,mortar --defender tank --json",
        "tilesim odds my-set.lua --matrix",
      ),
    )
    .action((file: string | undefined, { attackers, defender, matrix, json }: Flags, command: Command) => {
      if (matrix) printMatrix(readCardSet(file), json);
      else if (attackers && defender !== undefined) printPreview(readCardSet(file), attackers, defender, json);
      else command.error("error: give both --attackers and --defender, or --matrix.");
    });
}
