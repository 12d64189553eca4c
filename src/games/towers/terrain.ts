// A level's rows of characters, read into tile numbers (y * width + x).
// Creeps and shots are between tiles, at a place: a point of the drawn map, on which neighbouring centres are 1 apart.
import { Geometry, type HexLayout, type Point, type TileSize } from "../../index.js";

export const OPEN = ".";
export const ROCK = "#";
export const ROAD = "=";
export const EXIT = "X";
export const NO_TILE = -1;

/** From corner to corner, cut to 30 bits. Places are then exact, so that a tile two steps away is within a range of 2 all over the map. */
const HEX_LENGTH = Math.floor(2 ** 31 / Math.sqrt(3)) / 2 ** 30;
/** A flight down the ragged edge of a hex map grazes hexes that are not there. */
const NUDGES = [0, 1e-6, -1e-6];

function tileSizeOf(hex: HexLayout | undefined): TileSize {
  if (!hex) return 1;
  return hex.endsWith("r") ? { width: 1, height: HEX_LENGTH } : { width: HEX_LENGTH, height: 1 };
}

/**
 * The steps from a tile to its neighbours, which depend only on whether its column and row are odd. They are in the order in which
 * creeps break ties, and so stored logs and seeds fix it: the most level step first, east before west, south before north.
 */
export function stepsOf(hex: HexLayout | undefined): (x: number, y: number) => readonly Point[] {
  const geometry = new Geometry({ width: 4, height: 4, hex });
  const size = tileSizeOf(hex);
  const byParity = [10, 9, 6, 5].map((tile) => {
    const from = geometry.pointOf(tile);
    const centre = geometry.toPixel(from, size);
    const steps = geometry.neighbours(from).map((to) => {
      const { x, y } = geometry.toPixel(to, size);
      return { x: to.x - from.x, y: to.y - from.y, east: x - centre.x, south: y - centre.y };
    });
    return steps.sort((a, b) => Math.abs(a.south) - Math.abs(b.south) || b.east - a.east || b.south - a.south);
  });
  return (x, y) => byParity[2 * (y & 1) + (x & 1)];
}

export class Terrain {
  readonly geometry: Geometry;
  readonly width: number;
  readonly height: number;
  /** One character per tile. */
  readonly symbols: string;
  readonly exits: number[] = [];
  /** Each spawn's tile, by its digit. */
  readonly spawns = new Map<number, number>();
  readonly sides: number;
  /** `sides` per tile, in the order of `stepsOf`, with NO_TILE for rock and the edge. */
  readonly neighbours: Int32Array;
  /** The place of each tile's centre. On squares it is the tile's column and row. */
  readonly centreX: Float64Array;
  readonly centreY: Float64Array;
  readonly #tileSize: TileSize;

  constructor(map: readonly string[], hex?: HexLayout) {
    const stepsAt = stepsOf(hex);
    this.width = map[0].length;
    this.height = map.length;
    this.geometry = new Geometry({ width: this.width, height: this.height, hex });
    this.symbols = map.join("");
    this.sides = stepsAt(0, 0).length;
    this.neighbours = new Int32Array(this.size * this.sides);
    this.centreX = new Float64Array(this.size);
    this.centreY = new Float64Array(this.size);
    this.#tileSize = tileSizeOf(hex);
    for (let tile = 0; tile < this.size; tile++) {
      const symbol = this.symbols[tile];
      if (symbol === EXIT) this.exits.push(tile);
      if (symbol >= "1" && symbol <= "9") this.spawns.set(Number(symbol), tile);
      const point = this.pointOf(tile);
      const pixel = this.geometry.toPixel(point, this.#tileSize);
      this.centreX[tile] = pixel.x - 0.5;
      this.centreY[tile] = pixel.y - 0.5;
      let at = tile * this.sides;
      for (const step of stepsAt(point.x, point.y)) this.neighbours[at++] = this.#walkable(point.x + step.x, point.y + step.y);
    }
  }

  get size(): number {
    return this.width * this.height;
  }

  pointOf(tile: number): Point {
    return { x: tile % this.width, y: (tile / this.width) | 0 };
  }

  tileAt(x: number, y: number): number {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : NO_TILE;
  }

  /** The tile under a place that a creep can reach. */
  tileUnder(x: number, y: number): number {
    for (const nudge of NUDGES) {
      const point = this.geometry.fromPixel({ x: x + 0.5 + nudge, y: y + 0.5 + nudge }, this.#tileSize);
      if (point) return this.tileAt(point.x, point.y);
    }
    return NO_TILE;
  }

  /** In a straight line from centre to centre, as flyers and shots go. */
  distance(from: number, to: number): number {
    const dx = this.centreX[to] - this.centreX[from];
    const dy = this.centreY[to] - this.centreY[from];
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The digits of the spawns with no way to an exit. Levels are read without an engine, so this is a plain flood. */
  cutOffSpawns(): number[] {
    const reached = new Set(this.exits);
    for (const tile of reached) {
      for (let at = tile * this.sides; at < (tile + 1) * this.sides; at++) {
        if (this.neighbours[at] !== NO_TILE) reached.add(this.neighbours[at]);
      }
    }
    return [...this.spawns].filter(([, tile]) => !reached.has(tile)).map(([digit]) => digit);
  }

  #walkable(x: number, y: number): number {
    const tile = this.tileAt(x, y);
    return tile === NO_TILE || this.symbols[tile] === ROCK ? NO_TILE : tile;
  }
}
