// Pieces and boards. Neither ever changes, so views can share them and players can try a command on a copy for free.
import type { Dice } from "../../../dice/index.js";
import { type Card, cardValue, isSoldier, LINES, type Resources, ZONES, type Zone } from "../card.js";
import { type Fighter, fighterOf } from "../combat.js";
import type { DuelSettings } from "../settings.js";
import { settled } from "./amounts.js";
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

/** Whatever is attached in STATE works there. A unit has workers, apart from its equipment, only if its card gives `max_workers`. */
const worksFor = (host: Card, zone: Zone, card: Card): boolean =>
  zone === "STATE" || (card.type === "WORKER" && host.maxWorkers !== undefined);

/** How many cards such as this one the host holds when it stands in this zone. */
function roomOn(host: Card, zone: Zone, card: Card, settings: DuelSettings): number {
  return worksFor(host, zone, card) ? (host.maxWorkers ?? settings.workerLimit) : 1;
}

export function hasRoom({ card: host, zone, attached }: Piece, card: Card, settings: DuelSettings): boolean {
  const works = worksFor(host, zone, card);
  const taken = attached.reduce((count, other) => count + (worksFor(host, zone, other) === works ? 1 : 0), 0);
  return taken < roomOn(host, zone, card, settings);
}

export const takesType = (host: Card, card: Card): boolean => card.type !== null && host.attachments.includes(card.type);

/** Whether the host, newly played in one of its zones, would take this card. */
export function canHold(host: Card, card: Card, settings: DuelSettings): boolean {
  return takesType(host, card) && host.zones.some((zone) => roomOn(host, zone, card, settings) > 0);
}

/** A soldier's zones say where it enters. Any other unit stays within its own. */
export function zonesOpenTo({ card, zone }: Unit): Zone[] {
  return LINES.filter((line) => line !== zone && (isSoldier(card) || card.zones.includes(line)));
}

/** Equipment goes first among what is attached. */
export function withAttached(piece: Piece, card: Card, unarmedDefense: Dice): Piece {
  const value = piece.value + cardValue(card);
  if (worksFor(piece.card, piece.zone, card)) return { ...piece, attached: [...piece.attached, card], value };
  return { ...piece, attached: [card, ...piece.attached], fighter: fighterOf(piece.card, card, unarmedDefense), value };
}

export function withReplaced(board: Board, changed: Piece): Board {
  return board.map((piece) => (piece.id === changed.id ? changed : piece));
}

export function boardValue(board: Board): number {
  return settled(board.reduce((total, piece) => total + piece.value, 0));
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
  return { initiative: Math.max(0, settled(initiative)), production: Math.max(0, settled(production)) };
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
