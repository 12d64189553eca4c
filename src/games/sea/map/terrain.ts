import { type Engine, NoiseField, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import type { SeaSettings } from "../settings/types.js";
import { inBands } from "./bands.js";
import { DEEP, LAND, SHALLOW, Waters } from "./waters.js";

/** How many of the 256 heights each terrain has, from deep water up. */
const LEVELS = [128, 32, 96];
const TERRAIN_BY_HEIGHT = Uint8Array.from([DEEP, SHALLOW, LAND].flatMap((terrain) => Array<number>(LEVELS[terrain]).fill(terrain)));

/** The map before anybody lives on it. */
export interface Relief {
  readonly heights: Uint8Array;
  readonly terrain: Uint8Array;
  readonly waters: Waters;
}

/** Cuts noise by share of tiles, so that every seed has the same amount of land. */
export async function raiseHeights(engine: Engine, { width, height, seed, terrain }: SeaSettings, work: WorkOptions): Promise<Uint8Array> {
  const { land, shallows, ...noise } = terrain;
  const shares = [Math.max(0, 1 - land - shallows), shallows, land];
  const sharesByHeight = Array.from(TERRAIN_BY_HEIGHT, (kind) => shares[kind] / LEVELS[kind]);
  const pacer = new Pacer(work);
  const field = new NoiseField(engine, { width, height });
  try {
    await field.fill({ seed, ...noise, ...pacer.part(0, 0.6) });
    return await field.classify(sharesByHeight, pacer.part(0.6, 1));
  } finally {
    field.dispose();
  }
}

/** Writes `table[tile]` for a run of tiles. */
export function translate(tiles: Uint8Array, table: Uint8Array, out: Uint8Array, first: number, end: number): void {
  for (let tile = first; tile < end; tile++) out[tile] = table[tiles[tile]];
}

export async function reliefOf(heights: Uint8Array, { width, height }: SeaSettings, work: WorkOptions): Promise<Relief> {
  const terrain = new Uint8Array(heights.length);
  const waters = new Waters(width, height);
  await inBands(waters, work, (firstRow, endRow) => {
    translate(heights, TERRAIN_BY_HEIGHT, terrain, firstRow * width, endRow * width);
    waters.setRows(terrain, firstRow, endRow);
  });
  return { heights, terrain, waters };
}

/** A byte per tile: the first value for deep water, the second for shallows, the third for land. */
export async function byTerrain({ terrain, waters }: Relief, values: readonly number[], work: WorkOptions): Promise<Uint8Array> {
  const table = Uint8Array.from(values);
  const out = new Uint8Array(terrain.length);
  await inBands(waters, work, (firstRow, endRow) => translate(terrain, table, out, firstRow * waters.width, endRow * waters.width));
  return out;
}

export function routeCosts(relief: Relief, { routes }: SeaSettings, work: WorkOptions): Promise<Uint8Array> {
  return byTerrain(relief, [routes.deepCost, routes.shallowCost, 0], work);
}
