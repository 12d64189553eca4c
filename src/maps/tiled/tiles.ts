// A layer's or a chunk's tiles, from each of Tiled's encodings.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { describe } from "../../support/checks.js";
import { unpack } from "../unpack.js";
import type { TiledChunk, TiledLayer } from "./schema.js";

/** The four bits above a global tile id flip and turn the tile. */
export const TILE_ID_BITS = 0x0fffffff;

function* idsInText(text: string, encoding: TiledLayer["encoding"]): Generator<unknown> {
  const asId = (field: string): unknown => (/^-?\d+$/.test(field) ? Number(field) : field);
  if (encoding === "csv") for (const [field] of text.matchAll(/[^\s,]+/g)) yield asId(field);
  else for (const [tag] of text.matchAll(/<tile\b[^<>]*>/g)) yield asId(/\sgid\s*=\s*["']([^"']*)/.exec(tag)?.[1] ?? "0");
}

/** Global tile ids row by row, without their flip bits. Throws an Error whose message is a clause about the data. */
export function decodeTiles({ width, height, data }: TiledChunk, { encoding, compression }: TiledLayer): Int32Array {
  const tiles = new Int32Array(width * height);
  if (typeof data === "string" && encoding === "base64") {
    const bytes = unpack(fromBase64(data.replace(/\s+/g, "")), compression, tiles.byteLength);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let tile = 0; tile < tiles.length; tile++) tiles[tile] = view.getUint32(4 * tile, true) & TILE_ID_BITS;
    return tiles;
  }
  if (typeof data !== "string" && !Array.isArray(data)) throw new Error(`its data is ${describe(data)}`);
  let count = 0;
  for (const id of typeof data === "string" ? idsInText(data, encoding) : data) {
    // Some exporters write a flipped tile as a signed number.
    if (typeof id !== "number" || (id !== id >>> 0 && id !== (id | 0))) throw new Error(`${describe(id)} is not a tile id`);
    tiles[count++] = id & TILE_ID_BITS;
  }
  if (count !== tiles.length) throw new Error(`it has ${count} tiles, but its size is ${width}×${height}`);
  return tiles;
}
