// Tiled maps. The formats' reference is https://doc.mapeditor.org/en/stable/reference/tmx-map-format/.
import type { HexLayout, Point } from "../../index.js";
import { describe, isRecord } from "../../support/checks.js";
import { fileError, messageOf } from "../../support/errors.js";
import { sum } from "../../support/statistics.js";
import { chooseLayers, describeLayer, refuseOtherLayers, withUniqueNames } from "../choose.js";
import { checkFields } from "../files.js";
import { checkUnpackedBytes, checkUnpackedSize, MAX_NESTING } from "../limits.js";
import type { MapContents, Reading } from "../types.js";
import { readPoints } from "./objects.js";
import { LAYER, MAP, type TiledChunk, type TiledLayer, type TiledMap } from "./schema.js";
import { decodeTiles } from "./tiles.js";
import { readTilesets } from "./tilesets.js";

interface Bounds {
  origin: Point;
  width: number;
  height: number;
}

const TILE_BYTES = Int32Array.BYTES_PER_ELEMENT;

export function isTiledMap(json: unknown): boolean {
  return isRecord(json) && "layers" in json;
}

/** Layers out of their groups, each with its path as its name and with its groups' offsets added. */
function flatten(layers: readonly unknown[], file: string, group?: TiledLayer, depth = 0): TiledLayer[] {
  if (depth > MAX_NESTING) throw fileError(file, undefined, `its groups are nested more than ${MAX_NESTING} deep.`, "LIMIT_EXCEEDED");
  return layers.flatMap((fields, index) => {
    const layer = checkFields(LAYER, fields, `${file}, layer ${describe((isRecord(fields) && fields.name) || index + 1)}`);
    if (group) {
      layer.name = `${group.name}/${layer.name}`;
      layer.offsetx += group.offsetx;
      layer.offsety += group.offsety;
    }
    return layer.type === "group" ? flatten(layer.layers, file, layer, depth + 1) : [layer];
  });
}

/** A finite layer is one chunk. */
function chunksOf({ chunks, data, width, height }: TiledLayer, map: TiledMap): TiledChunk[] {
  return chunks ?? (data === undefined ? [] : [{ x: 0, y: 0, width: width ?? map.width, height: height ?? map.height, data }]);
}

/** The rectangle round the chunks of every layer, so that all layers agree. */
function boundsOf(layers: readonly TiledLayer[], map: TiledMap): Bounds {
  const chunks = layers.flatMap((layer) => chunksOf(layer, map));
  if (chunks.length === 0) return { origin: { x: 0, y: 0 }, width: map.width, height: map.height };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of chunks) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { origin: { x: left, y: top }, width: right - left, height: bottom - top };
}

function valuesOf(layer: TiledLayer, map: TiledMap, { origin, width, height }: Bounds, file: string): Int32Array {
  const chunks = chunksOf(layer, map);
  const decode = (chunk: TiledChunk): Int32Array => {
    try {
      return decodeTiles(chunk, layer);
    } catch (error) {
      const part = layer.chunks ? `the chunk at ${chunk.x},${chunk.y} of ` : "";
      throw fileError(file, undefined, `cannot read ${part}the layer ${describe(layer.name)}: ${messageOf(error)}.`);
    }
  };
  if (chunks.length === 1 && chunks[0].width === width && chunks[0].height === height) return decode(chunks[0]);
  const values = new Int32Array(width * height);
  for (const chunk of chunks) {
    const tiles = decode(chunk);
    for (let row = 0; row < chunk.height; row++) {
      values.set(tiles.subarray(row * chunk.width, (row + 1) * chunk.width), (chunk.y + row - origin.y) * width + chunk.x - origin.x);
    }
  }
  return values;
}

/** An odd origin swaps the odd and even rows, or columns. */
function hexLayoutOf({ staggeraxis, staggerindex }: TiledMap, origin: Point): HexLayout {
  const isOdd = (staggerindex === "odd") === (origin[staggeraxis] % 2 === 0);
  return `${isOdd ? "odd" : "even"}-${staggeraxis === "y" ? "r" : "q"}`;
}

export function readTiled(fields: unknown, reading: Reading): MapContents {
  const { file } = reading;
  const map = checkFields(MAP, fields, file);
  if (map.orientation === "staggered") {
    throw fileError(file, undefined, "staggered isometric maps are not supported. Orthogonal, isometric and hexagonal ones are.");
  }
  const layers = flatten(map.layers, file);
  const tileLayers = withUniqueNames(layers.filter(({ type }) => type === "tilelayer"));
  if (tileLayers.length === 0) {
    const others = layers.map(describeLayer).join(", ");
    reading.warnings.push(`${file}: it has no tile layer${others && `, only ${others}`}, so every tile is empty.`);
  }
  refuseOtherLayers(file, reading.layer, { noun: "tile layer", usable: tileLayers, others: layers });
  const chosen = chooseLayers(file, tileLayers, reading.layer);
  const bounds = boundsOf(tileLayers, map);
  const { origin, width, height } = bounds;
  checkUnpackedSize(file, width, height, chosen.length * TILE_BYTES);
  // Chunks that overlap could unpack to more than the layers hold.
  checkUnpackedBytes(file, TILE_BYTES * sum(chosen.flatMap((layer) => chunksOf(layer, map)).map((chunk) => chunk.width * chunk.height)));

  const tilesets = readTilesets(map, reading);
  const { names, costs } = tilesets;
  return {
    ...bounds,
    ...(map.orientation === "hexagonal" && { hex: hexLayoutOf(map, origin) }),
    layers: chosen.map((layer) => ({ name: layer.name, kind: "ids", values: valuesOf(layer, map, bounds, file), names, costs })),
    points: readPoints(layers, map, tilesets, reading).map((point) => ({ ...point, x: point.x - origin.x, y: point.y - origin.y })),
  };
}
