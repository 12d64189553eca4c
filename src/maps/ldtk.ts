// LDtk projects and level files: IntGrid layers and entities. The format's reference is https://ldtk.io/json.
import * as v from "valibot";
import { describe, isRecord } from "../support/checks.js";
import { fileError } from "../support/errors.js";
import { choose, chooseLayers, describeLayer, refuseOtherLayers, withUniqueNames } from "./choose.js";
import { checkFields, openLinked, parseJson } from "./files.js";
import { checkUnpackedSize } from "./limits.js";
import { type MapContents, type MapPoint, plainLayer, type Reading } from "./types.js";

const listOf = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item), []);
const whole = v.pipe(v.number(), v.integer(), v.minValue(0));
const pair = v.tuple([v.number(), v.number()]);

const ENTITY = v.object({
  __identifier: v.string(),
  px: pair,
  __pivot: v.optional(pair, [0, 0]),
  width: v.optional(v.number(), 0),
  height: v.optional(v.number(), 0),
  fieldInstances: listOf(v.object({ __identifier: v.string(), __value: v.optional(v.unknown()) })),
});
const LAYER = v.object({
  __identifier: v.string(),
  __type: v.string(),
  __cWid: whole,
  __cHei: whole,
  __gridSize: v.pipe(whole, v.minValue(1)),
  __pxTotalOffsetX: v.optional(v.number(), 0),
  __pxTotalOffsetY: v.optional(v.number(), 0),
  intGridCsv: v.nullish(v.custom<unknown[]>(Array.isArray, "a list")),
  /** Before version 0.8: only the cells that are set, with values from 0. */
  intGrid: listOf(v.object({ coordId: whole, v: whole })),
  entityInstances: listOf(ENTITY),
});
const LEVEL = v.object({ identifier: v.string(), externalRelPath: v.nullish(v.string()), layerInstances: v.optional(v.unknown()) });
const LEVEL_CONTENTS = v.object({ layerInstances: v.array(LAYER) });
const VALUE_NAME = v.object({ value: v.optional(whole), identifier: v.nullish(v.string()) });
const PROJECT = v.object({
  levels: listOf(LEVEL),
  worlds: listOf(v.object({ identifier: v.string(), levels: listOf(LEVEL) })),
  defs: v.optional(v.object({ layers: listOf(v.object({ identifier: v.string(), intGridValues: listOf(VALUE_NAME) })) }), {}),
});

type Layer = v.InferOutput<typeof LAYER>;
type Project = v.InferOutput<typeof PROJECT>;

export function isLdtk(json: unknown): boolean {
  return (
    isRecord(json) && ("layerInstances" in json || ("levels" in json && ("defs" in json || "jsonVersion" in json)) || "worlds" in json)
  );
}

/** A level's own file reads as a project of that one level. */
function projectOf(json: unknown, file: string): Project {
  return checkFields(PROJECT, isRecord(json) && "layerInstances" in json ? { levels: [json] } : json, file);
}

function levelsOf({ levels, worlds }: Project): (v.InferOutput<typeof LEVEL> & { name: string })[] {
  const inWorlds = worlds.flatMap((world) =>
    world.levels.map((level) => ({ ...level, name: worlds.length > 1 ? `${world.identifier}/${level.identifier}` : level.identifier })),
  );
  return withUniqueNames([...levels.map((level) => ({ ...level, name: level.identifier })), ...inWorlds]);
}

export function ldtkLevelNames(json: unknown, file: string): string[] {
  return levelsOf(projectOf(json, file)).map(({ name }) => name);
}

function valuesOf(layer: Layer, where: string): Int32Array {
  const { __cWid: width, __cHei: height, intGridCsv, intGrid } = layer;
  const fail = (problem: string): Error => fileError(where, undefined, `the layer ${describe(layer.__identifier)} ${problem}`);
  if (intGridCsv && intGridCsv.length !== width * height) throw fail(`has ${intGridCsv.length} values for its ${width}×${height} tiles.`);
  const values = new Int32Array(width * height);
  if (intGridCsv) {
    for (const [tile, value] of intGridCsv.entries()) {
      if (typeof value !== "number" || value !== (value | 0) || value < 0) throw fail(`holds ${describe(value)}, not a whole number.`);
      values[tile] = value;
    }
    return values;
  }
  for (const { coordId, v: value } of intGrid) {
    if (coordId >= values.length) throw fail(`sets tile ${coordId}, but has ${width}×${height} tiles.`);
    values[coordId] = value + 1;
  }
  return values;
}

