// Readers of single fields. Each gives null for text that is not of its kind.
import type { Point } from "../../../index.js";

/** Games write numbers in the player's locale, so a comma may stand for the point. */
export function readSeconds(text: string): number | null {
  return /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : null;
}

/** Two whole numbers, never one: 6.10 is not 6.1. A creep may die just off the map. */
export function readTile(text: string): Point | null {
  const match = /^(-?\d{1,6}) ?[.,] ?(-?\d{1,6})$/.exec(text);
  return match && { x: Number(match[1]), y: Number(match[2]) };
}

export function readMoney(text: string): number | null {
  return /^-?\d{1,16}(\.\d+|,\d\d?)?$/.test(text) ? Number(text.replace(",", ".")) : null;
}

export function readWave(text: string): number | null {
  const match = /^(?:w|wave)?[ _#-]{0,2}(\d{1,6})$/i.exec(text);
  return match && Number(match[1]);
}

export function readSpeed(text: string): number | null {
  return /^normal$/i.test(text) ? 1 : readMoney(text.replace(/^[x×] ?| ?[x×]$/i, ""));
}

const MONTH_FIRST = /^(?<month>\d\d?)[/.-](?<day>\d\d?)[/.-](?<year>\d{4}|\d\d)(?!\d)/;
const YEAR_FIRST = /^(?<year>\d{4})[/.-](?<month>\d\d?)[/.-](?<day>\d\d?)/;
const CLOCK = /^(?:[\s,;T]+(\d\d?):(\d\d?)(?::(\d\d?)(?:\.\d+)?)?\s*(?:([ap])\.? ?m\.?)?)?$/i;

/** A date with a 12- or 24-hour time, as "2026-11-05T14:02:51". Logs name no time zone, so none is applied. */
export function readDate(text: string): string | null {
  const calendar = MONTH_FIRST.exec(text) ?? YEAR_FIRST.exec(text);
  const clock = calendar && CLOCK.exec(text.slice(calendar[0].length));
  if (!calendar?.groups || !clock) return null;
  const { year, month, day } = calendar.groups;
  const [, hour = "0", minute = "0", second = "0", half] = clock;
  if (half && Number(hour) > 12) return null;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hour;
  const date = `${year.padStart(4, "20")}-${twoDigits(month)}-${twoDigits(day)}T${[hours, minute, second].map(twoDigits).join(":")}`;
  // Date takes 30 February for 2 March, which the way back shows.
  return new Date(`${date}Z`).toJSON()?.startsWith(date) ? date : null;
}

export function twoDigits(value: number | string): string {
  return String(value).padStart(2, "0");
}
