// A Grid save: its shape and moves, then by turns some costs as plain bytes and a run of one cost.
// Version 2 adds the other rules, the links and the occupied tiles. It is written only for a grid that has some.
import { readShape, writeShape } from "../geometry/shape.js";
import { ByteReader, ByteWriter, type SaveFormat } from "../support/bytes.js";
import type { Editor, Furniture } from "./editor.js";
import { MAX_LINK_COST, MAX_LINKS } from "./links.js";
import { CUT_CORNERS, DIAGONAL_COSTS } from "./rules.js";
import { MAX_COST, spotAt } from "./terrain.js";
import type { GridOptions } from "./types.js";

const FORMAT: SaveFormat = { name: "Grid save", magic: "TSGR", version: 2 };
/** A shorter run of one cost takes less room as plain bytes. */
const SHORTEST_RUN = 4;

export function writeGrid({ router: { terrain }, furniture }: Editor): Uint8Array<ArrayBuffer> {
  const { costs, rules } = terrain;
  const { geometry, diagonalCost, cutCorners } = rules;
  const { links, occupied } = furniture;
  const extended = !!geometry.hex || diagonalCost !== Math.SQRT2 || cutCorners !== "never" || links.length + occupied.length > 0;
  const writer = new ByteWriter({ ...FORMAT, version: extended ? 2 : 1 });
  writeShape(writer, geometry, extended);
  writer.uint(+(geometry.moves === 8));
  if (extended && geometry.moves === 8) {
    writer.uint(DIAGONAL_COSTS.indexOf(diagonalCost));
    writer.uint(CUT_CORNERS.indexOf(cutCorners));
  }
  for (let written = 0, run = 0, end = 0; end < costs.length; run = end) {
    while (costs[end] === costs[run]) end++;
    if (end - run < SHORTEST_RUN && end < costs.length) continue;
    writer.bytes(costs.subarray(written, run));
    writer.uint(end - run);
    writer.uint(costs[run]);
    written = end;
  }
  if (extended) {
    writer.uint(links.length);
    for (const { from, to, cost } of links) for (const value of [terrain.tile(from), terrain.tile(to), cost]) writer.uint(value);
    writer.uint(occupied.length);
    for (const tile of occupied) writer.uint(tile);
  }
  return writer.finish();
}

function readFurniture(reader: ByteReader, width: number, tiles: number): Furniture {
  const readSpot = (field: string): number => {
    const tile = reader.uint(field, 0, tiles - 1);
    return spotAt(tile % width, Math.floor(tile / width));
  };
  const links = Array.from({ length: reader.uint("number of links", 0, Math.min(MAX_LINKS, reader.remaining)) }, () => {
    const link = { from: readSpot("link's start"), to: readSpot("link's end"), cost: reader.uint("link's cost", 0, MAX_LINK_COST) };
    if (link.from === link.to) throw reader.damaged("a link leads from a tile to itself");
    return link;
  });
  const length = reader.uint("number of occupied tiles", 0, reader.remaining);
  return { links, occupied: Array.from({ length }, () => reader.uint("occupied tile", 0, tiles - 1)) };
}

export function readGrid(bytes: Uint8Array): { options: GridOptions; furniture: Furniture } {
  const reader = new ByteReader(FORMAT, bytes);
  const extended = reader.version > 1;
  const shape = readShape(reader, extended);
  const moves = reader.uint("choice of moves", 0, shape.hex ? 0 : 1) ? 8 : 4;
  const choose = <Choice>(field: string, choices: readonly Choice[]): Choice | undefined =>
    extended && moves === 8 ? choices[reader.uint(field, 0, choices.length - 1)] : undefined;
  const diagonalCost = choose("cost of a diagonal", DIAGONAL_COSTS);
  const cutCorners = choose("rule for corners", CUT_CORNERS);
  const costs = new Uint8Array(shape.width * shape.height);
  for (let tile = 0; tile < costs.length; ) {
    const mixed = reader.bytes("costs");
    const run = tile + mixed.length;
    const end = run + reader.uint("length of a run", 1, costs.length - run);
    costs.set(mixed, tile);
    costs.fill(reader.uint("cost", 0, MAX_COST), run, end);
    tile = end;
  }
  const furniture = extended ? readFurniture(reader, shape.width, costs.length) : { links: [], occupied: [] };
  reader.finish();
  return { options: { ...shape, moves, diagonalCost, cutCorners, costs }, furniture };
}
