// The part of the tour that runs each kernel on a seeded map, and hashes all that it gives.
import { type Engine, Grid, type GridOptions, NoiseField, type Point, Random, Scheduler, Sight, UnitIndex } from "tilesim";

const SIZE = { width: 96, height: 96 };
const SHAPES = { squares: {}, torus: { wrap: "both" }, hexes: { hex: "odd-r" }, wrappedHexes: { hex: "even-q", wrap: "both" } } as const;

/** FNV-1a of the JSON, which spells each number exactly. */
function hash(value: unknown): string {
  let state = 0x811c9dc5;
  for (const letter of JSON.stringify(value)) state = Math.imul(state ^ letter.charCodeAt(0), 0x01000193);
  return (state >>> 0).toString(16);
}

const random = new Random("tour");
const tilesOf = (kinds: number[]): Uint8Array => Uint8Array.from({ length: SIZE.width * SIZE.height }, () => random.pick(kinds));
const WALLS = tilesOf([0, 1, 1, 1, 1, 1]);
const TERRAIN = tilesOf([0, 1, 1, 1, 2, 5]);
const POINTS: Point[] = Array.from({ length: 400 }, () => ({ x: random.int(SIZE.width), y: random.int(SIZE.height) }))
  .filter(({ x, y }) => WALLS[y * SIZE.width + x] * TERRAIN[y * SIZE.width + x] > 0)
  .slice(0, 24);
const QUERIES = POINTS.slice(1).map((to, index) => ({ from: POINTS[index], to }));

async function endlessNoise(engine: Engine): Promise<unknown> {
  using field = new NoiseField(engine, SIZE);
  const windows = [];
  for (const wrap of ["none", "x"] as const) {
    await field.fill({ seed: 7, featureSize: 20, octaves: 4, wrap, origin: { x: -512, y: 2 ** 40 } });
    windows.push([...field.values]);
  }
  return windows;
}

function batches(engine: Engine): unknown {
  using scheduler = new Scheduler(engine, { jitter: { seed: 1 } });
  for (const [id, { x }] of POINTS.entries()) scheduler.add(id, { speed: 1 + x });
  const order: number[][] = [];
  scheduler.runTurnInBatches((ids, costs) => {
    order.push([...ids]);
    costs.fill(10);
  });
  return order;
}

function sight(engine: Engine, shape: object): unknown {
  using eyes = new Sight(engine, { ...SIZE, ...shape, opaque: WALLS.map((cost) => 1 - cost) });
  return [QUERIES.map(({ from, to }) => [eyes.fieldOfView(from, 20), eyes.canSee(from, to)]), eyes.fogOfWar(POINTS, 8)];
}

function units(engine: Engine, shape: object): unknown {
  using index = new UnitIndex(engine, { ...SIZE, ...shape });
  for (const [id, { x, y }] of POINTS.entries()) index.add(id, x, y);
  return [index.withinEach(20), POINTS.map(({ x, y }) => index.nearestK(y, x, 3))];
}

async function routes(engine: Engine, rules: Partial<GridOptions>): Promise<unknown> {
  using grid = new Grid(engine, { ...SIZE, costs: TERRAIN, ...rules });
  const found: unknown[] = [await grid.findRoutes(QUERIES), grid.flowField(POINTS.slice(0, 2)), grid.reachable(POINTS[0], 30)];
  await grid.prepare();
  return [...found, QUERIES.map(({ from, to }) => grid.findRoute(from, to))];
}

export async function kernelHashes(engine: Engine): Promise<Record<string, string>> {
  const hashes: Record<string, string> = { endlessNoise: hash(await endlessNoise(engine)), batches: hash(batches(engine)) };
  for (const [name, shape] of Object.entries(SHAPES)) {
    hashes[`sight on ${name}`] = hash(sight(engine, shape));
    hashes[`units on ${name}`] = hash(units(engine, shape));
  }
  const rules = { walls: { costs: WALLS, moves: 8 }, terrain: { moves: 8 }, torus: { moves: 4, wrap: "both" } } as const;
  for (const [name, options] of Object.entries(rules)) hashes[`routes on ${name}`] = hash(await routes(engine, options));
  return hashes;
}
