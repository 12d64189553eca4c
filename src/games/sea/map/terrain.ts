import { type Engine, NoiseField, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import type { SeaSettings } from "../settings/types.js";
import { inBands, inRuns } from "./bands.js";
import { DEEP, LAND, SHALLOW, Waters } from "./waters.js";

/** How many of the 256 heights each terrain has, from deep water up. */
const LEVELS = [128, 32, 96];
const TILES_PER_WORD = 4;
const LOW_BITS = 0x01010101;
const WORDS_PER_RUN = 2 ** 18;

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
  const sharesByHeight = LEVELS.flatMap((levels, kind) => Array<number>(levels).fill(shares[kind] / levels));
  const pacer = new Pacer(work);
  const field = new NoiseField(engine, { width, height });
  try {
    await field.fill({ seed, ...noise, ...pacer.part(0, 0.6) });
    return await field.classify(sharesByHeight, pacer.part(0.6, 1));
  } finally {
    field.dispose();
  }
}

/** A value for deep water, one for shallows and one for land. */
type ByTerrain = readonly [number, number, number];

/** Works on four heights at once. LEVELS puts shallows at 100xxxxx in binary, with deep water below and land above. */
function translateWord(heights: number, deep: number, shallow: number, land: number): number {
  const notDeep = (heights >>> 7) & LOW_BITS;
  const isLand = notDeep & ((heights >>> 6) | (heights >>> 5));
  return Math.imul(LOW_BITS - notDeep, deep) | Math.imul(notDeep - isLand, shallow) | Math.imul(isLand, land);
}

function translateWords(words: Int32Array, out: Int32Array, first: number, end: number, [deep, shallow, land]: ByTerrain): void {
  for (let word = first; word < end; word++) out[word] = translateWord(words[word], deep, shallow, land);
}

/** A byte per tile, chosen by its terrain. */
async function byTerrain(heights: Uint8Array, values: ByTerrain, work: WorkOptions): Promise<Uint8Array> {
  const out = new Uint8Array(heights.length);
  const count = Math.floor(heights.length / TILES_PER_WORD);
  const [words, outWords] = [heights, out].map(({ buffer }) => new Int32Array(buffer, 0, count));
  for (let tile = count * TILES_PER_WORD; tile < out.length; tile++) out[tile] = translateWord(heights[tile], ...values);
  await inRuns(count, WORDS_PER_RUN, work, (first, end) => translateWords(words, outWords, first, end, values));
  return out;
}

export async function reliefOf(heights: Uint8Array, { width, height }: SeaSettings, work: WorkOptions): Promise<Relief> {
  const pacer = new Pacer(work);
  const terrain = await byTerrain(heights, [DEEP, SHALLOW, LAND], pacer.part(0, 0.3));
  const waters = new Waters(width, height);
  await inBands(waters, pacer.part(0.3, 1), (firstRow, endRow) => waters.setRows(terrain, firstRow, endRow));
  return { heights, terrain, waters };
}

export const landMask = ({ heights }: Relief, work: WorkOptions): Promise<Uint8Array> => byTerrain(heights, [0, 0, 1], work);

export function routeCosts({ heights }: Relief, { routes }: SeaSettings, work: WorkOptions): Promise<Uint8Array> {
  return byTerrain(heights, [routes.deepCost, routes.shallowCost, 0], work);
}
