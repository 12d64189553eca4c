// Pieces and boards. Neither ever changes, so views can share them and players can try a command on a copy for free.
import type { Dice } from "../../../dice/index.js";
import { type Card, cardValue, LINES, type Resources, ZONES, type Zone } from "../card.js";
import { type Fighter, fighterOf } from "../combat.js";
import type { DuelSettings } from "../settings.js";
import type { Piece } from "./types.js";

export type Board = readonly Piece[];

/** A piece that fights. */
export type Unit = Piece & { readonly fighter: Fighter };

export const isUnit = (piece: Piece): piece is Unit => piece.fighter !== null;

export const findPiece = (board: Board, id: number): Piece | undefined => board.find((piece) => piece.id === id);

export const cardsOf = (piece: Piece): Card[] => [piece.card, ...piece.attached];

export const nameOf = (piece: Piece): string =>
  piece.card.name + (isUnit(piece) && piece.attached[0] ? ` with ${piece.attached[0].name}` : "");

export function newPiece(id: number, card: Card, zone: Zone, unarmedDefense: Dice): Piece {
  const fighter = zone === "STATE" ? null : fighterOf(card, undefined, unarmedDefense);
  return { id, card, zone, attached: [], fighter, value: cardValue(card), moved: false, attacked: false };
}

export function withAttached(piece: Piece, card: Card, unarmedDefense: Dice): Piece {
  const fighter = piece.fighter && fighterOf(piece.card, card, unarmedDefense);
  return { ...piece, attached: [...piece.attached, card], fighter, value: piece.value + cardValue(card) };
}

export function withReplaced(board: Board, changed: Piece): Board {
  return board.map((piece) => (piece.id === changed.id ? changed : piece));
}

export function boardValue(board: Board): number {
  return board.reduce((total, piece) => total + piece.value, 0);
}

/** Upkeep may eat the income up, but never runs into debt. */
export function incomeOf(board: Board, settings: DuelSettings): Resources {
  let initiative = settings.baseInitiative;
  let production = settings.baseProduction;
  for (const piece of board) {
    for (const { income } of cardsOf(piece)) {
      initiative += income.initiative;
      production += income.production;
    }
  }
  return { initiative: Math.max(0, initiative), production: Math.max(0, production) };
}

export function zonesApart(from: Zone, to: Zone): number {
  return Math.abs(ZONES.indexOf(from) - ZONES.indexOf(to));
}

export function rangeOf(unit: Unit, settings: DuelSettings): number {
  return Math.max(0, unit.fighter.range - (settings.rangePenalty ? zonesApart("FRONT", unit.zone) : 0));
}

/** The range that it takes to reach this piece: empty zones before it do not count. */
export function depthOf(target: Piece, board: Board): number {
  let depth = 1;
  for (const zone of LINES) {
    if (zone === target.zone) break;
    if (board.some((piece) => piece.zone === zone)) depth++;
  }
  return depth;
}
