import { type Dice, parseDice } from "../../../dice/index.js";
import { Random, type Seed } from "../../../index.js";
import { checkChoice, checkOptions, describe, invalidArgument } from "../../../support/checks.js";
import { TilesimError } from "../../../support/errors.js";
import { type Card, isSoldier, type Resources, type Zone } from "../card.js";
import { type AttackOdds, oddsOf, rollAttack } from "../combat.js";
import { type CardSet, checkCardSet } from "../set/card-set.js";
import { checkSettings, type DuelSettings } from "../settings.js";
import { afterPaying, replenished, startingResources } from "./amounts.js";
import { type Board, boardValue, findPiece, incomeOf, isUnit, newPiece, type Unit, withAttached, withReplaced } from "./board.js";
import { cardsOfDeck, type Deck, defaultDecks } from "./decks.js";
import { CardRecords } from "./records.js";
import { previewCommand } from "./rules.js";
import type { DuelCommand, DuelEvent, DuelRefusal, DuelResult, DuelView, Piece, Side, SideView } from "./types.js";

/** How a duel is set up. */
export interface DuelOptions {
  /** The decks of side 0, which plays first, and side 1. Both default to the set's first deck, or else a sample of its cards. */
  decks?: readonly [Deck, Deck];
  /** Decides every roll. 1 by default. */
  seed?: Seed;
  /** Overrides of the set's rules. */
  settings?: Partial<DuelSettings>;
}

interface SideState {
  hand: readonly Card[];
  deck: readonly Card[];
  board: Board;
  resources: Resources;
}

const SIDES = [0, 1] as const;
const otherSide = (side: Side): Side => (side === 0 ? 1 : 0);

function hasSoldiers({ hand, deck, board }: SideState): boolean {
  return board.some(({ card }) => isSoldier(card)) || hand.some(isSoldier) || deck.some(isSoldier);
}

/** A game between two sides. The same set, options and commands always give the same game. */
export class Duel {
  readonly #settings: DuelSettings;
  readonly #unarmedDefense: Dice;
  readonly #random: Random;
  readonly #sides: SideState[];
  readonly #records = new CardRecords();
  #active: Side = 0;
  #turn = 1;
  #nextId = 1;
  #result: DuelResult | null = null;

