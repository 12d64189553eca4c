import { type HexLayout, Random, type Seed } from "../../index.js";
import { checkInteger, checkNumber, checkOptions } from "../../support/checks.js";
import { type CreepGroup, type Level, MAX_LEVEL_SIDE, toLevel, type Wave } from "./level.js";
import type { CreepType } from "./settings.js";
import { EXIT, OPEN, ROAD, ROCK, stepsOf, Terrain } from "./terrain.js";

/** What kind of level to generate. */
export interface GenerateLevelOptions {
  /** The same seed and options give the same level. */
  seed: Seed;
  /** Columns: 8 to 64, by default 20. */
  width?: number;
  /** Rows: 6 to 64, by default 12. */
  height?: number;
  /** How many waves: 1 to 50, by default 10. */
  waves?: number;
  /** Multiplies the health of every creep: 0.1 to 10, by default 1. */
  difficulty?: number;
  /** Makes the tiles hexes in this layout. */
  hex?: HexLayout;
}

const GENERATOR_LIMITS = {
  width: [8, MAX_LEVEL_SIDE],
  height: [6, MAX_LEVEL_SIDE],
  waves: [1, 50],
  difficulty: [0.1, 10],
} as const;

/** When each type first appears (from 0), and its numbers beside those of plain creeps. */
const CREEP_MIX: Record<CreepType, { from: number; share: number; spacing: readonly number[] }> = {
  plain: { from: 0, share: 1, spacing: [0.6, 0.8, 1, 1.2, 1.5] },
  fast: { from: 2, share: 1, spacing: [0.5, 0.7, 1] },
  armoured: { from: 3, share: 0.6, spacing: [1.5, 2] },
  flying: { from: 4, share: 0.6, spacing: [1.2, 1.6] },
};

/** Routes over hexes are shorter and harder to wall. With this share of the health, the bot passes as many levels as on squares. */
const HEX_HEALTH = 0.9;
const TILES_PER_OUTCROP = 30;
const TILES_PER_ROAD = 120;

type Rows = string[][];
type StepsAt = ReturnType<typeof stepsOf>;

/** Paints a random walk that mostly keeps its direction. */
function scatter(rows: Rows, random: Random, stepsAt: StepsAt, symbol: string, length: number): void {
  const sides = stepsAt(0, 0).length;
  let [x, y] = [random.int(rows[0].length), random.int(rows.length)];
  let side = random.int(sides);
  for (let i = 0; i < length && rows[y]?.[x] !== undefined; i++) {
    rows[y][x] = symbol;
    if (random.chance(0.35)) side = random.int(sides);
    const step = stepsAt(x, y)[side];
    x += step.x;
    y += step.y;
  }
}

function drawMap(random: Random, stepsAt: StepsAt, width: number, height: number, spawns: number): string[] {
  const rows: Rows = Array.from({ length: height }, () => Array<string>(width).fill(OPEN));
  for (let i = 0; i < (width * height) / TILES_PER_ROAD; i++) scatter(rows, random, stepsAt, ROAD, random.between(3, 6));
  for (let i = 0; i < (width * height) / TILES_PER_OUTCROP; i++) scatter(rows, random, stepsAt, ROCK, random.between(3, 9));
  rows[random.between(1, height - 2)][width - 1] = EXIT;
  rows[random.between(1, height - 2)][0] = "1";
  const edges = random.shuffle([0, height - 1]);
  for (let spawn = 2; spawn <= spawns; spawn++) rows[edges[spawn - 2]][random.between(1, Math.floor(width / 3))] = String(spawn);
  return rows.map((row) => row.join(""));
}

function makeWave(random: Random, index: number, spawns: number, difficulty: number): Wave {
  const types = (Object.keys(CREEP_MIX) as CreepType[]).filter((type) => CREEP_MIX[type].from <= index);
  const groupCount = index < 2 ? 1 : random.between(1, index < 6 ? 2 : 3);
  const size = (8 + 1.3 * Math.min(index, 20) + random.between(0, 2)) * (1 + 0.15 * (groupCount - 1));
  // Growth stops speeding up after ten waves, or no income could keep pace with a long level.
  const toughness = difficulty * (1 + 0.25 * index + 0.035 * index * Math.min(index, 9));
  const groups = Array.from({ length: groupCount }, (_, group): CreepGroup => {
    const creep = random.pick(types);
    return {
      // Spawns open one by one, so that the first towers have one route to guard.
      spawn: random.between(1, Math.min(spawns, 1 + Math.floor(index / 2))),
      creep,
      count: Math.max(2, Math.round((size * CREEP_MIX[creep].share) / groupCount)),
      spacing: random.pick(CREEP_MIX[creep].spacing),
      delay: group * random.between(3, 6),
      toughness: Math.round(toughness * random.between(90, 110)) / 100,
    };
  });
  return { delay: index === 0 ? 15 : random.between(16, 24), groups };
}

/** Makes a level with rocks, roads, one to three spawns and waves that grow. It is valid, but may be too hard: `checkLevel` tells. */
export function generateLevel(options: GenerateLevelOptions): Level {
  checkOptions("generateLevel's options", options, ["seed", "width", "height", "waves", "difficulty", "hex"]);
  const { seed, width = 20, height = 12, waves = 10, difficulty = 1, hex } = options;
  const random = new Random(seed);
  checkInteger("width", width, ...GENERATOR_LIMITS.width);
  checkInteger("height", height, ...GENERATOR_LIMITS.height);
  checkInteger("waves", waves, ...GENERATOR_LIMITS.waves);
  checkNumber("difficulty", difficulty, ...GENERATOR_LIMITS.difficulty);

  const spawns = random.pick([1, 2, 2, 3]);
  const stepsAt = stepsOf(hex);
  let map = drawMap(random, stepsAt, width, height, spawns);
  while (new Terrain(map, hex).cutOffSpawns().length > 0) map = drawMap(random, stepsAt, width, height, spawns);
  return toLevel({
    version: 1,
    name: `${hex ? `${hex}-` : ""}seed-${seed}`.slice(0, 100),
    hex,
    map,
    waves: Array.from({ length: waves }, (_, index) => makeWave(random, index, spawns, hex ? HEX_HEALTH * difficulty : difficulty)),
  });
}
