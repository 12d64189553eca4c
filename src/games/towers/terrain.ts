// A level's rows of characters, read into tile numbers (y * width + x).
export const OPEN = ".";
export const ROCK = "#";
export const ROAD = "=";
export const EXIT = "X";
export const NO_TILE = -1;
export const DIRECTIONS = 4;

export class Terrain {
  readonly width: number;
  readonly height: number;
  /** One character per tile. */
  readonly symbols: string;
  readonly exits: number[] = [];
  /** Each spawn's tile, by its digit. */
  readonly spawns = new Map<number, number>();
  /** Four per tile (east, west, south, north), with NO_TILE for rock and the edge. */
  readonly neighbours: Int32Array;

  constructor(map: readonly string[]) {
    this.width = map[0].length;
    this.height = map.length;
    this.symbols = map.join("");
    this.neighbours = new Int32Array(this.size * DIRECTIONS);
    for (let tile = 0; tile < this.size; tile++) {
      const symbol = this.symbols[tile];
      if (symbol === EXIT) this.exits.push(tile);
      if (symbol >= "1" && symbol <= "9") this.spawns.set(Number(symbol), tile);
      const [x, y] = [this.x(tile), this.y(tile)];
      const first = tile * DIRECTIONS;
      this.neighbours[first] = this.#walkable(x + 1, y);
      this.neighbours[first + 1] = this.#walkable(x - 1, y);
      this.neighbours[first + 2] = this.#walkable(x, y + 1);
      this.neighbours[first + 3] = this.#walkable(x, y - 1);
    }
  }

  get size(): number {
    return this.width * this.height;
  }

  x(tile: number): number {
    return tile % this.width;
  }

  y(tile: number): number {
    return (tile / this.width) | 0;
  }

  tileAt(x: number, y: number): number {
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : NO_TILE;
  }

  distance(from: number, to: number): number {
    const dx = this.x(to) - this.x(from);
    const dy = this.y(to) - this.y(from);
    return Math.sqrt(dx * dx + dy * dy);
  }

  /** The digits of the spawns with no way to an exit. Levels are read without an engine, so this is a plain flood. */
  cutOffSpawns(): number[] {
    const reached = new Set(this.exits);
    for (const tile of reached) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const neighbour = this.neighbours[tile * DIRECTIONS + direction];
        if (neighbour !== NO_TILE) reached.add(neighbour);
      }
    }
    return [...this.spawns].filter(([, tile]) => !reached.has(tile)).map(([digit]) => digit);
  }

  #walkable(x: number, y: number): number {
    const tile = this.tileAt(x, y);
    return tile === NO_TILE || this.symbols[tile] === ROCK ? NO_TILE : tile;
  }
}
