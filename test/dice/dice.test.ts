import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Dice, parseDice } from "../../src/dice/index.js";
import { Random } from "../../src/index.js";
import { failure } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";

const group = fc.record({ faces: fc.array(fc.integer({ min: -3, max: 6 }), { minLength: 1, maxLength: 5 }), count: fc.nat(2) });
const smallDice = fc.array(group, { maxLength: 2 }).map((groups) => new Dice(groups));

/** The total of every way the dice can fall. */
function everyRoll(dice: Dice) {
  const each = dice.groups.flatMap(({ faces, count }) => Array.from({ length: count }, () => faces));
  return each.reduce((totals, faces) => totals.flatMap((total) => faces.map((face) => total + face)), [0]);
}

describe("notation", () => {
  test.each([
    ["d6", "d6"],
    ["2D8", "2d8"],
    ["d6[0,1,2,3,4,5]", "d6[0..5]"],
    [" d6 [ 0 .. 5 ]\n", "d6[0..5]"],
    ["3d4[2, 0, 0, -1,]", "3d4[-1,0,0,2]"],
    ["d5[0,0,1..3]", "d5[0,0,1,2,3]"],
    ["2d8+d6[0..5] - 1", "2d8 + d6[0..5] - 1"],
    ["d6 - d4", "d6 + d4[-4..-1]"],
    ["0d6", "0"],
    ["2d8 + -3", "2d8 - 3"],
    ["2d8--3+ +1", "2d8 + 3 + 1"],
    ["2d8 + (-3) - ( -d4 )", "2d8 - 3 + d4"],
    ["2d8 \u2212 3", "2d8 - 3"],
    ["d% + 2D%", "d100 + 2d100"],
    ["4dF + df", "4d3[-1..1] + d3[-1..1]"],
  ])("%j reads as %s", (text, tidy) => expect(String(parseDice(text))).toBe(tidy));

  test.each([
    ["d6[0..6]", /d6 has 6 faces, but the list has 7/],
    ["d4[1,2,3]", /the list has 3/],
    ["d6[5..0]", /backwards/],
    ["d2[0.5,1]", /"0.5" is not a face/],
    ["d0", /number of faces/],
    ["", /Write dice as/],
    ["d6 d6", /cannot follow/],
    ["d6 +", /cannot follow/],
    ["d6 + -", /cannot follow/],
    ["d6 (-3)", /cannot follow/],
    ["d6 - (1 + 2)", /cannot follow/],
    ["d6)", /Write dice as/],
    ["dF[1,2,3]", /cannot follow/],
    ["d6[0..5", /cannot follow/],
    ["99999999999d6", /count of dice/],
  ])("%j is refused", (text, message) => expect(() => parseDice(text)).toThrow(failure("INVALID_ARGUMENT", message)));

  test.each(["10000d10000", "9000d6 + 9000d6", "5000d100", "d6+".repeat(100_000)].map((text) => [text.slice(0, 20), text]))(
    "%s is past a limit",
    (_, text) => expect(() => parseDice(text)).toThrow(failure("LIMIT_EXCEEDED")),
  );

  test("what dice print reads back as the same odds", () => {
    fc.assert(fc.property(smallDice, (dice) => void expect(parseDice(String(dice)).distribution()).toEqual(dice.distribution())));
  });

  test("mutated text gives dice or our own error", async () => {
    const { refused } = await expectSurvivesMutations("2d8 + d6[0..5] - d4[0,0,1,2] + 3", (text) => parseDice(text).mean, 500);
    expect(refused).toBeGreaterThan(0);
  });
});

describe("odds", () => {
  test("a distribution matches counting every roll", () => {
    fc.assert(
      fc.property(smallDice, (dice) => {
        const rolls = everyRoll(dice);
        expect(dice.distribution().map(({ total }) => total)).toEqual([...new Set(rolls)].sort((a, b) => a - b));
        for (let total = dice.min - 1; total <= dice.max + 1; total++) {
          expect(dice.chanceOf(total)).toBeCloseTo(rolls.filter((roll) => roll === total).length / rolls.length, 13);
        }
        expect(dice.mean).toBeCloseTo(rolls.reduce((a, b) => a + b) / rolls.length, 12);
      }),
    );
  });

  test("the chance to beat matches counting every pair of rolls", () => {
    fc.assert(
      fc.property(smallDice, smallDice, (a, b) => {
        const [mine, theirs] = [everyRoll(a), everyRoll(b)];
        const wins = mine.reduce((sum, roll) => sum + theirs.filter((other) => roll > other).length, 0);
        expect(a.chanceToBeat(b)).toBeCloseTo(wins / mine.length / theirs.length, 13);
      }),
    );
  });

  test("a hundred dice a side keep their precision, even in the tails", () => {
    const dice = parseDice("100d100");
    const tie = dice.distribution().reduce((sum, { chance }) => sum + chance * chance, 0);
    expect(dice.chanceToBeat(dice)).toBeCloseTo((1 - tie) / 2, 12);
    expect(dice.chanceOf(10_000) / 1e-200).toBeCloseTo(1, 10);
  });

  test("plus and times build sums", () => {
    expect(JSON.stringify(parseDice("d6 + d4").times(2).plus(parseDice("d8")))).toBe('"2d6 + 2d4 + d8"');
    expect(() => parseDice("d6").plus("d4" as never)).toThrow(failure("INVALID_ARGUMENT", /parseDice/));
  });
});

test("seeded rolls repeat, and follow the distribution", () => {
  const dice = parseDice("d4[0,0,1,5] + 2d6");
  const roll = (seed: number) => {
    const random = new Random(seed);
    return Array.from({ length: 30_000 }, () => dice.roll(random));
  };
  const rolls = roll(1);
  expect(roll(1).join()).toBe(rolls.join());
  const chiSquare = dice.distribution().reduce((sum, { total, chance }) => {
    const expected = chance * rolls.length;
    return sum + (rolls.filter((rolled) => rolled === total).length - expected) ** 2 / expected;
  }, 0);
  expect(chiSquare).toBeLessThan(37.7); // the 99.9% point for 15 degrees of freedom
});
