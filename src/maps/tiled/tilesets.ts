// What a map's tilesets say about each global tile id.
import { describe, isRecord } from "../../support/checks.js";
import { fileError } from "../../support/errors.js";
import { MAX_COST } from "../cost-table.js";
import { checkFields, openLinked } from "../files.js";
import type { Reading } from "../types.js";
import { TILESET, type TiledMap, type TiledTile } from "./schema.js";
import { parseTiledFile } from "./xml.js";

export interface Tilesets {
  names: Map<number, string>;
  costs: Map<number, number>;
  /** Where each tileset anchors its tile objects, from the highest ids down. */
  alignments: { firstgid: number; alignment: string }[];
}

/** Tiled's own tiles for automapping rules, which are in no file. */
const BUILT_IN = /^(qrc)?:\//;

/** NaN for a `cost` that no grid can hold. That is an error only once a route depends on it, since a game may mean a price. */
function costOf({ properties }: TiledTile): number | undefined {
  const property = (wanted: string): string | undefined =>
    properties.flatMap(({ name, value }) => (name.trim().toLowerCase() === wanted && !isRecord(value) ? [`${value}`.trim()] : []))[0];
  const [collides, cost] = [property("collides"), property("cost")];
  if (/^(true|1|yes)$/i.test(collides ?? "")) return 0;
  if (!cost) return collides === undefined ? undefined : 1;
  return Number.isInteger(+cost) && +cost >= 0 && +cost <= MAX_COST ? +cost : Number.NaN;
}

export function readTilesets(map: TiledMap, reading: Reading): Tilesets {
  const tilesets: Tilesets = { names: new Map(), costs: new Map(), alignments: [] };
  const entries = [...map.tilesets].sort((a, b) => b.firstgid - a.firstgid);
  for (const [index, entry] of entries.entries()) {
    const { firstgid, source } = entry;
    const linked = source && !BUILT_IN.test(source) ? openLinked("tileset", source, reading) : undefined;
    const fields = linked ? parseTiledFile(linked, "tileset") : entry;
    if (linked && isRecord(fields) && "layers" in fields) throw fileError(linked.file, undefined, "this is a map, and not a tileset.");
    const tileset = checkFields(TILESET, fields, linked?.file ?? `${reading.file}, tileset ${describe(entry.name ?? firstgid)}`);
    tilesets.alignments.push({ firstgid, alignment: tileset.objectalignment });
    for (const tile of [...tileset.tiles, ...tileset.tileproperties]) {
      const id = firstgid + tile.id;
      // A tileset that has grown since the map was saved reaches into the ids of the next.
      if (index > 0 && id >= entries[index - 1].firstgid) continue;
      const cost = costOf(tile);
      if (cost !== undefined) tilesets.costs.set(id, cost);
      if (tile.type || tile.class) tilesets.names.set(id, tile.type || tile.class);
    }
  }
  return tilesets;
}
