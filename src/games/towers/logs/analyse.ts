import { checkNumber, checkOptions, invalidArgument } from "../../../support/checks.js";
import { mean, sum } from "../../../support/statistics.js";
import { type Level, levelHash } from "../level.js";
import { activityOf, type GameActivity, gapsBetween, medianOrNull, rounded, type Stretch, type WaveActivity } from "./activity.js";
import type { LoggedGame } from "./events.js";

const DEFAULT_MIN_IDLE = 15;
/** What the demo and `formatLog` call a player who gave no name. */
const NAMELESS = ["visitor", "unnamed"];

/** What `analyseLogs` accepts. */
export interface LogAnalysisOptions {
  /** Gives the wave starts of logs that have none. If the games name several levels, it serves those that name this one. */
  level?: Level;
  /** The shortest stretch without an action that counts as idle, in seconds. The default is 15. */
  minIdle?: number;
}

/** One player over all their games. */
export interface PlayerActivity {
  /** The player's name. Where several files have a nameless one, each is called after its file: "ada.log (visitor)". */
  readonly player: string;
  /** Places in the analysis's `games`, earliest date first. */
  readonly games: readonly number[];
  /** The median reaction over all their waves, in seconds, or null if they never reacted. */
  readonly reaction: number | null;
  /** The median reaction in each of `games`. */
  readonly reactions: readonly (number | null)[];
  /** The least-squares slope of `reactions` in seconds a game: below 0 is getting quicker. Null with fewer than two. */
  readonly trend: number | null;
  /** Whether any of this rests on an estimated wave start. */
  readonly estimated: boolean;
}

/** One wave of a level over all the games that reached it. */
export interface WaveSummary {
  /** Its number in the logs. */
  readonly wave: number;
  /** How many games reached it. */
  readonly games: number;
  /** Its median start, in game seconds. */
  readonly start: number;
  /** The median reaction to it, or null if nobody reacted. */
  readonly reaction: number | null;
  /** In how many games the player did nothing during it. */
  readonly idleGames: number;
  /** Its `lifelose` lines in all games together. */
  readonly leaks: number;
  /** Whether any of its starts is an estimate. */
  readonly estimated: boolean;
}

/** One level over all its games. */
export interface LevelActivity {
  /** Its name, as the first of its logs spells it. */
  readonly level: string;
  /** Places in the analysis's `games`. */
  readonly games: readonly number[];
  /** Whether the `level` option was taken to be this level. */
  readonly levelGiven: boolean;
  /** Its waves, in order. */
  readonly waves: readonly WaveSummary[];
  /** The stretches in which nobody acts in any game, each with the number of games that lasted to its end. */
  readonly idle: readonly (Stretch & { readonly games: number })[];
}

/** How people played, by game, by player and by level. */
export interface LogAnalysis {
  /** One for each game given, in the same order. */
  readonly games: readonly GameActivity[];
  /** In order of first appearance. */
  readonly players: readonly PlayerActivity[];
  /** In order of first appearance. */
  readonly levels: readonly LevelActivity[];
}

function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** "Ridge", "ridge.lvl" and "levels/ridge.json" are one level. */
function levelKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*[/\\]|\.(lvl|json)$/g, "")
    .replace(/[\s_,;-]+/g, " ")
    .trim();
}

function slope(values: readonly (number | null)[]): number | null {
  const points = values.flatMap((y, x) => (y === null ? [] : [{ x, y }]));
  if (points.length < 2) return null;
  const centre = mean(points.map(({ x }) => x));
  return rounded(sum(points.map(({ x, y }) => (x - centre) * y)) / sum(points.map(({ x }) => (x - centre) * (x - centre))));
}

const isEstimated = (wave: WaveActivity): boolean => wave.source === "estimate";

function summarisePlayer(player: string, places: readonly number[], all: readonly GameActivity[]): PlayerActivity {
  // A game without a date stays beside the one before it.
  let date = "";
  const dated = places.map((place) => {
    date = all[place].date ?? date;
    return { place, date };
  });
  const games = dated.sort((a, b) => Number(a.date > b.date) - Number(a.date < b.date)).map(({ place }) => place);
  const waves = games.flatMap((place) => all[place].waves);
  const reactions = games.map((place) => all[place].reaction);
  const reaction = medianOrNull(waves.map((wave) => wave.reaction));
  return { player, games, reaction, reactions, trend: slope(reactions), estimated: waves.some(isEstimated) };
}

