import type { Level, LevelActivity, Log, LogAnalysis, LogEvent, PlayerActivity } from "../../games/towers/index.js";
import { escapeHtml } from "../../support/escape.js";
import { counted, formatCount } from "../../support/format.js";
import { median } from "../../support/statistics.js";
import { lineChart } from "../line-chart.js";
import { figure, htmlTable, reportPage } from "../page.js";
import { levelMap } from "./level-map.js";
import * as tables from "./log-tables.js";
import { activityMap, type TimelineGame } from "./log-timeline.js";

const MOST_LEVELS = 20;
const MOST_PLAYERS = 50;
const MOST_CURVES = 6;
const MOST_STRETCHES = 10;
const MOST_WARNINGS = 20;

interface ReportData {
  log: Log;
  analysis: LogAnalysis;
  level: Level | undefined;
  minIdle: number;
}

const element = (tag: string, text: string): string => (text === "" ? "" : `<${tag}>${escapeHtml(text)}</${tag}>`);
const note = (text: string): string => (text === "" ? "" : `<p class="soft">${escapeHtml(text)}</p>`);
const table = ({ header, rows }: tables.Table): string => (rows.length > 0 ? htmlTable(header, rows) : "");
const sideBySide = (...parts: string[]): string => `<div class="grid">${parts.join("")}</div>`;

function tileMap(level: Level, events: readonly LogEvent[], types: readonly string[], label: string): string {
  const [width, height] = [level.map[0].length, level.map.length];
  const heat = new Uint32Array(width * height);
  let outside = 0;
  for (const event of events) {
    if (!("tile" in event) || !types.includes(event.type)) continue;
    const { x, y } = event.tile;
    if (x >= 0 && x < width && y >= 0 && y < height) heat[y * width + x]++;
    else outside++;
  }
  const scale = `The strongest shade is ${counted(Math.max(...heat), "time")}.`;
  return figure(levelMap(level, { label, heat }), `${label}. ${scale}${outside > 0 ? ` Off this map: ${formatCount(outside)}.` : ""}`);
}

function levelMaps(level: Level, games: readonly TimelineGame[]): string {
  const events = games.flatMap((game) => game.events);
  return sideBySide(
    tileMap(level, events, ["build", "upgrade", "sell"], "Where players build, upgrade and sell"),
    tileMap(level, events, ["killlast"], "Where the last creep of a wave dies"),
  );
}

function levelSection(activity: LevelActivity, { log, analysis, level, minIdle }: ReportData): string {
  const games = activity.games.map((place) => ({ ...analysis.games[place], events: log.games[place].events }));
  const idleHeading = element("h3", tables.idleHeading(activity, minIdle, MOST_STRETCHES));
  const longest = games.length > 1 ? table(tables.longestIdleTable(games, MOST_STRETCHES / 2)) : "";
  return [
    element("h2", `${activity.level}: ${counted(games.length, "game")}`),
    figure(...activityMap(games, activity)),
    level && activity.levelGiven ? levelMaps(level, games) : "",
    element("h3", "Wave by wave"),
    table(tables.waveTable(activity)),
    sideBySide(
      `<div>${idleHeading}${table(tables.sharedIdleTable(activity, MOST_STRETCHES))}</div>`,
      longest && `<div>${element("h3", "The longest idle stretches of single games")}${longest}</div>`,
    ),
  ].join("\n");
}

function curveOf(reactions: readonly (number | null)[]): [number, number][] {
  return reactions.flatMap((reaction, index): [number, number][] => (reaction === null ? [] : [[index + 1, reaction]]));
}

/** The median over everybody's first game, their second, and so on. */
function typicalReactions(players: readonly PlayerActivity[]): (number | null)[] {
  const byGame: number[][] = [];
  for (const { reactions } of players) {
    reactions.forEach((reaction, game) => {
      byGame[game] ??= [];
      if (reaction !== null) byGame[game].push(reaction);
    });
  }
  return byGame.map((reactions) => (reactions.length > 0 ? median(reactions) : null));
}

function learningCurves(analysis: LogAnalysis): string {
  if (analysis.players.every(({ trend }) => trend === null)) return "";
  const chart = (label: string, curves: readonly Pick<PlayerActivity, "player" | "reactions">[]): string => {
    const series = curves.map(({ player, reactions }) => ({ name: player, points: curveOf(reactions) }));
    return figure(lineChart({ label, xLabel: "the player's game, by date", series }), `${label}, in seconds.`);
  };
  return sideBySide(
    chart("Reaction time from game to game", [{ player: "median of all players", reactions: typicalReactions(analysis.players) }]),
    analysis.players.length > 1 ? chart("The same for the players with the most games", tables.busiestPlayers(analysis, MOST_CURVES)) : "",
  );
}

function playerSection(analysis: LogAnalysis): string {
  return [
    element("h2", "Players"),
    note("Reaction time is the median time from a wave's start to the first build, upgrade or sale in that wave."),
    learningCurves(analysis),
    table(tables.playerTable(tables.busiestPlayers(analysis, MOST_PLAYERS), analysis.games)),
    note(tables.leftOut(analysis.players.length, MOST_PLAYERS, "player")),
  ].join("\n");
}

function warningSection({ warnings }: Log): string {
  if (warnings.length === 0) return "";
  const rows = warnings.slice(0, MOST_WARNINGS).map(({ file, line, message }) => [file, `${line}`, message]);
  return (
    element("h2", "Warnings") +
    htmlTable(["File", "Line", "Problem"], rows) +
    note(tables.leftOut(warnings.length, MOST_WARNINGS, "warning"))
  );
}

/** One self-contained page. It keeps to the same size however many games there are. */
export function logReport(data: ReportData): string {
  const { log, analysis } = data;
  const body = [
    element("p", tables.overview(analysis)),
    note(analysis.players.some(({ estimated }) => estimated) ? tables.ESTIMATE_NOTE : ""),
    ...tables.busiestLevels(analysis, MOST_LEVELS).map((activity) => levelSection(activity, data)),
    note(tables.leftOut(analysis.levels.length, MOST_LEVELS, "level")),
    playerSection(analysis),
    warningSection(log),
  ];
  return reportPage("How people played", body.join("\n"));
}
