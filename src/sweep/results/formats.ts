// The two ways to write a row. In both, a line end outside quotes marks a whole row.

import { extname } from "node:path";
import Papa from "papaparse";
import { isRecord } from "../../support/checks.js";
import { fileError } from "../../support/errors.js";
import { escapeControls } from "../../support/escape.js";
import type { Fields } from "../fields.js";
import type { CellType } from "../games/game.js";

/** The names of a file's columns, in order, with the type of those that are read back. */
export type Columns = Record<string, CellType | "any">;

export interface RowFormat {
  /** The line before the first row, if the format has one. */
  header?: string;
  /** Whether a line end between double quotes belongs to the row. */
  quotesSpanLines?: boolean;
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

const DIALECT = { delimiter: ",", newline: "\n" } as const;
/** Some spreadsheets also part cells at semicolons and tabs. */
const WRITING = { ...DIALECT, escapeFormulae: LIKE_FORMULA, quotes: (cell: unknown) => typeof cell === "string" && /[;\t]/.test(cell) };

function toCell(value: unknown): unknown {
  if (typeof value === "string") return value.replace(/[^\r]+/g, escapeControls);
  return typeof value === "object" && value !== null ? JSON.stringify(value) : value;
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
    quotesSpanLines: true,
    format: (row) => Papa.unparse([Object.values(row).map(toCell)], WRITING),
    parse(line) {
      const { data, errors } = Papa.parse<string[]>(line, DIALECT);
      if (errors.length > 0 || data.length !== 1) return undefined;
      return Object.fromEntries(types.map(([name, type], column) => [name, parseCell(data[0][column], type)]));
    },
  };
}

export function formatFor(path: string, columns: Columns): RowFormat {
  const extension = extname(path).toLowerCase();
  if (extension === ".csv") return csv(columns);
  if (extension === ".jsonl" || extension === ".ndjson") return jsonLines;
  throw fileError(path, undefined, "the name of a results file must end in .jsonl or .csv.", "INVALID_ARGUMENT");
}
