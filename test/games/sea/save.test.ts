import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadSeaWorld, type SeaWorld } from "../../../src/games/sea/index.js";
import { createEngine, Random, Scheduler } from "../../../src/index.js";
import { failure, projectPath } from "../../helpers.js";
import { expectSurvivesMutations, resealed } from "../../mutations.js";
import { build, engine, LAND, pointOf, range, run, share, tileOf } from "./worlds.js";

const sample = () => new Uint8Array(readFileSync(projectPath("samples/sea/classic-game-v1.sea")));

/** Plays player 0 with every sort of command, the same way for the same turn. */
function play(world: SeaWorld) {
  const random = new Random(world.turn);
  const targets = world.view(0).units;
  const commands = [
    { type: "sail", to: random.pick(world.ports) },
    { type: "fire", target: targets.length > 0 ? random.pick(targets) : 0, gun: "broadside" },
    { type: "trade", deal: "buy", amount: 1 },
  ] as const;
  return random.chance(0.4) ? world.command(0, random.pick(commands)) : null;
}

async function loadAndRun(bytes: Uint8Array) {
  const world = await loadSeaWorld(engine, bytes);
  try {
    for (const _ of range(10)) world.step();
    for (const player of world.players.keys()) world.view(player);
    (
      await loadSeaWorld(engine, world.save()).catch((cause) => Promise.reject(new Error("It cannot be loaded again", { cause })))
    ).dispose();
  } finally {
    world.dispose();
  }
}

test.each([
  { preset: "classic", players: 4, humans: 1, flocks: true },
  { width: 97, height: 61, players: 3, humans: 1, playerShips: { firstRumour: 10 }, ships: { hull: 5 } },
  { width: 2, height: 1, players: 2, humans: 1, terrain: { land: 0 } },
] as const)("a world loaded again and again in another engine goes on like one never saved: %j", async (options) => {
  const other = await createEngine();
  for (const seed of range(2)) {
    const world = await build({ ...options, seed });
    let copy = await loadSeaWorld(other, world.save());
    for (const turn of range(50)) {
      if (world.ports.length > 0) expect(play(copy)).toEqual(play(world));
      if (turn % 5 === seed) {
        const bytes = copy.save();
        copy.dispose();
        copy = await loadSeaWorld(other, bytes);
        expect([copy.hash(), copy.players, copy.winner]).toEqual([world.hash(), world.players, world.winner]);
        expect(Buffer.compare(copy.view(0).fog, world.view(0).fog)).toBe(0);
      }
      expect(JSON.stringify(copy.step())).toBe(JSON.stringify(world.step()));
    }
    expect([copy.units, copy.routes, copy.ports, copy.grounds]).toEqual([world.units, world.routes, world.ports, world.grounds]);
  }
  other.dispose();
});

test("a large world takes under half a byte a tile, and loads with progress", async () => {
  const world = await build({ width: 700, height: 600 });
  run(world, 20);
  const bytes = world.save();
  expect(bytes.length).toBeLessThan(0.5 * 700 * 600);
  const fractions: number[] = [];
  const loaded = await loadSeaWorld(engine, bytes, { onProgress: (done) => fractions.push(done) });
  expect([Buffer.compare(loaded.heights, world.heights), Buffer.compare(loaded.save(), bytes), loaded.counters.searches]).toEqual([
    0, 0, 0,
  ]);
  expect(fractions).toEqual([...fractions.slice(0, -1).sort((a, b) => a - b), 1]);
  loaded.dispose();
});

test("the hash follows every turn and every command", async () => {
  const world = await build({ preset: "classic", players: 1 });
  const hashes = [world.hash()];
  world.command(0, { type: "sail", to: world.ports[0] });
  hashes.push(world.hash(), ...range(20).map(() => world.step() && world.hash()));
  expect(new Set(hashes).size).toBe(22);
  expect(hashes[0]).toMatch(/^[0-9a-f]{16}$/);
});

