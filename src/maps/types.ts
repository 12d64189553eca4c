import type { HexLayout, Point } from "../index.js";

/** A file's bytes, or its text. */
export type FileContents = Uint8Array | string;

/** Files by name or by path. A `Map` is one. */
export interface MapFiles {
  /** The file at this path, or undefined if there is none. */
  get(path: string): FileContents | undefined;
  /** The paths to try by their last parts, when a file is not where the map says. */
  keys(): Iterable<string>;
}

/** How to read a map. */
export interface ReadOptions {
  /** The map's own path: what errors call it, and where its paths to other files start. */
  file?: string;
  /** The files that it may refer to: tilesets, templates and levels. */
  files?: MapFiles;
  /** The level of an LDtk project that has several. */
  level?: string;
  /** Read only this layer, or these. All by default. */
  layer?: string | readonly string[];
}

/** One whole number for each tile of a map. */
export interface MapLayer {
  /** Inside a group, its path: "town/walls". */
  readonly name: string;
  /** What the values are. Later releases may add kinds. */
  readonly kind: "ids" | "numbers" | "letters" | "grey" | "grey16" | "colours" | "palette" | (string & {});
  /** Row by row. -1 is an empty cell of a table, or a transparent pixel. */
  readonly values: Uint8Array | Uint16Array | Int32Array;
  /** What the file calls some values: Tiled's classes, LDtk's identifiers and a palette's colours. */
  readonly names: ReadonlyMap<number, string>;
  /** The costs that the file gives some values: Tiled's tile properties and Moving AI's letters. */
  readonly costs: ReadonlyMap<number, number>;
}

/** The tile that an object or an entity stands on. It may lie off the map. */
export interface MapPoint extends Point {
  /** Its name, or else its type, or else "#" and its id. Several may share one. */
  readonly name: string;
  /** Tiled's class or LDtk's entity identifier, or "". */
  readonly type: string;
}

/** A map from an editor, a picture or a table. */
export interface TileMap {
  /** What errors call it. */
  readonly file: string;
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** The layout of a hexagonal map. */
  readonly hex?: HexLayout;
  /** The editor's coordinates of tile 0,0. Only an infinite map's differ from 0,0. */
  readonly origin: Point;
  /** From the bottom up, each of the map's size. */
  readonly layers: readonly MapLayer[];
  /** Objects and entities, in the file's order. */
  readonly points: readonly MapPoint[];
  /** What was skipped or assumed. */
  readonly warnings: readonly string[];
}

/** What each format's reader is given. */
export interface Reading extends ReadOptions {
  file: string;
  warnings: string[];
}

/** What each format's reader gives. */
export type MapContents = Pick<TileMap, "width" | "height" | "layers"> & Partial<Pick<TileMap, "hex" | "origin" | "points">>;

/** The value of an empty cell or a transparent pixel. */
export const EMPTY = -1;

export function plainLayer(name: string, kind: MapLayer["kind"], values: MapLayer["values"]): MapLayer {
  return { name, kind, values, names: new Map(), costs: new Map() };
}
