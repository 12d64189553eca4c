import type { Point } from "../../../index.js";

/** The newest version of the log format, which is the one written. */
export const LOG_VERSION = 1;
/** The event name of the line that marks a log as ours. Other games may well have a "version" event of their own. */
export const FORMAT_EVENT = "tilesim-log";

/** What a line says, apart from where and when. A `note` is the line's last field, kept as text. */
export type LogEntry =
  | { readonly type: "start"; readonly date: string | null }
  | { readonly type: "format"; readonly version: number; readonly player: string; readonly levelHash: string }
  | { readonly type: "build"; readonly tower: string; readonly tile: Point; readonly money: number }
  | { readonly type: "upgrade" | "sell"; readonly tile: Point; readonly money: number }
  | { readonly type: "wave-start" | "call-wave"; readonly wave: number | null }
  | { readonly type: "pause" | "resume" }
  | { readonly type: "speed"; readonly speed: number | null }
  | { readonly type: "killlast"; readonly wave: number; readonly tile: Point; readonly note: string }
  | { readonly type: "lifelose"; readonly wave: number; readonly note: string }
  | { readonly type: "won" | "lost" | "end"; readonly note: string };

/** One line of a log, with its number from 1 and its time in game seconds. `money` is what was held before the command. */
export type LogEvent = LogEntry & { readonly line: number; readonly time: number };

/** One game in a log. */
export interface LoggedGame {
  /** The file that it was read from. */
  readonly file: string;
  /** The level's name, as the log spells it. */
  readonly level: string;
  /** The name in a tilesim log; otherwise the file's name without its folder and extension. */
  readonly player: string;
  /** When it started by the player's clock, such as "2026-11-05T14:02:51", or null if the log does not say. */
  readonly date: string | null;
  /** The hash of the level in a tilesim log, or null in a log from another game. */
  readonly levelHash: string | null;
  /** How it ended, or null if the game was left unfinished or the log stops early. */
  readonly outcome: "won" | "lost" | null;
  /** The time of its latest event, in game seconds. */
  readonly duration: number;
  /** In the order of their lines, the start line included. */
  readonly events: readonly LogEvent[];
}

/** A line that was skipped, or read with doubt. */
export interface LogWarning {
  /** The file that holds the line. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** What is wrong with it. */
  readonly message: string;
}

/** The contents of a log file. */
export interface Log {
  /** Its games, in the file's order. */
  readonly games: readonly LoggedGame[];
  /** Its unknown events, cut lines and other doubts, in the file's order. */
  readonly warnings: readonly LogWarning[];
}

export type Action = LogEvent & { readonly type: "build" | "upgrade" | "sell" };

export function isAction(event: LogEvent): event is Action {
  return event.type === "build" || event.type === "upgrade" || event.type === "sell";
}

export function formatTile({ x, y }: Point): string {
  return `${x}.${y}`;
}
