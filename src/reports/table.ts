import stringWidth from "string-width";

/** Whether a cell starts like a number, or stands for a missing one. */
export const looksNumeric = (cell: string): boolean => /^([-+−<>~]?\d|[-–]?$)/.test(cell);

/** Lines up rows under a header. A column whose cells all start like numbers is set to the right. */
export function formatTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const columns = header.map((title, column) => {
    const cells = rows.map((row) => row[column] ?? "");
    return {
      width: cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), stringWidth(title)),
      numeric: cells.every(looksNumeric),
    };
  });
  const line = (row: readonly string[]): string =>
    columns
      .map(({ width, numeric }, column) => {
        const cell = row[column] ?? "";
        const padding = " ".repeat(width - stringWidth(cell));
        return numeric ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd();
  return [header, ...rows].map(line).join("\n");
}
