// A derived grid: its parent as one class of unit finds it. Each of its tiles is a placement, by the unit's top left tile.
import { wrapped } from "../geometry/geometry.js";
import { checkInteger, checkOptions } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import type { Point } from "../support/map.js";
import type { Editor, Follower } from "./editor.js";
import { copyCosts, MAX_COST, pointOfSpot, spotAt, type Terrain } from "./terrain.js";
import type { DeriveOptions, Rectangle } from "./types.js";

const MAX_SIZE = 64;

/** The stretches of an axis, as [first, length], from which a unit covers any of these tiles. */
function stretches(first: number, length: number, size: number, side: number, wraps: boolean): [number, number][] {
  const from = first - size + 1;
  const own: [number, number] = [Math.max(0, from), first + length - Math.max(0, from)];
  return wraps && from < 0 ? [own, [Math.max(0, side + from), Math.min(side, -from)]] : [own];
}

export class Derivation implements Follower {
  editor!: Editor;
  readonly #parent: Editor;
  readonly #ground: Terrain;
  readonly #size: number;
  /** By the parent's cost, one less than the unit's. So 0 turns into 255, and the greatest of these under a unit decides. */
  readonly #ranks: Uint8Array;

  constructor(parent: Editor, options: DeriveOptions) {
    const { size = 1, costTable } = checkOptions("the options of derive", options, ["size", "costTable"]);
    this.#parent = parent;
    this.#ground = parent.router.terrain;
    this.#size = checkInteger("size", size, 1, MAX_SIZE);
    if (size > 1 && this.#ground.rules.geometry.hex) {
      throw new TilesimError("INVALID_ARGUMENT", "size means a square of tiles, which has no meaning on hexes. Leave it out.");
    }
    const table = new Uint8Array(MAX_COST + 1).map((_, cost) => cost);
    if (costTable !== undefined) copyCosts("costTable", costTable, table, "the parent's costs 0 to 255");
    this.#ranks = table.map((cost) => cost - 1);
  }

  /** Makes a grid that has `costsOf` the whole map follow the parent from now on. */
  attach(editor: Editor): void {
    this.editor = editor;
    const { links, occupied } = this.#parent.furniture;
    for (const { from, to } of links) this.followLink(from, to);
    for (const tile of occupied) this.followOccupant(this.#ground.spotOfTile(tile));
    this.#parent.followers.add(this);
  }

  detach(): void {
    this.#parent.followers.delete(this);
  }

  /** The greatest rank along each row under a unit, and then the greatest of those rows. */
  costsOf({ x, y, width, height }: Rectangle): Uint8Array {
    const ground = this.#ground;
    const { costs } = ground;
    const size = this.#size;
    const ranks = this.#ranks;
    const line = new Uint8Array(width + size - 1);
    const rows = new Uint8Array(width * (height + size - 1)).fill(MAX_COST);
    for (let row = 0; row < height + size - 1 && (ground.wrapY || y + row < ground.height); row++) {
      const first = ((y + row) % ground.height) * ground.width;
      for (let column = 0; column < line.length; column++) {
        const at = x + column;
        line[column] = at < ground.width ? ranks[costs[first + at]] : ground.wrapX ? ranks[costs[first + (at % ground.width)]] : MAX_COST;
      }
      raiseToFollowing(line, 1, size);
      rows.set(line.subarray(0, width), row * width);
    }
    raiseToFollowing(rows, width, size);
    for (let i = 0; i < rows.length; i++) rows[i]++;
    return rows.subarray(0, width * height);
  }

  followCosts(changed: Rectangle): void {
    const ground = this.#ground;
    for (const [y, height] of stretches(changed.y, changed.height, this.#size, ground.height, ground.wrapY)) {
      for (const [x, width] of stretches(changed.x, changed.width, this.#size, ground.width, ground.wrapX)) {
        const area = { x, y, width, height };
        this.editor.setCosts(area, this.costsOf(area));
      }
    }
  }

  /** A link holds for the unit's top left tile. One that forbids a step to a neighbour stops every tile of the unit, as a wall does. */
  followLink(from: number, to: number): void {
    const { links } = this.#parent;
    const ends = [from, to].map(pointOfSpot);
    const isStep = this.#size > 1 && this.#ground.rules.geometry.neighbours(ends[0]).some(({ x, y }) => spotAt(x, y) === to);
    if (!isStep) {
      this.editor.setLink(from, to, links.cost(from, to));
      return;
    }
    for (const placements of this.#shifted(ends, -1)) {
      const walled = this.#shifted(placements.map(pointOfSpot), 1).some(([a, b]) => links.cost(a, b) === 0);
      this.editor.setLink(placements[0], placements[1], walled ? 0 : links.cost(placements[0], placements[1]));
    }
  }

  followOccupant(spot: number): void {
    const holdsUnit = ([covered]: number[]): boolean => this.#parent.isOccupied(this.#ground.tile(covered));
    for (const [placement] of this.#shifted([pointOfSpot(spot)], -1)) {
      this.editor.setOccupied(placement, this.#shifted([pointOfSpot(placement)], 1).some(holdsUnit));
    }
  }

  /** The points as spots, moved by each offset within a unit that leaves them all on the map: onward (1) or back (-1). */
  #shifted(points: Point[], sign: number): number[][] {
    const { geometry } = this.#ground.rules;
    const size = this.#size;
    return Array.from({ length: size * size }, (_, offset) =>
      points.map(({ x, y }) => wrapped(geometry, { x: x + sign * (offset % size), y: y + sign * Math.floor(offset / size) })),
    )
      .filter((moved) => moved.every((point) => geometry.contains(point)))
      .map((moved) => moved.map(({ x, y }) => spotAt(x, y)));
  }
}

/** Raises each value to the greatest of `count` that lie `stride` apart from it on. The span covered doubles with each pass. */
function raiseToFollowing(values: Uint8Array, stride: number, count: number): void {
  for (let covered = 1; covered < count; covered *= 2) {
    const gap = Math.min(covered, count - covered) * stride;
    for (let i = 0; i + gap < values.length; i++) values[i] = Math.max(values[i], values[i + gap]);
  }
}
