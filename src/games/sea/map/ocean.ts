import { type Engine, labelRegions, type Point, type Random, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { inBands } from "./bands.js";
import type { Waters } from "./waters.js";

/** An ocean smaller than this share of the map is listed tile by tile, since random draws would seldom hit it. */
const SPARSE_SHARE = 1 / 16;
const NEARBY_DRAWS = 8;

/** The largest body of water, in which everything starts. Kept only while a world is built. */
export class Ocean {
  /** Its number of tiles. */
  readonly size: number;
  readonly #waters: Waters;
  readonly #labels: Uint32Array;
  readonly #label: number;
  readonly #listed: number[] = [];

  /** `water` is non-zero for every tile that is not land. */
  static async find(engine: Engine, waters: Waters, water: Uint8Array, work: WorkOptions): Promise<Ocean> {
    const { width, height } = waters;
    const pacer = new Pacer(work);
    const { labels, sizes, count } = await labelRegions(engine, { width, height, mask: water, wrap: "both", ...pacer.part(0, 0.9) });
    let largest = 1;
    for (let label = 2; label <= count; label++) if (sizes[label] > sizes[largest]) largest = label;
    const ocean = new Ocean(waters, labels, largest, count === 0 ? 0 : sizes[largest]);
    if (ocean.size < SPARSE_SHARE * labels.length) {
      await inBands(waters, pacer.part(0.9, 1), (firstRow, endRow) => {
        for (let tile = firstRow * width; tile < endRow * width; tile++) if (ocean.has(tile)) ocean.#listed.push(tile);
      });
    }
    return ocean;
  }

  private constructor(waters: Waters, labels: Uint32Array, label: number, size: number) {
    this.#waters = waters;
    this.#labels = labels;
    this.#label = label;
    this.size = size;
  }

  has(tile: number): boolean {
    return this.#labels[tile] === this.#label;
  }

  /** Any of its tiles but a port's. There must be one. */
  draw(random: Random): Point {
    for (;;) {
      const tile = this.#listed.length > 0 ? random.pick(this.#listed) : random.int(this.#labels.length);
      const point = this.#waters.pointOf(tile);
      if (this.#waters.isOpen(point.x, point.y) && this.has(tile)) return point;
    }
  }

  /** One of its tiles within a range of the centre, or the centre if a few draws find none. */
  drawNear(random: Random, centre: Point, range: number): Point {
    const waters = this.#waters;
    for (let draw = 0; draw < NEARBY_DRAWS; draw++) {
      const x = waters.wrapX(centre.x + random.int(2 * range + 1) - range);
      const y = waters.wrapY(centre.y + random.int(2 * range + 1) - range);
      if (waters.isOpen(x, y) && this.has(y * waters.width + x)) return { x, y };
    }
    return centre;
  }
}
