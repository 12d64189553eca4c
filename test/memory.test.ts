// A world's 10,000 turns are in games/sea/turns.test.ts.
import { expect, onTestFinished, test } from "vitest";
import { createSeaWorld, loadSeaWorld } from "../src/games/sea/index.js";
import { formatLog, LEVELS, parseLog, Replay, TowersGame } from "../src/games/towers/index.js";
import { createEngine, Flock, Grid, labelRegions, NoiseField, Scheduler, Sight, UnitIndex } from "../src/index.js";

/** Sizes repeat with this period, and so many objects are alive at a time, so that freed blocks have to be split and joined. */
const SIZES = 20;
const ALIVE = 3;
const WARM_UP = 210;

const sizeOf = (round: number) => ({ width: 8 + ((round * 7) % SIZES), height: 8 + (round % SIZES) });
const CORNERS = [
  { x: 0, y: 0 },
  { x: 7, y: 7 },
];

/** Every other object is replaced by its loaded save. */
async function reloaded(round: number, object, load) {
  if (round % 2 === 0) return object;
  const bytes = object.save();
  object.dispose();
  return load(bytes);
}

/** Each makes an object and uses it, as many take memory only on first use. */
const MAKERS = {
  async NoiseField(engine, round) {
    const field = new NoiseField(engine, sizeOf(round));
    await field.fill({ seed: round, featureSize: 4 });
    await labelRegions(engine, { ...sizeOf(round), mask: await field.classify([0.5, 0.5]) });
    return field;
  },
  async Grid(engine, round) {
    const grid = await reloaded(round, new Grid(engine, { ...sizeOf(round), moves: 8 }), (bytes) => Grid.load(engine, bytes));
    const [from, to] = CORNERS;
    grid.setCost(3, 3, 0);
    if (round % 100 === 0) await grid.prepare();
    grid.findRoute(from, to);
    await grid.findRoutes([{ from, to }], { blocked: [1] });
    grid.flowField([to]);
    grid.cutTiles([from], [to]);
    return grid;
  },
  Scheduler(engine, round) {
    const scheduler = new Scheduler(engine);
    for (const id of [0, 100 * (1 + (round % SIZES))]) scheduler.add(id, { speed: 3 });
    scheduler.addEffect(0, { kind: "poison", ticks: 5 });
    scheduler.runTurn(() => 2);
    return reloaded(round, scheduler, (bytes) => Scheduler.load(engine, bytes));
  },
  UnitIndex(engine, round) {
    const units = new UnitIndex(engine, sizeOf(round));
    for (let id = 0; id < 5 * (round % SIZES); id++) units.add(id, id % 8, id % 7);
    units.withinEach(3);
    units.nearestK(0, 0, 4);
    return reloaded(round, units, (bytes) => UnitIndex.load(engine, bytes));
  },
  Flock(engine, round) {
    const flock = new Flock(engine, sizeOf(round));
    for (let member = 0; member < 5 * (round % SIZES); member++) flock.add(member % 8, member % 7);
    flock.step({ threats: CORNERS });
    return reloaded(round, flock, (bytes) => Flock.load(engine, bytes));
  },
  Sight(engine, round) {
    const sight = new Sight(engine, sizeOf(round));
    sight.fogOfWar(CORNERS, 5);
    return sight;
  },
  async SeaWorld(engine, round) {
    const world = await createSeaWorld(engine, { ...sizeOf(round), seed: round % SIZES, flocks: true });
    world.step();
    return round % SIZES === 1 ? reloaded(round, world, (bytes) => loadSeaWorld(engine, bytes)) : world;
  },
  TowersGame(engine) {
    const game = new TowersGame(engine, LEVELS.meadow);
    game.step();
    const copy = game.clone();
    game.dispose();
    return copy;
  },
  Replay(engine) {
    const game = new TowersGame(engine, LEVELS.meadow);
    const { games } = parseLog(formatLog(game, { player: "nobody", date: new Date(0) }));
    game.dispose();
    return new Replay(engine, LEVELS.meadow, games[0]);
  },
};

/** A world or a replay takes milliseconds to make, and holds only objects of the other kinds. */
const COUNTS = Object.keys(MAKERS).map((kind) => [["SeaWorld", "Replay"].includes(kind) ? 500 : 10_000, kind]);

test.each(COUNTS)("engine memory stays flat while %i of %s are made and disposed", async (count, kind) => {
  const engine = await createEngine();
  onTestFinished(() => engine.dispose());
  const empty = engine.memory.used;
  const alive = [];
  let settled: typeof engine.memory;
  let reserved: number;
  for (let round = 0; round < count; round++) {
    alive.push(await MAKERS[kind](engine, round));
    if (alive.length > ALIVE) alive.shift().dispose();
    if (round === WARM_UP) settled = engine.memory;
    // Where the blocks that stay alive lie, among the gaps, takes many periods to repeat. Until then a large one may need a new page.
    if (round === 0.6 * count) ({ reserved } = engine.memory);
  }
  for (const object of alive) object.dispose();
  expect(settled.used).toBeGreaterThan(empty);
  expect(engine.memory).toEqual({ ...settled, reserved, used: empty });
});
