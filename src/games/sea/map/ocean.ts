import type { Point, Random, WorkOptions } from "../../../index.js";
import { inBands } from "./bands.js";
import type { Regions } from "./regions.js";
import type { Waters } from "./waters.js";

/** An ocean smaller than this share of the map is listed tile by tile, since random draws would seldom hit it. */
const SPARSE_SHARE = 1 / 16;
const NEARBY_DRAWS = 8;

/** The largest body of water, in which everything starts. Kept only while a world is built. */
export class Ocean {
  /** Its number of tiles. */
  readonly size: number;
  /** Its number among the regions, or −1 on a map without water. */
  readonly region: number;
  readonly #waters: Waters;
  readonly #regions: Regions;
  readonly #listed: number[] = [];

  static async find(waters: Waters, regions: Regions, work: WorkOptions): Promise<Ocean> {
    const { width, height } = waters;
    const ocean = new Ocean(waters, regions);
    if (ocean.size < SPARSE_SHARE * width * height) {
      await inBands(waters, work, (firstRow, endRow) => {
        for (let y = firstRow; y < endRow; y++) for (let x = 0; x < width; x++) if (ocean.#isFree(x, y)) ocean.#listed.push(y * width + x);
      });
    }
    return ocean;
  }

  private constructor(waters: Waters, regions: Regions) {
    this.#waters = waters;
    this.#regions = regions;
    this.size = regions.waterTiles.reduce((most, tiles) => Math.max(most, tiles), 0);
    this.region = this.size > 0 ? regions.islands + regions.waterTiles.indexOf(this.size) : -1;
  }

  /** Any of its tiles but a port's. There must be one. */
  draw(random: Random): Point {
    const waters = this.#waters;
    for (;;) {
      const point = waters.pointOf(this.#listed.length > 0 ? random.pick(this.#listed) : random.int(waters.width * waters.height));
      if (this.#isFree(point.x, point.y)) return point;
    }
  }

  /** One of its tiles within a range of the centre, or the centre if a few draws find none. */
  drawNear(random: Random, centre: Point, range: number): Point {
    const waters = this.#waters;
    for (let draw = 0; draw < NEARBY_DRAWS; draw++) {
      const x = waters.wrapX(centre.x + random.int(2 * range + 1) - range);
      const y = waters.wrapY(centre.y + random.int(2 * range + 1) - range);
      if (this.#isFree(x, y)) return { x, y };
    }
    return centre;
  }

  #isFree(x: number, y: number): boolean {
    return this.#waters.isOpen(x, y) && this.#regions.at(x, y) === this.region;
  }
}
