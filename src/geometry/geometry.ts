import { checkChoice, checkInteger, checkNumber, checkOptions, invalidArgument } from "../support/checks.js";
import { TilesimError } from "../support/errors.js";
import type { Point, Wrap } from "../support/map.js";
import { isDiagonal, STEP_X, STEP_Y } from "./directions.js";
import { alongHexLine, type Doubled, fromDoubled, hexAt, hexCentre, hexSteps, regularHexBox, toDoubled } from "./hex.js";
import { alongLine, wayBetween } from "./line.js";
import { checkShape, type HexLayout, shiftsRows } from "./shape.js";

/** The size of a map, and how its tiles join. */
export interface GeometryOptions {
  /** Columns: 1 to 8192. */
  width: number;
  /** Rows: 1 to 8192. */
  height: number;
  /** The axes whose opposite edges meet. "none" by default. */
  wrap?: Wrap;
  /** 4 (the default) steps across sides only, and 8 across corners too. */
  moves?: 4 | 8;
  /** Makes the tiles hexes, which have six sides to step across and no diagonals. */
  hex?: HexLayout;
}

/** A drawn tile's bounding box in pixels. One number is the way between the centres of two squares or regular hexes that share a side. */
export type TileSize = number | { readonly width: number; readonly height: number };

const MAX_PIXELS = 2 ** 30;

/** How the tiles of a map join, for squares and hexes. It holds no tiles, and needs no engine. */
export class Geometry {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** The axes whose opposite edges meet. */
  readonly wrap: Wrap;
  /** 8 if steps cross corners, and 4 if they cross sides only, as on hexes. */
  readonly moves: 4 | 8;
  /** The layout of the hexes, or undefined for squares. */
  readonly hex: HexLayout | undefined;
  readonly #wrapX: boolean;
  readonly #wrapY: boolean;

