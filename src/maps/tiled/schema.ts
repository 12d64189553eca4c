// The fields of Tiled's JSON format that matter to routes. Its XML is put into the same shape, so numbers may come as text.
import * as v from "valibot";
import { isRecord } from "../../support/checks.js";

const fromText = (value: unknown): unknown => (typeof value === "string" && /\d/.test(value) && !Number.isNaN(+value) ? +value : value);
const number = v.pipe(v.unknown(), v.transform(fromText), v.number(), v.finite());
const integer = v.pipe(number, v.integer());
const whole = v.pipe(integer, v.minValue(0));
const positive = v.pipe(number, v.gtValue(0));
const text = v.nullish(v.string(), "");
const listOf = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item), []);

/** Before Tiled 1.2, properties and tiles were objects by name and by id, and not lists. */
function listOrObject<Item extends v.GenericSchema>(item: Item, fromEntry: (key: string, value: unknown) => unknown) {
  const asList = (value: unknown): unknown => (isRecord(value) ? Object.entries(value).map((entry) => fromEntry(...entry)) : value);
  return v.nullish(v.pipe(v.unknown(), v.transform(asList), v.array(item)), []);
}

const PROPERTIES = listOrObject(v.object({ name: v.string(), value: v.optional(v.unknown()) }), (name, value) => ({ name, value }));
const TILE = v.object({ id: whole, type: text, class: text, properties: PROPERTIES });

export const TILESET = v.object({
  objectalignment: text,
  tiles: listOrObject(TILE, (id, tile) => ({ ...(tile as object), id })),
  tileproperties: listOrObject(TILE, (id, properties) => ({ id, properties })),
});

/** An instance of a template leaves out what it does not change. */
export const OBJECT = v.object({
  id: v.optional(whole),
  name: v.optional(v.string()),
  type: v.optional(v.string()),
  class: v.optional(v.string()),
  template: v.optional(v.string()),
  gid: v.optional(integer),
  x: v.optional(number),
  y: v.optional(number),
  width: v.optional(number),
  height: v.optional(number),
  rotation: v.optional(number),
});

export const TEMPLATE = v.object({ object: OBJECT });

const CHUNK = v.object({ x: integer, y: integer, width: whole, height: whole, data: v.unknown() });

export const LAYER = v.object({
  type: v.picklist(["tilelayer", "objectgroup", "imagelayer", "group"]),
  name: text,
  width: v.optional(whole),
  height: v.optional(whole),
  offsetx: v.optional(number, 0),
  offsety: v.optional(number, 0),
  encoding: v.nullish(v.picklist(["", "csv", "base64"]), ""),
  compression: v.nullish(v.picklist(["", "gzip", "zlib", "zstd"]), ""),
  data: v.optional(v.unknown()),
  chunks: v.nullish(v.array(CHUNK)),
  objects: listOf(OBJECT),
  layers: listOf(v.unknown()),
});

export const MAP = v.object({
  orientation: v.optional(v.picklist(["orthogonal", "isometric", "oblique", "hexagonal", "staggered"]), "orthogonal"),
  width: whole,
  height: whole,
  tilewidth: v.optional(positive, 1),
  tileheight: v.optional(positive, 1),
  hexsidelength: v.optional(number, 0),
  staggeraxis: v.optional(v.picklist(["x", "y"]), "y"),
  staggerindex: v.optional(v.picklist(["odd", "even"]), "odd"),
  tilesets: listOf(v.looseObject({ firstgid: whole, source: text })),
  layers: v.array(v.unknown()),
});

export type TiledMap = v.InferOutput<typeof MAP>;
export type TiledLayer = v.InferOutput<typeof LAYER>;
export type TiledChunk = v.InferOutput<typeof CHUNK>;
export type TiledObject = v.InferOutput<typeof OBJECT>;
export type TiledTile = v.InferOutput<typeof TILE>;
