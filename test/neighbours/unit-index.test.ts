import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createEngine, Random, UnitIndex } from "../../src/index.js";
import { failure, projectPath } from "../helpers.js";
import { expectSurvivesMutations, resealed } from "../mutations.js";

const engine = await createEngine({ threads: 1 });
const LAST_ID = 2 ** 22 - 1;

function small() {
  const index = new UnitIndex(engine, { width: 40, height: 30, wrap: "x" });
  index.add(1, 39, 5);
  index.add(2, 2, 9, 3);
  index.add(7, 2, 9);
  return index;
}

describe("queries", () => {
  test("a range includes its edge, across the seam too", () => {
    const index = small();
    expect(index.within(39, 5, 5).sort()).toEqual([1, 2, 7]);
    expect(index.within(39, 5, 4.99)).toEqual([1]);
    expect(index.within(39, 5, 4, { shape: "square", kinds: [3] })).toEqual([2]);
    expect(index.within(0, 6, Math.sqrt(13)).sort()).toEqual([1, 2, 7]);
  });

  test("the Into forms write what fits and return the full count", () => {
    const index = small();
    const out = new Uint32Array(4).fill(99);
    expect(index.atInto(2, 9, out)).toBe(2);
    expect([...out]).toEqual([2, 7, 99, 99]);
    expect(index.withinInto(0, 0, 100, out.subarray(2, 3))).toBe(3);
    expect(out[3]).toBe(99);
  });

  test("radii count steps over hexes", () => {
    const index = new UnitIndex(engine, { width: 9, height: 9, hex: "even-q" });
    for (let id = 0; id < 81; id++) index.add(id, id % 9, Math.floor(id / 9));
    expect([1, 1.9, 2, 3].map((radius) => index.within(4, 4, radius).length)).toEqual([7, 7, 19, 37]);
    expect(() => index.at(0, 0, { shape: "square" })).toThrow(failure("INVALID_ARGUMENT", /steps over hexes/));
  });

  test("fractions in Float32Arrays name the tile that they lie in", () => {
    const index = small();
    const floats = (...values) => Float32Array.of(Number.NaN, values[0], values[1], -1, -1, -1, -1, values[2]);
    index.moveAll(floats(0.99, 39.99, 7), floats(29.5, 0, 3.25));
    expect([1, 2, 7].map((id) => [index.x(id), index.y(id)]).join(" ")).toBe("0,29 39,0 7,3");
  });

  test("an empty index answers with nothing", () => {
    const index = new UnitIndex(engine, { width: 1, height: 1, wrap: "both" });
    expect([index.within(0, 0, 9), index.nearest(0, 0), index.nearestK(0, 0, 3), index.withinEach(2).ids.length]).toEqual([[], -1, [], 0]);
  });
});