  /** Deals both hands and starts side 0's first turn. */
  constructor(set: CardSet, options: DuelOptions = {}) {
    checkCardSet(set);
    const {
      decks = defaultDecks(set),
      seed = 1,
      settings = {},
    } = checkOptions("the duel's options", options, ["decks", "seed", "settings"]);
    if (!Array.isArray(decks) || decks.length !== SIDES.length) throw invalidArgument("decks", "an array of two decks", decks);
    if (typeof settings !== "object") throw invalidArgument("settings", "an object", settings);
    this.#settings = checkSettings(
      { ...set.settings, ...settings },
      (problem) => new TilesimError("INVALID_ARGUMENT", `settings.${problem}`),
    );
    const { startingHand, startingInitiative = 0, startingProduction = 0, unarmedDefense } = this.#settings;
    this.#unarmedDefense = parseDice(unarmedDefense);
    this.#random = new Random(seed);
    this.#sides = SIDES.map((side) => {
      const cards = cardsOfDeck(set, decks[side]);
      return {
        hand: cards.slice(0, startingHand),
        deck: cards.slice(startingHand),
        board: [],
        resources: { initiative: startingInitiative, production: startingProduction },
      };
    });
    this.#startTurn();
  }

  /** The side that is to play, or null once the duel is over. */
  get active(): Side | null {
    return this.#result ? null : this.#active;
  }

  /** How the duel ended, or null while it goes on. */
  get result(): DuelResult | null {
    return this.#result;
  }

  /** What this side may see, by default the side to play. */
  view(side: Side = this.#active): DuelView {
    const { hand, deck } = this.#sides[checkChoice("side", side, SIDES)];
    return {
      side,
      active: this.active,
      turn: this.#turn,
      settings: this.#settings,
      unarmedDefense: this.#unarmedDefense,
      hand,
      deck,
      own: this.#sideView(side),
      enemy: this.#sideView(otherSide(side)),
    };
  }

  /** The exact odds of an attack between these pieces, whether or not it is allowed now. */
  odds(attack: { attackers: readonly number[]; defender: number }): AttackOdds {
    if (!Array.isArray(attack?.attackers)) throw invalidArgument("attackers", "an array of piece ids", attack?.attackers);
    const attackers = attack.attackers.map((id) => this.#unit(id).fighter);
    return oddsOf(attackers, this.#unit(attack.defender).fighter);
  }

  /** What a command would cost the active side, or the refusal that `command` would give. It changes nothing. */
  preview(command: DuelCommand): { ok: true; cost: Resources } | DuelRefusal {
    return previewCommand(this.view(), command);
  }

  /** Carries out a command for the active side. A refused command changes nothing. */
  command(command: DuelCommand): { ok: true; events: DuelEvent[] } | DuelRefusal {
    const verdict = this.preview(command);
    if (!verdict.ok) return verdict;
    const state = this.#sides[this.#active];
    const events = this.#carryOut(command, state);
    state.resources = afterPaying(state.resources, verdict.cost);
    if (this.#result) events.push({ type: "duel-ended", result: this.#result });
    return { ok: true, events };
  }

  #carryOut(command: DuelCommand, state: SideState): DuelEvent[] {
    switch (command.type) {
      case "play":
        return [this.#play(state, command.card, command.zone)];
      case "attach":
        return [this.#attach(state, command.card, command.piece)];
      case "move":
        return [this.#move(state, command.piece, command.zone)];
      case "attack":
        return [this.#attack(state, command.attackers, command.defender)];
      case "end-turn":
        return this.#endTurn(state);
    }
  }

  #takeFromHand(state: SideState, id: string): Card {
    const at = state.hand.findIndex((card) => card.id === id);
    const card = state.hand[at];
    state.hand = state.hand.filter((_, i) => i !== at);
    this.#records.add(this.#active, [card], "played");
    return card;
  }

  #play(state: SideState, id: string, zone: Zone): DuelEvent {
    const piece = newPiece(this.#nextId++, this.#takeFromHand(state, id), zone, this.#unarmedDefense);
    state.board = [...state.board, piece];
    return { type: "played", side: this.#active, piece };
  }

  #attach(state: SideState, id: string, hostId: number): DuelEvent {
    const card = this.#takeFromHand(state, id);
    const piece = withAttached(findPiece(state.board, hostId) as Piece, card, this.#unarmedDefense);
    state.board = withReplaced(state.board, piece);
    return { type: "attached", side: this.#active, piece, card };
  }

  #move(state: SideState, id: number, zone: Zone): DuelEvent {
    const before = this.#unit(id);
    const piece = { ...before, zone, moved: true };
    state.board = withReplaced(state.board, piece);
    return { type: "moved", side: this.#active, piece, from: before.zone };
  }

  #attack(state: SideState, attackerIds: readonly number[], defenderId: number): DuelEvent {
    const side = this.#active;
    const enemy = this.#sides[otherSide(side)];
    const attackers = attackerIds.map((id) => this.#unit(id));
    const defender = this.#unit(defenderId);
    const fighters = attackers.map(({ fighter }) => fighter);
    const { blow, strikes } = rollAttack(fighters, defender.fighter, this.#random);

    const fallen: Piece[] = attackers.filter((_, i) => strikes[i]?.destroyed);
    state.board = state.board
      .filter((piece) => !fallen.includes(piece))
      .map((piece) => (attackerIds.includes(piece.id) ? { ...piece, attacked: true } : piece));
    if (blow.destroyed) enemy.board = enemy.board.filter((piece) => piece !== defender);
    this.#records.addAttack({ side, attackers, fallen }, { side: otherSide(side), defender, destroyed: blow.destroyed });

    const standing = SIDES.filter((each) => hasSoldiers(this.#sides[each]));
    if (standing.length < SIDES.length) this.#finish(standing[0] ?? null, "no-soldiers");
    return { type: "attacked", side, attackers, defender, blow, strikes };
  }

  #endTurn(state: SideState): DuelEvent[] {
    state.board = state.board.map((piece) => (piece.moved || piece.attacked ? { ...piece, moved: false, attacked: false } : piece));
    if (this.#active === 1 && this.#turn === this.#settings.turnLimit) {
      const [first, second] = this.#boardValues();
      this.#finish(first === second ? null : SIDES[first > second ? 0 : 1], "turn-limit");
      return [];
    }
    this.#active = otherSide(this.#active);
    if (this.#active === 0) this.#turn++;
    this.#startTurn();
    return [{ type: "turn-started", side: this.#active, turn: this.#turn }];
  }

  #startTurn(): void {
    const state = this.#sides[this.#active];
    const settings = this.#settings;
    const { drawPerTurn, handLimit } = settings;
    state.resources =
      this.#turn === 1
        ? startingResources(settings, this.#active === 1)
        : replenished(state.resources, incomeOf(state.board, settings), settings);
    const drawn = this.#turn === 1 ? 0 : Math.min(drawPerTurn, handLimit - state.hand.length);
    state.hand = [...state.hand, ...state.deck.slice(0, drawn)];
    state.deck = state.deck.slice(drawn);
  }

  #finish(winner: Side | null, reason: DuelResult["reason"]): void {
    this.#result = { winner, reason, turns: this.#turn, boardValues: this.#boardValues(), cards: this.#records.all() };
  }

  #boardValues(): [number, number] {
    return [boardValue(this.#sides[0].board), boardValue(this.#sides[1].board)];
  }

  #unit(id: number): Unit {
    const piece = findPiece(this.#sides[0].board, id) ?? findPiece(this.#sides[1].board, id);
    if (piece && isUnit(piece)) return piece;
    throw new TilesimError("UNKNOWN_ID", `There is no soldier with the id ${describe(id)} on the board. Take ids from view().`);
  }

  #sideView(side: Side): SideView {
    const { board, resources, hand, deck } = this.#sides[side];
    const income = incomeOf(board, this.#settings);
    return { board, resources, income, boardValue: boardValue(board), handSize: hand.length, deckSize: deck.length };
  }
}
