// Tells a file's format from its contents, and hands it to that reader.
import { hasPngSignature } from "fast-png";
import { checkOptions, describe, invalidArgument } from "../support/checks.js";
import { fileError, TilesimError } from "../support/errors.js";
import { chooseLayers } from "./choose.js";
import { readCsv } from "./csv.js";
import { parseJson, textOf } from "./files.js";
import { isLdtk, ldtkLevelNames, readLdtk } from "./ldtk.js";
import { readMovingAi } from "./letters.js";
import { readPng } from "./png.js";
import { isTiledMap, readTiled } from "./tiled/map.js";
import { parseTiledFile } from "./tiled/xml.js";
import type { FileContents, MapContents, MapFiles, Reading, ReadOptions, TileMap } from "./types.js";

type Source =
  { format: "png"; bytes: Uint8Array } | { format: "xml" | "movingai" | "csv"; text: string } | { format: "ldtk" | "tiled"; json: unknown };

const NOT_A_MAP = "it is not a map that tilesim reads: Tiled, LDtk, PNG, CSV or Moving AI.";
/** What people are likely to try, and other readers would garble. */
const OTHER_ENDINGS = /\.(jpe?g|gif|bmp|webp|tiff?|psd|aseprite|xlsx?|ods|zip|gz|png)$/i;

/** Whether a file is to be read as text. */
export const isText = (bytes: Uint8Array, file: string): boolean => !hasPngSignature(bytes) && !OTHER_ENDINGS.test(file);

function identify(contents: FileContents, file: string): Source {
  if (typeof contents !== "string" && !ArrayBuffer.isView(contents))
    throw invalidArgument("contents", "a Uint8Array or a string", contents);
  if (typeof contents !== "string" && hasPngSignature(contents)) return { format: "png", bytes: contents };
  if (OTHER_ENDINGS.test(file)) throw fileError(file, undefined, `${NOT_A_MAP} Save it as one of those, and pass a picture as bytes.`);
  const text = textOf(contents, file);
  const opening = text.trimStart().slice(0, 100);
  if (opening.startsWith("<")) return { format: "xml", text };
  if (/^(\{|\/[/*])/.test(opening) || /\.(json|tmj|ldtkl?)$/i.test(file)) {
    const json = parseJson({ file, text });
    if (isLdtk(json) || isTiledMap(json)) return { format: isLdtk(json) ? "ldtk" : "tiled", json };
    throw fileError(file, undefined, `this JSON has neither Tiled's "layers" nor LDtk's "levels", so ${NOT_A_MAP}`);
  }
  const isMovingAi = /\.map$/i.test(file) || (/^(type|height|width)[ \t]/i.test(opening) && !/\.[ct]sv$/i.test(file));
  return { format: isMovingAi ? "movingai" : "csv", text };
}

function readSource(source: Source, reading: Reading): MapContents {
  const { file, level, layer } = reading;
  if (source.format === "ldtk") return readLdtk(source.json, reading);
  if (level !== undefined) {
    throw fileError(file, undefined, `it has no level ${describe(level)}. Only an LDtk project has levels.`, "INVALID_ARGUMENT");
  }
  const oneLayer = (map: MapContents): MapContents => ({ ...map, layers: chooseLayers(file, map.layers, layer) });
  switch (source.format) {
    case "tiled":
      return readTiled(source.json, reading);
    case "xml":
      return readTiled(parseTiledFile({ file, text: source.text }, "map"), reading);
    case "png":
      return oneLayer(readPng(source.bytes, file));
    case "movingai":
      return oneLayer(readMovingAi(source.text, file));
    case "csv":
      return oneLayer(readCsv(source.text, reading));
  }
}

function checkFiles(files: MapFiles): void {
  if (typeof files?.get !== "function" || typeof files.keys !== "function") throw invalidArgument("files", "a Map of files by path", files);
}

function checkFileName(file: string): string {
  if (typeof file !== "string") throw invalidArgument("file", "a path", file);
  return file;
}

/** Reads a Tiled map, an LDtk level, a PNG picture, a CSV or TSV table, or a Moving AI map. */
export function readMap(contents: FileContents, options: ReadOptions = {}): TileMap {
  const { file = "map", files } = checkOptions("the options of readMap", options, ["file", "files", "level", "layer"]);
  if (files !== undefined) checkFiles(files);
  const warnings: string[] = [];
  const map = readSource(identify(contents, checkFileName(file)), { ...options, file, warnings });
  return { file, origin: { x: 0, y: 0 }, points: [], ...map, warnings };
}

/** The names that `readMap` takes as its `level`. Only an LDtk file has any. */
export function listLevels(contents: FileContents, options: Pick<ReadOptions, "file"> = {}): string[] {
  const { file = "map" } = checkOptions("the options of listLevels", options, ["file"]);
  const source = identify(contents, checkFileName(file));
  return source.format === "ldtk" ? ldtkLevelNames(source.json, file) : [];
}

/** Lower ranks are likelier to be the map: a picture or a level's file beside a project is usually a part of it. */
function rankOf(contents: FileContents, file: string): number | undefined {
  try {
    const source = identify(contents, file);
    if (source.format === "xml") return /<map[\s>]/.test(source.text) ? 0 : undefined;
    if (source.format === "csv") return /\.([ct]sv|txt)$/i.test(file) ? 2 : undefined;
    if (source.format === "png") return 3;
    return source.format === "ldtk" && "layerInstances" in (source.json as object) ? 1 : 0;
  } catch (error) {
    if (!(error instanceof TilesimError)) throw error;
    // A damaged map is still the file to open, for its error.
    return /\.(tmx|tmj|ldtk|map|csv|tsv)$/i.test(file) ? 0 : undefined;
  }
}

/** The paths of the maps among files that came together, the likeliest first. Tilesets and templates are left out. */
export function findMaps(files: MapFiles): string[] {
  checkFiles(files);
  const ranked = Array.from(files.keys(), (file) => ({ file, rank: rankOf(files.get(file) ?? "", file) ?? Infinity }));
  return ranked
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ file }) => file);
}
