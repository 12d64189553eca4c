// The yardstick for the computer: it takes whatever raises its lead in board value most right now, and never looks ahead.
import { type Card, cardValue } from "../card.js";
import { oddsOf } from "../combat.js";
import { findPiece, type Unit } from "../duel/board.js";
import { cardInHand, legalCommands } from "../duel/rules.js";
import type { DuelCommand, DuelView } from "../duel/types.js";

/** Makes a card that costs nothing worth playing. */
const FREE_CARD_GAIN = 0.01;

function immediateGain(view: DuelView, command: DuelCommand): number {
  if (command.type === "play" || command.type === "attach") return cardValue(cardInHand(view, command.card) as Card) + FREE_CARD_GAIN;
  if (command.type !== "attack") return 0;
  const attackers = command.attackers.map((id) => findPiece(view.own.board, id) as Unit);
  const defender = findPiece(view.enemy.board, command.defender) as Unit;
  const fighters = attackers.map(({ fighter }) => fighter);
  const { kill, losses } = oddsOf(fighters, defender.fighter);
  return attackers.reduce((gain, { value }, i) => gain - losses[i] * value, kill * (defender.value + FREE_CARD_GAIN));
}

export function greedyCommand(view: DuelView): DuelCommand {
  let best: DuelCommand = { type: "end-turn" };
  let bestGain = 0;
  for (const command of legalCommands(view)) {
    const gain = immediateGain(view, command);
    if (gain > bestGain) [best, bestGain] = [command, gain];
  }
  return best;
}
