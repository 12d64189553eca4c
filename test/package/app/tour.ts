// A user's program that touches every entry. It runs in Node and in browsers, and must give the same answers everywhere.
import { createEngine, type Engine, Flock, Grid, NoiseField, Random, Scheduler, TilesimError, UnitIndex } from "tilesim";
import { parseCardSet, playDuel, STARTER_SET } from "tilesim/cards";
import { parseDice } from "tilesim/dice";
import { readMap } from "tilesim/maps";
import { gridOptions, parseMap } from "tilesim/movingai";
import { createSeaWorld, loadSeaWorld } from "tilesim/sea";
import { formatLevel, LEVELS, parseLevel, TowersBot, TowersGame } from "tilesim/towers";
import { kernelHashes } from "./kernels.js";

export { createEngine };

const MAP = "type octile\nheight 3\nwidth 4\nmap\n.@..\n.@..\n....\n";

async function noiseSum(engine: Engine): Promise<number> {
  // Large enough to be spread over threads.
  const field = new NoiseField(engine, { width: 1024, height: 1024 });
  await field.fill({ seed: 7, octaves: 4 });
  return field.values.reduce((sum, value) => sum + Math.abs(value), 0);
}

function actingOrder(engine: Engine): number[] {
  const scheduler = new Scheduler(engine);
  const order: number[] = [];
  for (const speed of [1, 2]) scheduler.add(speed, { speed });
  scheduler.runTurn((id) => {
    order.push(id);
    return 1;
  });
  return order;
}

function neighbours(engine: Engine): number[] {
  const units = new UnitIndex(engine, { width: 50, height: 50, wrap: "both" });
  units.add(7, 49, 0);
  return units.within(1, 0, 2);
}

function fishPlace(engine: Engine): number {
  const flock = new Flock(engine, { width: 20, height: 20 });
  for (const x of [5, 6]) flock.add(x, 5);
  flock.step();
  return flock.x[0];
}

async function seaHash(engine: Engine): Promise<string> {
  const world = await createSeaWorld(engine, { preset: "classic", seed: 3 });
  world.step();
  return (await loadSeaWorld(engine, world.save())).hash();
}

function towersHash(engine: Engine): string {
  const game = new TowersGame(engine, parseLevel(formatLevel(LEVELS.meadow)));
  new TowersBot(game, { abilities: [1] }).play(1);
  return game.hash();
}

/** Compiled for ES2022, `using` needs Symbol.dispose, which WebKit lacks. */
function freesWithUsing(engine: Engine): boolean {
  const before = engine.memory.used;
  {
    using _grid = new Grid(engine, { width: 64, height: 64 });
    using _field = new NoiseField(engine, { width: 64, height: 64 });
  }
  return engine.memory.used === before;
}

/** An error from another entry is of the class that "tilesim" exports. */
function sharesErrorClass(): boolean {
  try {
    parseDice("no dice");
    return false;
  } catch (error) {
    return error instanceof TilesimError;
  }
}

export async function tour(engine: Engine): Promise<{ threads: number; answers: object }> {
  const answers = {
    noise: await noiseSum(engine),
    routeCost: new Grid(engine, gridOptions(parseMap(MAP))).findRoute({ x: 0, y: 0 }, { x: 2, y: 0 })?.cost,
    table: [...readMap(new Uint8Array([0xff, 0xfe, 49, 0, 44, 0, 50, 0]), { file: "utf-16.csv" }).layers[0].values],
    order: actingOrder(engine),
    neighbours: neighbours(engine),
    fish: fishPlace(engine),
    kernels: await kernelHashes(engine),
    roll: parseDice("10d20").roll(new Random(1)),
    sea: await seaHash(engine),
    duel: playDuel(parseCardSet(STARTER_SET), { decks: ["armour", "airborne"], players: ["greedy", "random"], seed: 1 }).turns,
    towers: towersHash(engine),
    freesWithUsing: freesWithUsing(engine),
    sharesErrorClass: sharesErrorClass(),
  };
  return { threads: engine.threads, answers };
}
