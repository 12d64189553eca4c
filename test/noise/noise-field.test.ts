import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEngine, NoiseField, Random } from "../../src/index.js";
import { mean } from "../../src/support/statistics.js";
import { failure } from "../helpers.js";
import { scalarNoise } from "../reference/perlin.js";

const engine = await createEngine();
const coordinates = fc.oneof(
  fc.integer({ min: -99, max: 99 }),
  fc.integer(),
  fc.maxSafeInteger().map((far) => Math.trunc(far / 2)),
);
const origins = fc.record({ x: coordinates, y: coordinates });

async function noise(width, height, options = {}, on = engine) {
  const field = new NoiseField(on, { width, height });
  await field.fill(options);
  const values = field.values.slice();
  field.dispose();
  return values;
}

function worstError(values, width, height, recipe, samples) {
  const expected = scalarNoise(width, height, recipe);
  const random = new Random(1);
  const tiles = [0, width - 1, values.length - 1, ...Array.from({ length: samples }, () => random.int(values.length))];
  return Math.max(...tiles.map((tile) => Math.abs(values[tile] - expected(tile % width, Math.floor(tile / width)))));
}

describe("fill", () => {
  test("matches scalar Perlin noise at any size and setting", async () => {
    const side = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 1100 }));
    const recipes = fc.record({
      seed: fc.oneof(fc.integer(), fc.string()),
      featureSize: fc.constantFrom(0.7, 1, 3, 6, 17.5, 32, 500),
      octaves: fc.integer({ min: 1, max: 5 }),
      gain: fc.constantFrom(0, 0.5, 0.8, 2),
      lacunarity: fc.constantFrom(1, 1.87, 2, 3),
      wrap: fc.constantFrom("both", "x", "y", "none"),
      origin: origins,
    });
    const property = fc.asyncProperty(side, side, recipes, async (width, height, recipe) => {
      expect(worstError(await noise(width, height, recipe), width, height, recipe, 150)).toBeLessThan(1e-5);
    });
    await fc.assert(property, { numRuns: 60 });
  });

  test.each([
    [8192, 3],
    [3, 8192],
  ])("stays exact round the longest circle, %i×%i", async (width, height) => {
    const recipe = { featureSize: 0.01 };
    expect(worstError(await noise(width, height, recipe), width, height, recipe, 500)).toBeLessThan(1e-5);
  });

  test("has no seam and no stretch on a long map", async () => {
    const [width, height] = [2048, 512];
    const values = await noise(width, height, { seed: 3, featureSize: 8 });
    const at = (x, y) => values[(y % height) * width + (x % width)];
    const across = (x) => mean(Array.from({ length: height }, (_, y) => Math.abs(at(x + 1, y) - at(x, y))));
    const down = (y) => mean(Array.from({ length: width }, (_, x) => Math.abs(at(x, y + 1) - at(x, y))));
    const columns = Array.from({ length: width - 1 }, (_, x) => across(x));
    const rows = Array.from({ length: height - 1 }, (_, y) => down(y));
    expect(across(width - 1)).toBeLessThan(Math.max(...columns));
    expect(down(height - 1)).toBeLessThan(Math.max(...rows));
    expect(mean(columns) / mean(rows)).toBeCloseTo(1, 1);
  });

  test("gives windows of any size the same bits where they overlap", async () => {
    const upTo = (max) => fc.integer({ min: 1, max });
    const parts = fc.record({ left: fc.nat(550), top: fc.nat(270), width: upTo(50), height: upTo(30) });
    const property = fc.asyncProperty(
      origins,
      parts,
      fc.constantFrom(0.3, 5, 64),
      async (origin, { left, top, width, height }, featureSize) => {
        const whole = await noise(600, 300, { origin, featureSize, octaves: 3 });
        const part = await noise(width, height, { origin: { x: origin.x + left, y: origin.y + top }, featureSize, octaves: 3 });
        expect(part).toEqual(part.map((_, tile) => whole[(top + Math.floor(tile / width)) * 600 + left + (tile % width)]));
      },
    );
    await fc.assert(property, { numRuns: 30 });
  });

  test.each([0, 1e9, -1e15])("is as fine and as unstretched on a plane, %d tiles out, as on a torus", async (far) => {
    const roughness = (values, step) => mean(Array.from(values.subarray(step), (value, tile) => Math.abs(value - values[tile])));
    const torus = roughness(await noise(512, 512, { featureSize: 8 }), 1);
    const plane = await noise(512, 512, { featureSize: 8, origin: { x: far, y: far } });
    for (const step of [1, 512]) expect(Math.abs(roughness(plane, step) / torus - 1)).toBeLessThan(0.1);
  });

  test("keeps the bits that each seed had in version 1.0.0", async () => {
    const values = await noise(301, 77, { seed: "kept", featureSize: 9.5, octaves: 5, gain: 0.6, lacunarity: 2.1 });
    expect(createHash("sha256").update(values).digest("hex").slice(0, 16)).toBe("ac8dc6bf03d17a45");
  });

  test("gives the same bits on two threads, and for 7 and '7'", async () => {
    using threaded = await createEngine({ threads: 2 });
    const bytes = async (seed, on) => Buffer.from((await noise(1301, 777, { seed, octaves: 3 }, on)).buffer);
    expect((await bytes(7, engine)).equals(await bytes("7", threaded))).toBe(true);
    expect((await bytes(7, engine)).equals(await bytes(8, engine))).toBe(false);
  });

  test.each([
    [{ featureSize: 0 }, /featureSize/],
    [{ featureSize: Number.NaN }, /featureSize.*NaN/],
    [{ octaves: 1.5 }, /octaves.*1\.5/],
    [{ gain: -1 }, /gain/],
    [{ seed: Number.NaN }, /seed/],
    [{ origin: { x: 0.5, y: 0 } }, /origin\.x.*0\.5/],
    [{ origin: null }, /origin\.x/],
    [{ wrap: true }, /wrap/],
    [{ octave: 2 }, /Unknown field "octave"/],
  ])("refuses %o and stays usable", async (options, message) => {
    using field = new NoiseField(engine, { width: 4, height: 4 });
    await expect(field.fill(options)).rejects.toEqual(failure("INVALID_ARGUMENT", message));
    await field.fill();
    expect(field.values.some(Boolean)).toBe(true);
  });

  test.each([0, 8193, 2.5, Number.NaN])("refuses a width of %d", (width) => {
    expect(() => new NoiseField(engine, { width, height: 1 })).toThrow(failure("INVALID_ARGUMENT", /width.*1 to 8192/));
  });
});

