// Any-angle waypoints, by string pulling: each stretch of a route gives way to one straight leg from centre to centre, where the
// leg is open and no dearer. A leg is followed from tile to tile by where it crosses their sides (Amanatides and Woo).
import { MARK_STOP } from "../engine/generated/kernels.js";
import { STEP_X, STEP_Y } from "../geometry/directions.js";
import { beside, type Geometry } from "../geometry/geometry.js";
import { wayBetween } from "../geometry/line.js";
import type { Point } from "../support/map.js";
import type { Editor } from "./editor.js";
import { spotAt } from "./terrain.js";

/** Crossings this close together, as a share of the leg, are one: the leg passes through a corner. */
const SAME_PLACE = 1e-9;

const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;

export class Puller {
  readonly #editor: Editor;
  readonly #geometry: Geometry;
  /** The directions of a tile's sides, each with the way to the centre beyond it. Neighbours' centres are 1 apart. */
  readonly #sides: { direction: number; way: Point }[];
  /** The size of the map in those units. */
  readonly #extent: Point;

  constructor(editor: Editor) {
    const { geometry } = editor.router.terrain.rules;
    this.#editor = editor;
    this.#geometry = geometry;
    const [rows, columns] = [geometry.hex?.endsWith("r"), geometry.hex?.endsWith("q")];
    const spacing = { x: columns ? Math.sqrt(3) / 2 : 1, y: rows ? Math.sqrt(3) / 2 : 1 };
    const directions = rows ? [1, 3, 4, 5, 6, 7] : columns ? [0, 2, 4, 5, 6, 7] : [0, 1, 2, 3];
    this.#sides = directions.map((direction) => {
      const [x, y] = [STEP_X[direction], STEP_Y[direction]];
      return { direction, way: { x: x * (rows && y ? 0.5 : spacing.x), y: y * (columns && x ? 0.5 : spacing.y) } };
    });
    this.#extent = { x: geometry.width * spacing.x, y: geometry.height * spacing.y };
  }

  /** The longest legs are found by doubling and then halving. */
  pull(tiles: ArrayLike<number>): Point[] {
    const points = Array.from(tiles, (tile) => this.#geometry.pointOf(tile));
    // Up to each tile: the cost as a route is charged, the cost as it is walked, and the steps that must stay as they are.
    const sums = [{ charged: 0, walked: 0, fixed: 0 }];
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1], points[i]];
      const length = this.#length(this.#way(from, to));
      const { charged, walked, fixed } = sums[i - 1];
      sums.push({
        charged: charged + length.charged * this.#cost(to),
        walked: walked + (length.walked * (this.#cost(from) + this.#cost(to))) / 2,
        fixed: fixed + +this.#linked(from, to),
      });
    }
    const kept = points.slice(0, 1);
    for (let first = 0; first < points.length - 1; ) {
      const left = points.length - 1 - first;
      let fits = 1;
      for (let fails = left + 1; fails - fits > 1; ) {
        const steps = fails > left ? Math.min(2 * fits, left) : (fits + fails) >> 1;
        const [before, after] = [sums[first], sums[first + steps]];
        const leg = before.fixed === after.fixed && this.#legCost(points[first], points[first + steps]);
        const slack = 1 + SAME_PLACE;
        if (leg && leg.charged <= (after.charged - before.charged) * slack && leg.walked <= (after.walked - before.walked) * slack)
          fits = steps;
        else fails = steps;
      }
      first += fits;
      kept.push(points[first]);
    }
    return kept;
  }

  /**
   * Each tile's cost times the length of the leg within it, or undefined if the leg is not open. A route is not charged for the
   * tile that it starts on, so `charged` counts that stretch at the last tile's cost.
   */
  #legCost(from: Point, to: Point): { charged: number; walked: number } | undefined {
    const way = this.#way(from, to);
    const ahead = this.#sides.filter((side) => dot(side.way, way) > SAME_PLACE);
    let centre = { x: 0, y: 0 };
    let [tile, cost, entered, sum, firstShare] = [from, this.#cost(from), 0, 0, 0];
    while (tile.x !== to.x || tile.y !== to.y) {
      const crossings = ahead.map((side) => (dot(centre, side.way) + 0.5) / dot(way, side.way));
      const leaves = Math.min(...crossings);
      const [here, before] = [tile, centre];
      sum += cost * (leaves - entered);
      firstShare ||= leaves;
      entered = leaves;
      cost = 0;
      // Through a corner, the leg touches the tiles on both sides of it. Both must be open, and it goes on by the dearer.
      for (const [index, side] of ahead.entries()) {
        if (crossings[index] > leaves + SAME_PLACE) continue;
        const next = beside(this.#geometry, here, side.direction);
        if (!next || !this.#passable(next, to) || this.#linked(here, next)) return undefined;
        if (this.#cost(next) <= cost) continue;
        [tile, cost, centre] = [next, this.#cost(next), { x: before.x + side.way.x, y: before.y + side.way.y }];
      }
    }
    sum += cost * (1 - entered);
    const length = this.#length(way);
    const charged = sum + firstShare * (cost - this.#cost(from));
    return { charged: Math.min(length.charged, length.walked) * charged, walked: length.walked * sum };
  }

  #way(from: Point, to: Point): Point {
    const { wrapX, wrapY } = this.#editor.router.terrain;
    const [a, b] = [from, to].map((point) => this.#geometry.toPixel(point, 1));
    return { x: wayBetween(a.x, b.x, this.#extent.x, wrapX), y: wayBetween(a.y, b.y, this.#extent.y, wrapY) };
  }

  /** A way's true length, and the length for which the grid's steps are charged. They differ where a diagonal costs 1 or 1.5. */
  #length({ x, y }: Point): { charged: number; walked: number } {
    const { geometry, diagonalCost } = this.#editor.router.terrain.rules;
    const [long, short] = [Math.max(Math.abs(x), Math.abs(y)), Math.min(Math.abs(x), Math.abs(y))];
    const walked = Math.sqrt(x * x + y * y);
    return { charged: geometry.moves === 8 ? long + (diagonalCost - 1) * short : walked, walked };
  }

  #cost({ x, y }: Point): number {
    return this.#editor.router.terrain.costs[y * this.#geometry.width + x];
  }

  #passable(point: Point, end: Point): boolean {
    const tile = point.y * this.#geometry.width + point.x;
    const stops = (this.#editor.router.terrain.marks?.[tile] ?? 0) & MARK_STOP && (point.x !== end.x || point.y !== end.y);
    return this.#cost(point) > 0 && !stops && !this.#editor.isOccupied(tile);
  }

  #linked(from: Point, to: Point): boolean {
    return this.#editor.links.cost(spotAt(from.x, from.y), spotAt(to.x, to.y)) !== undefined;
  }
}
