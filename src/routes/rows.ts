// A map drawn as rows of characters.
import { checkInteger, describe, invalidArgument, isRecord } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import { checkMapSize } from "../support/map.js";
import { MAX_COST } from "./terrain.js";

export function readRows(
  rows: string | readonly string[],
  legend: Readonly<Record<string, number>>,
): { width: number; height: number; costs: Uint8Array } {
  if (!isRecord(legend)) throw invalidArgument("legend", 'an object such as { ".": 1, "#": 0 }', legend);
  const costOf = new Map(Object.entries(legend));
  for (const [letter, cost] of costOf) {
    if ([...letter].length !== 1) throw invalidArgument("A key of the legend", "one character", letter);
    checkInteger(`legend[${describe(letter)}]`, cost, 0, MAX_COST);
  }
  const given = typeof rows === "string" ? rows.split(/\r\n?|\n/) : rows;
  if (!Array.isArray(given) || given.some((row) => typeof row !== "string"))
    throw invalidArgument("rows", "text, or an array of rows", rows);
  // White space that the legend does not name is only layout: indents, and the half steps of a drawing of hexes.
  const lines = given.map((row: string) => row.replace(/\s/g, (space) => (costOf.has(space) ? space : ""))).filter(Boolean);
  const width = [...(lines[0] ?? "")].length;
  checkMapSize(width, lines.length);
  const costs = new Uint8Array(width * lines.length);
  for (const [y, line] of lines.entries()) {
    const letters = [...line];
    if (letters.length !== width)
      throw new TilesimError("INVALID_ARGUMENT", `Row ${y} has ${letters.length} tiles, but row 0 has ${width}.`);
    for (const [x, letter] of letters.entries()) {
      const cost = costOf.get(letter);
      if (cost === undefined)
        throw new TilesimError("INVALID_ARGUMENT", `The legend lacks ${describe(letter)}, which is at x ${x}, y ${y}.`);
      costs[y * width + x] = cost;
    }
  }
  return { width, height: lines.length, costs };
}
