import { Dice } from "../../dice/index.js";
import type { Random } from "../../index.js";
import { type Card, isArmed, type Kind } from "./card.js";

/** How a unit fights, once its soldier, its equipment and the rules are put together. */
export interface Fighter {
  /** What it is as a target. */
  readonly kind: Kind;
  /** Its dice against each kind that it can hurt. */
  readonly attack: Readonly<Partial<Record<Kind, Dice>>>;
  /** Its defence dice. */
  readonly defense: Dice;
  /** How many occupied enemy zones it reaches. */
  readonly range: number;
  /** Whether it escapes the strike back when it attacks. */
  readonly spared: boolean;
}

/** The exact odds of one attack. */
export interface AttackOdds {
  /** The chance that the defender is destroyed. */
  kill: number;
  /** The chance that each attacker is destroyed by the strike back, in the order given. */
  losses: number[];
  /** The attackers' dice against the defender's kind, summed. */
  attack: Dice;
  /** The defender's defence dice. */
  defense: Dice;
}

/** The two totals of one blow. It destroys its target when `attack` is above `defense`. */
export interface Blow {
  /** The striker's total. */
  attack: number;
  /** The target's total. */
  defense: number;
  /** Whether the target fell. */
  destroyed: boolean;
}

/** Players weigh the same few pairs of dice again and again. Answers are held only as long as the dice are. */
function remembered<Answer>(work: (a: Dice, b: Dice) => Answer): (a: Dice, b: Dice) => Answer {
  const answers = new WeakMap<Dice, WeakMap<Dice, Answer>>();
  return (a, b) => {
    let row = answers.get(a);
    if (!row) {
      row = new WeakMap();
      answers.set(a, row);
    }
    let answer = row.get(b);
    if (answer === undefined) {
      answer = work(a, b);
      row.set(b, answer);
    }
    return answer;
  };
}

const sumOf = remembered((a, b) => a.plus(b));
const chanceToBeat = remembered((a, b) => a.chanceToBeat(b));

/** Equipment replaces whatever it gives, and the rest comes from the card that carries it. */
export function fighterOf(card: Card, equipment: Card | undefined, unarmedDefense: Dice): Fighter {
  const { attack, range, spared } = equipment && isArmed(equipment) ? equipment : card;
  return {
    kind: equipment?.kind ?? card.kind ?? "SOFT",
    attack,
    defense: equipment?.defense ?? card.defense ?? unarmedDefense,
    range,
    spared,
  };
}

/** The dice so far, with this attacker's added. Undefined stands for no dice. */
export function joinAttack(dice: Dice | undefined, attacker: Fighter, defender: Fighter): Dice | undefined {
  const added = attacker.attack[defender.kind];
  return dice && added ? sumOf(dice, added) : (dice ?? added);
}

export function chanceToDestroy(dice: Dice | undefined, target: Fighter): number {
  return dice ? chanceToBeat(dice, target.defense) : 0;
}

function strikeBackDice(attacker: Fighter, defender: Fighter): Dice | undefined {
  return attacker.spared ? undefined : defender.attack[attacker.kind];
}

export function chanceOfLoss(attacker: Fighter, defender: Fighter): number {
  return chanceToDestroy(strikeBackDice(attacker, defender), attacker);
}

function attackDice(attackers: readonly Fighter[], defender: Fighter): Dice | undefined {
  return attackers.reduce<Dice | undefined>((dice, attacker) => joinAttack(dice, attacker, defender), undefined);
}

export function oddsOf(attackers: readonly Fighter[], defender: Fighter): AttackOdds {
  const attack = attackDice(attackers, defender);
  return {
    kill: chanceToDestroy(attack, defender),
    losses: attackers.map((attacker) => chanceOfLoss(attacker, defender)),
    attack: attack ?? new Dice(),
    defense: defender.defense,
  };
}

/** Rolls the attack, and each strike back (null where there is none). All happen at the same moment. */
export function rollAttack(attackers: readonly Fighter[], defender: Fighter, random: Random): { blow: Blow; strikes: (Blow | null)[] } {
  const rollBlow = (dice: Dice, target: Fighter): Blow => {
    const [attack, defense] = [dice.roll(random), target.defense.roll(random)];
    return { attack, defense, destroyed: attack > defense };
  };
  const blow = rollBlow(attackDice(attackers, defender) ?? new Dice(), defender);
  const strikes = attackers.map((attacker) => {
    const dice = strikeBackDice(attacker, defender);
    return dice ? rollBlow(dice, attacker) : null;
  });
  return { blow, strikes };
}
