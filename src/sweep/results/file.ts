// A results file only ever grows by the next run's row, so at any moment it is the start of the finished file.
// That is all the state a sweep has: to resume, check the rows that are there and go on after the last whole one.
import { closeSync, constants, ftruncateSync, openSync, statSync, writeSync } from "node:fs";
import manifest from "../../../package.json" with { type: "json" };
import type { TilesimError } from "../../index.js";
import { checkWritable, systemError } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import type { Fields } from "../fields.js";
import type { Cells, CellType } from "../games/game.js";
import type { Outcome } from "../job.js";
import type { Plan } from "../plan.js";
import { type Columns, formatFor, type RowFormat } from "./formats.js";
import { type Line, readLines } from "./lines.js";

const VERSION = 1;
/** Without it, Excel reads CSV in the system's legacy code page. */
const BYTE_ORDER_MARK = "\uFEFF";
const SOURCE = /^([0-9a-f]+)-([0-9a-f]+)$/;
const NOT_RESULTS = "this is not a sweep's results, or another program, such as a spreadsheet, has rewritten them.";

function columnsOf({ spec, game }: Plan): Columns {
  const varied = Object.fromEntries(spec.axes.map(({ name }) => [name, "any" as const]));
  return { version: "number", source: "string", run: "number", release: "any", seed: "any", ...varied, ...game.columns, error: "string" };
}

function hasType(value: unknown, type: CellType): boolean {
  return type === "number-or-null" ? value === null || typeof value === "number" : typeof value === type;
}

export class ResultsFile {
  /** How many runs, from the first, have their row. */
  rows = 0;
  readonly #path: string;
  readonly #plan: Plan;
  readonly #format: RowFormat;
  readonly #onRow: (outcome: Outcome) => void;
  /** The bytes up to the end of the last whole row. */
  #length = 0;
  #descriptor: number | undefined;

  /** Reads the rows that are there, and changes nothing. `onRow` is told of each of them, and of each that is added later. */
  constructor(path: string, plan: Plan, onRow: (outcome: Outcome) => void) {
    this.#path = path;
    this.#plan = plan;
    this.#onRow = onRow;
    this.#format = formatFor(path, columnsOf(plan));
    checkWritable(path);
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing && !existing.isFile()) throw this.#refusal(undefined, "it is not a plain file, so a sweep could not resume from it.");
    if (existing) this.#readAll();
  }

  /** Adds the row of the next run. */
  append(outcome: Outcome): void {
    const { header } = this.#format;
    const line = this.#format.format(this.#nextRow(outcome));
    const bytes = Buffer.from(`${header && this.rows === 0 ? `${BYTE_ORDER_MARK}${header}\n` : ""}${line}\n`);
    try {
      this.#descriptor ??= this.#openAtEnd();
      // Writing at a position, not at the end, means that a sweep started twice writes the same bytes to the same place.
      for (let done = 0; done < bytes.length; ) done += writeSync(this.#descriptor, bytes, done, bytes.length - done, this.#length + done);
    } catch (error) {
      throw systemError("write", this.#path, error);
    }
    this.#accept(outcome, this.#length + bytes.length);
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #openAtEnd(): number {
    const descriptor = openSync(this.#path, constants.O_WRONLY | constants.O_CREAT);
    ftruncateSync(descriptor, this.#length);
    return descriptor;
  }

  #accept(outcome: Outcome, length: number): void {
    this.rows++;
    this.#length = length;
    this.#onRow(outcome);
  }

  /** The columns that open the next row, whatever its outcome and whichever release writes it. */
  #nextStamp(): Fields {
    return { version: VERSION, source: this.#plan.source, run: this.rows + 1 };
  }

  #nextRow(outcome: Outcome): Fields {
    const [plan, run] = [this.#plan, this.rows + 1];
    const [cells, error]: [Cells, string | null] = "cells" in outcome ? [outcome.cells, null] : [{}, outcome.error];
    const results = Object.fromEntries(Object.keys(plan.game.columns).map((name) => [name, cells[name] ?? null]));
    return { ...this.#nextStamp(), release: manifest.version, seed: plan.seedOf(run), ...plan.valuesOf(run), ...results, error };
  }

  #readAll(): void {
    let header: Line | undefined;
    for (const line of readLines(this.#path, this.#format.quotesSpanLines)) {
      if (line.text === "") continue;
      const isHeader = this.#format.header !== undefined && !header;
      if (line.end === undefined) this.#checkCutLine(line, isHeader);
      else if (isHeader) header = line;
      else this.#accept(this.#readRow(line, header), line.end);
    }
    this.#checkHeader(header);
  }

  #checkHeader(header: Line | undefined): void {
    if (header && header.text !== this.#format.header) throw this.#refusal(header.number, NOT_RESULTS);
  }

  /** A last line with no end will be written over, so it must be the start of what this sweep would write there. */
  #checkCutLine({ text, number }: Line, isHeader: boolean): void {
    const expected = isHeader ? (this.#format.header as string) : this.#format.format(this.#nextStamp()).replace(/}$/, "");
    // A stray quote makes one line of all the rows after it, and those must not be lost.
    if (text.includes(`\n${VERSION},${this.#plan.source},`)) throw this.#refusal(number, "a quote in this row is never closed.");
    // After a power cut, a file may end in zeros where its last bytes never reached the disk.
    const written = this.rows > 0 ? text.split("\0", 1)[0] : text;
    if (expected.startsWith(written) || (!isHeader && written.startsWith(`${expected},`))) return;
    throw this.#refusal(number, NOT_RESULTS);
  }

  #readRow({ text, number }: Line, header: Line | undefined): Outcome {
    const row = this.#format.parse(text) ?? {};
    // A changed spec may also change the header, and its row tells more.
    this.#checkSource(row, number);
    this.#checkHeader(header);
    if (this.rows === this.#plan.runs) throw this.#refusal(number, "this row comes after the sweep's last run.");
    if (row.run !== this.rows + 1) throw this.#refusal(number, `run ${this.rows + 1} should be here. Rows were sorted, added or removed.`);
    if (typeof row.error === "string") return { error: row.error };
    const damaged =
      row.error === null ? Object.entries(this.#plan.game.columns).find(([name, type]) => !hasType(row[name], type))?.[0] : "error";
    if (damaged) throw this.#refusal(number, `the column ${damaged} is missing from this row, or damaged.`);
    return { cells: row as Cells };
  }

  #checkSource({ version, source }: Fields, line: number): void {
    if (version === VERSION && source === this.#plan.source) return;
    const hashes = typeof source === "string" ? SOURCE.exec(source) : null;
    if (hashes && typeof version === "number" && version > VERSION) {
      const problem = `these results have version ${version}, and this release reads up to ${VERSION}. Update tilesim.`;
      throw fileError(this.#path, line, problem, "UNSUPPORTED_VERSION");
    }
    if (!hashes || version !== VERSION) throw this.#refusal(line, NOT_RESULTS);
    const isSameSpec = this.#plan.source.startsWith(`${hashes[1]}-`);
    const cause = isSameSpec ? "a level or card file that has changed since" : "another spec, or before this one changed";
    throw this.#refusal(line, `these results were made from ${cause}.`);
  }

  #refusal(line: number | undefined, problem: string): TilesimError {
    return fileError(this.#path, line, `${problem} The file is untouched. Give another --out, or delete it to start afresh.`);
  }
}
