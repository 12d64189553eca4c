import * as v from "valibot";
import { parseDice } from "../../dice/index.js";
import { checkSchema } from "../../support/schema.js";

/** The numbers of the duel. A card file sets them in `rules`, in snake case: `turn_limit` for `turnLimit`. */
export interface DuelSettings {
  /** Cards in hand at the start. */
  startingHand: number;
  /** A side with this many cards in hand draws no more. */
  handLimit: number;
  /** Cards drawn at the start of each of a side's turns after its first. */
  drawPerTurn: number;
  /** Initiative that comes in each turn, before that of cards. */
  baseInitiative: number;
  /** Production that comes in each turn, before that of cards. */
  baseProduction: number;
  /** The initiative that a side has in its first turn. `baseInitiative` when left out. */
  startingInitiative?: number;
  /** The production that a side has in its first turn. `baseProduction` when left out. */
  startingProduction?: number;
  /** The most initiative that a side can hold. No cap when left out. */
  maxInitiative?: number;
  /** The most production that a side can hold. No cap when left out. */
  maxProduction?: number;
  /** Whether unspent initiative is kept for the next turn. */
  keepInitiative: boolean;
  /** Whether unspent production is kept for the next turn. */
  keepProduction: boolean;
  /** Extra production in the second player's first turn. */
  secondPlayerProduction: number;
  /** Initiative per zone moved. */
  moveInitiative: number;
  /** Production per zone moved. */
  moveProduction: number;
  /** Initiative per attacker. */
  attackInitiative: number;
  /** Production per attacker. */
  attackProduction: number;
  /** How many cards may be attached to one card in STATE, unless it has its own `max_workers`. */
  workerLimit: number;
  /** Turns for each side, after which the more valuable board wins. */
  turnLimit: number;
  /** Whether a unit loses one range for each zone that it stands behind its own FRONT. */
  rangePenalty: boolean;
  /** The defence dice of a unit whose cards give none. */
  unarmedDefense: string;
}

export const DEFAULT_SETTINGS: Readonly<DuelSettings> = {
  startingHand: 7,
  handLimit: 10,
  drawPerTurn: 1,
  baseInitiative: 4,
  baseProduction: 3,
  keepInitiative: false,
  keepProduction: true,
  secondPlayerProduction: 0,
  moveInitiative: 1,
  moveProduction: 0,
  attackInitiative: 1,
  attackProduction: 0,
  workerLimit: 2,
  turnLimit: 20,
  rangePenalty: false,
  unarmedDefense: "1d6",
};

export const MAX_DECK_SIZE = 200;
export const MAX_AMOUNT = 1_000_000;
const MAX_TURNS = 1000;

function isDice(text: string): boolean {
  try {
    return parseDice(text) !== undefined;
  } catch {
    return false;
  }
}

const whole = (min: number, max: number): v.GenericSchema<number> => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_AMOUNT));

const SCHEMA = v.strictObject({
  startingHand: whole(0, MAX_DECK_SIZE),
  handLimit: whole(1, MAX_DECK_SIZE),
  drawPerTurn: whole(0, MAX_DECK_SIZE),
  baseInitiative: amount,
  baseProduction: amount,
  startingInitiative: v.optional(amount),
  startingProduction: v.optional(amount),
  maxInitiative: v.optional(amount),
  maxProduction: v.optional(amount),
  keepInitiative: v.boolean(),
  keepProduction: v.boolean(),
  secondPlayerProduction: amount,
  moveInitiative: amount,
  moveProduction: amount,
  attackInitiative: amount,
  attackProduction: amount,
  workerLimit: whole(0, MAX_DECK_SIZE),
  turnLimit: whole(1, MAX_TURNS),
  rangePenalty: v.boolean(),
  unarmedDefense: v.pipe(v.string(), v.check(isDice, 'dice such as "1d6"')),
});

/** Each amount at the start, with the setting that it may not exceed. */
const BOUNDS = [
  ["startingHand", "handLimit", "the hand limit"],
  ["startingInitiative", "maxInitiative", "the cap"],
  ["startingProduction", "maxProduction", "the cap"],
] as const;

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
export const SETTING_OF_RULE = new Map(Object.keys(SCHEMA.entries).map((setting) => [snakeCase(setting), setting]));

/** Checks a full set of settings. `fail` is given the problem, worded with the setting's name first, and that name. */
export function checkSettings(settings: object, fail: (problem: string, setting: string) => Error): DuelSettings {
  const checked = checkSchema(SCHEMA, settings, (problem, [setting]) => fail(problem, String(setting)));
  for (const [setting, bound, name] of BOUNDS) {
    const [start = 0, most = start] = [checked[setting], checked[bound]];
    if (start > most) throw fail(`${setting} must be at most ${name} of ${most}, but is ${start}.`, setting);
  }
  return Object.freeze(checked);
}