describe("limits", () => {
  test("the largest map takes the highest id", () => {
    const index = new UnitIndex(engine, { width: 8192, height: 8192, wrap: "both" });
    index.add(LAST_ID, 8191, 8191, 31);
    index.add(0, 4000, 4000);
    expect(index.within(0, 0, 1.5)).toEqual([LAST_ID]);
    expect(index.nearestK(0, 0, 5)).toEqual([LAST_ID, 0]);
    expect(index.withinEach(Infinity).count[LAST_ID]).toBe(2);
    index.remove(LAST_ID);
    expect(index.withinEach(1).count.length).toBe(1);
    index.dispose();
  });

  test("a huge pile on one tile can be searched, refused and taken apart", () => {
    const pile = 300_000;
    const index = new UnitIndex(engine, { width: 64, height: 64 });
    for (let id = 0; id < pile; id++) index.add(id, 5, 5, id === 1234 ? 1 : 0);
    const used = engine.memory.used;
    expect(() => index.withinEach(1)).toThrow(failure("LIMIT_EXCEEDED", /more than 67108864 ids.*smaller radius/));
    expect(engine.memory.used - used).toBeLessThan(32 * pile);
    expect(index.withinEach(1, { kinds: [1] }).ids.filter((id) => id === 1234).length).toBe(pile);
    for (let id = 0; id < pile; id++) index.move(id, 50, 50);
    expect([index.at(5, 5).length, index.at(50, 50).length, index.nearest(0, 0, { except: 0 })]).toEqual([0, pile, 1]);
    for (let id = 0; id < pile - 1; id++) index.remove(id);
    expect(index.at(50, 50)).toEqual([pile - 1]);
    index.dispose();
  });

  test("memory stays flat while units crowd, scatter, leave and return, and is all given back", () => {
    const start = engine.memory.used;
    const random = new Random(1);
    const index = new UnitIndex(engine, { width: 1024, height: 1024 });
    for (let id = 0; id < 200; id++) index.add(id, 0, 0);
    index.withinEach(5);
    const settled = engine.memory.used;
    for (let turn = 0; turn < 10_000; turn++) {
      const spread = turn % 100 < 50 ? 20 : 1024;
      for (let i = 0; i < 20; i++) index.move(random.int(200), random.int(spread), random.int(spread));
      index.remove(turn % 200);
      index.add(turn % 200, random.int(spread), 0);
      if (turn % 10 === 0) index.withinEach(5);
    }
    expect(engine.memory.used).toBe(settled);
    expect(settled - start).toBeLessThan(1024 * 1024);
    index.dispose();
    expect(engine.memory.used).toBe(start);
  });

  test("running out of memory changes nothing", async () => {
    const tight = await createEngine({ threads: 1, maxMemory: 2 ** 22 });
    expect(() => new UnitIndex(tight, { width: 8192, height: 8192 })).toThrow(failure("OUT_OF_MEMORY"));
    expect(tight.memory.used).toBe(0);
    const index = new UnitIndex(tight, { width: 9, height: 9 });
    for (let id = 0; id < 2000; id++) index.add(id, 1, 1);
    expect(() => index.add(LAST_ID, 2, 2)).toThrow(failure("OUT_OF_MEMORY"));
    expect(() => index.withinEach(1)).toThrow(failure("OUT_OF_MEMORY"));
    expect([index.size, index.has(LAST_ID), index.withinEach(1, { kinds: [] }).ids.length]).toEqual([2000, false, 0]);
  });
});

