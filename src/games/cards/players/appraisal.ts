// How the computer judges a position: what each side's pieces are worth, and what each side's attacks stand to gain.
import type { Dice } from "../../../dice/index.js";
import { type Card, KINDS } from "../card.js";
import { chanceOfLoss, chanceToDestroy, joinAttack } from "../combat.js";
import { type Board, isUnit, type Unit } from "../duel/board.js";
import { ableToHit } from "../duel/rules.js";
import type { DuelView, Piece } from "../duel/types.js";

/** Beyond this many turns, income is too far off to count. */
const HORIZON = 8;
/** What one point of income is worth for each turn that it comes in. */
const INCOME_WORTH = 0.5;
/** What one point of a unit's average attack roll is worth for each turn that it can be used. */
const FIREPOWER_WORTH = 0.05;
/** A soldier is worth more than it costs, since a side without any has lost. */
const SOLDIER_WORTH = 2;
/** Added to the size of a group when its gain is shared out, which favours one sure blow over several weak ones. */
const MASSING = 2;

export interface Attack {
  attackers: Unit[];
  defender: Unit;
  /** The worth that it can expect to destroy, less what it can expect to lose. */
  gain: number;
}

const earnings = ({ income }: Card): number => income.initiative + income.production;

export class Appraisal {
  readonly #view: DuelView;
  readonly #turnsAhead: number;
  readonly #worths = new Map<Piece, number>();

  constructor(view: DuelView) {
    this.#view = view;
    this.#turnsAhead = Math.min(HORIZON, view.settings.turnLimit - view.turn);
  }

  /** Its cost, and what it can earn and destroy in the turns ahead. In the last turn only the cost is left, as the rules have it. */
  worth(piece: Piece): number {
    let worth = this.#worths.get(piece);
    if (worth === undefined) {
      const income = piece.attached.reduce((total, card) => total + earnings(card), earnings(piece.card));
      const firepower = KINDS.reduce((most, kind) => Math.max(most, piece.fighter?.attack[kind]?.mean ?? 0), 0);
      const perTurn = INCOME_WORTH * income + FIREPOWER_WORTH * firepower + (isUnit(piece) ? SOLDIER_WORTH / HORIZON : 0);
      worth = piece.value + this.#turnsAhead * perTurn;
      this.#worths.set(piece, worth);
    }
    return worth;
  }

  /** Attacks one after another, the most gainful first, until the `attacks` that can be paid for or the ready units run out. */
  attacks(ready: readonly Unit[], enemy: Board, attacks: number): Attack[] {
    const chosen: Attack[] = [];
    let units = ready;
    let targets = enemy.filter(isUnit);
    for (let left = attacks; left > 0 && units.length > 0; ) {
      const best = this.#bestAttack(units, targets, enemy, left);
      if (!best) break;
      chosen.push(best);
      units = units.filter((unit) => !best.attackers.includes(unit));
      targets = targets.filter((target) => target !== best.defender);
      left -= best.attackers.length;
    }
    return chosen;
  }

  /** For each target, tries the strongest attacker, the two strongest and so on, and keeps the group that gains most per attacker. */
  #bestAttack(units: readonly Unit[], targets: readonly Unit[], enemy: Board, attacks: number): Attack | undefined {
    let best: Attack | undefined;
    let bestRate = 0;
    for (const defender of targets) {
      const { fighter } = defender;
      const able = ableToHit(units, defender, enemy, this.#view.settings).map((unit) => this.#prospect(unit, defender));
      able.sort((a, b) => b.promise - a.promise);
      const prize = this.worth(defender);
      let dice: Dice | undefined;
      let risked = 0;
      for (let size = 1; size <= Math.min(able.length, attacks); size++) {
        dice = joinAttack(dice, able[size - 1].unit.fighter, fighter);
        risked += able[size - 1].risk;
        const gain = chanceToDestroy(dice, fighter) * prize - risked;
        const rate = gain / (size + MASSING);
        if (rate > bestRate) [best, bestRate] = [{ attackers: able.slice(0, size).map(({ unit }) => unit), defender, gain }, rate];
      }
    }
    return best;
  }

  #prospect(unit: Unit, defender: Unit): { unit: Unit; risk: number; promise: number } {
    const risk = chanceOfLoss(unit.fighter, defender.fighter) * this.worth(unit);
    return { unit, risk, promise: (unit.fighter.attack[defender.fighter.kind]?.mean ?? 0) - risk };
  }
}
