import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PlainFlock } from "../../bench/peers/plain-flock.js";
import { createEngine, Flock, Random } from "../../src/index.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations, resealed } from "../mutations.js";

const engine = await createEngine({ threads: 1 });
const pond = { width: 10, height: 8, walls: Uint8Array.from({ length: 80 }, (_, tile) => +(tile % 10 === 9)) };

function small() {
  const flock = new Flock(engine, pond);
  for (const x of [1, 2, 3]) flock.add(x, 4, x / 8);
  return flock;
}

test("members are numbered without gaps, and the arrays are live", () => {
  const flock = small();
  flock.remove(0);
  expect([[...flock.x], [...flock.vx], flock.add(5, 5)]).toEqual([[3, 2], [3 / 8, 2 / 8], 2]);
  const { x, vx } = flock;
  x[2] = 6;
  vx[2] = -9;
  flock.step();
  expect(x[2]).toBeCloseTo(5.5, 2);
});

test("a position just short of a wall or an edge is not rounded onto it", () => {
  const flock = new Flock(engine, pond);
  flock.add(9 - 1e-9, 8 - 1e-9);
  expect([Math.floor(flock.x[0]), Math.floor(flock.y[0])]).toEqual([8, 7]);
});

test("one speed limit pushes the other's default along", () => {
  expect(new Flock(engine, { ...pond, maxSpeed: 0.1 }).settings).toMatchObject({ minSpeed: 0.1, maxSpeed: 0.1, radius: 4 });
  expect(new Flock(engine, { ...pond, minSpeed: 2 }).settings).toMatchObject({ minSpeed: 2, maxSpeed: 2 });
});

test("the largest map wraps, in little memory that stays flat and is given back", () => {
  const start = engine.memory.used;
  const flock = new Flock(engine, { width: 8192, height: 8192, wrap: "both" });
  flock.step();
  flock.add(8191.75, 0, 0.5, -1e-9);
  flock.step();
  expect([flock.x[0], flock.y[0]]).toEqual([0.25, 0]);
  const settled = engine.memory.used;
  for (let i = 0; i < 10_000; i++) flock.step({ threats: [{ x: i % 8192, y: 1 }] });
  expect(engine.memory.used).toBe(settled);
  expect(settled - start).toBeLessThan(10_000);
  flock.dispose();
  expect(engine.memory.used).toBe(start);
});

test("the benchmark's plain JavaScript follows the same rules", () => {
  const random = new Random(1);
  const map = { width: 60, height: 40, wrap: "y", walls: Uint8Array.from({ length: 2400 }, (_, tile) => +(tile % 60 > 50)) } as const;
  const flock = new Flock(engine, map);
  for (let i = 0; i < 500; i++) flock.add(random.int(200) / 4, random.int(160) / 4, random.next() - 0.5, random.next() - 0.5);
  const plain = new PlainFlock({ ...map, settings: flock.settings }, flock);
  for (const each of [flock, plain]) each.step({ threats: [{ x: 20, y: 1 }] });
  for (const field of ["x", "y", "vx", "vy"] as const) {
    expect(Math.max(...flock[field].map((value, i) => Math.abs(value - plain[field][i])))).toBeLessThan(1e-4);
  }
});

describe("mistakes", () => {
  const wrong = <T>(value: unknown) => value as T;
  const mistakes: [RegExp, (flock: Flock) => unknown][] = [
    [/Unknown field "cohesian"/, () => new Flock(engine, wrong({ ...pond, cohesian: 1 }))],
    [/radius .* 0.1 to 256, but is 0/, () => new Flock(engine, { ...pond, radius: 0 })],
    [/minSpeed .* 0 to 1, but is 2/, () => new Flock(engine, { ...pond, minSpeed: 2, maxSpeed: 1 })],
    [/walls.length must be 80.* 3/, () => new Flock(engine, { ...pond, walls: new Uint8Array(3) })],
    [/x .* below 10, but is 10/, (flock) => flock.add(10, 0)],
    [/open tile.* 9.5, 1/, (flock) => flock.add(9.5, 1)],
    [/vx and vy.* NaN/, (flock) => flock.add(1, 1, Number.NaN)],
    [/member .* -1/, (flock) => flock.remove(-1)],
    [/threat's y .* undefined/, (flock) => flock.step({ threats: [wrong({ x: 1 })] })],
    [/equal length/, (flock) => flock.step({ threats: { x: [1], y: [] } })],
    [/threats must be .* null/, (flock) => flock.step({ threats: wrong(null) })],
  ];

  test.each(mistakes)("%s, and nothing changes", (message, mistake) => {
    const flock = small();
    const before = flock.save();
    expect(() => mistake(flock)).toThrow(failure("INVALID_ARGUMENT", message));
    expect(flock.save()).toEqual(before);
  });

  test("nonsense written to a live array stops a step or a save until it is mended", () => {
    const flock = small();
    flock.y[2] = Number.NaN;
    for (const use of [() => flock.step(), () => flock.save()]) expect(use).toThrow(failure("INVALID_ARGUMENT", /Member 2 .* NaN/));
    flock.y[2] = 4;
    expect(flock.save()).toEqual(small().save());
  });

  test("an unknown member and a disposed flock are refused", () => {
    const flock = small();
    expect(() => flock.remove(3)).toThrow(failure("UNKNOWN_ID", /Member 3/));
    flock[Symbol.dispose]();
    for (const use of [() => flock.x, () => flock.add(1, 1), () => flock.remove(0), () => flock.step(), () => flock.save()]) {
      expect(use).toThrow(failure("DISPOSED", /Flock/));
    }
  });
});

describe("saves", () => {
  const sample = new Uint8Array(readFileSync(projectPath("samples/saves/flock-v1.bin")));

  test("version 1 opens", () => {
    const flock = Flock.load(engine, sample);
    expect([flock.width, flock.height, flock.wrap, flock.size]).toEqual([20, 12, "y", 10]);
    expect(flock.settings).toMatchObject({ radius: 3, cohesion: 0.02, maxSpeed: 0.75 });
    expect([flock.x[9], flock.y[9], flock.vx[9], flock.vy[9]]).toEqual([10.5, 9.25, 0.25, -0.125]);
    expect(() => flock.add(0, 5)).toThrow(failure("INVALID_ARGUMENT", /open tile/));
  });

  test("a cut or foreign file is refused", () => {
    expect(() => Flock.load(engine, sample.subarray(0, 40))).toThrow(failure("INVALID_FILE", /cut short/));
    expect(() => Flock.load(engine, readFileSync(projectPath("samples/saves/units-v1.bin")))).toThrow(
      failure("INVALID_FILE", /not a Flock/),
    );
  });

  test("altered saves step or are refused, and leak nothing", async () => {
    const used = engine.memory.used;
    const { refused } = await expectSurvivesMutations(sample, (bytes) => {
      const flock = Flock.load(engine, resealed(bytes));
      expect(() => flock.step()).not.toThrow();
      flock.dispose();
    });
    expect(refused).toBeGreaterThan(100);
    expect(engine.memory.used).toBe(used);
  });
});
