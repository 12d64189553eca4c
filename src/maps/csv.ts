// A table of whole numbers as a map, as spreadsheets and data tools save one.
import Papa from "papaparse";
import { untrimmedLines } from "../movingai/lines.js";
import { describe } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { MAX_SIDE } from "../support/map.js";
import { checkUnpackedSize, MAX_FILE_LENGTH } from "./limits.js";
import { TILE_ID_BITS } from "./tiled/tiles.js";
import { EMPTY, type MapContents, plainLayer, type Reading } from "./types.js";

/** Room for titles, labels and empty margins round the largest map. */
const MAX_CELLS = 2 * MAX_SIDE;
const MAX_LINE_LENGTH = 64 * MAX_SIDE;
/** Fewer may well count up by chance. */
const FEWEST_NUMBERED_COLUMNS = 5;
const DELIMITERS = ["\t", ";", ",", "|"];
/** Stand-ins for cells, below every value that a cell may have. */
const BLANK = -(2 ** 31);
const NOT_WHOLE = BLANK + 1;
const WORDS = BLANK + 2;
const LARGEST_VALUE = 2 ** 31 - 4;
/** No tileset has more tiles, so a huge number with more than this under its flip bits is no tile id. */
const LARGEST_TILE_ID = 2 ** 16;
/** Every flip bit. It marks a flipped tile in a cell, where Tiled's own bits could make a stand-in. */
const FLIPPED = ~TILE_ID_BITS;

interface Row {
  line: number;
  text: string;
  cells: Int32Array;
}

const isBlank = (cell: number): boolean => cell === BLANK;
const isFilled = (cell: number): boolean => cell !== BLANK;

/** Tiled exports a layer to CSV with the flip bits on, as signed numbers. */
function isFlippedTile(value: number): boolean {
  return value === (value | 0) && (value & FLIPPED) !== 0 && (value & TILE_ID_BITS) < LARGEST_TILE_ID;
}

function readCell(cell: string): number {
  if (/^\d{1,8}$/.test(cell)) return Number(cell);
  const text = cell.trim().replace("−", "-");
  if (text === "") return BLANK;
  // "1.000" is a thousand in much of the world.
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return NOT_WHOLE;
  if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) return WORDS;
  const value = Number(text.replace(",", "."));
  if (isFlippedTile(value)) return value | FLIPPED;
  return Number.isInteger(value) && Math.abs(value) <= LARGEST_VALUE ? value : NOT_WHOLE;
}

function splitCells(text: string, delimiter: string | undefined): string[] {
  if (delimiter === undefined) return text.trim().split(/\s+/);
  return Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data[0] ?? [];
}

function commonestDelimiter(lines: readonly string[]): string | undefined {
  const counts = DELIMITERS.map((mark) => lines.filter((line) => line.includes(mark)).length);
  return DELIMITERS[counts.indexOf(Math.max(1, ...counts))];
}

function readRows(text: string, file: string): { rows: Row[]; delimiter?: string } {
  const lines = [];
  for (const line of untrimmedLines(text, file, MAX_FILE_LENGTH)) {
    if (lines.push(line) > MAX_CELLS || line.text.length > MAX_LINE_LENGTH) {
      throw fileError(file, line.line, `the table is too large. The limit is ${MAX_SIDE} tiles a side.`, "LIMIT_EXCEEDED");
    }
  }
  // Papa's own guess goes by the first lines, where a title misleads it.
  const sample = lines.slice(Math.floor((lines.length - 1) / 2)).map((line) => line.text);
  const delimiter = commonestDelimiter(sample.map((line) => line.trim())) ?? commonestDelimiter(sample);
  const rows = lines.map((line) => {
    const cells = splitCells(line.text, delimiter);
    if (cells.length > MAX_CELLS) checkUnpackedSize(file, cells.length, lines.length, 1);
    return { ...line, cells: new Int32Array(cells.map(readCell)) };
  });
  return { rows, delimiter };
}

/** A sheet's rows that hold only tabs look like blank lines, and are rows all the same. */
function withTabRows(rows: Row[], text: string): Row[] {
  const all = [...rows];
  let line = 0;
  for (const [, row] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    if (all.length <= MAX_CELLS && /^\t+$/.test(row)) {
      all.push({ line, text: row, cells: new Int32Array(Math.min(row.length + 1, MAX_CELLS)).fill(BLANK) });
    }
  }
  return all.sort((a, b) => a.line - b.line);
}

const countsUp = (cells: ArrayLike<number>): boolean =>
  cells.length > 1 && (cells[0] === 0 || cells[0] === 1) && Array.from(cells).every((cell, index) => cell === cells[0] + index);

