// Duels between built-in players: one, or many with their statistics.
import { Random, type WorkOptions } from "../../index.js";
import { checkChoice, checkInteger, checkOptions, invalidArgument } from "../../support/checks.js";
import { TilesimError } from "../../support/errors.js";
import { Pacer, WORK_OPTIONS } from "../../support/pacer.js";
import { type Interval, rateInterval } from "../../support/statistics.js";
import { cardsOfDeck, type Deck, defaultDecks } from "./duel/decks.js";
import { Duel, type DuelOptions } from "./duel/duel.js";
import { TALLIES } from "./duel/records.js";
import type { CardRecord, DuelResult } from "./duel/types.js";
import { chooseCommand, DUEL_PLAYERS, type DuelPlayer } from "./players/choose.js";
import { type CardSet, checkCardSet, parseCardSet } from "./set/card-set.js";

/** Enough to put a win rate within 5 points, at 95% confidence. */
const DEFAULT_DUELS = 400;
const MAX_DUELS = 10_000_000;
const MATCH_OPTIONS = ["decks", "players", "seed", "settings"] as const;

/** A duel between built-in players. Plain data, safe to store as JSON. */
export interface PlayDuelOptions extends DuelOptions {
  /** The players, in the order of `decks`. By default both are "computer". */
  players?: readonly [DuelPlayer, DuelPlayer];
}

/** Many duels between built-in players, who take turns to go first and keep their decks. */
export interface PlayDuelsOptions extends PlayDuelOptions, WorkOptions {
  /** How many duels to play. 400 by default. */
  duels?: number;
}

/** Wins out of some duels. */
export interface WinRate {
  /** The duels won. */
  wins: number;
  /** The duels counted. */
  duels: number;
  /** Wins over duels, or null without any duels. */
  rate: number | null;
  /** Wilson's 95% confidence interval for the rate. */
  interval: Interval;
}

/** What many duels showed. Plain data, safe to store as JSON. */
export interface DuelReport {
  /** The duels played. */
  duels: number;
  /** The duels without a winner. */
  draws: number;
  /** The duels that reached the turn limit. */
  turnLimitReached: number;
  /** The average length of a duel. */
  meanTurns: number;
  /** Each player's wins out of all duels, in the order given. */
  players: (WinRate & { player: DuelPlayer; deck: Deck })[];
  /** The wins of whoever went first, out of the duels that had a winner. Above one half is an edge. */
  firstPlayer: WinRate;
  /** For each card in a deck and each player (0 or 1): its totals, and that player's wins out of the duels where it was played. */
  cards: (WinRate & Omit<CardRecord, "side"> & { player: number })[];
}

const asSet = (set: CardSet | string): CardSet => (typeof set === "string" ? parseCardSet(set) : checkCardSet(set));

function checkPlayers(players: readonly DuelPlayer[] = ["computer", "computer"]): readonly DuelPlayer[] {
  if (!Array.isArray(players) || players.length !== 2) throw invalidArgument("players", "an array of two players", players);
  return players.map((player) => checkChoice("Each player", player, DUEL_PLAYERS));
}

/** Plays one seeded duel to its end. `set` is a parsed set, or the Lua text of one. */
export function playDuel(set: CardSet | string, options: PlayDuelOptions = {}): DuelResult {
  const { players: given, ...setUp } = checkOptions("the options of playDuel", options, MATCH_OPTIONS);
  const players = checkPlayers(given);
  const duel = new Duel(asSet(set), setUp);
  const random = new Random(`${setUp.seed ?? 1}/players`);
  while (!duel.result) {
    const view = duel.view();
    const outcome = duel.command(chooseCommand(view, players[view.side], random));
    if (!outcome.ok) throw new TilesimError("INVALID_STATE", `The ${players[view.side]} player broke a rule: ${outcome.message}`);
  }
  return duel.result;
}

function winRate(wins: number, duels: number): WinRate {
  return { wins, duels, rate: duels > 0 ? wins / duels : null, interval: rateInterval(wins, duels) };
}

type CardTotals = Omit<DuelReport["cards"][number], "rate" | "interval">;

function emptyTotals(set: CardSet, deck: Deck, player: number): Map<string, CardTotals> {
  const ids = cardsOfDeck(set, deck).map(({ id }) => id);
  return new Map(ids.map((card) => [card, { card, player, played: 0, attacks: 0, kills: 0, lost: 0, wins: 0, duels: 0 }]));
}

/** Plays many duels with seats alternating. Duel n, from 0, has the seed `${seed}/${n}`, and player n % 2 goes first. */
export async function playDuels(set: CardSet | string, options: PlayDuelsOptions = {}): Promise<DuelReport> {
  checkOptions("the options of playDuels", options, [...MATCH_OPTIONS, ...WORK_OPTIONS, "duels"]);
  const cardSet = asSet(set);
  const { duels = DEFAULT_DUELS, decks = defaultDecks(cardSet), seed = 1, settings } = options;
  checkInteger("duels", duels, 1, MAX_DUELS);
  const players = checkPlayers(options.players);
  const pacer = new Pacer(options);
  // Set up as given, so that a bad deck or seed is refused in the caller's own terms.
  new Duel(cardSet, { decks, seed, settings });

  const totals = decks.map((deck, player) => emptyTotals(cardSet, deck, player));
  const wins = [0, 0];
  let [firstWins, turnLimitReached, turns] = [0, 0, 0];
  for (let n = 0; n < duels; n++) {
    const seated = [n % 2, (n + 1) % 2];
    const bySeat = <Item>(items: readonly Item[]): [Item, Item] => [items[seated[0]], items[seated[1]]];
    const result = playDuel(cardSet, { decks: bySeat(decks), players: bySeat(players), seed: `${seed}/${n}`, settings });
    if (result.winner !== null) wins[seated[result.winner]]++;
    if (result.winner === 0) firstWins++;
    if (result.reason === "turn-limit") turnLimitReached++;
    turns += result.turns;
    for (const record of result.cards) {
      const total = totals[seated[record.side]].get(record.card) as CardTotals;
      for (const tally of TALLIES) total[tally] += record[tally];
      total.duels++;
      if (record.side === result.winner) total.wins++;
    }
    await pacer.report((n + 1) / duels);
  }
  const decided = wins[0] + wins[1];
  return {
    duels,
    draws: duels - decided,
    turnLimitReached,
    meanTurns: turns / duels,
    players: players.map((player, i) => ({ player, deck: decks[i], ...winRate(wins[i], duels) })),
    firstPlayer: winRate(firstWins, decided),
    cards: totals.flatMap((cards) => [...cards.values()].map((total) => ({ ...total, ...winRate(total.wins, total.duels) }))),
  };
}
