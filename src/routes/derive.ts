// A derived grid: its parent as one class of unit finds it. Each of its tiles is a placement, by the unit's top left tile.
import { wrapped } from "../geometry/geometry.js";
import { checkInteger, checkOptions } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import type { Point } from "../support/map.js";
import type { Editor, Follower } from "./editor.js";
import { copyCosts, MAX_COST, pointOfSpot, spotAt, type Terrain } from "./terrain.js";
import type { DeriveOptions, Rectangle } from "./types.js";

const MAX_SIZE = 64;
const EAST = { x: 1, y: 0 };
const SOUTH = { x: 0, y: 1 };
/** A spot that no link has. */
const OFF_MAP = -1;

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

  /** A unit pays the dearest tile under it, and cannot stand astride a thin wall. */
  costsOf(area: Rectangle): Uint8Array {
    const { costs } = this.#ground;
    const size = this.#size;
    const ranks = this.#ranks;
    const paid = this.#greatestUnder(area, size, size, MAX_COST, (tile) => ranks[costs[tile]]);
    for (let i = 0; i < paid.length; i++) paid[i]++;
    for (const way of size > 1 && this.#parent.router.hasLinks ? [EAST, SOUTH] : []) {
      const astride = this.#greatestUnder(area, size - way.x, size - way.y, 0, (tile) => +this.#hasWall(tile, way));
      for (let i = 0; i < paid.length; i++) if (astride[i]) paid[i] = 0;
    }
    return paid;
  }

  followCosts(changed: Rectangle): void {
    for (const area of this.#placementsOver(changed)) this.editor.setCosts(area, this.costsOf(area));
  }

  /** A link holds for the unit's top left tile. One that forbids a step to a neighbour stops every tile of the unit. */
  followLink(from: number, to: number): void {
    const { links } = this.#parent;
    const cost = links.cost(from, to);
    const [start, end] = [pointOfSpot(from), pointOfSpot(to)];
    const forbade = this.editor.links.cost(from, to) === 0;
    const isWall = this.#size > 1 && (cost === 0 || forbade) && this.#areNeighbours(start, end);
    if (cost === 0 || !isWall) this.editor.setLink(from, to, cost);
    if (!isWall) return;
    const way = { x: end.x - start.x, y: end.y - start.y };
    const forbids = (tile: number): boolean => {
      const spot = this.#ground.spotOfTile(tile);
      return links.cost(spot, this.#moved(spot, way)) === 0;
    };
    this.#forPlacementsOver(from, forbids, (placement, stopped) => {
      const next = this.#moved(placement, way);
      if (next !== OFF_MAP) this.editor.setLink(placement, next, stopped ? 0 : links.cost(placement, next));
    });
    this.followCosts({ ...start, width: 1, height: 1 });
  }

  followOccupant(spot: number): void {
    const holdsUnit = (tile: number): boolean => this.#parent.isOccupied(tile);
    if (this.#size === 1) this.editor.setOccupied(spot, holdsUnit(this.#ground.tile(spot)));
    else this.#forPlacementsOver(spot, holdsUnit, (placement, held) => this.editor.setOccupied(placement, held));
  }

  #areNeighbours(a: Point, b: Point): boolean {
    const { geometry } = this.#ground.rules;
    return geometry.distance(a, b) <= (geometry.moves === 8 ? Math.SQRT2 : 1);
  }

  /** Whether links forbid the step from a tile, and the step back. */
  #hasWall(tile: number, way: Point): boolean {
    if (!this.#ground.marks?.[tile]) return false;
    const { links } = this.#parent;
    const spot = this.#ground.spotOfTile(tile);
    const next = this.#moved(spot, way);
    return links.cost(spot, next) === 0 && links.cost(next, spot) === 0;
  }

  #moved(spot: number, way: Point): number {
    const { geometry } = this.#ground.rules;
    const { x, y } = pointOfSpot(spot);
    const point = wrapped(geometry, { x: x + way.x, y: y + way.y });
    return geometry.contains(point) ? spotAt(point.x, point.y) : OFF_MAP;
  }

  /** The placements in which a unit covers any of these tiles: one rectangle, or up to four at a seam. */
  #placementsOver(tiles: Rectangle): Rectangle[] {
    const ground = this.#ground;
    const areas: Rectangle[] = [];
    for (const [y, height] of stretches(tiles.y, tiles.height, this.#size, ground.height, ground.wrapY)) {
      for (const [x, width] of stretches(tiles.x, tiles.width, this.#size, ground.width, ground.wrapX)) areas.push({ x, y, width, height });
    }
    return areas;
  }

  /** Visits each placement that covers a spot, with whether any of the tiles that it covers passes a test. */
  #forPlacementsOver(spot: number, test: (tile: number) => boolean, visit: (placement: number, passes: boolean) => void): void {
    for (const area of this.#placementsOver({ ...pointOfSpot(spot), width: 1, height: 1 })) {
      const passing = this.#greatestUnder(area, this.#size, this.#size, 0, (tile) => +test(tile));
      for (let i = 0; i < passing.length; i++) visit(spotAt(area.x + (i % area.width), area.y + Math.floor(i / area.width)), !!passing[i]);
    }
  }

  /** For each tile of an area, the greatest value in the columns and rows from it on: first along each row, and then down. */
  #greatestUnder(area: Rectangle, columns: number, rows: number, offMap: number, valueAt: (tile: number) => number): Uint8Array {
    const ground = this.#ground;
    const { x, y, width, height } = area;
    const line = new Uint8Array(width + columns - 1);
    const lines = new Uint8Array(width * (height + rows - 1)).fill(offMap);
    for (let row = 0; row < height + rows - 1 && (ground.wrapY || y + row < ground.height); row++) {
      const first = ((y + row) % ground.height) * ground.width;
      for (let column = 0; column < line.length; column++) {
        const at = x + column;
        line[column] = at < ground.width ? valueAt(first + at) : ground.wrapX ? valueAt(first + (at % ground.width)) : offMap;
      }
      raiseToFollowing(line, 1, columns);
      for (let column = 0; column < width; column++) lines[row * width + column] = line[column];
    }
    raiseToFollowing(lines, width, rows);
    return lines.slice(0, width * height);
  }
}

/** Raises each value to the greatest of `count` that lie `stride` apart from it on. The span covered doubles with each pass. */
function raiseToFollowing(values: Uint8Array, stride: number, count: number): void {
  for (let covered = 1; covered < count; covered *= 2) {
    const gap = Math.min(covered, count - covered) * stride;
    for (let i = 0; i + gap < values.length; i++) values[i] = Math.max(values[i], values[i + gap]);
  }
}
