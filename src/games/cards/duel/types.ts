import type { Dice } from "../../../dice/index.js";
import type { Card, Resources, Zone } from "../card.js";
import type { Blow, Fighter } from "../combat.js";
import type { DuelSettings } from "../settings.js";

/** Side 0 plays first. */
export type Side = 0 | 1;

/** A card on the board, with whatever is attached to it. */
export interface Piece {
  /** Unique within the duel, across both sides. */
  readonly id: number;
  /** The card that stands there, such as a soldier or terrain. */
  readonly card: Card;
  /** Where it stands. */
  readonly zone: Zone;
  /** Its equipment, then its workers. */
  readonly attached: readonly Card[];
  /** How it fights; null in STATE. */
  readonly fighter: Fighter | null;
  /** What its cards cost, in initiative and production together. */
  readonly value: number;
  /** Whether it has moved this turn. */
  readonly moved: boolean;
  /** Whether it has attacked this turn. */
  readonly attacked: boolean;
}

/** What both players know about one side. */
export interface SideView {
  /** Its pieces, in the order they entered. */
  readonly board: readonly Piece[];
  /** What it has left to spend. */
  readonly resources: Resources;
  /** What its next turn will bring in, as the board stands. */
  readonly income: Resources;
  /** The value of its pieces, which decides the duel at the turn limit. */
  readonly boardValue: number;
  /** The number of cards in its hand. */
  readonly handSize: number;
  /** The number of cards left in its deck. */
  readonly deckSize: number;
}

/** The duel as one side may see it: a snapshot that holds nothing of the other hand or deck but their sizes. */
export interface DuelView {
  /** Whose view this is. */
  readonly side: Side;
  /** The side that is to play, or null once the duel is over. */
  readonly active: Side | null;
  /** The turn, from 1. Both sides play once in each. */
  readonly turn: number;
  /** The rules in force. */
  readonly settings: Readonly<DuelSettings>;
  /** The dice of `settings.unarmedDefense`. */
  readonly unarmedDefense: Dice;
  /** This side's hand. */
  readonly hand: readonly Card[];
  /** The rest of this side's deck, next card first. */
  readonly deck: readonly Card[];
  /** This side. */
  readonly own: SideView;
  /** The other side. */
  readonly enemy: SideView;
}

/** Something that the active side does. Cards in hand go by their ids in the set, and pieces by theirs on the board. */
export type DuelCommand =
  | { type: "play"; card: string; zone: Zone }
  | { type: "attach"; card: string; piece: number }
  | { type: "move"; piece: number; zone: Zone }
  | { type: "attack"; attackers: readonly number[]; defender: number }
  | { type: "end-turn" };

/** Why a command is not allowed. */
export interface DuelRefusal {
  /** Sets a refusal apart from a success. */
  ok: false;
  /** For programs. Later releases may add reasons. */
  reason:
    | "duel-over"
    | "not-your-turn"
    | "unknown-command"
    | "not-in-hand"
    | "unknown-piece"
    | "wrong-zone"
    | "cannot-attach"
    | "no-room"
    | "already-moved"
    | "already-attacked"
    | "cannot-attack"
    | "out-of-range"
    | "cannot-afford";
  /** For players. */
  message: string;
}

/** What one side's copies of a card did in a duel. A soldier and its equipment are both credited. */
export interface CardRecord {
  /** The side that played the card. */
  side: Side;
  /** The card's id. */
  card: string;
  /** Copies put on the board. */
  played: number;
  /** Attacks that they took part in. */
  attacks: number;
  /** Enemy units that they destroyed or helped to destroy, strikes back included. */
  kills: number;
  /** Copies destroyed. */
  lost: number;
}

/** How a duel ended. Plain data, safe to store as JSON. */
export interface DuelResult {
  /** Null for a draw. */
  winner: Side | null;
  /** A side ran out of soldiers, or the boards were compared at the turn limit. */
  reason: "no-soldiers" | "turn-limit";
  /** The turn in which it ended. */
  turns: number;
  /** The value of each side's board at the end. */
  boardValues: [number, number];
  /** A record for each card that a side played. */
  cards: CardRecord[];
}

/** Something that a command brought about. Pieces are as they were just after it, or just before an attack. */
export type DuelEvent =
  | { type: "played"; side: Side; piece: Piece }
  | { type: "attached"; side: Side; piece: Piece; card: Card }
  | { type: "moved"; side: Side; piece: Piece; from: Zone }
  | { type: "attacked"; side: Side; attackers: Piece[]; defender: Piece; blow: Blow; strikes: (Blow | null)[] }
  | { type: "turn-started"; side: Side; turn: number }
  | { type: "duel-ended"; result: DuelResult };
