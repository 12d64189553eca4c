import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createEngine, Flock, Grid, Random, UnitIndex } from "../../src/index.js";
import { failure } from "../helpers.js";

const engine = await createEngine({ threads: 1 });

const tilesOf = ({ x, y, width }) => Array.from(x, (column, member) => Math.floor(y[member]) * width + Math.floor(column));

function fullest(flock) {
  const counts = new Map();
  for (const tile of tilesOf(flock)) counts.set(tile, (counts.get(tile) ?? 0) + 1);
  return Math.max(...counts.values());
}

function settle(flock, options) {
  for (let steps = 0; steps === 0 || flock.underway > 0; steps++) {
    if (steps === 3000) throw new Error(`${flock.underway} members are still underway`);
    flock.step(options);
  }
}

test.each([8, 4])("2,000 members get through a gap and settle round the goal while walls are built among them (%i moves)", (moves) => {
  const map = { width: 130, height: 70 };
  const goal = { x: 105, y: 35 };
  const random = new Random(moves);
  using grid = new Grid(engine, { ...map, moves });
  using crowd = new Flock(engine, map);
  const build = (x, y) => {
    grid.setCost(x, y, 0);
    crowd.setWall(x, y, true);
  };
  for (let y = 0; y < map.height; y++) if (y < 30 || y >= 36) build(50, y);
  for (let i = 0; i < 2000; i++) crowd.add(random.next() * 40, random.next() * map.height);
  const follow = grid.flowField([goal]);
  let buriedUnderWalls = 0;
  for (let step = 0; step < 400; step++) {
    // Two walls grow across the crowd's way, one on each side of the gap.
    if (step % 10 === 0) {
      buriedUnderWalls += +tilesOf(crowd).includes((15 + step / 10) * map.width + 42);
      build(42, 15 + step / 10);
      build(58, 10 + Math.floor(step / 16));
      grid.flowField([goal], { into: follow });
    }
    crowd.step({ follow });
    if (tilesOf(crowd).some((tile) => grid.costs[tile] === 0)) throw new Error(`A member is in a wall at step ${step}`);
  }
  settle(crowd, { follow });
  expect(buriedUnderWalls).toBeGreaterThan(10);
  expect(fullest(crowd)).toBe(2);
  using units = new UnitIndex(engine, map);
  for (let member = 0; member < crowd.size; member++) units.add(member, 0, 0);
  units.moveAll(crowd.x, crowd.y);
  expect(units.within(goal.x, goal.y, moves === 8 ? 26 : 45).length).toBe(2000);
});

test.each([1, 3])("a heap spreads to %i on a tile, across the seams too, and a loaded flock does the same", (perTile) => {
  const map = { width: 40, height: 30, wrap: "both" };
  using grid = new Grid(engine, { ...map, moves: 8 });
  const follow = grid.flowField([{ x: 0, y: 0 }]);
  using crowd = new Flock(engine, { ...map, maxSpeed: 1.5 });
  for (let i = 0; i < 300; i++) crowd.add(36.5, 27.5);
  crowd.setWall(38, 28, true);
  crowd.step({ follow, perTile });
  using loaded = Flock.load(engine, crowd.save());
  for (const flock of [crowd, loaded]) settle(flock, { follow, perTile });
  expect(fullest(crowd)).toBe(perTile);
  expect(Math.max(...tilesOf(crowd).map((tile) => follow.costs[tile]))).toBeLessThan(16 / Math.sqrt(perTile));
  expect(loaded.save()).toEqual(crowd.save());
});

test("a heap in a maze finds the room that there is, and rests where there is too little", () => {
  const property = fc.property(fc.noBias(fc.nat()), (seed) => {
    const random = new Random(seed);
    const map = { width: random.pick([1, 2, 17]), height: 19, wrap: random.pick(["none", "y", "both"]) };
    const costs = Uint8Array.from({ length: map.width * map.height }, (_, tile) => +(tile === 0 || !random.chance(0.3)));
    using grid = new Grid(engine, { ...map, costs, moves: random.pick([4, 8]) });
    using crowd = new Flock(engine, { ...map, walls: costs.map((cost) => +!cost), maxSpeed: random.pick([0.5, 2.5]) });
    const follow = grid.flowField([{ x: 0, y: 0 }]);
    const room = [...costs.keys()].filter((tile) => follow.costs[tile] < Infinity);
    const [heap, perTile] = [random.pick(room), random.pick([1, 2])];
    const size = Math.ceil(room.length * perTile * random.pick([0.5, 1, 1.5]));
    for (let i = 0; i < size; i++) crowd.add(heap % map.width, Math.floor(heap / map.width));
    settle(crowd, { follow, perTile });
    if (size <= room.length * perTile) expect(fullest(crowd)).toBeLessThanOrEqual(perTile);
    else expect(new Set(tilesOf(crowd)).size).toBe(room.length);
  });
  fc.assert(property, { numRuns: 40 });
});

