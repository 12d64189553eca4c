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

/** Lines up rows under a header. A column whose cells all start like numbers is set to the right. */
export function formatTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const columns = header.map((title, column) => {
    const cells = rows.map((row) => row[column] ?? "");
    return {
      width: cells.reduce((widest, cell) => Math.max(widest, cell.length), title.length),
      numeric: cells.every((cell) => /^([-+−<>~]?\d|[-–]?$)/.test(cell)),
    };
  });
  const line = (row: readonly string[]): string =>
    columns
      .map(({ width, numeric }, column) => (numeric ? (row[column] ?? "").padStart(width) : (row[column] ?? "").padEnd(width)))
      .join("  ")
      .trimEnd();
  return [header, ...rows].map(line).join("\n");
}
