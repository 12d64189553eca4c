import { escapeControls } from "../../support/escape.js";

export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;

export function print(text = ""): void {
  process.stdout.write(`${escapeControls(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printWarning(text: string): void {
  process.stderr.write(`warning: ${escapeControls(text)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`error: ${escapeControls(text)}\n`);
}

const WIDE = /[\p{Script=Han}\p{Script=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/gu;

/** A terminal gives East Asian letters and emoji two columns, and accents none. */
const columnsOf = (text: string): number => text.replace(/\p{Mn}/gu, "").replace(WIDE, "..").length;

/** Lines up rows under a header. A column whose cells all start like numbers is set to the right. */
export function formatTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const columns = header.map((title, column) => {
    const cells = rows.map((row) => row[column] ?? "");
    return {
      width: cells.reduce((widest, cell) => Math.max(widest, columnsOf(cell)), columnsOf(title)),
      numeric: cells.every((cell) => /^([-+−<>~]?\d|[-–]?$)/.test(cell)),
    };
  });
  const line = (row: readonly string[]): string =>
    columns
      .map(({ width, numeric }, column) => {
        const cell = row[column] ?? "";
        const padding = " ".repeat(width - columnsOf(cell));
        return numeric ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd();
  return [header, ...rows].map(line).join("\n");
}
