// Reads a map from the disk, with the files that it refers to, and applies the user's costs and rules.
import { readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { readBytes } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import { gridOptions, type MapGridOptions } from "../costs.js";
import { readMap } from "../read.js";
import type { MapFiles, MapPoint, TileMap } from "../types.js";
import type { MapOptions } from "./options.js";

type Rules = Pick<MapOptions, "moves" | "wrap" | "hex" | "diagonalCost" | "cutCorners">;

export interface LoadedMap {
  /** For `new Grid`. */
  grid: MapGridOptions & Rules;
  /** Above 1, search on `grid.derive({ size: unitSize })`. */
  unitSize: number;
  points: readonly MapPoint[];
  warnings: readonly string[];
  map: TileMap;
  /** Of a Moving AI map read without a cost table. A search then stays on the terrain that it starts on, and `grid` is the ground. */
  letters?: ArrayLike<number>;
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** When a file is missing, those on offer are the ones where it should be and the ones beside the map. */
function filesAround(mapPath: string): MapFiles {
  let lastAsked = mapPath;
  return {
    get(path) {
      lastAsked = path;
      return isFile(path) ? readBytes(path) : undefined;
    },
    keys: () => new Set([lastAsked, mapPath].flatMap((path) => filesIn(dirname(path)))),
  };
}

/** Eight moves by default. A rule that cannot apply is an error, and is not dropped in silence. */
export function rulesOf(file: string, options: MapOptions, ownLayout?: Rules["hex"]): Rules {
  const { moves, wrap, diagonalCost, cutCorners, hex = ownLayout } = options;
  const refuse = (problem: string): Error => fileError(file, undefined, problem, "INVALID_ARGUMENT");
  if (ownLayout && hex !== ownLayout) throw refuse(`its hexes are ${ownLayout}, and not ${hex}. Leave out --hex.`);
  if (hex && (moves || diagonalCost || cutCorners))
    throw refuse("hexes have six moves. Leave out --moves, --diagonal-cost and --cut-corners.");
  if (hex && (options.unitSize ?? 1) > 1) throw refuse("a unit of several tiles needs squares. Leave out --unit-size.");
  if (moves === 4 && (diagonalCost || cutCorners)) throw refuse("--diagonal-cost and --cut-corners need 8 moves.");
  return {
    ...(hex ? { hex } : { moves: moves ?? 8 }),
    ...(wrap && { wrap }),
    ...(diagonalCost && { diagonalCost }),
    ...(cutCorners && { cutCorners }),
  };
}

export function readMapFile(path: string, { layer, level }: MapOptions = {}, contents: Uint8Array = readBytes(path)): TileMap {
  return readMap(contents, { file: path, files: filesAround(path), level, layer });
}

/** `contents` spares a second read, which a pipe would not allow. */
export function loadMap(path: string, options: MapOptions = {}, contents?: Uint8Array): LoadedMap {
  const { costs, layer, unitSize = 1 } = options;
  const map = readMapFile(path, options, contents);
  const grid = { ...gridOptions(map, { costs, layer }), ...rulesOf(path, options, map.hex) };
  const letters = costs === undefined ? map.layers.find(({ kind }) => kind === "letters")?.values : undefined;
  return { grid, unitSize, points: map.points, warnings: map.warnings, map, letters };
}
