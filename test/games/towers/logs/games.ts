import { type Level, parseLevel, parseLog, type TowersCommand, TowersGame } from "../../../../src/games/towers/index.js";
import type { Engine } from "../../../../src/index.js";

export const HEADING = { player: "Ada", date: new Date(2026, 10, 5, 14, 2, 51) };

/** Waves start at 5, 17 and 30 seconds unless called. */
export const LANE = parseLevel(
  JSON.stringify({
    version: 1,
    name: "lane",
    map: ["............", "1..........X", "............"],
    lives: 10,
    waves: [
      { delay: 5, groups: [{ count: 3 }] },
      { delay: 10, groups: [{ count: 4, creep: "fast", toughness: 3 }] },
      { delay: 10, groups: [{ count: 2 }] },
    ],
  }),
);

/** Uses every command, lets creeps through, and wins. */
const COMMANDS: [number, TowersCommand][] = [
  [20, { type: "build", tower: "basic", x: 3, y: 0 }],
  [41, { type: "build", tower: "basic", x: 10, y: 2 }],
  [130, { type: "pause", paused: true }],
  [130, { type: "upgrade", x: 3, y: 0 }],
  [130, { type: "pause", paused: false }],
  [200, { type: "speed", speed: 2.5 }],
  [300, { type: "call-wave" }],
  [560, { type: "sell", x: 10, y: 2 }],
  [570, { type: "build", tower: "splash", x: 6, y: 2 }],
];

export function playLane(engine: Engine, level: Level = LANE) {
  const game = new TowersGame(engine, level);
  for (const [tick, command] of COMMANDS) {
    game.step(tick - game.tick);
    game.command(command);
  }
  game.step(Infinity);
  return game;
}

/** Our log without the lines that only ours have. */
export const asOtherGames = (log: string) => log.replace(/^.*; (tilesim-log|wavestart);.*\n/gm, "");

export function loggedGame(lines: string[], { file = "ada.log", date = "11/05/2026", level = "lane.lvl" } = {}) {
  const text = [`${level} start; ${date} 14:02:51;`, ...lines.map((line) => `${level}; ${line};`)].join("\n");
  return parseLog(text, { file }).games[0];
}
