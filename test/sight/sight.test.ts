import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createEngine, Geometry, Random, Sight, UnitIndex } from "../../src/index.js";
import { failure } from "../helpers.js";
import { referenceSight } from "../reference/sight.js";

const engine = await createEngine();
const LAYOUTS = [undefined, "odd-r", "even-r", "odd-q", "even-q"];

const sorted = (tiles) => [...tiles].sort((a, b) => a - b);
const pointsOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, tile) => ({ x: tile % width, y: Math.floor(tile / width) }));
const tilesWhere = (map, holds) => pointsOf(map).flatMap((point, tile) => (holds(point, tile) ? tile : []));

const maps = (maxWidth, maxHeight, densities = [0, 0.03, 0.15, 0.4]) =>
  fc.noBias(fc.nat()).map((seed) => {
    const random = new Random(seed);
    const hex = random.chance(0.5) ? undefined : random.pick(LAYOUTS);
    const wrap = random.pick(["none", "none", "x", "y", "both"]);
    const sides = [random.between(1, maxWidth), random.between(1, maxHeight)].map((side) =>
      hex && wrap !== "none" ? side + (side % 2) : side,
    );
    const [width, height] = random.chance(0.5) ? sides : sides.reverse();
    const density = random.pick(densities);
    const opaque = Uint8Array.from({ length: width * height }, () => (random.chance(density) ? 7 : 0));
    return { width, height, wrap, hex, opaque };
  });
const radii = fc.constantFrom(0, 1, 1.5, Math.sqrt(13), 5, 9.9, Infinity, Infinity, Infinity);

describe("against the definition in exact fractions", () => {
  test.each([
    ["tiny maps", maps(4, 4), 200],
    ["small maps", maps(24, 24), 200],
    ["long maps", maps(200, 6, [0.005, 0.02]), 12],
  ])("fieldOfView and canSee agree on %s", (_, arbitrary, numRuns) => {
    const property = fc.property(arbitrary, fc.noBias(fc.nat()), radii, (map, pick, radius) => {
      using sight = new Sight(engine, map);
      const from = pointsOf(map)[pick % map.opaque.length];
      const sees = referenceSight(map);
      const expected = tilesWhere(map, (to) => sees(from, to, radius));
      expect(sorted(sight.fieldOfView(from, radius))).toEqual(expected);
      expect(tilesWhere(map, (to) => sight.canSee(from, to, radius))).toEqual(expected);
    });
    fc.assert(property, { numRuns });
  });
});

test("fieldOfView and canSee agree over rows of many words, and along the longest map", () => {
  const random = new Random(1);
  for (const [width, height, density] of [
    [300, 300, 0.002],
    [8192, 24, 0.0005],
  ]) {
    for (const shape of [{}, { wrap: "both" }, { hex: "odd-q" }]) {
      const map = { width, height, ...shape, opaque: Uint8Array.from({ length: width * height }, () => +random.chance(density)) };
      using sight = new Sight(engine, map);
      const from = { x: random.int(150), y: random.int(height) };
      const seen = sight.fieldOfView(from, Infinity);
      const set = new Set(seen);
      expect(set.size).toBe(seen.length);
      expect(set.size).toBeGreaterThan(3000);
      const sample = Array.from({ length: 2000 }, () => random.int(width * height));
      expect(sample.filter((tile) => set.has(tile) !== sight.canSee(from, { x: tile % width, y: Math.floor(tile / width) }))).toEqual([]);
    }
  }
});

test("of two clear tiles, each sees the other or neither does", () => {
  const property = fc.property(maps(14, 14), radii, (map, radius) => {
    using sight = new Sight(engine, map);
    const fields = pointsOf(map).map((from) => new Set(sight.fieldOfView(from, radius)));
    const clear = tilesWhere(map, (_, tile) => !map.opaque[tile]);
    expect(clear.filter((a) => clear.some((b) => fields[a].has(b) !== fields[b].has(a)))).toEqual([]);
  });
  fc.assert(property, { numRuns: 100 });
});

