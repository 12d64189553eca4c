import { createSeaWorld, type SeaOptions, type SeaWorld } from "../../games/sea/index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import type { Job, Phase, Scene } from "../scene.js";

/** By then monsters are hunting and resting, and no longer all set out at once. */
const SETTLING_TURNS = 30;
const TURNS_PER_ROUND = 10;
const EARLY_TURN = 100;
const LATE_TURN = 10_000;

const OF_A_WORLD = { options: ["size", "seed", "world"], measures: [...TIME_AND_MEMORY, "expansions"] } as const;

/** A preset brings its own size. */
export function worldOptions({ size, seed, world }: Job): SeaOptions {
  return { ...(world?.preset === undefined && { width: size, height: size }), seed, ...world };
}

/** Returns the number of units that had a turn. */
function playTurns(world: SeaWorld, turns: number): number {
  let units = 0;
  for (let turn = 0; turn < turns; turn++) {
    units += world.unitCount;
    world.step();
  }
  return units;
}

export const worldBuild: Scene = {
  name: "world-build",
  about: "build a sea world",
  item: "tile",
  ...OF_A_WORLD,
  setUp({ engine, ...job }) {
    let world: SeaWorld | undefined;
    let marks: { name: string; at: number }[] = [];
    const onPhase = (name: string): void => void marks.push({ name, at: performance.now() });
    return {
      before() {
        world?.dispose();
        marks = [];
      },
      async round() {
        world = await createSeaWorld(engine, { ...worldOptions(job), onPhase });
        onPhase("built");
      },
      get items() {
        return world && world.width * world.height;
      },
      counters: () => ({ expansions: world?.counters.expansions ?? 0 }),
      phases: (): Phase[] => marks.slice(0, -1).map(({ name, at }, i) => ({ name, milliseconds: marks[i + 1].at - at })),
    };
  },
};

function turnScene(name: string, about: string, rules: SeaOptions): Scene {
  return {
    name,
    about,
    item: "unit",
    ...OF_A_WORLD,
    async setUp({ engine, ...job }) {
      const world = await createSeaWorld(engine, { ...rules, ...worldOptions(job) });
      const ofTheBuild = world.counters.expansions;
      playTurns(world, SETTLING_TURNS);
      const workload = {
        items: 0,
        round() {
          workload.items = playTurns(world, TURNS_PER_ROUND);
        },
        counters: () => ({ expansions: world.counters.expansions - ofTheBuild }),
      };
      return workload;
    },
  };
}

export const worldTurn = turnScene("world-turn", `${TURNS_PER_ROUND} turns of a sea world`, {});
export const worldFights = turnScene("world-fights", "the same with fights on", { fights: true });

export const worldEndurance: Scene = {
  name: "world-endurance",
  about: "the memory that a world with fights gains from turn 100 to turn 10,000",
  item: "turn",
  options: OF_A_WORLD.options,
  measures: ["memory", "memoryGrowth"],
  onRequest: true,
  async setUp({ engine, ...job }) {
    const world = await createSeaWorld(engine, { fights: true, ...worldOptions(job) });
    playTurns(world, EARLY_TURN);
    const early = engine.memory.used;
    const items = LATE_TURN - EARLY_TURN;
    return { items, round: () => playTurns(world, items), counters: () => ({ memoryGrowth: Math.max(0, engine.memory.used - early) }) };
  },
};