  constructor(options: GeometryOptions) {
    checkOptions("the geometry's options", options, ["width", "height", "wrap", "moves", "hex"]);
    const { width, height, wrap = "none", moves = 4, hex } = options;
    ({ wrapX: this.#wrapX, wrapY: this.#wrapY } = checkShape({ width, height, wrap, hex }));
    if (hex && moves !== 4) throw new TilesimError("INVALID_ARGUMENT", "Hexes have six neighbours and no diagonals, so leave out moves.");
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.moves = checkChoice("moves", moves, [4, 8]);
    this.hex = hex;
  }

  /** Whether a point is a tile of the map. It is not wrapped first. */
  contains(point: Point): boolean {
    const x = point?.x;
    const y = point?.y;
    return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** A point's tile number: `y * width + x`. */
  tileOf(point: Point): number {
    const { x, y } = checkPoint(this, "point", point);
    return y * this.width + x;
  }

  /** A tile number's point. */
  pointOf(tile: number): Point {
    checkInteger("tile", tile, 0, this.width * this.height - 1);
    return { x: tile % this.width, y: Math.floor(tile / this.width) };
  }

  /** The tiles one step away, each once: those to the north, east, south and west, then north-east and on clockwise. */
  neighbours(point: Point): Point[] {
    checkPoint(this, "point", point);
    const found: Point[] = [];
    for (let direction = 0; direction < STEP_X.length; direction++) {
      const next = beside(this, point, direction);
      if (next && ![point, ...found].some(({ x, y }) => x === next.x && y === next.y)) found.push(next);
    }
    return found;
  }

  /** What ranges and radii measure, the short way round: a straight line over squares, and steps over hexes. */
  distance(from: Point, to: Point): number {
    checkPoint(this, "from", from);
    checkPoint(this, "to", to);
    if (this.hex) return hexSteps(this.#hexWay(this.hex, from, to));
    const { x, y } = this.#way(from, to);
    return Math.sqrt(x * x + y * y);
  }

  /** The tiles of a straight line with both its ends, the short way round. Each is one step from the last. */
  line(from: Point, to: Point): Point[] {
    checkPoint(this, "from", from);
    checkPoint(this, "to", to);
    if (this.hex) return this.#hexLine(this.hex, from, to);
    const way = this.#way(from, to);
    const steps = this.moves === 8 ? Math.max(Math.abs(way.x), Math.abs(way.y)) : Math.abs(way.x) + Math.abs(way.y);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const x = alongLine(way.x, step, steps);
      const y = this.moves === 8 ? alongLine(way.y, step, steps) : Math.sign(way.y) * (step - Math.abs(x));
      return wrapped(this, { x: from.x + x, y: from.y + y });
    });
  }

  /** The centre of a tile in pixels, from the top left of the drawn map. */
  toPixel(point: Point, size: TileSize): Point {
    const { x, y } = checkPoint(this, "point", point);
    const box = this.#box(size);
    const centre = this.hex ? hexCentre(this.hex, point) : { x: x + 0.5, y: y + 0.5 };
    return { x: centre.x * box.width, y: centre.y * box.height };
  }

  /** The tile under a pixel, after wrapping, or null off the map. */
  fromPixel(pixel: Point, size: TileSize): Point | null {
    const box = this.#box(size);
    const x = checkNumber("pixel.x", pixel?.x, -MAX_PIXELS, MAX_PIXELS) / box.width;
    const y = checkNumber("pixel.y", pixel.y, -MAX_PIXELS, MAX_PIXELS) / box.height;
    const point = wrapped(this, this.hex ? hexAt(this.hex, { x, y }) : { x: Math.floor(x), y: Math.floor(y) });
    return this.contains(point) ? point : null;
  }

  #way(from: Point, to: Point): Point {
    return { x: wayBetween(from.x, to.x, this.width, this.#wrapX), y: wayBetween(from.y, to.y, this.height, this.#wrapY) };
  }

  #hexWay(hex: HexLayout, from: Point, to: Point): Doubled {
    const [side, wraps] = shiftsRows(hex) ? [this.width, this.#wrapX] : [this.height, this.#wrapY];
    const halves = wayBetween(toDoubled(hex, from).halves, toDoubled(hex, to).halves, 2 * side, wraps);
    return { line: this.#way(from, to)[shiftsRows(hex) ? "y" : "x"], halves };
  }

  #hexLine(hex: HexLayout, from: Point, to: Point): Point[] {
    const start = toDoubled(hex, from);
    const way = this.#hexWay(hex, from, to);
    return Array.from({ length: hexSteps(way) + 1 }, (_, step) => {
      const { line, halves } = alongHexLine(way, step);
      const { x, y } = wrapped(this, fromDoubled(hex, { line: start.line + line, halves: start.halves + halves }));
      // A line down the map's ragged edge can lean off it. The hex on its other side is as near.
      return { x: Math.max(0, Math.min(x, this.width - 1)), y: Math.max(0, Math.min(y, this.height - 1)) };
    });
  }

  #box(size: TileSize): { width: number; height: number } {
    const checked = (name: string, pixels: number): number => {
      if (typeof pixels === "number" && pixels > 0 && pixels <= MAX_PIXELS) return pixels;
      throw invalidArgument(name, "a number of pixels above 0", pixels);
    };
    if (typeof size === "object") return { width: checked("size.width", size?.width), height: checked("size.height", size.height) };
    checked("size", size);
    return this.hex ? regularHexBox(this.hex, size) : { width: size, height: size };
  }
}

/** Brings a point onto the map along each axis that wraps. */
export function wrapped({ width, height, wrap }: Geometry, { x, y }: Point): Point {
  const onto = (place: number, side: number, axis: Wrap): number =>
    wrap === axis || wrap === "both" ? ((place % side) + side) % side : place + 0;
  return { x: onto(x, width, "x"), y: onto(y, height, "y") };
}

/** The neighbour in a direction of directions.ts, if there is one. */
export function beside(geometry: Geometry, point: Point, direction: number): Point | undefined {
  const { hex } = geometry;
  let next = { x: point.x + STEP_X[direction], y: point.y + STEP_Y[direction] };
  if (hex) {
    const [across, along] = shiftsRows(hex) ? [STEP_Y[direction], STEP_X[direction]] : [STEP_X[direction], STEP_Y[direction]];
    if (along === 0) return undefined;
    const { line, halves } = toDoubled(hex, point);
    next = fromDoubled(hex, { line: line + across, halves: halves + (isDiagonal(direction) ? along : 2 * along) });
  } else if (direction >= geometry.moves) return undefined;
  next = wrapped(geometry, next);
  return geometry.contains(next) ? next : undefined;
}

/** Throws an error that names the argument, unless the point is a tile of the map. */
export function checkPoint(geometry: Geometry, name: string, point: Point): Point {
  if (geometry.contains(point)) return point;
  if (typeof point !== "object" || point === null) throw invalidArgument(name, "a point such as { x: 0, y: 0 }", point);
  return { x: checkInteger(`${name}.x`, point.x, 0, geometry.width - 1), y: checkInteger(`${name}.y`, point.y, 0, geometry.height - 1) };
}
