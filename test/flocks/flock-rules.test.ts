import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createEngine, Flock, type FlockOptions, Random } from "../../src/index.js";
import { stepMember } from "../reference/flock.js";

const engine = await createEngine({ threads: 1 });
const membersOf = (flock: Flock) => Array.from(flock.x, (x, i) => ({ x, y: flock.y[i], vx: flock.vx[i], vy: flock.vy[i] }));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

function scatter(options: FlockOptions, count: number, random: Random) {
  const flock = new Flock(engine, options);
  while (flock.size < count) {
    const [x, y] = [random.next() * options.width, random.next() * options.height];
    if (!options.walls?.[Math.floor(y) * options.width + Math.floor(x)]) flock.add(x, y, random.next() - 0.5, random.next() - 0.5);
  }
  return flock;
}

function rocks(tiles: number, random: Random) {
  return Uint8Array.from({ length: tiles }, (_, tile) => (tile > 0 && random.chance(0.2) ? 200 : 0));
}

function run(flock: Flock, steps: number) {
  for (let i = 0; i < steps; i++) flock.step();
  return flock;
}

test("a step follows the reference rules on any map", () => {
  const side = fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 13, max: 90 }));
  const maps = fc.record({ width: side, height: side, wrap: fc.constantFrom("none", "x", "y", "both") });
  let [compared, different] = [0, 0];
  const property = fc.property(maps, fc.nat(), (map, seed) => {
    const random = new Random(seed);
    const walls = random.chance(0.5) ? rocks(map.width * map.height, random) : undefined;
    const rules = { radius: random.pick([1, 4, 20]), maxSpeed: random.pick([0.5, 3]), fleeRadius: random.pick([2, 6, 30]) };
    const flock = scatter({ ...map, ...rules, walls }, random.pick([1, 2, 7, 80]), random);
    if (random.chance(0.3)) flock.add(flock.x[0], flock.y[0]);
    const threats = Array.from({ length: random.int(6) }, () => ({ x: random.int(map.width), y: random.int(map.height) }));
    const before = membersOf(flock);
    flock.step({ threats });
    const errors = membersOf(flock).map((actual, i) => {
      const expected = stepMember({ ...map, walls, settings: flock.settings }, before, threats, i);
      return Math.hypot(actual.x - expected.x, actual.y - expected.y, actual.vx - expected.vx, actual.vy - expected.vy);
    });
    // Rounding to 32 bits may put a mate or a wall on the other side of a threshold, but only rarely.
    const wrong = errors.filter((error) => !(error < 1e-3)).length;
    expect(wrong).toBeLessThanOrEqual(2);
    compared += errors.length;
    different += wrong;
    flock.dispose();
  });
  fc.assert(property, { numRuns: 200 });
  expect(different / compared).toBeLessThan(0.001);
});

test("scattered members gather, align and keep their distance", () => {
  const measure = (flock: Flock) => {
    const members = membersOf(flock);
    const mates = members.map((a) => members.filter((b) => a !== b && Math.hypot(a.x - b.x, a.y - b.y) < 4));
    const cosines = members.flatMap((a, i) => mates[i].map((b) => Math.cos(Math.atan2(a.vy, a.vx) - Math.atan2(b.vy, b.vx))));
    const touching = members.map((a, i) => +mates[i].some((b) => Math.hypot(a.x - b.x, a.y - b.y) < 0.3));
    return { alignment: mean(cosines), mates: mean(mates.map((list) => list.length)), touching: mean(touching) };
  };
  for (const seed of [1, 2, 3]) {
    const flock = scatter({ width: 100, height: 100, wrap: "both" }, 400, new Random(seed));
    const [before, after] = [measure(flock), measure(run(flock, 300))];
    expect(before.alignment).toBeLessThan(0.2);
    expect(after.alignment).toBeGreaterThan(0.8);
    expect(after.mates).toBeGreaterThan(4 * before.mates);
    expect(after.touching).toBeLessThan(0.05);
  }
});

test("mates see each other across a seam, and not across a plain edge", () => {
  const pull = (wrap: "x" | "none") => {
    const flock = new Flock(engine, { width: 50, height: 50, wrap, minSpeed: 0, avoidance: 0 });
    flock.add(1, 25);
    flock.add(48, 25);
    return [...run(flock, 1).vx].map((vx) => Math.round(vx * 100) + 0);
  };
  expect(pull("x")).toEqual([-3, 3]);
  expect(pull("none")).toEqual([0, 0]);
});

test("members added on one position come apart", () => {
  const flock = new Flock(engine, { width: 50, height: 50, wrap: "both" });
  for (let i = 0; i < 20; i++) flock.add(25, 25, 0.3, 0);
  expect(new Set(membersOf(run(flock, 30)).map(({ x, y }) => `${Math.floor(x * 4)},${Math.floor(y * 4)}`)).size).toBe(20);
});

test("nobody enters a wall or slips through a diagonal one, however fast", () => {
  const side = 40;
  const walls = Uint8Array.from({ length: side * side }, (_, tile) => +(tile % side === Math.floor(tile / side)));
  const flock = scatter({ width: side, height: side, walls, minSpeed: 3, maxSpeed: 7 }, 200, new Random(1));
  const sides = () => membersOf(flock).map(({ x, y }) => Math.sign(Math.floor(x) - Math.floor(y)));
  const start = sides();
  for (let i = 0; i < 200; i++) {
    flock.step({ threats: [{ x: 30, y: 10 }] });
    expect(sides()).toEqual(start);
  }
});

test("members flee a threat, given in either form", () => {
  const crowdAfter = (threats: { x: number; y: number }[] | { x: Uint16Array; y: Uint16Array }) => {
    const flock = scatter({ width: 30, height: 30, wrap: "both" }, 900, new Random(1));
    for (let i = 0; i < 20; i++) flock.step({ threats });
    return membersOf(flock).filter(({ x, y }) => Math.hypot(Math.min(x, 30 - x), y - 15) < 4).length;
  };
  expect(crowdAfter([])).toBeGreaterThan(20);
  expect(crowdAfter([{ x: 0, y: 15 }])).toBe(0);
  expect(crowdAfter({ x: Uint16Array.of(0), y: Uint16Array.of(15) })).toBe(0);
});

test("a long run gives the same bits everywhere, saved and loaded on the way or not", async () => {
  const random = new Random(6);
  const flock = scatter({ width: 70, height: 45, wrap: "x", walls: rocks(70 * 45, random), cohesion: 0.02 }, 600, random);
  while (flock.size > 250) flock.remove(random.int(flock.size));
  const loaded = Flock.load(await createEngine({ threads: 1 }), run(flock, 50).save());
  const [original, restored] = [flock, loaded].map((each) => {
    for (let i = 0; i < 200; i++) each.step({ threats: [{ x: i % 70, y: 20.5 }] });
    return createHash("sha256").update(each.save()).digest("hex").slice(0, 16);
  });
  expect(restored).toBe(original);
  expect(original).toMatchInlineSnapshot(`"258b395f6f7ff014"`);
});
