import type { Random } from "../random/random.js";
import { checkInteger, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { formatCount } from "../support/format.js";
import { addDice, runsOf } from "./convolution.js";

export const MAX_DICE = 10_000;
export const MAX_FACES = 10_000;
export const MAX_FACE = 1_000_000;
const MAX_SPREAD = 2_000_000;
/** Runs of faces times totals: about a second of convolution at worst. */
const MAX_WORK = 250_000_000;

/** Some dice that are all alike. */
export interface DiceGroup {
  /** Whole numbers, each as likely as the next. A number may repeat, and a single face is a constant. */
  readonly faces: readonly number[];
  /** How many of these dice are rolled. */
  readonly count: number;
}

/** One total that a roll can give. */
export interface Outcome {
  /** The sum of the dice. */
  total: number;
  /** Its probability, above 0 and at most 1. */
  chance: number;
}

function checkedGroup(group: DiceGroup): DiceGroup {
  if (!Array.isArray(group?.faces)) throw invalidArgument("The faces of a die", "an array of whole numbers", group?.faces);
  checkInteger("The number of faces", group.faces.length, 1, MAX_FACES);
  const faces = Array.from(group.faces, (face) => checkInteger("Each face", face, -MAX_FACE, MAX_FACE) + 0).sort((a, b) => a - b);
  return Object.freeze({ faces: Object.freeze(faces), count: checkInteger("The count of dice", group.count, 0, MAX_DICE) });
}

function checkLimit(what: string, amount: number, limit: number): void {
  if (amount <= limit) return;
  const problem = `${what} is ${formatCount(amount)}, and the limit is ${formatCount(limit)}.`;
  throw new TilesimError("LIMIT_EXCEEDED", `${problem} Use fewer or smaller dice.`);
}

function checkDice(other: Dice): void {
  if (!(other instanceof Dice)) throw invalidArgument("other", "dice from parseDice or new Dice", other);
}

function formatGroup({ faces, count }: DiceGroup): string {
  if (faces.length === 1 && Math.abs(faces[0] * count) <= MAX_FACE) return String(faces[0] * count);
  const name = `${count === 1 ? "" : count}d${faces.length}`;
  if (runsOf(faces).length > 1) return `${name}[${faces.join(",")}]`;
  return faces[0] === 1 ? name : `${name}[${faces[0]}..${faces[faces.length - 1]}]`;
}

/** A sum of dice, with exact odds. It never changes, and works out its distribution once, when first asked. */
export class Dice {
  /** The dice in the sum, with their faces in rising order. */
  readonly groups: readonly DiceGroup[];
  /** The lowest total. */
  readonly min: number = 0;
  /** The highest total. */
  readonly max: number = 0;
  /** The average total. */
  readonly mean: number = 0;
  #chances: Float64Array | undefined;

  /** The sum of these groups. With none, the total is always 0. */
  constructor(groups: readonly DiceGroup[] = []) {
    if (!Array.isArray(groups)) throw invalidArgument("groups", "an array of { faces, count } (parseDice reads text)", groups);
    this.groups = Object.freeze(Array.from(groups, checkedGroup).filter(({ count }) => count > 0));
    let dice = 0;
    let runs = 0;
    for (const { faces, count } of this.groups) {
      this.min += count * faces[0];
      this.max += count * faces[faces.length - 1];
      this.mean += (count * faces.reduce((sum, face) => sum + face)) / faces.length;
      dice += count;
      runs += count * runsOf(faces).length;
    }
    checkLimit("The number of dice", dice, MAX_DICE);
    checkLimit("The gap between the lowest and the highest total", this.max - this.min, MAX_SPREAD);
    checkLimit("The number of steps to work out these odds", runs * (this.max - this.min), MAX_WORK);
  }

  /** These dice and the others, rolled together. */
  plus(other: Dice): Dice {
    checkDice(other);
    return new Dice([...this.groups, ...other.groups]);
  }

  /** These dice rolled `count` times and added up. */
  times(count: number): Dice {
    checkInteger("count", count, 0, MAX_DICE);
    return new Dice(this.groups.map((group) => ({ faces: group.faces, count: group.count * count })));
  }

  /** Every possible total with its chance, lowest first. A new array each time. */
  distribution(): Outcome[] {
    const outcomes: Outcome[] = [];
    this.#allChances().forEach((chance, i) => {
      if (chance > 0) outcomes.push({ total: this.min + i, chance });
    });
    return outcomes;
  }

  /** The chance of exactly this total. */
  chanceOf(total: number): number {
    if (typeof total !== "number") throw invalidArgument("total", "a number", total);
    return this.#allChances()[total - this.min] ?? 0;
  }

  /** The chance that this sum is strictly above the other: a tie does not count. */
  chanceToBeat(other: Dice): number {
    checkDice(other);
    if (this.min > other.max) return 1;
    if (this.max <= other.min) return 0;
    const mine = this.#allChances();
    const theirs = other.#allChances();
    let chance = 0;
    let below = 0;
    let next = 0;
    for (let i = 0; i < mine.length; i++) {
      while (next < theirs.length && other.min + next < this.min + i) below += theirs[next++];
      chance += mine[i] * below;
    }
    return Math.min(chance, 1);
  }

  /** Rolls every die with this generator and returns the total. */
  roll(random: Random): number {
    if (typeof random?.int !== "function") throw invalidArgument("random", "a generator such as new Random(1)", random);
    let total = 0;
    for (const { faces, count } of this.groups) {
      for (let die = 0; die < count; die++) total += faces[random.int(faces.length)];
    }
    return total;
  }

  /** The notation that `parseDice` reads, such as `2d8 + d6[0..5]`. */
  toString(): string {
    return this.groups.map(formatGroup).join(" + ").replaceAll("+ -", "- ") || "0";
  }

  /** In JSON, dice are their notation. */
  toJSON(): string {
    return this.toString();
  }

  #allChances(): Float64Array {
    this.#chances ??= this.groups.reduce<Float64Array>((sum, { faces, count }) => addDice(sum, faces, count), Float64Array.of(1));
    return this.#chances;
  }
}
