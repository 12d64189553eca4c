// The façade of assembly/sea/regions.ts: islands, bodies of water, and the shores where they meet.
import type { SeaLease } from "../../../engine/sea-lease.js";
import { labelRuns, type RegionRuns, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { inBands } from "./bands.js";
import type { Holdings } from "./chart.js";
import { type Relief, withMask } from "./terrain.js";
import type { Waters } from "./waters.js";

/** A labelled run is its first tile, the tile after its last, and its label. */
const RUN_WORDS = 3;
const NO_TILE = -1;

/** Regions are numbered islands first and then waters, each in the order of their first tiles. */
export class Regions {
  readonly islands: number;
  /** By body of water: its number of tiles. */
  readonly waterTiles: Uint32Array;
  readonly #lease: SeaLease;
  readonly #waters: Waters;
  readonly #pointer: number;

  /** Land also joins where it meets at a corner, since no ship can pass there. */
  static async find({ engine, lease }: Holdings, relief: Relief, work: WorkOptions): Promise<Regions> {
    const { width, height } = relief.waters;
    const pacer = new Pacer(work);
    const map = { width, height, wrap: "both" } as const;
    const islands = await withMask(lease, relief, [0, 0, 1], (mask) =>
      labelRuns(engine, { ...map, mask, diagonal: true, ...pacer.part(0, 0.4) }),
    );
    const seas = await withMask(lease, relief, [1, 1, 0], (mask) => labelRuns(engine, { ...map, mask, ...pacer.part(0.4, 0.8) }));

    lease.check();
    const onLand = lease.array(Int32Array, islands.runs.length + 1 + seas.runs.length);
    const atSea = onLand.subarray(islands.runs.length + 1);
    onLand.set(islands.runs);
    onLand[islands.runs.length] = NO_TILE;
    atSea.set(seas.runs);
    const runs = (islands.runs.length + seas.runs.length) / RUN_WORDS;
    const pointer = lease.allocate(lease.kernels.seaRegionsBytes(height, runs)) | 0;
    lease.kernels.setUpSeaRegions(pointer, width, height, runs, islands.count, onLand.byteOffset, atSea.byteOffset);
    await inBands(map, pacer.part(0.8, 1), (firstRow, endRow) => lease.kernels.interleaveRuns(pointer, firstRow, endRow));
    lease.free(onLand.byteOffset);
    return new Regions(lease, relief.waters, pointer, islands, seas);
  }

  private constructor(lease: SeaLease, waters: Waters, pointer: number, islands: RegionRuns, seas: RegionRuns) {
    this.islands = islands.count;
    this.waterTiles = seas.sizes.subarray(1);
    this.#lease = lease;
    this.#waters = waters;
    this.#pointer = pointer;
  }

  /** The region of a tile. */
  at(x: number, y: number): number {
    return this.#lease.kernels.regionAt(this.#pointer, x, y);
  }

  /** For each island on a body of water, the tiles of that water that share a side with it, rising. */
  async shoresOf(water: number, work: WorkOptions): Promise<Int32Array[]> {
    const lease = this.#lease;
    const pacer = new Pacer(work);
    lease.check();
    const notes = lease.array(Int32Array, 2 * this.islands);
    const places = notes.subarray(0, this.islands);
    const list = (tiles: number, part: WorkOptions): Promise<void> => {
      notes.fill(NO_TILE, this.islands);
      return inBands(this.#waters, part, (...rows) => lease.kernels.listShores(this.#pointer, water, ...rows, notes.byteOffset, tiles));
    };
    await list(0, pacer.part(0, 0.5));
    const sizes = places.slice();
    let total = 0;
    for (let island = 0; island < sizes.length; total += sizes[island++]) places[island] = total;
    const listed = lease.array(Int32Array, total);
    await list(listed.byteOffset, pacer.part(0.5, 1));
    const tiles = listed.slice();
    const shores = Array.from(places, (end, island) => tiles.subarray(end - sizes[island], end));
    lease.free(notes.byteOffset);
    lease.free(listed.byteOffset);
    return shores.filter((shore) => shore.length > 0);
  }

  dispose(): void {
    this.#lease.free(this.#pointer);
  }
}
