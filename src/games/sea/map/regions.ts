// Islands and bodies of water, found together in one pass over runs: stretches of a row that are all land or all water.
// A map has some thirty tiles to a run, so this needs far less time and memory than a label for every tile.
import type { WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { inBands, inRuns } from "./bands.js";
import type { Relief } from "./terrain.js";
import { LAND, type Waters } from "./waters.js";

const RUNS_PER_BAND = 2 ** 18;

/** Writes, from `at` on, the column after each run of a row. Returns where it stopped. */
function listRunEnds({ terrain, waters: { width } }: Relief, y: number, ends: Uint16Array, at: number): number {
  for (let x = 1, tile = y * width; x < width; x++, tile++) if ((terrain[tile] ^ terrain[tile + 1]) & LAND) ends[at++] = x;
  ends[at] = width;
  return at + 1;
}

/** Runs are numbered in reading order, and regions in the order of their first tiles. */
export class Regions {
  /** By row, and one more: its first run. */
  readonly firstRuns: Int32Array;
  /** By run: the column after its last tile. */
  readonly ends: Uint16Array;
  /** By run: 1 for land, 0 for water. */
  readonly land: Uint8Array;
  /** By run: its region. While rows are being joined, an earlier run of its region, or itself. */
  readonly labels: Int32Array;
  /** By region: its tiles of water, so 0 for an island. */
  readonly waterTiles: number[] = [];
  readonly #waters: Waters;
  readonly #relief: Relief;

  static async find(relief: Relief, work: WorkOptions): Promise<Regions> {
    const { waters } = relief;
    const pacer = new Pacer(work);
    const firstRuns = new Int32Array(waters.height + 1);
    const scratch = new Uint16Array(waters.width);
    await inBands(waters, pacer.part(0, 0.2), (firstRow, endRow) => {
      for (let y = firstRow; y < endRow; y++) firstRuns[y + 1] = firstRuns[y] + listRunEnds(relief, y, scratch, 0);
    });
    const regions = new Regions(relief, firstRuns);
    await inBands(waters, pacer.part(0.2, 0.8), (firstRow, endRow) => {
      for (let y = firstRow; y < endRow; y++) regions.#addRow(y);
    });
    regions.#joinRows(waters.height - 1, 0);
    await inRuns(regions.ends.length, RUNS_PER_BAND, pacer.part(0.8, 1), (first, end) => regions.#number(first, end));
    return regions;
  }

  private constructor(relief: Relief, firstRuns: Int32Array) {
    const { waters } = relief;
    this.#relief = relief;
    const count = firstRuns[waters.height];
    this.#waters = waters;
    this.firstRuns = firstRuns;
    this.ends = new Uint16Array(count);
    this.land = new Uint8Array(count);
    this.labels = new Int32Array(count);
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

  #addRow(y: number): void {
    const { land, labels } = this;
    const first = this.firstRuns[y];
    const last = listRunEnds(this.#relief, y, this.ends, first) - 1;
    const startsOnLand = this.#waters.at(0, y) === LAND ? 1 : 0;
    for (let run = first; run <= last; run++) {
      land[run] = startsOnLand ^ ((run - first) & 1);
      labels[run] = run;
    }
    if (land[last] === startsOnLand) labels[last] = first;
    if (y > 0) this.#joinRows(y - 1, y);
  }

  /** Walks two rows side by side. Runs of a kind join where they overlap, and land also where it meets at a corner. */
  #joinRows(upperY: number, lowerY: number): void {
    const { firstRuns, ends, land } = this;
    for (let upper = firstRuns[upperY], lower = firstRuns[lowerY]; lower < firstRuns[lowerY + 1]; ) {
      if (land[upper] === land[lower]) this.#join(upper, lower);
      const lead = ends[upper] - ends[lower];
      if (lead === 0) {
        this.#joinLand(upper, this.after(lower, lowerY));
        this.#joinLand(lower, this.after(upper, upperY));
      }
      if (lead <= 0) upper++;
      if (lead >= 0) lower++;
    }
  }

  #joinLand(run: number, other: number): void {
    if (this.land[run] & this.land[other]) this.#join(run, other);
  }

  #join(run: number, other: number): void {
    const root = this.#rootOf(run);
    const otherRoot = this.#rootOf(other);
    this.labels[Math.max(root, otherRoot)] = Math.min(root, otherRoot);
  }

  #rootOf(run: number): number {
    const { labels } = this;
    for (; labels[run] !== run; run = labels[run]) labels[run] = labels[labels[run]];
    return run;
  }

  /** Every run comes after the one that it points to, so it only has to copy that one's number. */
  #number(first: number, end: number): void {
    const { ends, land, labels, waterTiles } = this;
    const { width } = this.#waters;
    for (let run = first; run < end; run++) {
      labels[run] = labels[run] === run ? waterTiles.push(0) - 1 : labels[labels[run]];
      if (!land[run]) waterTiles[labels[run]] += ends[run] - (run > 0 ? ends[run - 1] % width : 0);
    }
  }
}