describe("mistakes", () => {
  const wrong = <T>(value: unknown) => value as T;
  const mistakes: [string, RegExp, (index: UnitIndex) => unknown][] = [
    ["INVALID_ARGUMENT", /width .* 8192, but is 8193/, () => new UnitIndex(engine, { width: 8193, height: 1 })],
    ["INVALID_ARGUMENT", /wrap .* "both"/, () => new UnitIndex(engine, { width: 1, height: 1, wrap: wrong(true) })],
    ["DUPLICATE_ID", /Unit 7/, (index) => index.add(7, 0, 0)],
    ["INVALID_ARGUMENT", /id .* 4194303/, (index) => index.add(LAST_ID + 1, 0, 0)],
    ["INVALID_ARGUMENT", /kind .* 31/, (index) => index.add(3, 0, 0, 32)],
    ["INVALID_ARGUMENT", /x .* 39, but is 40/, (index) => index.move(1, 40, 0)],
    ["INVALID_ARGUMENT", /y .* 0.5/, (index) => index.move(1, 0, 0.5)],
    ["INVALID_ARGUMENT", /id .* "1"/, (index) => index.move(wrong("1"), 0, 0)],
    ["UNKNOWN_ID", /Unit 3/, (index) => index.move(3, 0, 0)],
    ["UNKNOWN_ID", /Unit 900/, (index) => index.remove(900)],
    ["UNKNOWN_ID", /Unit 0/, (index) => index.kind(0)],
    ["INVALID_ARGUMENT", /ys\[7\] .* undefined/, (index) => index.moveAll(new Uint16Array(8), new Uint16Array(7))],
    ["INVALID_ARGUMENT", /ys\[7\] .* undefined/, (index) => index.moveAll(new Float32Array(8), new Float32Array(7))],
    ["INVALID_ARGUMENT", /xs\[1\] .* below 40, but is -0.5/, (index) => index.moveAll(new Float32Array(8).fill(-0.5), new Float32Array(8))],
    ["INVALID_ARGUMENT", /even width/, () => new UnitIndex(engine, { width: 3, height: 1, wrap: "x", hex: "odd-q" })],
    ["INVALID_ARGUMENT", /xs must be an array/, (index) => index.moveAll(wrong(null), [])],
    ["INVALID_ARGUMENT", /x .* NaN/, (index) => index.within(Number.NaN, 0, 1)],
    ["INVALID_ARGUMENT", /radius .* -1/, (index) => index.within(0, 0, -1)],
    ["INVALID_ARGUMENT", /radius .* NaN/, (index) => index.withinEach(Number.NaN)],
    ["INVALID_ARGUMENT", /Unknown field "kind"/, (index) => index.at(0, 0, wrong({ kind: 1 }))],
    ["INVALID_ARGUMENT", /options must be an object/, (index) => index.nearest(0, 0, wrong(5))],
    ["INVALID_ARGUMENT", /shape .* "diamond"/, (index) => index.nearest(0, 0, { shape: wrong("diamond") })],
    ["INVALID_ARGUMENT", /kinds .* 1.5/, (index) => index.at(0, 0, { kinds: 1.5 })],
    ["INVALID_ARGUMENT", /kind .* 32/, (index) => index.at(0, 0, { kinds: [32] })],
    ["INVALID_ARGUMENT", /k .* -1/, (index) => index.nearestK(0, 0, -1)],
    ["INVALID_ARGUMENT", /out must be a Uint32Array/, (index) => index.atInto(0, 0, wrong([]))],
  ];

  test.each(mistakes)("%s %s, and nothing changes", (code, message, mistake) => {
    const index = small();
    const before = index.save();
    expect(() => mistake(index)).toThrow(failure(code, message));
    expect(index.save()).toEqual(before);
  });

  test("a disposed index refuses every use", () => {
    const index = small();
    index[Symbol.dispose]();
    index.dispose();
    const uses = [() => index.size, () => index.move(1, 0, 0), () => index.moveAll([], []), () => index.at(0, 0), () => index.x(1)];
    for (const use of [...uses, () => index.nearest(0, 0), () => index.withinEach(1), () => index.save()]) {
      expect(use).toThrow(failure("DISPOSED", /UnitIndex/));
    }
  });
});

describe("saves", () => {
  const sample = new Uint8Array(readFileSync(projectPath("samples/saves/units-v1.bin")));

  test("version 1 opens", () => {
    const index = UnitIndex.load(engine, sample);
    expect([index.width, index.height, index.wrap, index.size]).toEqual([200, 50, "x", 42]);
    expect([index.x(70_000), index.y(70_000), index.kind(70_000)]).toEqual([199, 49, 31]);
    expect(index.at(20, 20).length).toBe(20);
    expect(index.nearest(0, 49)).toBe(70_000);
  });

  test("version 2 opens, and only hexes are saved in it", () => {
    const index = UnitIndex.load(engine, new Uint8Array(readFileSync(projectPath("samples/saves/units-v2.bin"))));
    expect([index.width, index.height, index.wrap, index.hex, index.size]).toEqual([20, 10, "y", "even-r", 3]);
    expect(index.nearestK(5, 0, 3, { radius: 1 })).toEqual([1, 300]);
    expect([index.save()[4], small().save()[4]]).toEqual([2, 1]);
  });

  test("a cut, foreign or newer file is refused", () => {
    expect(() => UnitIndex.load(engine, sample.subarray(0, 40))).toThrow(failure("INVALID_FILE", /cut short/));
    expect(() => UnitIndex.load(engine, new Uint8Array(40))).toThrow(failure("INVALID_FILE", /not a UnitIndex save/));
    expect(() =>
      UnitIndex.load(
        engine,
        sample.map((byte, i) => (i === 4 ? 3 : byte)),
      ),
    ).toThrow(failure("UNSUPPORTED_VERSION"));
  });

  test("altered saves load or are refused, and leak nothing", async () => {
    const used = engine.memory.used;
    const { refused } = await expectSurvivesMutations(sample, (bytes) => UnitIndex.load(engine, resealed(bytes)).dispose());
    expect(refused).toBeGreaterThan(100);
    expect(engine.memory.used).toBe(used);
  });
});
