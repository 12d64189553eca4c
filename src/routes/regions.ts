import type { Engine } from "../engine/engine.js";
import { REGIONS_BYTES } from "../engine/generated/kernels.js";
import { Lease } from "../engine/lease.js";
import type { HexLayout } from "../geometry/shape.js";
import { checkChoice, checkOptions } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import type { Wrap } from "../support/map.js";
import { Pacer, WORK_OPTIONS, type WorkOptions } from "../support/pacer.js";
import { Labels, RUN_WORDS } from "./labels.js";
import { checkRules } from "./rules.js";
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
  /** Makes the tiles hexes, which connect by their six sides. */
  hex?: HexLayout;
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

/** The same regions as runs: stretches of a row that are inside one. */
export interface RegionRuns extends Omit<Regions, "labels"> {
  /** Three numbers for each run, in the order of the tiles: its first tile, the tile after its last, and its label. */
  runs: Uint32Array;
}

/** The kernel's record of the regions, and where it leaves their labels. */
interface Labelling {
  pointer: number;
  answer: Uint32Array;
}

function openPlane(terrain: Terrain): Labelling {
  const { pointer, byTile } = new Labels(terrain);
  return { pointer, answer: byTile };
}

function openRunList({ lease, pointer: terrain }: Terrain): Labelling {
  const pointer = lease.allocate(REGIONS_BYTES);
  const answer = lease.array(Uint32Array, RUN_WORDS * lease.kernels.countRuns(terrain));
  lease.kernels.openRegions(pointer, terrain, 0, answer.byteOffset, 0, 0);
  return { pointer, answer };
}

async function label(engine: Engine, options: RegionOptions, asRuns: boolean): Promise<Regions> {
  checkOptions("the options of labelRegions", options, ["width", "height", "mask", "wrap", "diagonal", "hex", ...WORK_OPTIONS]);
  const { width, height, mask, wrap, hex, diagonal = false } = options;
  if (checkChoice("diagonal", diagonal, [false, true]) && hex !== undefined) {
    throw new TilesimError("INVALID_ARGUMENT", "Hexes never meet at a corner alone, so leave out diagonal.");
  }
  const rules = checkRules({ width, height, wrap, hex, ...(diagonal && { moves: 8, cutCorners: "always" }) });
  const pacer = new Pacer(options);
  const lease = new Lease(engine, "engine");
  const { kernels } = lease;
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
      const terrain = new Terrain(lease, rules);
      terrain.copyIn("mask", mask);
      const { pointer, answer } = asRuns ? openRunList(terrain) : openPlane(terrain);
      let count = 0;
      await pass(0, (fromY, toY) => {
        count = kernels.joinRuns(pointer, fromY, toY);
      });
      const sizes = lease.array(Uint32Array, count + 1);
      await pass(0.5, (fromY, toY) => kernels.numberRuns(pointer, fromY, toY, sizes.byteOffset));
      return { labels: answer.slice(), sizes: sizes.slice(), count };
    });
  } finally {
    lease.release();
  }
}

/** Finds the connected regions of a map, such as its islands or its lakes. */
export function labelRegions(engine: Engine, options: RegionOptions): Promise<Regions> {
  return label(engine, options, false);
}

/** Like `labelRegions`, but gives runs in place of a label for every tile, which is far less to write and copy on a large map. */
export async function labelRuns(engine: Engine, options: RegionOptions): Promise<RegionRuns> {
  const { labels: runs, sizes, count } = await label(engine, options, true);
  return { runs, sizes, count };
}
