// The tables and sentences that the terminal and the HTML report share.
import type { GameActivity, LevelActivity, LogAnalysis, PlayerActivity, Stretch } from "../../games/towers/index.js";
import { counted, formatCount } from "../../support/format.js";

export interface Table {
  header: string[];
  rows: string[][];
}

const NONE = "–";
const GAMES_IN_A_CELL = 8;
/** Seconds a game. A smaller slope is called steady. */
const STEADY = 0.05;

export const ESTIMATE_NOTE = "~ marks an estimate: the log has no wave starts, so each is taken from the killlast before it.";

export function seconds(value: number | null, estimated = false): string {
  return value === null ? NONE : `${estimated ? "~" : ""}${value.toFixed(1)} s`;
}

export function overview({ games, players, levels }: LogAnalysis): string {
  const [won, lost] = ["won", "lost"].map((outcome) => games.filter((game) => game.outcome === outcome).length);
  const results = `${formatCount(won)} won, ${formatCount(lost)} lost, ${formatCount(games.length - won - lost)} unfinished`;
  return `${counted(games.length, "game")} by ${counted(players.length, "player")} on ${counted(levels.length, "level")}: ${results}.`;
}

function trendOf({ trend }: PlayerActivity): string {
  if (trend === null) return NONE;
  return Math.abs(trend) < STEADY ? "steady" : `${trend < 0 ? "quicker" : "slower"} by ${Math.abs(trend).toFixed(1)} s a game`;
}

function gameByGame({ reactions }: PlayerActivity): string {
  const cells = reactions.map((reaction) => reaction?.toFixed(1) ?? NONE);
  const half = GAMES_IN_A_CELL / 2;
  return (cells.length > GAMES_IN_A_CELL ? [...cells.slice(0, half), "…", ...cells.slice(-half)] : cells).join(" → ");
}

export function playerTable(players: readonly PlayerActivity[], games: readonly GameActivity[]): Table {
  const rows = players.map((player) => [
    player.player,
    formatCount(player.games.length),
    formatCount(player.games.filter((place) => games[place].outcome === "won").length),
    seconds(player.reaction, player.estimated),
    trendOf(player),
    gameByGame(player),
  ]);
  return { header: ["Player", "Games", "Won", "Reaction", "Trend", "Game by game (s)"], rows };
}

export function waveTable({ waves }: LevelActivity): Table {
  const rows = waves.map(({ wave, games, start, reaction, idleGames, leaks, estimated }) => [
    `${wave}`,
    formatCount(games),
    seconds(start, estimated),
    seconds(reaction, estimated),
    `${Math.round((100 * idleGames) / games)}%`,
    (leaks / games).toFixed(1),
  ]);
  return { header: ["Wave", "Games", "Starts at", "Reaction", "Did nothing", "Lives lost a game"], rows };
}

const lengthOf = ({ from, to }: Stretch): number => to - from;
const stretchCells = (stretch: Stretch): string[] => [seconds(stretch.from), seconds(stretch.to), seconds(lengthOf(stretch))];

/** The longest stretches in which nobody acts, in order of time. */
export function sharedIdleTable({ idle, games }: LevelActivity, most: number): Table {
  const longest = [...idle].sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, most);
  const rows = longest
    .sort((a, b) => a.from - b.from)
    .map((stretch) => [...stretchCells(stretch), [stretch.games, games.length].map(formatCount).join(" of ")]);
  return { header: ["From", "To", "Length", "Games still running"], rows };
}

export function longestIdleTable(games: readonly GameActivity[], most: number): Table {
  const stretches = games.flatMap((game) => game.idle.map((stretch) => ({ game, stretch })));
  const longest = stretches.sort((a, b) => lengthOf(b.stretch) - lengthOf(a.stretch)).slice(0, most);
  const rows = longest.map(({ game, stretch }) => [game.player, game.date?.replace("T", " ") ?? NONE, ...stretchCells(stretch)]);
  return { header: ["Player", "Game", "From", "To", "Length"], rows };
}

export function idleHeading({ idle }: LevelActivity, minIdle: number, most: number): string {
  if (idle.length === 0) return `There is no stretch of ${minIdle} s in which nobody acts`;
  const cut = idle.length > most ? ` (the longest ${most} of ${formatCount(idle.length)})` : "";
  return `Idle stretches: nobody acts for ${minIdle} s or more${cut}`;
}

/** The levels with the most games, most played first. */
export function busiestLevels({ levels }: LogAnalysis, most: number): LevelActivity[] {
  return [...levels].sort((a, b) => b.games.length - a.games.length).slice(0, most);
}

export function busiestPlayers({ players }: LogAnalysis, most: number): PlayerActivity[] {
  return [...players].sort((a, b) => b.games.length - a.games.length).slice(0, most);
}

export function leftOut(total: number, shown: number, noun: string): string {
  return total > shown ? `Not shown: ${counted(total - shown, `more ${noun}`)}. --json has them all.` : "";
}
