import type { Blow, Card, DuelEvent, DuelResult, Piece, Resources, Side } from "tilesim/cards";

/** A soldier goes by its equipment, which is what sets it apart. */
export function faceOf({ card, fighter, attached: [first] }: Piece): Card {
  return fighter && first && first.type !== "WORKER" ? first : card;
}

export const nameOf = (piece: Piece): string => faceOf(piece).name;

/** An amount without the noise that fractional costs leave behind. */
export const amount = (value: number): string => String(Number(value.toFixed(3)));

/** Such as "2 initiative and 1 production", or "" for none of either. */
export function describeAmounts(amounts: Resources): string {
  const parts = Object.entries(amounts).filter(([, value]) => amount(value) !== "0");
  return parts.map(([name, value]) => `${amount(value)} ${name}`).join(" and ");
}

export function describeIncome(income: Resources): string[] {
  return Object.entries(income).flatMap(([name, value]) => (value === 0 ? [] : `${value > 0 ? "+" : ""}${amount(value)} ${name}`));
}

export function describeResult({ winner, reason, boardValues }: DuelResult, side: Side): string {
  const verdict = winner === null ? "A draw" : winner === side ? "You win" : "You lose";
  const boards = `${amount(boardValues[side])} to the computer's ${amount(boardValues[1 - side])}`;
  if (reason === "turn-limit") return `${verdict}: at the turn limit your board is worth ${boards}.`;
  return `${verdict}: ${winner === null ? "both sides have" : winner === side ? "the computer has" : "you have"} no soldiers left.`;
}

export function describeEvent(event: DuelEvent, side: Side): string {
  if (event.type === "duel-ended") return describeResult(event.result, side);
  const who = event.side === side ? "You" : "The computer";
  const rolls = ({ attack, defense }: Blow): string => `${attack} against ${defense}`;
  switch (event.type) {
    case "turn-started":
      return `Turn ${event.turn}: ${who.toLowerCase()}`;
    case "played":
      return `${who} played ${event.piece.card.name} in ${event.piece.zone}.`;
    case "attached":
      return `${who} attached ${event.card.name} to ${event.piece.card.name}.`;
    case "moved":
      return `${who} moved ${nameOf(event.piece)} to ${event.piece.zone}.`;
    case "attacked": {
      const { attackers, defender, blow, strikes } = event;
      const fallen = strikes.map((strike, i) =>
        strike?.destroyed ? ` ${nameOf(attackers[i])} fell to the strike back, ${rolls(strike)}.` : "",
      );
      const outcome = blow.destroyed ? "destroyed" : "failed to destroy";
      return `${who} ${outcome} ${nameOf(defender)} with ${attackers.map(nameOf).join(" + ")}, rolling ${rolls(blow)}.${fallen.join("")}`;
    }
  }
}

/** What the computer's last turn cost the visitor, or "". `events` ends with the start of the visitor's turn. */
export function describeLosses(events: readonly DuelEvent[]): string {
  const turnStart = events.map(({ type }) => type).lastIndexOf("turn-started", -2);
  const lost = events
    .slice(turnStart + 1)
    .flatMap((event) => (event.type === "attacked" && event.blow.destroyed ? nameOf(event.defender) : []));
  return lost.length > 0 ? `The computer destroyed ${lost.join(", ")}.` : "";
}