test("the version 1 sample opens and plays on to its end", async () => {
  const world = await loadSeaWorld(engine, sample());
  expect(world.settings).toMatchObject({ width: 60, height: 34, players: 4, fights: true, flocks: true });
  expect([world.turn, world.ports.length, world.unitCount, world.fish.count, world.birds.count]).toEqual([12, 14, 47, 10, 5]);
  expect(world.players.map(({ x, y, hull, gold, order }) => [x, y, hull, gold, order.type])).toEqual([
    [18, 10, 100, 4, "sail"],
    [50, 26, 51, 4, "fire"],
    [50, 22, 13, 100, "fire"],
    [5, 19, 100, 424, "wait"],
  ]);
  expect(share([...world.terrain], (kind) => kind === LAND)).toBeCloseTo(0.28, 2);
  world.command(0, { type: "hand-over" });
  while (!world.over && world.turn < 1000) world.step();
  expect(world.winner).not.toBeNull();
  expect(share(range(world.units.count), (id) => world.terrain[tileOf(world, pointOf(world, id))] === LAND)).toBe(0);
  world.dispose();
});

test("the samples load with the hashes that they were saved with, and version 2 keeps its switches and orders", async () => {
  using first = await loadSeaWorld(engine, sample());
  using second = await loadSeaWorld(engine, readFileSync(projectPath("samples/sea/secret-game-v2.sea")));
  expect([first.hash(), second.hash()]).toEqual(["632ee9c44f923170", "3d0f3b2efbfe618a"]);
  expect(second.settings).toMatchObject({ secrets: true, landBlocksSight: true });
  expect(second.players.map(({ order }) => order)).toMatchObject([{ shots: 3 }, { type: "sail" }, { type: "fire" }]);
});

test("a cut, altered, foreign or newer file gets a clear error", async () => {
  const scheduler = new Scheduler(engine);
  const cases = [
    [sample().subarray(0, 3000), failure("INVALID_FILE", /cut short or altered/)],
    [sample().with(3000, sample()[3000] ^ 1), failure("INVALID_FILE", /checksum/)],
    [resealed(sample().subarray(0, 3000)), failure("INVALID_FILE", /damaged/)],
    [resealed(Uint8Array.of(...sample(), 0)), failure("INVALID_FILE", /past its end/)],
    [new Uint8Array(0), failure("INVALID_FILE", /not a sea world save/)],
    [scheduler.save(), failure("INVALID_FILE", /not a sea world save/)],
    [sample().with(4, 3), failure("UNSUPPORTED_VERSION", /version 3/)],
    ["TSEA", failure("INVALID_ARGUMENT", /Uint8Array/)],
  ];
  scheduler.dispose();
  for (const [bytes, error] of cases) await expect(loadSeaWorld(engine, bytes)).rejects.toThrow(error);
});

test("a small file that claims a giant map is refused", async () => {
  const text = Buffer.from(sample())
    .toString("latin1")
    .replace('"width":60,"height":34,"seed":"sample"', '"width":8192,"height":8192,"seed":"sa"');
  await expect(loadSeaWorld(engine, resealed(Buffer.from(text, "latin1")))).rejects.toThrow(
    failure("INVALID_FILE", /too short for its map/),
  );
});

test("hostile saves with a right checksum give a world that runs, or our own error, and leak nothing", async () => {
  const before = engine.memory.used;
  const { refused } = await expectSurvivesMutations(sample(), (bytes) => loadAndRun(resealed(bytes)), 60);
  expect(refused).toBeGreaterThan(30);

  // Edits that keep the length get past the framing, to the rules.
  const random = new Random(1);
  const bytes = sample();
  for (const _ of range(Number(process.env.MUTATIONS ?? 100))) {
    const at = bytes.length - 1 - random.int(2600);
    const edited = resealed(bytes.with(at, (bytes[at] & 128) | random.int(random.pick([4, 128]))));
    await loadAndRun(edited).catch((error) => expect(error).toEqual(failure("INVALID_FILE")));
  }
  expect(engine.memory.used).toBe(before);
});

test("the bytes may be reused as soon as loading has begun", async () => {
  const bytes = sample();
  const loading = loadSeaWorld(engine, bytes);
  bytes.fill(0);
  using world = await loading;
  using expected = await loadSeaWorld(engine, sample());
  expect(world.hash()).toBe(expected.hash());
});
