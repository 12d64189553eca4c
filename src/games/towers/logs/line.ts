// One line of a log, read without regard to its neighbours. It is either "LEVEL start; DATE;" or "LEVEL; TIME; EVENT; FIELD; …".
import { describe } from "../../../support/checks.js";
import type { LogEntry } from "./events.js";
import { readDate, readMoney, readSeconds, readSpeed, readTile, readWave } from "./fields.js";
import { eventType, isPauseToggle } from "./spellings.js";

/** A day of play. Anything later is a damaged number. */
const MAX_SECONDS = 86_400;
const MAX_LINE_LENGTH = 10_000;
export const CUT_SHORT = "this line is cut short";

export interface Line {
  level: string;
  /** Null on a line that has a date in its place. */
  time: number | null;
  entry: LogEntry;
  /** A bare "pause", which some games write both to stop and to go on. */
  toggles?: boolean;
  /** A doubt that does not spoil the event. */
  warning?: string;
}

/** Why a line was skipped. */
export type Problem = string;

function wrongField(what: string, text: string | undefined): Problem {
  return text === undefined ? CUT_SHORT : `expected ${what}, but found ${describe(text)}`;
}

function readAction(type: "build" | "upgrade" | "sell", fields: readonly string[]): LogEntry | Problem {
  // Some games name the tower in an upgrade or a sale too.
  const named = type === "build" || (fields.length > 2 && !readTile(fields[0]));
  const [tileText, moneyText] = fields.slice(named ? 1 : 0);
  if (moneyText === undefined) return CUT_SHORT;
  const tile = readTile(tileText);
  const money = readMoney(moneyText);
  if (!tile) return wrongField("a tile such as 6.2", tileText);
  if (money === null) return wrongField("an amount of money", moneyText);
  return type === "build" ? { type, tower: fields[0], tile, money } : { type, tile, money };
}

function readCheckpoint(type: "killlast" | "lifelose", fields: readonly string[], rest: (from: number) => string): LogEntry | Problem {
  if (fields.length < (type === "killlast" ? 3 : 2)) return CUT_SHORT;
  const wave = readWave(fields[0]);
  if (wave === null) return wrongField("a wave such as wave1", fields[0]);
  if (type === "lifelose") return { type, wave, note: rest(1) };
  const tile = readTile(fields[1]);
  return tile ? { type, wave, tile, note: rest(2) } : wrongField("a tile such as 6.2", fields[1]);
}

function readFormat([version, player, levelHash]: readonly string[]): LogEntry | Problem {
  if (version === undefined || !/^[1-9]\d{0,8}$/.test(version)) return wrongField("a version such as 1", version);
  return { type: "format", version: Number(version), player: player ?? "", levelHash: levelHash ?? "" };
}

/** `rawFields` keep their spaces, because a checkpoint's last field may be anything, semicolons included. */
function readEntry(name: string, rawFields: readonly string[]): LogEntry | Problem {
  const fields = rawFields.map((field) => field.trim());
  const rest = (from: number): string => rawFields.slice(from).join(";").trim();
  const numberInName = /\d[\d.,]*/.exec(name)?.[0] ?? "";
  const type = eventType(name, fields[0] ?? numberInName);
  switch (type) {
    case "build":
    case "upgrade":
    case "sell":
      return readAction(type, fields);
    case "killlast":
    case "lifelose":
      return readCheckpoint(type, fields, rest);
    case "format":
      return readFormat(fields);
    case "wave-start":
    case "call-wave": {
      // A bare number after a call may be its bonus.
      const spelt = fields.find((field) => /^w/i.test(field)) ?? (type === "wave-start" ? fields[0] : undefined);
      return { type, wave: readWave(spelt ?? numberInName) };
    }
    case "speed":
      return { type, speed: readSpeed(fields.at(-1) ?? numberInName) };
    case "pause":
    case "resume":
      return { type };
    case "start":
      return { type, date: readDate(rest(0)) };
    case "won":
    case "lost":
    case "end":
      return { type, note: rest(0) };
    case undefined:
      return `unknown event ${describe(name)}`;
  }
}

/** "LEVEL start; DATE;", or its twins for the end and the result. */
function readDatedLine(head: string, rawFields: readonly string[]): Line | Problem {
  const [, level = "", name = ""] = /^(.*\S)\s+(\S+)$/s.exec(head) ?? [];
  const entry = readEntry(name, rawFields);
  if (typeof entry === "string" || !["start", "end", "won", "lost"].includes(entry.type)) {
    return rawFields.length < 2 ? CUT_SHORT : wrongField("a time in seconds", rawFields[0].trim());
  }
  if (entry.type !== "start" || entry.date !== null) return { level, time: null, entry };
  const warning = `expected a date with the month first, such as 11/25/2026 14:02:51, but found ${describe(rawFields.join(";").trim())}`;
  return { level, time: null, entry, warning };
}

export function readLine(text: string): Line | Problem {
  if (text.length > MAX_LINE_LENGTH) return `this line is longer than the limit of ${MAX_LINE_LENGTH} characters`;
  if (!text.includes(";")) return "this line is cut short, or is not an event";
  const [head, ...rawFields] = text.replace(/;$/, "").split(";");
  const level = head.trim();
  const time = readSeconds(rawFields[0]?.trim() ?? "");
  if (time === null) return readDatedLine(level.replace(/\s+/g, " "), rawFields);
  if (time < 0 || time > MAX_SECONDS) return wrongField(`a time from 0 to ${MAX_SECONDS} seconds`, rawFields[0].trim());
  if (rawFields.length < 2) return CUT_SHORT;
  const name = rawFields[1].trim();
  const entry = readEntry(name, rawFields.slice(2));
  if (typeof entry === "string") return entry;
  return { level: level.replace(/\s+/g, " "), time, entry, toggles: entry.type === "pause" && isPauseToggle(name, rawFields[2]?.trim()) };
}