test.each(LAYOUTS)("every tile of a plain room sees all of it with its walls, and nothing outside (%s)", (hex) => {
  const map = { width: 17, height: 14, hex };
  const geometry = new Geometry({ ...map, moves: hex ? undefined : 8 });
  const inside = ({ x, y }) => x >= 2 && x < 15 && y >= 2 && y < 12;
  const room = tilesWhere(map, (point) => [point, ...geometry.neighbours(point)].some(inside));
  using sight = new Sight(engine, { ...map, opaque: pointsOf(map).map((point, tile) => room.includes(tile) && !inside(point)) });
  for (const from of pointsOf(map).filter(inside)) expect(sorted(sight.fieldOfView(from, Infinity))).toEqual(room);
});

test("a radius is measured as UnitIndex measures it", () => {
  const property = fc.property(maps(20, 20), fc.nat(), radii, ({ opaque, ...shape }, pick, radius) => {
    using sight = new Sight(engine, shape);
    using units = new UnitIndex(engine, shape);
    for (const [tile, { x, y }] of pointsOf(shape).entries()) units.add(tile, x, y);
    const from = pointsOf(shape)[pick % opaque.length];
    expect(sorted(sight.fieldOfView(from, radius))).toEqual(sorted(units.within(from.x, from.y, radius)));
  });
  fc.assert(property, { numRuns: 60 });
});

test("edits hold at once, and fieldOfViewInto writes only what it counts and what fits", () => {
  using sight = new Sight(engine, { width: 5, height: 1 });
  const out = new Uint32Array(4).fill(9);
  sight.setOpaque(2, 0, true);
  expect([sight.fieldOfViewInto({ x: 0, y: 0 }, 9, out), ...out, ...sight.opaque]).toEqual([3, 0, 1, 2, 9, 0, 0, 1, 0, 0]);
  sight.setOpaque(2, 0, false);
  expect([sight.fieldOfViewInto({ x: 0, y: 0 }, 9, out), ...out]).toEqual([5, 0, 1, 2, 3]);
});

test("fog of war shows what all viewers see now, and remembers the rest", () => {
  using sight = new Sight(engine, { width: 9, height: 1 });
  const at = (...xs) => xs.map((x) => ({ x, y: 0 }));
  const picture = (bytes) => Array.from(bytes, (byte) => ({ 0: ".", 255: "#" })[byte]).join("");
  const fog = sight.fogOfWar(at(0, 4), 1);
  expect([picture(fog.visible), picture(fog.explored)]).toEqual(["##.###...", "##.###..."]);
  expect(sight.fogOfWar(at(0, 8), [0, 1], fog)).toBe(fog);
  expect(() => sight.fogOfWar(at(2, 9), 1, fog)).toThrow(failure("INVALID_ARGUMENT", /viewers\[1\]\.x/));
  expect(() => sight.fogOfWar(at(2, 3), [1, -1], fog)).toThrow(failure("INVALID_ARGUMENT", /radius/));
  expect([picture(fog.visible), picture(fog.explored)]).toEqual(["#......##", "##.###.##"]);
});

test("mistakes get clear errors, and leak nothing", () => {
  const { used } = engine.memory;
  const sight = new Sight(engine, { width: 3, height: 3 });
  const from = { x: 0, y: 0 };
  for (const [mistake, message] of [
    [() => new Sight(engine, { width: 3, height: 3, opaque: [1] }), /opaque must be an array of 9/],
    [() => new Sight(engine, { width: 2, height: 1, opaque: [0, "#"] }), /opaque\[1\]/],
    [() => new Sight(engine, { width: 3, height: 3, wrap: "y", hex: "odd-r" }), /even height/],
    [() => new Sight(engine, { width: 3, height: 3, walls: [] }), /walls/],
    [() => sight.setOpaque(3, 0, true), /x must/],
    [() => sight.setOpaque(0, 0), /opaque/],
    [() => sight.fieldOfView(from), /radius/],
    [() => sight.fieldOfViewInto(from, 1, []), /out/],
    [() => sight.canSee(from, { x: 0.5, y: 0 }), /to\.x/],
    [() => sight.fogOfWar([from], [1, 2]), /radius/],
    [() => sight.fogOfWar(new Array(1), [1]), /viewers\[0\]/],
    [() => sight.fogOfWar([from], 1, { visible: new Uint8Array(9) }), /fog/],
  ]) {
    expect(mistake).toThrow(failure("INVALID_ARGUMENT", message));
  }
  sight.dispose();
  expect(() => sight.canSee(from, from)).toThrow(failure("DISPOSED", /Sight/));
  expect(engine.memory.used).toBe(used);
});
