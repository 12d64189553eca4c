// The map as movers ask about it: distances across the seams, and what is on a tile, which assembly/sea/waters.ts keeps.
import type { SeaLease } from "../../../engine/sea-lease.js";
import { wayBetween } from "../../../geometry/line.js";
import type { Point } from "../../../index.js";
import { headingOf, STEP_X, STEP_Y } from "./plan.js";

export const DEEP = 0;
export const SHALLOW = 1;
export const LAND = 2;
/** Only here: `world.terrain` shows a port's tile as the water that it is. */
export const PORT = 3;

/** The radius that takes in the eight tiles round one. */
export const BESIDE = 1.5;
/** How far out the approach to a port is sounded. */
export const LONGEST_APPROACH = 48;

const wrap = (value: number, size: number): number =>
  value >= 0 && value < size ? value : (value + size * (1 - ((value / size) | 0))) % size;

export class Waters {
  readonly width: number;
  readonly height: number;
  readonly pointer: number;
  readonly #kernels: SeaLease["kernels"];

  /** All deep, until `chartRows` says otherwise. */
  constructor(lease: SeaLease, width: number, height: number) {
    this.width = width;
    this.height = height;
    this.#kernels = lease.kernels;
    this.pointer = lease.allocate(lease.kernels.watersBytes(width, height)) | 0;
    lease.kernels.setUpWaters(this.pointer, width, height);
  }

  /** `terrain` is in engine memory, and holds these rows only. */
  chartRows(terrain: Uint8Array, firstRow: number, endRow: number): void {
    this.#kernels.chartRows(this.pointer, terrain.byteOffset, firstRow, endRow);
  }

  addPort(x: number, y: number): void {
    this.#kernels.addPort(this.pointer, x, y);
  }

  /** DEEP, SHALLOW, LAND or PORT. */
  at(x: number, y: number): number {
    return this.#kernels.kindAt(this.pointer, x, y);
  }

  /** Whether monsters and players may enter. */
  isOpen(x: number, y: number): boolean {
    return this.at(x, y) < LAND;
  }

  wrapX(x: number): number {
    return wrap(x, this.width);
  }

  wrapY(y: number): number {
    return wrap(y, this.height);
  }

  /** The shortest way from one column to another, which may cross the seam. */
  offsetX(from: number, to: number): number {
    return wayBetween(from, to, this.width, true);
  }

  offsetY(from: number, to: number): number {
    return wayBetween(from, to, this.height, true);
  }

  /** Moves between two tiles on open water, where a diagonal is one. Ranges are measured so. */
  tilesApart(x: number, y: number, otherX: number, otherY: number): number {
    return Math.max(Math.abs(this.offsetX(x, otherX)), Math.abs(this.offsetY(y, otherY)));
  }

  /** The square of the straight-line distance. Radii are measured so. */
  distanceSquared(x: number, y: number, otherX: number, otherY: number): number {
    const dx = this.offsetX(x, otherX);
    const dy = this.offsetY(y, otherY);
    return dx * dx + dy * dy;
  }

  pointOf(tile: number): Point {
    return { x: tile % this.width, y: Math.floor(tile / this.width) };
  }

  /** The tile one step on, whatever is there. */
  tileBeside(tile: number, heading: number): number {
    const { width } = this;
    return this.wrapY(((tile / width) | 0) + STEP_Y[heading]) * width + this.wrapX((tile % width) + STEP_X[heading]);
  }

  /** The heading from a tile to its neighbour. */
  headingBetween(tile: number, next: number): number {
    const { width } = this;
    return headingOf(this.offsetX(tile % width, next % width), this.offsetY((tile / width) | 0, (next / width) | 0));
  }

  /** Whether every step of a plan enters open water, with no corner cut. */
  canFollow(x: number, y: number, plan: number): boolean {
    return this.#kernels.canFollow(this.pointer, x, y, plan) !== 0;
  }

  /** How far a ship leaving this tile sails through shallows, in the best of eight straight lines, counting no farther than `limit`. */
  approachOf({ x, y }: Point, limit = LONGEST_APPROACH): number {
    return this.#kernels.approachOf(this.pointer, x, y, limit);
  }
}
