import type { Dice } from "../../dice/index.js";

export const KINDS = ["SOFT", "HARD", "AIR"] as const;
/** From nearest the enemy to farthest. */
export const LINES = ["FRONT", "SECOND", "BACK"] as const;
export const ZONES = [...LINES, "STATE"] as const;
export const EQUIPMENT_TYPES = ["WEAPON", "TANK", "PLANE", "ARTILLERY", "VEHICLE", "CAR"];
export const STATE_TYPES = ["TERRAIN", "CITY", "BUILDING"];
export const CARD_TYPES = ["SOLDIER", "WORKER", ...EQUIPMENT_TYPES, ...STATE_TYPES];
export const FACTIONS = ["NEUTRAL", "RED", "BLUE", "GREEN", "WHITE", "BLACK"];

/** What a unit is as a target, which decides the dice that are rolled against it. */
export type Kind = "SOFT" | "HARD" | "AIR";

/** Where a card stands. Units use the first three; nothing fights in STATE. */
export type Zone = "FRONT" | "SECOND" | "BACK" | "STATE";

/** Amounts of the two resources. */
export interface Resources {
  /** Pays mostly for moves and attacks. */
  readonly initiative: number;
  /** Pays mostly for cards. */
  readonly production: number;
}

/** A Lua value as plain data. A table whose keys are 1 to n is an array. */
export type CardData = string | number | boolean | readonly CardData[] | { readonly [key: string]: CardData };

/** One card of a set. Members of the enums are in upper case, however the file spells them. */
export interface Card {
  /** Its key in `cards`. */
  readonly id: string;
  /** Its `name` field, or else its id. */
  readonly name: string;
  /** The line of the file that defines it. */
  readonly line: number;
  /** A member of `CardType`, or null when the file gives none. */
  readonly type: string | null;
  /** A member of `Faction`. */
  readonly faction: string;
  /** What it takes to play. */
  readonly cost: Resources;
  /** What it brings in each turn while on the board. */
  readonly income: Resources;
  /** The zones it may enter. None for a card that can only be attached to another. */
  readonly zones: readonly Zone[];
  /** The types of card that may be attached to it. */
  readonly attachments: readonly string[];
  /** How many workers it holds, if it says so itself. Otherwise the rule `worker_limit` does. */
  readonly maxWorkers?: number;
  /** What it is as a target, if it says. */
  readonly kind: Kind | null;
  /** Its dice against each kind that it can hurt. */
  readonly attack: Readonly<Partial<Record<Kind, Dice>>>;
  /** Its defence dice, if it has any. */
  readonly defense: Dice | null;
  /** How many occupied enemy zones it reaches. */
  readonly range: number;
  /** Whether it escapes the strike back: `is_ranged_attack`, `prewent` or `prevent`. */
  readonly spared: boolean;
  /** Every field as the file wrote it, unknown ones included. */
  readonly fields: { readonly [key: string]: CardData };
}

export const isSoldier = (card: Card): boolean => card.type === "SOLDIER";

export const isArmed = (card: Pick<Card, "attack">): boolean => KINDS.some((kind) => card.attack[kind]);

export const hasCombatDice = (card: Card): boolean => card.defense !== null || isArmed(card);

/** What a card counts for at the turn limit. */
export const cardValue = (card: Card): number => card.cost.initiative + card.cost.production;
