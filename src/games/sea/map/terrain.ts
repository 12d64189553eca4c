import type { SeaLease } from "../../../engine/sea-lease.js";
import { type Engine, NoiseField, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import type { SeaSettings } from "../settings/types.js";
import { inBands } from "./bands.js";
import { DEEP, LAND, SHALLOW, Waters } from "./waters.js";

/** How many of the 256 heights each terrain has, from deep water up. */
const LEVELS = [128, 32, 96];
/** The kernel writes sixteen tiles at a time. */
const SPARE_BYTES = 15;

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

/** Translates the heights a band at a time in engine memory, where `visit` finds each band. */
async function translate(
  lease: SeaLease,
  heights: Uint8Array,
  size: Waters,
  values: ByTerrain,
  work: WorkOptions,
  visit?: (band: Uint8Array, firstRow: number, endRow: number) => void,
): Promise<Uint8Array> {
  const out = new Uint8Array(heights.length);
  await inBands(size, work, (firstRow, endRow) => {
    lease.check();
    const rows = heights.subarray(firstRow * size.width, endRow * size.width);
    const band = lease.array(Uint8Array, rows.length + SPARE_BYTES).subarray(0, rows.length);
    band.set(rows);
    lease.kernels.byTerrain(band.byteOffset, band.length, ...values);
    out.set(band, firstRow * size.width);
    visit?.(band, firstRow, endRow);
    lease.free(band.byteOffset);
  });
  return out;
}

export async function reliefOf(lease: SeaLease, heights: Uint8Array, { width, height }: SeaSettings, work: WorkOptions): Promise<Relief> {
  const waters = new Waters(lease, width, height);
  const terrain = await translate(lease, heights, waters, [DEEP, SHALLOW, LAND], work, (...rows) => waters.chartRows(...rows));
  return { heights, terrain, waters };
}

/** A byte per tile, chosen by its terrain. */
const byTerrain = (lease: SeaLease, { heights, waters }: Relief, values: ByTerrain, work: WorkOptions): Promise<Uint8Array> =>
  translate(lease, heights, waters, values, work);

export const landMask = (lease: SeaLease, relief: Relief, work: WorkOptions): Promise<Uint8Array> =>
  byTerrain(lease, relief, [0, 0, 1], work);

export const costsByTerrain = ({ routes }: SeaSettings): ByTerrain => [routes.deepCost, routes.shallowCost, 0];

export function routeCosts(lease: SeaLease, relief: Relief, settings: SeaSettings, work: WorkOptions): Promise<Uint8Array> {
  return byTerrain(lease, relief, costsByTerrain(settings), work);
}

/** Lends `use` a byte per tile in engine memory, which spares a copy out and an array to collect. */
export async function withMask<Result>(
  lease: SeaLease,
  { heights }: Relief,
  values: ByTerrain,
  use: (mask: Uint8Array) => Promise<Result>,
): Promise<Result> {
  lease.check();
  const mask = lease.array(Uint8Array, heights.length + SPARE_BYTES).subarray(0, heights.length);
  try {
    mask.set(heights);
    lease.kernels.byTerrain(mask.byteOffset, mask.length, ...values);
    return await use(mask);
  } finally {
    lease.free(mask.byteOffset);
  }
}
