import type { Random } from "../../../index.js";
import { checkChoice, invalidArgument } from "../../../support/checks.js";
import { TilesimError } from "../../../support/errors.js";
import { legalCommands } from "../duel/rules.js";
import type { DuelCommand, DuelView } from "../duel/types.js";
import { computerCommand } from "./computer.js";
import { greedyCommand } from "./greedy.js";

/** The built-in players, strongest first. */
export const DUEL_PLAYERS = ["computer", "greedy", "random"] as const;

/** The name of a built-in player. */
export type DuelPlayer = (typeof DUEL_PLAYERS)[number];

/** A built-in player's next command, from its own view alone. Only "random" needs the generator. */
export function chooseCommand(view: DuelView, player: DuelPlayer = "computer", random?: Random): DuelCommand {
  checkChoice("player", player, DUEL_PLAYERS);
  if (!view?.own) throw invalidArgument("view", "a view from duel.view()", view);
  if (view.active !== view.side) throw new TilesimError("INVALID_STATE", `Side ${view.side} is not to play. Check duel.active first.`);
  if (player === "computer") return computerCommand(view);
  if (player === "greedy") return greedyCommand(view);
  if (!random?.pick) throw invalidArgument("random", "a generator such as new Random(1)", random);
  return random.pick(legalCommands(view));
}
