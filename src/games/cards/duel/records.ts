import type { Card } from "../card.js";
import { cardsOf } from "./board.js";
import type { CardRecord, Piece, Side } from "./types.js";

export const TALLIES = ["played", "attacks", "kills", "lost"] as const;

/** Counts what each side's cards do during a duel. */
export class CardRecords {
  readonly #bySide = [new Map<Card, CardRecord>(), new Map<Card, CardRecord>()];

  add(side: Side, cards: readonly Card[], tally: (typeof TALLIES)[number], amount = 1): void {
    for (const card of cards) {
      const record = this.#bySide[side].get(card) ?? { side, card: card.id, played: 0, attacks: 0, kills: 0, lost: 0 };
      record[tally] += amount;
      this.#bySide[side].set(card, record);
    }
  }

  addAttack(
    attack: { side: Side; attackers: readonly Piece[]; fallen: readonly Piece[] },
    defense: { side: Side; defender: Piece; destroyed: boolean },
  ): void {
    const attacking = attack.attackers.flatMap(cardsOf);
    const defending = cardsOf(defense.defender);
    this.add(attack.side, attacking, "attacks");
    this.add(attack.side, attack.fallen.flatMap(cardsOf), "lost");
    this.add(defense.side, defending, "kills", attack.fallen.length);
    if (!defense.destroyed) return;
    this.add(attack.side, attacking, "kills");
    this.add(defense.side, defending, "lost");
  }

  all(): CardRecord[] {
    return this.#bySide.flatMap((records) => [...records.values()]);
  }
}