/** Titles and headings hold words and no number. With an empty corner, numbered rows and columns are labels too. */
function findLabels(rows: readonly Row[]): { labelRows: number; labelColumns: number } {
  const firstNumbers = rows.findIndex(({ cells }) => cells.some((cell) => cell > WORDS || cell === NOT_WHOLE));
  if (firstNumbers < 0) return { labelRows: rows.length, labelColumns: 0 };
  const top = rows[firstNumbers].cells;
  const side = (from: number): number[] => rows.slice(from).flatMap(({ cells }) => (cells.some(isFilled) ? [cells[0]] : []));
  const isLabelled = (from: number): boolean => countsUp(side(from)) || side(from).every((cell) => cell === WORDS);
  if (top[0] <= WORDS && countsUp(top.subarray(1)) && isLabelled(firstNumbers + 1)) return { labelRows: firstNumbers + 1, labelColumns: 1 };

  let labelRows = firstNumbers;
  while (labelRows > 0 && rows[labelRows - 1].cells.every(isBlank)) labelRows--;
  const heading = rows[labelRows - 1]?.cells;
  const hasCorner = heading?.length === top.length && isBlank(heading[0]);
  return { labelRows, labelColumns: hasCorner && isLabelled(labelRows) ? 1 : 0 };
}

/** The columns from the first that holds something to the last. */
function filledColumns(rows: readonly Row[], from: number): { left: number; right: number } {
  let [left, right] = [Infinity, 0];
  for (const { cells } of rows) {
    for (let column = from; column < cells.length; column++) {
      if (isBlank(cells[column])) continue;
      left = Math.min(left, column);
      right = Math.max(right, column + 1);
    }
  }
  return { left, right };
}

export function readCsv(text: string, { file, warnings }: Reading): MapContents {
  const { rows: written, delimiter } = readRows(text, file);
  const all = delimiter === "\t" ? withTabRows(written, text) : written;
  const { labelRows, labelColumns } = findLabels(all);
  const body = all.slice(labelRows);
  const filled = body.filter(({ cells }) => cells.some(isFilled));
  if (filled.length === 0) {
    throw fileError(file, undefined, "this is not a map that tilesim reads: Tiled, LDtk, PNG, Moving AI, or a CSV table of numbers.");
  }
  if (labelRows > 0) {
    const column = labelColumns > 0 ? ", and so is the first column" : "";
    warnings.push(`${file}: all above line ${filled[0].line} is taken for headings${column}.`);
  } else if (filled[0].cells.length >= FEWEST_NUMBERED_COLUMNS && countsUp(filled[0].cells)) {
    warnings.push(`${file}:${filled[0].line}: this line is read as tiles. If it only numbers the columns, delete it.`);
  }

  // Empty rows and columns round a full table are margins. In a sheet with empty cells they are part of the map.
  const span = filledColumns(filled, labelColumns);
  const isSparse = filled.some(({ cells }) => cells.subarray(span.left, span.right).includes(BLANK));
  const rows = isSparse ? body : filled;
  const left = isSparse ? labelColumns : span.left;
  const right = isSparse ? Math.max(span.right, Math.min(...rows.map(({ cells }) => cells.length))) : span.right;
  const width = right - left;
  checkUnpackedSize(file, width, rows.length, Int32Array.BYTES_PER_ELEMENT);

  const gap = isSparse ? undefined : body.find(({ line, cells }) => line < filled[filled.length - 1].line && cells.every(isBlank));
  if (gap) warnings.push(`${file}:${gap.line}: empty rows are left out, so the rows below move up. To keep one, fill it in.`);
  if (left > labelColumns) warnings.push(`${file}: the empty columns on the left are left out, so x counts from column ${left + 1}.`);

  const values = new Int32Array(width * rows.length);
  for (const [y, { line, text: row, cells }] of rows.entries()) {
    const wrong = cells.findIndex((cell, column) => column >= left && (cell === WORDS || cell === NOT_WHOLE));
    if (wrong >= 0) {
      const cell = describe(splitCells(row, delimiter)[wrong]);
      throw fileError(file, line, `column ${wrong + 1} must be a plain whole number such as 12 or 1000, but is ${cell}.`);
    }
    if (cells.length < right) {
      const longest = rows.find((other) => other.cells.length >= right);
      throw fileError(file, line, `this row has ${cells.length} cells, but line ${longest?.line} has ${right}.`);
    }
    for (let x = 0; x < width; x++) values[y * width + x] = isBlank(cells[left + x]) ? EMPTY : cells[left + x];
  }
  const flipped = values.findIndex(isFlippedTile);
  if (flipped >= 0) {
    warnings.push(
      `${file}:${rows[Math.floor(flipped / width)].line}: huge numbers are taken for Tiled's flipped tiles, and read as their ids.`,
    );
    for (let tile = flipped; tile < values.length; tile++) if (isFlippedTile(values[tile])) values[tile] &= TILE_ID_BITS;
  }
  return { width, height: rows.length, layers: [plainLayer("cells", "numbers", values)] };
}