/** Layers may differ in grid size. Each tile of `frame` takes the value that lies under its centre. */
function valuesOnGridOf(frame: Layer, layer: Layer, where: string): Int32Array {
  const own = valuesOf(layer, where);
  if (layer.__gridSize === frame.__gridSize && layer.__cWid === frame.__cWid && layer.__cHei === frame.__cHei) return own;
  const ownCell = (cell: number): number => Math.floor(((cell + 0.5) * frame.__gridSize) / layer.__gridSize);
  return new Int32Array(frame.__cWid * frame.__cHei).map((_, tile) => {
    const [x, y] = [ownCell(tile % frame.__cWid), ownCell(Math.floor(tile / frame.__cWid))];
    return x < layer.__cWid && y < layer.__cHei ? own[y * layer.__cWid + x] : 0;
  });
}

/** `px` is the entity's pivot, often on its edge, so the tile is the one under its centre. */
function pointsOf(layer: Layer, frame: Layer): MapPoint[] {
  return layer.entityInstances.map(({ __identifier: type, px, __pivot: pivot, width, height, fieldInstances }) => {
    const name = fieldInstances.find((field) => field.__identifier.toLowerCase() === "name")?.__value;
    const x = px[0] + (0.5 - pivot[0]) * width + layer.__pxTotalOffsetX - frame.__pxTotalOffsetX;
    const y = px[1] + (0.5 - pivot[1]) * height + layer.__pxTotalOffsetY - frame.__pxTotalOffsetY;
    return {
      name: (typeof name === "string" && name) || type,
      type,
      x: Math.floor(x / frame.__gridSize),
      y: Math.floor(y / frame.__gridSize),
    };
  });
}

function namesOf({ defs }: Project, layer: Layer): Map<number, string> {
  const values = defs.layers.find(({ identifier }) => identifier === layer.__identifier)?.intGridValues ?? [];
  return new Map(values.flatMap(({ value, identifier }, index) => (identifier ? [[value ?? index + 1, identifier] as const] : [])));
}

export function readLdtk(json: unknown, reading: Reading): MapContents {
  const project = projectOf(json, reading.file);
  const level = choose(reading.file, "level", levelsOf(project), reading.level);
  const linked = !level.layerInstances && level.externalRelPath ? openLinked("level", level.externalRelPath, reading) : undefined;
  const where = linked?.file ?? `${reading.file}, level ${describe(level.name)}`;
  // LDtk lists its layers from the top down.
  const instances = checkFields(LEVEL_CONTENTS, linked ? parseJson(linked) : level, where).layerInstances.reverse();

  const grids = instances.filter((layer) => layer.__type === "IntGrid").map((layer) => ({ ...layer, name: layer.__identifier }));
  const others = instances.map((layer) => ({ name: layer.__identifier, type: layer.__type }));
  if (grids.length === 0) {
    throw fileError(where, undefined, `it has no IntGrid layer. Its layers are ${others.map(describeLayer).join(", ") || "none"}.`);
  }
  const usable = withUniqueNames(grids);
  refuseOtherLayers(where, reading.layer, { noun: "IntGrid layer", usable, others });
  const chosen = chooseLayers(where, usable, reading.layer);
  const frame = chosen.reduce((finest, layer) => (layer.__gridSize < finest.__gridSize ? layer : finest));
  for (const layer of chosen) checkUnpackedSize(where, layer.__cWid, layer.__cHei, chosen.length * Int32Array.BYTES_PER_ELEMENT);
  return {
    width: frame.__cWid,
    height: frame.__cHei,
    layers: chosen.map((layer) => ({
      ...plainLayer(layer.name, "ids", valuesOnGridOf(frame, layer, where)),
      names: namesOf(project, layer),
    })),
    points: instances.flatMap((layer) => pointsOf(layer, frame)),
  };
}
