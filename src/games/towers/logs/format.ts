import { checkOptions, invalidArgument } from "../../../support/checks.js";
import type { TowersEvent } from "../commands.js";
import { TowersGame } from "../game.js";
import { levelHash } from "../level.js";
import { TICKS_PER_SECOND } from "../settings.js";
import { FORMAT_EVENT, formatTile, LOG_VERSION } from "./events.js";
import { twoDigits } from "./fields.js";

const LONGEST_NAME = 100;

/** What a log says that the game does not know. */
export interface LogHeading {
  /** Who played. */
  player: string;
  /** When the game started. It is written in local time. */
  date: Date;
}

/** The format has no escapes, so a name gives up its semicolons and line ends. */
function asField(name: string): string {
  const plain = name.replaceAll(";", ",").replace(/[\s\p{Cc}]+/gu, " ");
  return [...plain.trim()].slice(0, LONGEST_NAME).join("").trim() || "unnamed";
}

function formatDate(date: Date): string {
  const day = [date.getMonth() + 1, date.getDate()].map(twoDigits).join("/");
  const clock = [date.getHours(), date.getMinutes(), date.getSeconds()].map(twoDigits).join(":");
  return `${day}/${String(date.getFullYear()).padStart(4, "0")} ${clock}`;
}

function fieldsOf(event: TowersEvent): (string | number)[] {
  switch (event.type) {
    case "build":
      return ["build", event.tower, formatTile(event), event.money];
    case "upgrade":
    case "sell":
      return [event.type, formatTile(event), event.money];
    case "call-wave":
      return ["callwave", `wave${event.wave}`];
    case "wave-start":
      return ["wavestart", `wave${event.wave}`];
    case "pause":
      return ["pause", event.paused ? "on" : "off"];
    case "speed":
      return ["speed", event.speed];
    case "last-kill":
      return ["killlast", `wave${event.wave}`, formatTile(event), event.bounty];
    case "life-lost":
      return ["lifelose", `wave${event.wave}`, event.lives];
    case "won":
      return ["win"];
    case "lost":
      return ["loss"];
  }
}

/** The log of a game so far, whoever played it. Logs may be joined into one file. */
export function formatLog(game: TowersGame, heading: LogHeading): string {
  if (!(game instanceof TowersGame)) throw invalidArgument("The first argument of formatLog", "a TowersGame", game);
  const { player, date } = checkOptions("formatLog's heading", heading, ["player", "date"]);
  if (typeof player !== "string") throw invalidArgument("player", "a string", player);
  if (!(date instanceof Date) || Number.isNaN(date.getTime())) throw invalidArgument("date", "a valid Date", date);
  const level = asField(game.level.name);
  const line = (tick: number, fields: (string | number)[]): string =>
    `${[level, (tick / TICKS_PER_SECOND).toFixed(2), ...fields].join("; ")};\n`;
  return [
    `${level} start; ${formatDate(date)};\n`,
    line(0, [FORMAT_EVENT, LOG_VERSION, asField(player), levelHash(game.level)]),
    ...game.events.map((event) => line(event.tick, fieldsOf(event))),
    line(game.tick, ["end"]),
  ].join("");
}
