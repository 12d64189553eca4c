// The two ways to write a row. In both, a row is exactly one line, so a line end marks a whole row.

import { extname } from "node:path";
import { isRecord } from "../../../support/checks.js";
import { fileError } from "../../../support/errors.js";
import { escapeControls } from "../../../support/escape.js";
import type { Fields } from "../fields.js";
import type { CellType } from "../games/game.js";

/** The names of a file's columns, in order, with the type of those that are read back. */
export type Columns = Record<string, CellType | "any">;

export interface RowFormat {
  /** The line before the first row, if the format has one. */
  header?: string;
  format(row: Fields): string;
  /** Undefined for a line that is not a row. */
  parse(line: string): Fields | undefined;
}

const jsonLines: RowFormat = {
  format: (row) => JSON.stringify(row),
  parse(line) {
    try {
      const row: unknown = JSON.parse(line);
      return isRecord(row) ? row : undefined;
    } catch {
      return undefined;
    }
  },
};

/** A spreadsheet would run such text, unless an apostrophe comes first. */
const LIKE_FORMULA = /^\s*[=+\-@]/;

function formatCell(value: unknown): string {
  if (value === null) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const oneLine = escapeControls(typeof value === "string" ? value : JSON.stringify(value)).replace(/[\n\t]/g, " ");
  const text = LIKE_FORMULA.test(oneLine) ? `'${oneLine}` : oneLine;
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Undefined when a quote is left open. */
function splitCells(line: string): string[] | undefined {
  const cells: string[] = [];
  let [start, isQuoted] = [0, false];
  for (let at = 0; at <= line.length; at++) {
    if (line[at] === '"') isQuoted = !isQuoted;
    if (isQuoted || (at < line.length && line[at] !== ",")) continue;
    cells.push(line[start] === '"' ? line.slice(start + 1, at - 1).replaceAll('""', '"') : line.slice(start, at));
    start = at + 1;
  }
  return isQuoted ? undefined : cells;
}

/** Text that is not of its column's type stays text, for the caller to refuse. */
function parseCell(text: string | undefined, type: Columns[string]): unknown {
  if (!text) return text === undefined ? undefined : null;
  if (type.startsWith("number") && Number.isFinite(Number(text))) return Number(text);
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return text.startsWith("'") && LIKE_FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

function csv(columns: Columns): RowFormat {
  const types = Object.entries(columns);
  return {
    header: Object.keys(columns).join(","),
    format: (row) => Object.values(row).map(formatCell).join(","),
    parse(line) {
      const cells = splitCells(line);
      return cells && Object.fromEntries(types.map(([name, type], column) => [name, parseCell(cells[column], type)]));
    },
  };
}

export function formatFor(path: string, columns: Columns): RowFormat {
  const extension = extname(path).toLowerCase();
  if (extension === ".csv") return csv(columns);
  if (extension === ".jsonl" || extension === ".ndjson") return jsonLines;
  throw fileError(path, undefined, "the name of a results file must end in .jsonl or .csv.", "INVALID_ARGUMENT");
}
