import { expect, test } from "vitest";
import { Random } from "../../src/index.js";
import { failure } from "../helpers.js";

const draw = (random, count = 5) => Array.from({ length: count }, () => random.next());

test("is xoshiro128**", () => {
  const random = new Random(0);
  random.state = [1, 2, 3, 4];
  expect(draw(random, 4).map((value) => value * 2 ** 32)).toEqual([11520, 0, 5927040, 70819200]);
});

test("treats 7 and '7' as one seed, and near seeds as unrelated", () => {
  expect(draw(new Random(7))).toEqual(draw(new Random("7")));
  const firsts = Array.from({ length: 4000 }, (_, seed) => new Random(seed).next());
  expect(new Set(firsts).size).toBe(4000);
  expect(firsts.filter((value) => value < 0.5).length / 4000).toBeCloseTo(0.5, 1);
});

test("goes on from a state that went through JSON", () => {
  const [original, restored] = [new Random("a"), new Random("b")];
  draw(original);
  restored.state = JSON.parse(JSON.stringify(original.state));
  expect(draw(restored)).toEqual(draw(original));
});

test("draws whole numbers and orders evenly", () => {
  const random = new Random(1);
  for (const sample of [() => random.between(-2, 3), () => random.shuffle([1, 2, 3]).join(), () => Math.floor(random.int(3e9) / 5e8)]) {
    const counts = new Map();
    for (let i = 0; i < 12_000; i++) {
      const outcome = sample();
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    }
    expect([...counts.values()].map((count) => Math.abs(count - 2000) < 160)).toEqual(Array(6).fill(true));
  }
});

test("refuses what it cannot draw", () => {
  const random = new Random(1);
  const mistakes = [() => new Random(), () => random.int(0), () => random.between(2, 1), () => random.pick([]), () => random.chance(2)];
  for (const mistake of mistakes) expect(mistake).toThrow(failure("INVALID_ARGUMENT"));
  expect(() => Object.assign(random, { state: [0, 0, 0, 0] })).toThrow(failure("INVALID_ARGUMENT", /not all 0/));
});