function summariseWave([wave, plays]: [number, WaveActivity[]]): WaveSummary {
  return {
    wave,
    games: plays.length,
    start: medianOrNull(plays.map(({ start }) => start)) ?? 0,
    reaction: medianOrNull(plays.map(({ reaction }) => reaction)),
    idleGames: plays.filter(({ actions }) => actions === 0).length,
    leaks: sum(plays.map(({ leaks }) => leaks)),
    estimated: plays.some(isEstimated),
  };
}

function sharedIdle(games: readonly GameActivity[], minIdle: number): LevelActivity["idle"] {
  const ends = Float64Array.from(games, ({ duration }) => duration).sort();
  const actions = Float64Array.from(games.flatMap((game) => game.actions)).sort();
  let ended = 0;
  return gapsBetween(actions, ends[ends.length - 1], minIdle).map((gap) => {
    while (ends[ended] < gap.to) ended++;
    return { ...gap, games: ends.length - ended };
  });
}

function summariseLevel(places: readonly number[], all: readonly GameActivity[], levelGiven: boolean, minIdle: number): LevelActivity {
  const games = places.map((place) => all[place]);
  const plays = games.flatMap((game) => game.waves);
  const waves = [...groupBy(plays, ({ wave }) => wave)].map(summariseWave).sort((a, b) => a.wave - b.wave);
  return { level: games[0].level, games: places, levelGiven, waves, idle: sharedIdle(games, minIdle) };
}

/** Nameless players of several files may be several people, so each is called after as much of their file's path as differs. */
function withStrangersApart(games: readonly LoggedGame[]): readonly LoggedGame[] {
  const isNameless = ({ player, levelHash }: LoggedGame): boolean => levelHash !== null && NAMELESS.includes(player);
  const files = [...new Set(games.filter(isNameless).map(({ file }) => file))];
  if (files.length < 2) return games;
  let folder = files[0].replace(/[^/\\]*$/, "");
  while (!files.every((file) => file.startsWith(folder))) folder = folder.replace(/[^/\\]*.$/s, "");
  return games.map((game) => (isNameless(game) ? { ...game, player: `${game.file.slice(folder.length)} (${game.player})` } : game));
}

/** The keys of the logged levels that are this one. */
function keysOf(level: Level, games: readonly LoggedGame[], keys: readonly string[]): Set<string> {
  const hash = levelHash(level);
  if (new Set(keys).size === 1) return new Set(keys);
  return new Set([levelKey(level.name), ...keys.filter((_, place) => games[place].levelHash === hash)]);
}

/** Finds how soon players react to new waves, how that changes from game to game, and where nobody acts. */
export function analyseLogs(logged: readonly LoggedGame[], options: LogAnalysisOptions = {}): LogAnalysis {
  const { level, minIdle = DEFAULT_MIN_IDLE } = checkOptions("the options of analyseLogs", options, ["level", "minIdle"]);
  if (!Array.isArray(logged) || !logged.every((game) => Array.isArray(game?.events))) {
    throw invalidArgument("The first argument of analyseLogs", "a list of games, such as parseLog(text).games", logged);
  }
  checkNumber("minIdle", minIdle, 0.01, Infinity);
  const keys = logged.map((game) => levelKey(game.level));
  const given = level ? keysOf(level, logged, keys) : new Set();
  const games = withStrangersApart(logged).map((game, place) => activityOf(game, given.has(keys[place]) ? level : undefined, minIdle));
  const byPlayer = groupBy(games.keys(), (place) => games[place].player);
  const byLevel = groupBy(games.keys(), (place) => keys[place]);
  return {
    games,
    players: [...byPlayer].map(([player, places]) => summarisePlayer(player, places, games)),
    levels: [...byLevel].map(([key, places]) => summariseLevel(places, games, given.has(key), minIdle)),
  };
}
