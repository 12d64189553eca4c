// A Grid save: width, height, wrap and moves, then by turns some costs as plain bytes and a run of one cost.
import { ByteReader, ByteWriter, type SaveFormat } from "../support/bytes.js";
import { MAX_SIDE, WRAPS } from "../support/map.js";
import { MAX_COST } from "./terrain.js";
import type { GridOptions } from "./types.js";

const FORMAT: SaveFormat = { name: "Grid save", magic: "TSGR", version: 1 };
/** A shorter run of one cost takes less room as plain bytes. */
const SHORTEST_RUN = 4;

type SavedGrid = Required<GridOptions> & { costs: Uint8Array };

export function writeGrid({ width, height, wrap, moves, costs }: SavedGrid): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter(FORMAT);
  for (const value of [width, height, WRAPS.indexOf(wrap), +(moves === 8)]) writer.uint(value);
  for (let written = 0, run = 0, end = 0; end < costs.length; run = end) {
    while (costs[end] === costs[run]) end++;
    if (end - run < SHORTEST_RUN && end < costs.length) continue;
    writer.bytes(costs.subarray(written, run));
    writer.uint(end - run);
    writer.uint(costs[run]);
    written = end;
  }
  return writer.finish();
}

export function readGrid(bytes: Uint8Array): SavedGrid {
  const reader = new ByteReader(FORMAT, bytes);
  const width = reader.uint("width", 1, MAX_SIDE);
  const height = reader.uint("height", 1, MAX_SIDE);
  const wrap = WRAPS[reader.uint("wrap", 0, WRAPS.length - 1)];
  const moves = reader.uint("choice of moves", 0, 1) ? 8 : 4;
  const costs = new Uint8Array(width * height);
  for (let tile = 0; tile < costs.length; ) {
    const mixed = reader.bytes("costs");
    const run = tile + mixed.length;
    const end = run + reader.uint("length of a run", 1, costs.length - run);
    costs.set(mixed, tile);
    costs.fill(reader.uint("cost", 0, MAX_COST), run, end);
    tile = end;
  }
  reader.finish();
  return { width, height, wrap, moves, costs };
}
