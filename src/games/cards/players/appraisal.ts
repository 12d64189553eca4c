// How the computer judges a position: what each side's pieces are worth, and what each side's attacks stand to gain.
import type { Dice } from "../../../dice/index.js";
import { type Card, KINDS } from "../card.js";
import { chanceOfLoss, chanceToDestroy, type Fighter, joinAttack } from "../combat.js";
import { type Board, depthOf, isUnit, rangeOf, type Unit } from "../duel/board.js";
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
  /** The gain shared out among the attackers, by which attacks are ranked. */
  rate: number;
  /** What is left of its force, once that has been asked for. */
  rest: Force | undefined;
}

/** Units that are ready to attack. Most plans leave them as they are, so their best attack on each target is worked out once. */
interface Force {
  units: readonly Unit[];
  /** How many of them can be paid for. */
  paid: number;
  /** By the target's fighter, which stays the same object when its piece moves, and then by its depth. Null where nothing gains. */
  attacks: Map<Fighter, (Attack | null)[]>;
}

interface Target {
  unit: Unit;
  depth: number;
}

interface Prospect {
  unit: Unit;
  risk: number;
  promise: number;
}

const earnings = ({ income }: Card): number => income.initiative + income.production;

export class Appraisal {
  readonly #view: DuelView;
  readonly #turnsAhead: number;
  readonly #worths = new Map<Piece, number>();
  readonly #forces: Force[] = [];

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

  /** The attacks of these pieces one after another, the most gainful first, until the `paid` attackers or the ready units run out. */
  attacks(pieces: Board, enemy: Board, paid: number): Attack[] {
    const chosen: Attack[] = [];
    const targets: Target[] = [];
    for (const piece of enemy) if (isUnit(piece)) targets.push({ unit: piece, depth: depthOf(piece, enemy) });
    for (let force = this.#forceOf(pieces, paid); force.paid > 0; ) {
      let best: Attack | null = null;
      let bestAt = 0;
      for (let at = 0; at < targets.length; at++) {
        const attack = this.#attackOn(targets[at], force);
        if (!attack || (best && attack.rate <= best.rate)) continue;
        best = attack;
        bestAt = at;
      }
      if (!best) break;
      chosen.push(best);
      targets.splice(bestAt, 1);
      force = this.#forceAfter(best, force);
    }
    return chosen;
  }

  #forceOf(pieces: Board, paid: number): Force {
    const { settings } = this.#view;
    const units = pieces.filter((piece): piece is Unit => isUnit(piece) && !piece.attacked && piece.fighter.range > 0);
    const usable = Math.min(paid, units.length);
    const isAlike = (unit: Unit, i: number): boolean =>
      unit.fighter === units[i].fighter && rangeOf(unit, settings) === rangeOf(units[i], settings);
    let force = this.#forces.find((known) => known.paid === usable && known.units.length === units.length && known.units.every(isAlike));
    if (!force) {
      force = { units, paid: usable, attacks: new Map() };
      this.#forces.push(force);
    }
    return force;
  }

  #forceAfter(attack: Attack, { units, paid }: Force): Force {
    const isLeft = (unit: Unit): boolean => !attack.attackers.includes(unit);
    attack.rest ??= this.#forceOf(units.filter(isLeft), paid - attack.attackers.length);
    return attack.rest;
  }

  #attackOn(target: Target, force: Force): Attack | null {
    let byDepth = force.attacks.get(target.unit.fighter);
    if (!byDepth) {
      byDepth = [];
      force.attacks.set(target.unit.fighter, byDepth);
    }
    if (byDepth[target.depth - 1] === undefined) byDepth[target.depth - 1] = this.#bestGroup(target, force);
    return byDepth[target.depth - 1];
  }

  /** Tries the most promising attacker, the best two and so on, and keeps the group that gains most per attacker. */
  #bestGroup({ unit: defender, depth }: Target, { units, paid }: Force): Attack | null {
    const prospects = this.#prospects(ableToHit(units, defender, depth, this.#view.settings), defender);
    const prize = this.worth(defender);
    let dice: Dice | undefined;
    let risked = 0;
    let best = { size: 0, gain: 0, rate: 0 };
    for (let size = 1; size <= Math.min(prospects.length, paid); size++) {
      dice = joinAttack(dice, prospects[size - 1].unit.fighter, defender.fighter);
      risked += prospects[size - 1].risk;
      const gain = chanceToDestroy(dice, defender.fighter) * prize - risked;
      const rate = gain / (size + MASSING);
      if (rate > best.rate) best = { size, gain, rate };
    }
    if (best.size === 0) return null;
    return {
      attackers: prospects.slice(0, best.size).map(({ unit }) => unit),
      defender,
      gain: best.gain,
      rate: best.rate,
      rest: undefined,
    };
  }

  /** The most promising first. Each is put in its place as it comes, which for so few is several times quicker than `sort`. */
  #prospects(units: readonly Unit[], defender: Unit): Prospect[] {
    const prospects: Prospect[] = [];
    for (const unit of units) {
      const risk = chanceOfLoss(unit.fighter, defender.fighter) * this.worth(unit);
      const promise = (unit.fighter.attack[defender.fighter.kind]?.mean ?? 0) - risk;
      let at = prospects.length;
      for (; at > 0 && prospects[at - 1].promise < promise; at--) prospects[at] = prospects[at - 1];
      prospects[at] = { unit, risk, promise };
    }
    return prospects;
  }
}
