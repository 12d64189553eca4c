import type { Engine } from "../engine/engine.js";
import { Lease } from "../engine/lease.js";
import { checkChoice, checkOptions } from "../support/checks.js";
import type { Wrap } from "../support/map.js";
import { Pacer, WORK_OPTIONS, type WorkOptions } from "../support/pacer.js";
import { Terrain } from "./terrain.js";

/** The map to label. */
export interface RegionOptions extends WorkOptions {
  /** Columns: 1 to 8192. */
  width: number;
  /** Rows: 1 to 8192. */
  height: number;
  /** One byte per tile, row by row. Any but 0 is inside a region. */
  mask: ArrayLike<number>;
  /** The axes whose opposite edges meet. "none" by default. */
  wrap?: Wrap;
  /** Whether tiles that meet only at a corner connect. False by default. */
  diagonal?: boolean;
}

/** The connected regions of a map. The arrays are the caller's to keep. */
export interface Regions {
  /** By tile: 0 outside, or the region's number. Regions count from 1, in the order of their first tiles. */
  labels: Uint32Array;
  /** The number of tiles by label. `sizes[0]` is 0. */
  sizes: Uint32Array;
  /** The number of regions. */
  count: number;
}

const TILES_PER_SLICE = 2 ** 18;

/** Finds the connected regions of a map, such as its islands or its lakes. */
export async function labelRegions(engine: Engine, options: RegionOptions): Promise<Regions> {
  checkOptions("the options of labelRegions", options, ["width", "height", "mask", "wrap", "diagonal", ...WORK_OPTIONS]);
  const { width, height, mask, wrap = "none", diagonal = false } = options;
  checkChoice("diagonal", diagonal, [false, true]);
  const pacer = new Pacer(options);
  const lease = new Lease(engine, "engine");
  const pass = async (before: number, kernel: (fromY: number, toY: number) => void): Promise<void> => {
    for (let y = 0; y < height; ) {
      const toY = Math.min(height, y + Math.ceil(TILES_PER_SLICE / width));
      kernel(y, toY);
      y = toY;
      await pacer.report(before + y / height / 2);
    }
  };
  try {
    return await lease.exclusively("labelRegions", async () => {
      const terrain = new Terrain(lease, width, height, wrap, 4);
      terrain.copyIn("mask", mask);
      let count = 0;
      await pass(0, (fromY, toY) => {
        count = lease.kernels.joinRuns(terrain.pointer, fromY, toY, +diagonal);
      });
      const sizes = lease.array(Uint32Array, count + 1);
      await pass(0.5, (fromY, toY) => lease.kernels.numberRuns(terrain.pointer, fromY, toY, sizes.byteOffset));
      return { labels: terrain.labels.slice(), sizes: sizes.slice(), count };
    });
  } finally {
    lease.release();
  }
}
