import { type Engine, Grid, NoiseField, type Point, Random, Scheduler, UnitIndex } from "tilesim";

export interface Trial {
  /** Does the work once, and returns how many pieces that was. */
  run(): number | Promise<number>;
  subject: { dispose(): void };
}

export interface Scene {
  title: string;
  description: string;
  /** One piece of work, such as "tile". */
  piece: string;
  sizeTitle: string;
  sizes: number[];
  setUp(engine: Engine, size: number, random: Random): Trial;
}

const SIDES = { sizeTitle: "map side, tiles", sizes: [128, 256, 512, 1024] };
const CROWDS = [1000, 3000, 10_000, 30_000, 100_000];

export const SCENES: Scene[] = [
  {
    title: "Noise",
    description: "Seamless 4D Perlin noise in four octaves.",
    piece: "tile",
    ...SIDES,
    setUp(engine, side) {
      const field = new NoiseField(engine, { width: side, height: side });
      return { subject: field, run: () => field.fill({ octaves: 4 }).then(() => side * side) };
    },
  },
  {
    title: "Routes",
    description: "Optimal A*, unprepared, with costs 1 to 8 and 30% blocked.",
    piece: "expansion",
    ...SIDES,
    setUp(engine, side, random) {
      const costs = new Uint8Array(side * side).map(() => (random.chance(0.3) ? 0 : random.between(1, 8)));
      const grid = new Grid(engine, { width: side, height: side, costs });
      const anywhere = (): Point => ({ x: random.int(side), y: random.int(side) });
      const run = (): number => {
        const before = grid.counters.expansions;
        while (grid.counters.expansions === before) grid.findRoute(anywhere(), anywhere());
        return grid.counters.expansions - before;
      };
      return { subject: grid, run };
    },
  },
  {
    title: "Scheduler",
    description: "One turn, with speeds and costs from 5 to 20.",
    piece: "action",
    sizeTitle: "actors",
    sizes: CROWDS,
    setUp(engine, count, random) {
      const scheduler = new Scheduler(engine);
      const costs = new Uint8Array(count).map(() => random.between(5, 20));
      for (let id = 0; id < count; id++) scheduler.add(id, { speed: random.between(5, 20) });
      const run = (): number => {
        let actions = 0;
        scheduler.runTurn((id) => {
          actions++;
          return costs[id];
        });
        return actions;
      };
      return { subject: scheduler, run };
    },
  },
  {
    title: "Neighbours",
    description: "Every unit moves, then finds all others within 5 tiles.",
    piece: "unit",
    sizeTitle: "units",
    sizes: CROWDS,
    setUp(engine, count, random) {
      const side = Math.round(Math.sqrt(40 * count));
      const units = new UnitIndex(engine, { width: side, height: side, wrap: "both" });
      for (let id = 0; id < count; id++) units.add(id, random.int(side), random.int(side));
      const run = (): number => {
        for (let id = 0; id < count; id++) units.move(id, (units.x(id) + (id % 2)) % side, (units.y(id) + 1 - (id % 2)) % side);
        units.withinEach(5);
        return count;
      };
      return { subject: units, run };
    },
  },
];

const WARM_UP_MILLISECONDS = 60;
const MEASURE_MILLISECONDS = 120;

async function nanosecondsPerPiece({ run }: Trial, milliseconds: number): Promise<number> {
  const start = performance.now();
  let pieces = 0;
  while (performance.now() - start < milliseconds) pieces += await run();
  return ((performance.now() - start) * 1e6) / pieces;
}

/** Nanoseconds per piece of work, at one size. */
export async function measure(engine: Engine, scene: Scene, size: number): Promise<number> {
  const trial = scene.setUp(engine, size, new Random(1));
  try {
    await nanosecondsPerPiece(trial, WARM_UP_MILLISECONDS);
    return await nanosecondsPerPiece(trial, MEASURE_MILLISECONDS);
  } finally {
    trial.subject.dispose();
  }
}