describe("classify", () => {
  test("gives each class its exact share, in the order of the values", async () => {
    const side = fc.integer({ min: 1, max: 90 });
    const weights = fc.array(fc.nat(9), { minLength: 1, maxLength: 6 }).filter((list) => list.some(Boolean));
    const property = fc.asyncProperty(side, side, weights, fc.nat(), async (width, height, weights, seed) => {
      using field = new NoiseField(engine, { width, height });
      await field.fill({ seed, featureSize: 9 });
      const total = weights.reduce((a, b) => a + b);
      const classes = await field.classify(weights.map((weight) => weight / total));
      const tie = (Math.max(...field.values) - Math.min(...field.values)) / 4000;
      let highestSoFar = -1;
      weights.forEach((weight, index) => {
        const members = field.values.filter((_, tile) => classes[tile] === index);
        expect(Math.abs(members.length - (classes.length * weight) / total)).toBeLessThanOrEqual(1);
        expect(Math.min(...members)).toBeGreaterThanOrEqual(highestSoFar - tie);
        highestSoFar = Math.max(highestSoFar, ...members);
      });
    });
    await fc.assert(property, { numRuns: 50 });
  });

  test("splits equal values by position, over several tasks", async () => {
    using field = new NoiseField(engine, { width: 1200, height: 1000 });
    const classes = await field.classify([0.25, 0.75]);
    expect([classes.lastIndexOf(0), classes.indexOf(1)]).toEqual([299_999, 300_000]);
  });

  test("refuses shares that do not add up", async () => {
    using field = new NoiseField(engine, { width: 2, height: 2 });
    await expect(field.classify([0.5, 0.2])).rejects.toEqual(failure("INVALID_ARGUMENT", /sum of the shares must be 1, but is 0.7/));
  });
});
