import { defineHex, distance, Grid as Honeycomb, Orientation, pointToCube, rectangle, ring } from "honeycomb-grid";
import { describe, expect, test } from "vitest";
import { Geometry } from "../../src/index.js";
import { failure } from "../helpers.js";
import { seeded } from "../routes/cases.js";

const LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q"] as const;
const names = (points) => points.map(({ x, y }) => `${x},${y}`);
const pointsOf = (geometry) => Array.from({ length: geometry.width * geometry.height }, (_, tile) => geometry.pointOf(tile));

describe.each(LAYOUTS)("%s hexes agree with honeycomb-grid", (hex) => {
  const geometry = new Geometry({ width: 9, height: 7, hex });
  const orientation = hex.endsWith("r") ? Orientation.POINTY : Orientation.FLAT;
  const Hex = defineHex({ dimensions: 10, orientation, offset: hex.startsWith("odd") ? -1 : 1 });
  const honeycomb = new Honeycomb(Hex, rectangle(geometry));
  const theirs = ({ x, y }) => new Hex({ col: x, row: y });
  const ours = ({ col, row }) => ({ x: col + 0, y: row + 0 });
  const spacing = 10 * Math.sqrt(3);
  const origin = geometry.toPixel({ x: 0, y: 0 }, spacing);

  test("on neighbours, distances and centres", () => {
    for (const point of pointsOf(geometry)) {
      const around = honeycomb.traverse(ring({ center: theirs(point), radius: 1 })).toArray();
      expect(names(geometry.neighbours(point)).sort()).toEqual(names(around.map(ours)).sort());
      for (const other of pointsOf(geometry))
        expect(geometry.distance(point, other)).toBe(distance(Hex.settings, theirs(point), theirs(other)));
      expect(geometry.toPixel(point, spacing).x - origin.x).toBeCloseTo(theirs(point).x);
      expect(geometry.toPixel(point, spacing).y - origin.y).toBeCloseTo(theirs(point).y);
    }
  });

  test("on the hex under a pixel", () => {
    const random = seeded(hex);
    for (let i = 0; i < 2000; i++) {
      const pixel = { x: random.int(2e6) / 1e4 - 20.00003, y: random.int(2e6) / 1e4 - 20.00007 };
      const under = ours(new Hex(pointToCube(Hex.settings, { x: pixel.x - origin.x, y: pixel.y - origin.y })));
      expect(geometry.fromPixel(pixel, spacing)).toEqual(geometry.contains(under) ? under : null);
    }
  });

  test("and a line keeps within half a hex of the true one", () => {
    for (const from of pointsOf(geometry)) {
      for (const to of pointsOf(geometry)) {
        const [a, b] = [theirs(from), theirs(to)];
        const strays = geometry.line(from, to).filter((point, step, { length }) => {
          const share = step / (length - 1 || 1);
          return Math.hypot(theirs(point).x - a.x - share * (b.x - a.x), theirs(point).y - a.y - share * (b.y - a.y)) > spacing / 2 + 1e-9;
        });
        expect(strays).toEqual([]);
      }
    }
  });
});

test("on any map, a line takes as few steps as a search over neighbours, and hexes are that far apart", () => {
  const random = seeded("lines");
  for (let i = 0; i < 300; i++) {
    const hex = random.pick([undefined, ...LAYOUTS]);
    const wrap = random.pick(["none", "x", "y", "both"] as const);
    const side = (even: boolean) => (even && wrap !== "none" ? 2 * random.between(1, 5) : random.between(1, 9));
    const [width, height] = [side(hex?.endsWith("q")), side(hex?.endsWith("r"))];
    const geometry = new Geometry({ width, height, wrap, hex, moves: hex ? undefined : random.pick([4, 8] as const) });
    const from = random.pick(pointsOf(geometry));
    const steps = new Map([[geometry.tileOf(from), 0]]);
    for (const [tile, count] of steps) {
      const to = geometry.pointOf(tile);
      for (const next of geometry.neighbours(to)) if (!steps.has(geometry.tileOf(next))) steps.set(geometry.tileOf(next), count + 1);
      const line = geometry.line(from, to);
      expect([line[0], line.at(-1), line.length]).toEqual([from, to, count + 1]);
      expect(line.slice(1).every((point, before) => names(geometry.neighbours(line[before])).includes(names([point])[0]))).toBe(true);
      if (hex) expect(geometry.distance(from, to)).toBe(count);
      expect(geometry.fromPixel(geometry.toPixel(to, { width: 32, height: 14 }), { width: 32, height: 14 })).toEqual(to);
    }
    expect(steps.size).toBe(width * height);
  }
});

test("squares measure a straight line, and list neighbours in the order of ties", () => {
  const geometry = new Geometry({ width: 10, height: 10, wrap: "x", moves: 8 });
  expect(geometry.distance({ x: 1, y: 0 }, { x: 8, y: 4 })).toBe(5);
  expect(names(geometry.neighbours({ x: 0, y: 0 }))).toEqual(["1,0", "0,1", "9,0", "1,1", "9,1"]);
  expect(geometry.fromPixel({ x: -1, y: 17 }, 16)).toEqual({ x: 9, y: 1 });
  expect([{ x: 10, y: 0 }, { x: 0.5, y: 0 }, null].map((point) => geometry.contains(point))).toEqual([false, false, false]);
});

test.each([
  [() => new Geometry({ width: 4, height: 5, wrap: "y", hex: "odd-r" }), /need an even height, but it is 5: every other/],
  [() => new Geometry({ width: 5, height: 4, wrap: "both", hex: "even-q" }), /need an even width/],
  [() => new Geometry({ width: 4, height: 4, hex: "odd-r", moves: 8 }), /no diagonals/],
  [() => new Geometry({ width: 4, height: 4, hex: "odd" as never }), /hex must be one of "odd-r"/],
  [() => new Geometry({ width: 4, height: 4 }).pointOf(16), /tile must be a whole number from 0 to 15/],
  [() => new Geometry({ width: 4, height: 4 }).toPixel({ x: 0, y: 0 }, 0), /size must be a number of pixels above 0/],
])("refuses a bad argument: %#", (call, message) => {
  expect(call).toThrow(failure("INVALID_ARGUMENT", message));
});
