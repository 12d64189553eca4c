import { TERRAIN_BYTES } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { checkInteger, invalidArgument } from "../support/checks.js";
import { checkMapSize, type Point, type Wrap, wrappedAxes } from "../support/map.js";

export const MAX_COST = 255;

function checkLength(name: string, values: ArrayLike<number>, width: number, height: number): void {
  if (typeof values !== "object" || typeof values?.length !== "number")
    throw invalidArgument(name, "an array with one number per tile", values);
  if (values.length !== width * height)
    throw invalidArgument(`${name}.length`, `${width * height}, for ${width}×${height} tiles`, values.length);
}

/** A map in engine memory: its bytes, its region labels, and the kernels' record of both. */
export class Terrain {
  readonly pointer: number;
  readonly costs: Uint8Array;
  readonly labels: Uint32Array;
  readonly wrapX: boolean;
  readonly wrapY: boolean;

  constructor(
    readonly lease: Lease,
    readonly width: number,
    readonly height: number,
    wrap: Wrap,
    readonly moves: 4 | 8,
  ) {
    checkMapSize(width, height);
    ({ wrapX: this.wrapX, wrapY: this.wrapY } = wrappedAxes(wrap));
    this.pointer = lease.allocate(TERRAIN_BYTES);
    this.costs = lease.array(Uint8Array, width * height);
    this.labels = lease.array(Uint32Array, width * height);
    this.#describe(this.costs);
  }

  copyIn(name: string, values: ArrayLike<number>): void {
    checkLength(name, values, this.width, this.height);
    this.costs.set(values);
    if (values instanceof Uint8Array) return;
    const wrong = this.costs.findIndex((cost, tile) => cost !== values[tile]);
    if (wrong >= 0) checkInteger(`${name}[${wrong}]`, values[wrong], 0, MAX_COST);
  }

  /** Checks a point and packs it as the kernels take it. */
  spot(name: string, point: Point): number {
    const x = point?.x;
    const y = point?.y;
    if (Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < this.width && y < this.height) return (y << 16) | x;
    if (typeof point !== "object" || point === null) throw invalidArgument(name, "a point such as { x: 0, y: 0 }", point);
    return checkInteger(`${name}.x`, x, 0, this.width - 1) + checkInteger(`${name}.y`, y, 0, this.height - 1);
  }

  spots(name: string, points: readonly Point[]): number[] {
    if (!Array.isArray(points)) throw invalidArgument(name, "an array of points", points);
    const spots: number[] = [];
    for (const point of points) spots.push(this.spot(name, point));
    return spots;
  }

  tile(spot: number): number {
    return (spot >> 16) * this.width + (spot & 0xffff);
  }

  /** Runs synchronous work with some tiles at cost 0. The labels are left alone, so they can only promise too much. */
  blocking<Result>(blocked: ArrayLike<number> | undefined, work: () => Result): Result {
    if (blocked === undefined) return work();
    const { costs } = this;
    this.#checkBlocked(blocked);
    const before: number[] = [];
    for (let i = 0; i < blocked.length; i++) {
      before.push(costs[blocked[i]]);
      costs[blocked[i]] = 0;
    }
    try {
      return work();
    } finally {
      // Backward, in case a tile is listed twice.
      for (let i = before.length - 1; i >= 0; i--) costs[blocked[i]] = before[i];
    }
  }

  /** The same for work that yields, during which the caller may be reading the live costs. */
  async blockingInCopy<Result>(blocked: ArrayLike<number> | undefined, work: () => Promise<Result>): Promise<Result> {
    if (blocked === undefined) return work();
    this.#checkBlocked(blocked);
    const copy = this.lease.array(Uint8Array, this.costs.length);
    copy.set(this.costs);
    for (let i = 0; i < blocked.length; i++) copy[blocked[i]] = 0;
    this.#describe(copy);
    try {
      return await work();
    } finally {
      this.#describe(this.costs);
      this.lease.free(copy.byteOffset);
    }
  }

  #describe(costs: Uint8Array): void {
    const { pointer, labels, width, height, wrapX, wrapY, moves } = this;
    this.lease.kernels.initTerrain(pointer, costs.byteOffset, labels.byteOffset, width, height, +wrapX, +wrapY, moves);
  }

  #checkBlocked(tiles: ArrayLike<number>): void {
    if (typeof tiles !== "object" || typeof tiles?.length !== "number") throw invalidArgument("blocked", "an array of tile numbers", tiles);
    for (let i = 0; i < tiles.length; i++) checkInteger("A blocked tile's number", tiles[i], 0, this.costs.length - 1);
  }
}
