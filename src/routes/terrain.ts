import { MOST_BLOCKED, TERRAIN_BYTES } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { checkPoint } from "../geometry/geometry.js";
import { layoutNumber } from "../geometry/shape.js";
import { checkInteger, invalidArgument } from "../support/checks.js";
import { type Point, wrappedAxes } from "../support/map.js";
import { CUT_CORNERS, type Rules } from "./rules.js";
import { SpotList } from "./spot-list.js";

export const MAX_COST = 255;

/** A spot is a tile as the kernels take it, with its row in the high half. */
export const spotAt = (x: number, y: number): number => (y << 16) | x;
export const pointOfSpot = (spot: number): Point => ({ x: spot & 0xffff, y: spot >> 16 });

/** Copies one cost for each place of `out`, and refuses any that a byte does not hold. `what` words those places. */
export function copyCosts(name: string, values: ArrayLike<number>, out: Uint8Array, what: string): Uint8Array {
  if (typeof values !== "object" || typeof values?.length !== "number") throw invalidArgument(name, `an array, for ${what}`, values);
  if (values.length !== out.length) throw invalidArgument(`${name}.length`, `${out.length}, for ${what}`, values.length);
  out.set(values);
  const wrong = values instanceof Uint8Array ? -1 : out.findIndex((cost, index) => cost !== values[index]);
  if (wrong >= 0) checkInteger(`${name}[${wrong}]`, values[wrong], 0, MAX_COST);
  return out;
}

/** A map in engine memory, and the kernels' record of it. */
export class Terrain {
  readonly pointer: number;
  readonly costs: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly moves: 4 | 8;
  readonly wrapX: boolean;
  readonly wrapY: boolean;
  /** Running totals of the work done on it: in searches, and in keeping tables and scanning them. */
  expansions = 0;
  upkeep = 0;
  #marks: Uint8Array | undefined;
  readonly #blocked: SpotList;

  constructor(
    readonly lease: Lease,
    readonly rules: Rules,
  ) {
    const { width, height, wrap, moves, hex } = rules.geometry;
    const { wrapX, wrapY } = wrappedAxes(wrap);
    this.width = width;
    this.height = height;
    this.moves = moves;
    this.wrapX = wrapX;
    this.wrapY = wrapY;
    this.#blocked = new SpotList(lease);
    this.pointer = lease.allocate(TERRAIN_BYTES);
    this.costs = lease.array(Uint8Array, width * height);
    const cornersNeeded = CUT_CORNERS.indexOf(rules.cutCorners);
    lease.kernels.initTerrain(this.pointer, width, height, +wrapX, +wrapY, layoutNumber(hex), moves, rules.diagonalCost, cornersNeeded);
    this.useCosts(this.costs);
  }

  /** A byte of MARK_ bits per tile, if any tile has been marked yet. */
  get marks(): Uint8Array | undefined {
    return this.#marks;
  }

  needMarks(): Uint8Array {
    if (!this.#marks) {
      this.#marks = this.lease.array(Uint8Array, this.costs.length);
      this.useCosts(this.costs);
    }
    return this.#marks;
  }

  /** Has the kernels read these costs. */
  useCosts(costs: Uint8Array): void {
    this.lease.kernels.usePlanes(this.pointer, costs.byteOffset, this.#marks?.byteOffset ?? 0);
  }

  /** Tells the kernels which tiles a query blocks, until `forgetBlocked`. */
  listBlocked(tiles: ArrayLike<number>): void {
    if (tiles.length > MOST_BLOCKED) return;
    this.#blocked.set(tiles);
    this.lease.kernels.listBlocked(this.pointer, this.#blocked.pointer, tiles.length);
  }

  forgetBlocked(): void {
    this.lease.kernels.forgetBlocked(this.pointer);
  }

  copyIn(name: string, values: ArrayLike<number>): void {
    copyCosts(name, values, this.costs, `${this.width}×${this.height} tiles`);
  }

  /** Checks a point and packs it as the kernels take it. */
  spot(name: string, point: Point): number {
    const { x, y } = checkPoint(this.rules.geometry, name, point);
    return spotAt(x, y);
  }

  spots(name: string, points: readonly Point[]): number[] {
    if (!Array.isArray(points)) throw invalidArgument(name, "an array of points", points);
    const spots: number[] = [];
    for (const point of points) spots.push(this.spot(name, point));
    return spots;
  }

  /** Checks a column and a row, and gives their tile's number. */
  tileAt(x: number, y: number): number {
    return checkInteger("x", x, 0, this.width - 1) + checkInteger("y", y, 0, this.height - 1) * this.width;
  }

  tile(spot: number): number {
    return (spot >> 16) * this.width + (spot & 0xffff);
  }

  isOpen(spot: number): boolean {
    return this.rules.geometry.contains(pointOfSpot(spot)) && this.costs[this.tile(spot)] > 0;
  }

  spotOfTile(tile: number): number {
    return spotAt(tile % this.width, Math.floor(tile / this.width));
  }

  /** Refuses anything but a list of this map's tile numbers. */
  checkTiles(name: string, tiles: ArrayLike<number>): ArrayLike<number> {
    if (typeof tiles !== "object" || typeof tiles?.length !== "number") throw invalidArgument(name, "an array of tile numbers", tiles);
    const last = this.width * this.height - 1;
    for (let i = 0; i < tiles.length; i++) {
      const tile = tiles[i];
      if (!Number.isInteger(tile) || tile < 0 || tile > last) checkInteger(`A tile's number in ${name}`, tile, 0, last);
    }
    return tiles;
  }
}
