// Islands and bodies of water, as runs: stretches of a row that are all land or all water.
// A map has some thirty tiles to a run, so this needs far less time and memory than a label for every tile.
import { labelRuns, type RegionRuns, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { inRuns } from "./bands.js";
import type { Holdings } from "./chart.js";
import { type Relief, withMask } from "./terrain.js";
import type { Waters } from "./waters.js";

const RUNS_PER_BAND = 2 ** 18;
/** A labelled run is its first tile, the tile after its last, and its label. */
const RUN_WORDS = 3;

/** Runs are numbered in reading order. Regions are the islands and then the waters, each in the order of their first tiles. */
export class Regions {
  /** By row, and one more: its first run. */
  readonly firstRuns: Int32Array;
  /** By run: the column after its last tile. */
  readonly ends: Uint16Array;
  /** By run: 1 for land, 0 for water. */
  readonly land: Uint8Array;
  /** By run: its region. */
  readonly labels: Int32Array;
  /** By region: its tiles of water, so 0 for an island. */
  readonly waterTiles: number[];

  /** Land also joins where it meets at a corner, since no ship can pass there. */
  static async find({ engine, lease }: Holdings, relief: Relief, work: WorkOptions): Promise<Regions> {
    const { width, height } = relief.waters;
    const pacer = new Pacer(work);
    const map = { width, height, wrap: "both" } as const;
    const islands = await withMask(lease, relief, [0, 0, 1], (mask) =>
      labelRuns(engine, { ...map, mask, diagonal: true, ...pacer.part(0, 0.4) }),
    );
    const seas = await withMask(lease, relief, [1, 1, 0], (mask) => labelRuns(engine, { ...map, mask, ...pacer.part(0.4, 0.8) }));
    const regions = new Regions(relief.waters, islands, seas);
    await regions.#interleave(width, islands, seas, pacer.part(0.8, 1));
    return regions;
  }

  private constructor({ height }: Waters, islands: RegionRuns, seas: RegionRuns) {
    const count = (islands.runs.length + seas.runs.length) / RUN_WORDS;
    this.firstRuns = new Int32Array(height + 1);
    this.ends = new Uint16Array(count);
    this.land = new Uint8Array(count);
    this.labels = new Int32Array(count);
    this.waterTiles = Array<number>(islands.count)
      .fill(0)
      .concat(Array.from(seas.sizes.subarray(1)));
  }

  /** The region of a tile. */
  at(x: number, y: number): number {
    let low = this.firstRuns[y];
    for (let high = this.firstRuns[y + 1] - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.ends[middle] > x) high = middle;
      else low = middle + 1;
    }
    return this.labels[low];
  }

  /** The run east of one in row `y`, across the seam too. */
  after(run: number, y: number): number {
    return run + 1 < this.firstRuns[y + 1] ? run + 1 : this.firstRuns[y];
  }

  /** The two lists cover the map between them, so each run starts where the last one, of either list, ended. */
  #interleave(width: number, islands: RegionRuns, seas: RegionRuns, work: WorkOptions): Promise<void> {
    const { firstRuns, ends, land, labels } = this;
    let [onLand, atSea, tile, y] = [0, 0, 0, 0];
    return inRuns(ends.length, RUNS_PER_BAND, work, (first, end) => {
      for (let run = first; run < end; run++) {
        if (onLand < islands.runs.length && islands.runs[onLand] === tile) {
          land[run] = 1;
          tile = islands.runs[onLand + 1];
          labels[run] = islands.runs[onLand + 2] - 1;
          onLand += RUN_WORDS;
        } else {
          tile = seas.runs[atSea + 1];
          labels[run] = islands.count + seas.runs[atSea + 2] - 1;
          atSea += RUN_WORDS;
        }
        ends[run] = tile - y * width;
        if (ends[run] === width) firstRuns[++y] = run + 1;
      }
    });
  }
}