test("a member that is cut off waits, leaves its tile to flee, and goes on when the wall falls", () => {
  using grid = new Grid(engine, { width: 12, height: 1 });
  using flock = new Flock(engine, { width: 12, height: 1 });
  const setWall = (isWall) => {
    grid.setCost(8, 0, isWall ? 0 : 1);
    flock.setWall(8, 0, isWall);
    return grid.flowField([{ x: 11, y: 0 }]);
  };
  flock.add(5.5, 0.5, 0.5);
  const follow = setWall(true);
  for (let step = 0; step < 9; step++) flock.step({ follow });
  expect([tilesOf(flock), flock.underway]).toEqual([[5], 0]);
  for (let step = 0; step < 9; step++) flock.step({ follow, threats: [{ x: 7, y: 0.5 }] });
  expect(flock.x[0]).toBeLessThan(4);
  settle(flock, { follow: setWall(false) });
  expect(tilesOf(flock)).toEqual([11]);
});

test("a wall moves its members to the nearest open tile, unless there is none", () => {
  using flock = new Flock(engine, { width: 5, height: 1, wrap: "x", walls: Uint8Array.of(0, 1, 1, 0, 1) });
  flock.add(0.2, 0.2);
  flock.setWall(0, 0, true);
  const before = flock.save();
  expect(flock.x[0]).toBe(3.5);
  expect(() => flock.setWall(3, 0, true)).toThrow(failure("INVALID_STATE", /last open tile/));
  expect(flock.save()).toEqual(before);
});

test("mistakes change nothing", () => {
  using flock = new Flock(engine, { width: 2, height: 2 });
  using grid = new Grid(engine, { width: 2, height: 2 });
  const follow = grid.flowField([{ x: 1, y: 1 }]);
  flock.add(0, 0, 0.1);
  const before = flock.save();
  for (const [mistake, message] of [
    [() => flock.step({ follow: { ...follow, costs: [] } }), /follow must be a flow field of 4 tiles/],
    [() => flock.step({ follow: null }), /follow/],
    [() => flock.step({ follow, perTile: 0 }), /perTile/],
    [() => flock.step({ follow, steering: 2 }), /steering/],
    [() => flock.setWall(2, 0, true), /x must/],
    [() => flock.setWall(0, 0), /isWall/],
  ]) {
    expect(mistake).toThrow(failure("INVALID_ARGUMENT", message));
  }
  expect(flock.save()).toEqual(before);
});

test("a flock that follows nothing keeps the bits that it had in version 1.0.0", () => {
  const random = new Random(1);
  const walls = Uint8Array.from({ length: 2400 }, (_, tile) => +(tile % 60 > 50));
  using flock = new Flock(engine, { width: 60, height: 40, wrap: "y", walls });
  for (let i = 0; i < 500; i++) flock.add(random.int(50), random.int(40));
  for (let step = 0; step < 100; step++) flock.step({ threats: [{ x: 20, y: 1 }] });
  expect(createHash("sha256").update(flock.save()).digest("hex").slice(0, 16)).toBe("619899a144cc0a56");
});

test("a crowd comes to rest on any terrain, at any speed, with nobody in a wall or on a full tile", () => {
  const property = fc.property(fc.noBias(fc.nat()), (seed) => {
    const random = new Random(seed);
    const map = { width: random.between(1, 24), height: 16, wrap: random.pick(["none", "x", "both"]) };
    const [density, dearest, perTile] = [random.pick([0, 0.1, 0.3]), random.pick([1, 8]), random.pick([1, 2, 4])];
    const costs = Uint8Array.from({ length: map.width * 16 }, (_, tile) =>
      tile > 0 && random.chance(density) ? 0 : random.between(1, dearest),
    );
    using grid = new Grid(engine, { ...map, costs, moves: random.pick([4, 8]) });
    using crowd = new Flock(engine, { ...map, walls: costs.map((cost) => +!cost), maxSpeed: random.pick([0.2, 0.5, 2.5]) });
    for (const [tile, cost] of costs.entries()) if (cost && tile % 3 === 0) crowd.add(tile % map.width, Math.floor(tile / map.width));
    settle(crowd, { follow: grid.flowField([{ x: 0, y: 0 }]), perTile });
    expect(fullest(crowd)).toBeLessThanOrEqual(perTile);
    expect(tilesOf(crowd).filter((tile) => !costs[tile])).toEqual([]);
    expect(tilesOf(crowd)).toContain(0);
  });
  fc.assert(property, { numRuns: 40 });
});
