import type { Deck, DuelReport, WinRate } from "../../games/cards/index.js";
import { formatCount, formatPercent } from "../../support/format.js";
import { formatTable } from "../table.js";

const RATE_HEADER = ["Win rate", "95% interval"];

/** The command names its decks, so a list is the one dealt for a set that has none. */
const deckName = (deck: Deck): string => (typeof deck === "string" ? deck : "sample");

const formatInterval = ({ interval }: WinRate): string => `${formatPercent(interval.low)} to ${formatPercent(interval.high)}`;

const rateCells = (wins: WinRate): string[] => (wins.rate === null ? ["–", "–"] : [formatPercent(wins.rate), formatInterval(wins)]);

function formatEdge(first: WinRate): string {
  if (first.rate === null) return "The first player's edge is unknown, because every duel was drawn.";
  const points = 100 * (first.rate - 0.5);
  const withinChance = first.interval.low <= 0.5 && first.interval.high >= 0.5;
  const edge = `${points < 0 ? "" : "+"}${points.toFixed(1)} points${withinChance ? ", which may be chance" : ""}`;
  return `The first player won ${formatPercent(first.rate)} of decided duels (${formatInterval(first)}): an edge of ${edge}.`;
}

function formatCards(report: DuelReport, index: number): string {
  const { player, deck } = report.players[index];
  const perDuel = (count: number): string => (count / report.duels).toFixed(2);
  const rows = report.cards
    .filter((card) => card.player === index)
    .map((card) => [
      card.card,
      ...[card.played, card.attacks, card.kills, card.lost].map(perDuel),
      formatCount(card.duels),
      ...rateCells(card),
    ]);
  const table = formatTable(["Card", "Played", "Attacks", "Kills", "Lost", "Duels", ...RATE_HEADER], rows);
  const owner = `player ${index + 1} (${player}, ${deckName(deck)})`;
  return `Cards of ${owner}: counts per duel, and wins in the duels where the card was played\n${table}`;
}

export function formatDuelReport(report: DuelReport): string {
  const { duels, draws, meanTurns, turnLimitReached } = report;
  const players = report.players.map((each, i) => [
    String(i + 1),
    each.player,
    deckName(each.deck),
    formatCount(each.wins),
    ...rateCells(each),
  ]);
  return [
    `Duels: ${formatCount(duels)}, with seats alternating. Drawn: ${formatCount(draws)}. ` +
      `At the turn limit: ${formatCount(turnLimitReached)}. Mean length: ${meanTurns.toFixed(1)} turns.`,
    formatTable(["", "Player", "Deck", "Wins", ...RATE_HEADER], players),
    formatEdge(report.firstPlayer),
    ...report.players.map((_, index) => formatCards(report, index)),
  ].join("\n\n");
}
