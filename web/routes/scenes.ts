// The maps that the page makes by itself, and where the ends go on any map.
import { type Engine, labelRegions, NoiseField, type Point, Random } from "tilesim";
import type { Ground } from "./board.js";

export const SIZES = ["32×20", "72×32", "160×80", "512×512", "1024×1024", "2048×2048"];

type Scene = (engine: Engine, width: number, height: number, seed: number) => Uint8Array | Promise<Uint8Array>;

/** Noise, cut from low to high into shares of the tiles, each with its cost. */
const landscape =
  (fineness: number, shares: number[], costs: number[]): Scene =>
  async (engine, width, height, seed) => {
    const field = new NoiseField(engine, { width, height });
    await field.fill({ seed, featureSize: width ** 0.65 / fineness, octaves: width > 200 ? 4 : 2, wrap: "none" });
    const classes = await field.classify(shares);
    field.dispose();
    return classes.map((rank) => costs[rank]);
  };

/** A depth-first maze with a few loops, so that there is a choice of ways. */
const maze: Scene = (_, width, height, seed) => {
  const random = new Random(seed);
  const pitch = Math.max(3, Math.round(Math.sqrt(width) / 2));
  const wall = Math.ceil(pitch / 5);
  const [columns, rows] = [width, height].map((side) => Math.floor((side - wall) / pitch));
  const costs = new Uint8Array(width * height);
  // The last row and column of cells take up what is left over.
  const endOf = (cell: number, cells: number, side: number): number => (cell === cells - 1 ? side - wall : (cell + 1) * pitch);
  const dig = (a: Point, b: Point): void => {
    for (let y = Math.min(a.y, b.y) * pitch + wall; y < endOf(Math.max(a.y, b.y), rows, height); y++) {
      costs.fill(1, y * width + Math.min(a.x, b.x) * pitch + wall, y * width + endOf(Math.max(a.x, b.x), columns, width));
    }
  };
  const isNew = ({ x, y }: Point): boolean => costs[(y * pitch + wall) * width + x * pitch + wall] === 0;
  const trail = [{ x: 0, y: 0 }];
  for (let cell = trail.pop(); cell; cell = trail.pop()) {
    const { x, y } = cell;
    const sides = [-1, 1].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ]);
    const ways = sides.filter((to) => to.x >= 0 && to.y >= 0 && to.x < columns && to.y < rows && (isNew(to) || random.next() < 0.03));
    if (ways.length === 0) continue;
    const next = ways[Math.floor(random.next() * ways.length)];
    dig(cell, next);
    trail.push(cell, next);
  }
  return costs;
};

export const SCENES = {
  Terrain: landscape(1.2, [0.22, 0.46, 0.2, 0.12], [0, 1, 3, 8]),
  Caves: landscape(2, [0.36, 0.64], [0, 1]),
  Maze: maze,
  Blank: (_, width, height) => new Uint8Array(width * height).fill(1),
} satisfies Record<string, Scene>;

/** The tiles of the largest open region that lie nearest to some places, which are given as shares of the map's sides. */
export async function openTilesNear(engine: Engine, { width, height, costs }: Ground, places: Point[]): Promise<Point[]> {
  const { labels, sizes } = await labelRegions(engine, { width, height, mask: costs });
  const largest = sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)));
  return places.map((place) => {
    let [best, least] = [0, Infinity];
    for (let tile = 0; tile < labels.length; tile++) {
      if (labels[tile] !== largest) continue;
      const gap = ((tile % width) - place.x * width) ** 2 + (Math.floor(tile / width) - place.y * height) ** 2;
      if (gap < least) [best, least] = [tile, gap];
    }
    return { x: best % width, y: Math.floor(best / width) };
  });
}
