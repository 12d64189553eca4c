// From an object's pixels to the tile that it stands on.
import type { Point } from "../../index.js";
import { checkFields, openLinked } from "../files.js";
import type { MapPoint, Reading } from "../types.js";
import { TEMPLATE, type TiledLayer, type TiledMap, type TiledObject } from "./schema.js";
import { TILE_ID_BITS } from "./tiles.js";
import type { Tilesets } from "./tilesets.js";
import { parseTiledFile } from "./xml.js";

/** For pointed tops. A map with flat tops is its mirror image in the diagonal. */
function hexAt({ x, y }: Point, width: number, height: number, { hexsidelength: side, staggerindex }: TiledMap): Point {
  const rowStep = (height + side) / 2;
  const slope = (height - side) / width;
  const lowerRow = Math.floor(y / rowStep);
  const [upper, lower] = [lowerRow - 1, lowerRow].map((row) => {
    const shift = (row & 1) === (staggerindex === "odd" ? 1 : 0) ? 0.5 : 0;
    const column = Math.floor(x / width - shift);
    // Under half the height, exactly when the pixel is between this hex's sloping edges.
    const reach = Math.abs(y - row * rowStep - height / 2) + slope * Math.abs(x - (column + shift + 0.5) * width);
    return { tile: { x: column, y: row }, reach };
  });
  return (upper.reach < lower.reach ? upper : lower).tile;
}

const mirrored = ({ x, y }: Point): Point => ({ x: y, y: x });

function tileAt(pixel: Point, map: TiledMap): Point {
  const { orientation, tilewidth, tileheight } = map;
  if (orientation === "hexagonal") {
    return map.staggeraxis === "y"
      ? hexAt(pixel, tilewidth, tileheight, map)
      : mirrored(hexAt(mirrored(pixel), tileheight, tilewidth, map));
  }
  // An isometric map measures along both of its axes in tile heights.
  return { x: Math.floor(pixel.x / (orientation === "isometric" ? tileheight : tilewidth)), y: Math.floor(pixel.y / tileheight) };
}

/** A shape hangs from its top left corner, a tile object from where its tileset says, and both turn about that anchor. */
function centreOf({ x = 0, y = 0, rotation = 0, gid, ...object }: TiledObject, map: TiledMap, tilesets: Tilesets): Point {
  // An isometric tile object stands upright on its anchor, which snaps to the near corner of its tile.
  if (gid && map.orientation === "isometric") return { x: x - 0.5, y: y - 0.5 };
  const given = gid ? tilesets.alignments.find(({ firstgid }) => firstgid <= (gid & TILE_ID_BITS))?.alignment : "topleft";
  const alignment = given && given !== "unspecified" ? given : "bottomleft";
  const toCentre = (low: string, high: string): number => (alignment.includes(low) ? 0.5 : alignment.includes(high) ? -0.5 : 0);
  const across = toCentre("left", "right") * (object.width || (gid ? map.tilewidth : 0));
  const down = toCentre("top", "bottom") * (object.height || (gid ? map.tileheight : 0));
  const [sine, cosine] = [Math.sin((rotation * Math.PI) / 180), Math.cos((rotation * Math.PI) / 180)];
  return { x: x + across * cosine - down * sine, y: y + across * sine + down * cosine };
}

/** A layer's offset is in screen pixels, which an isometric map's objects are not. */
function offsetOf({ offsetx, offsety }: TiledLayer, { orientation, tilewidth, tileheight }: TiledMap): Point {
  if (orientation !== "isometric") return { x: offsetx, y: offsety };
  const across = (offsetx * tileheight) / tilewidth;
  return { x: offsety + across, y: offsety - across };
}

/** The objects of these layers, in the editor's tile coordinates. */
export function readPoints(layers: readonly TiledLayer[], map: TiledMap, tilesets: Tilesets, reading: Reading): MapPoint[] {
  const templates = new Map<string, TiledObject>();
  const templateAt = (path: string): TiledObject | undefined => {
    if (!templates.has(path)) {
      const linked = openLinked("template", path, reading);
      templates.set(path, checkFields(TEMPLATE, parseTiledFile(linked, "template"), linked.file).object);
    }
    return templates.get(path);
  };
  return layers.flatMap((layer) =>
    layer.objects.map((instance, index) => {
      const object = instance.template ? { ...templateAt(instance.template), ...instance } : instance;
      const type = object.type || object.class || tilesets.names.get((instance.gid ?? 0) & TILE_ID_BITS) || "";
      const [centre, offset] = [centreOf(object, map, tilesets), offsetOf(layer, map)];
      const tile = tileAt({ x: centre.x + offset.x, y: centre.y + offset.y }, map);
      return { name: object.name || type || `#${object.id ?? index + 1}`, type, ...tile };
    }),
  );
}
