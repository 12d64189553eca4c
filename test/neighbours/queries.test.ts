import fc from "fast-check";
import { expect, test } from "vitest";
import { createEngine, Random, UnitIndex } from "../../src/index.js";
import { ReferenceUnits } from "../reference/neighbours.js";

const engine = await createEngine({ threads: 1 });
const ascending = (ids: Iterable<number>) => [...ids].sort((a, b) => a - b);

const side = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 41, max: 300 }), fc.constantFrom(16, 32, 64, 1000));
const layouts = fc.oneof(fc.constant(undefined), fc.constantFrom("odd-r", "even-r", "odd-q", "even-q"));
const even = (side: number) => side + (side % 2);
const scenes = fc.record({
  map: fc
    .record({ width: side, height: side, wrap: fc.constantFrom("none", "x", "y", "both"), hex: layouts })
    .map((map) => (map.hex && map.wrap !== "none" ? { ...map, width: even(map.width), height: even(map.height) } : map)),
  ids: fc.constantFrom(3, 40, 40, 400, 700),
  spread: fc.constantFrom(1, 3, 10, 40, 1000),
  seed: fc.nat(),
});
type Scene = typeof scenes extends fc.Arbitrary<infer Value> ? Value : never;

/** Random changes and queries, crowded round one tile that may straddle the seams. */
function play({ map, ids, spread, seed }: Scene) {
  const random = new Random(seed);
  const reference = new ReferenceUnits(map);
  const [left, top] = [random.int(map.width), random.int(map.height)];
  const tile = () => ({ x: (left + random.int(spread)) % map.width, y: (top + random.int(spread)) % map.height });
  const change = (...indexes: UnitIndex[]) => {
    const id = random.int(ids);
    const { x, y } = tile();
    const known = reference.units.get(id);
    const kind = known?.kind ?? (random.chance(0.02) ? 5 : random.pick([0, 0, 0, 1, 9, 18, 31]));
    const leaves = known && random.int(4) === 0;
    for (const index of indexes) {
      if (leaves) index.remove(id);
      else if (known) index.move(id, x, y);
      else index.add(id, x, y, kind);
    }
    if (leaves) reference.units.delete(id);
    else reference.units.set(id, { x, y, kind });
  };
  const query = () => ({
    ...(random.chance(0.8) ? tile() : { x: random.int(map.width), y: random.int(map.height) }),
    radius: random.pick([random.int(9), random.int(9), random.int(40), random.int(100) / 7, Math.sqrt(random.int(90)), 600, Infinity]),
    options: {
      kinds: random.pick([undefined, undefined, [1], [5], [5, 6], [9, 31], 1 << 31, 2 ** 18 + 1, []]),
      shape: map.hex ? undefined : random.pick(SHAPES),
    },
  });
  const index = new UnitIndex(engine, map);
  for (let i = 0; i < 2 * ids; i++) change(index);
  // An id that came and went must leave no trace in later answers, their order included.
  index.add(5000, 0, 0);
  index.remove(5000);
  return { index, reference, random, change, query };
}
const SHAPES = [undefined, "circle", "square"] as const;

test("every query agrees with the reference between any changes", () => {
  const property = fc.property(scenes, (scene) => {
    const { index, reference, random, change, query } = play(scene);
    for (let round = 0; round < 40; round++) {
      for (let i = random.int(12); i > 0; i--) change(index);
      const { x, y, radius, options } = query();
      expect(ascending(index.within(x, y, radius, options))).toEqual(ascending(reference.ranked(x, y, { ...options, radius })));
      expect(ascending(index.at(x, y, options))).toEqual(reference.ranked(x, y, { ...options, radius: 0 }));
      const nearby = { ...options, radius, except: random.pick([undefined, reference.ranked(x, y, options)[0]]) };
      const ranked = reference.ranked(x, y, nearby);
      const k = random.pick([0, 1, 2, 7, 500]);
      expect(index.nearest(x, y, nearby)).toBe(ranked[0] ?? -1);
      expect(index.nearestK(x, y, k, nearby)).toEqual(ranked.slice(0, k));
    }
    expect(index.size).toBe(reference.units.size);
    const held = [...reference.units.keys()].map((id) => ({ x: index.x(id), y: index.y(id), kind: index.kind(id) }));
    expect(held).toEqual([...reference.units.values()]);
    index.dispose();
  });
  fc.assert(property, { numRuns: 120 });
});

test("withinEach gives what within gives for each unit, and nothing for unused ids", () => {
  const property = fc.property(scenes, (scene) => {
    const { index, change, query } = play(scene);
    for (let round = 0; round < 3; round++) {
      const { radius, options } = query();
      const { first, count, ids } = index.withinEach(radius, options);
      const lists = Array.from({ length: scene.ids }, (_, id) => ids.subarray(first[id] ?? 0, first[id] + count[id]).join());
      expect(lists).toEqual(lists.map((_, id) => (index.has(id) ? index.within(index.x(id), index.y(id), radius, options).join() : "")));
      expect(ids.length).toBe(count.reduce((sum, each) => sum + each, 0));
      change(index);
    }
    index.dispose();
  });
  fc.assert(property, { numRuns: 50 });
});

test("withinEach agrees with within on a large, evenly filled map, for every short radius and for some kinds", () => {
  const random = new Random("even");
  using index = new UnitIndex(engine, { width: 200, height: 150 });
  for (let id = 0; id < 1200; id++) index.add(id, random.int(200), random.int(150), id % 3);
  for (const radius of [8, 7.5, 5, 1, 0]) {
    for (const options of [{}, { kinds: [1] }, { kinds: [0, 2], shape: "square" as const }]) {
      const { first, count, ids } = index.withinEach(radius, options);
      const lists = Array.from(first, (start, id) => ids.subarray(start, start + count[id]).join());
      expect(lists).toEqual(lists.map((_, id) => index.within(index.x(id), index.y(id), radius, options).join()));
    }
  }
});

test("moveAll leaves the index as single moves in order of id would", () => {
  const property = fc.property(scenes, (scene) => {
    const { index, random } = play(scene);
    const single = UnitIndex.load(engine, index.save());
    for (const stride of [2, 20, 1000]) {
      const shifted = (axis: "x" | "y", side: number) =>
        Array.from({ length: scene.ids }, (_, id) => (index.has(id) ? (index[axis](id) + random.int(stride)) % side : Number.NaN));
      const [xs, ys] = [shifted("x", index.width), shifted("y", index.height)];
      index.moveAll(xs, ys);
      for (let id = 0; id < scene.ids; id++) if (single.has(id)) single.move(id, xs[id], ys[id]);
      expect(index.save().join()).toBe(single.save().join());
      expect(index.withinEach(3).ids.join()).toBe(single.withinEach(3).ids.join());
    }
    index.dispose();
    single.dispose();
  });
  fc.assert(property, { numRuns: 40 });
});

test("a loaded index goes on answering in the same order as the original", () => {
  const property = fc.property(scenes, (scene) => {
    const { index, change, query } = play(scene);
    const loaded = UnitIndex.load(engine, index.save());
    for (let round = 0; round < 20; round++) {
      const { x, y, radius, options } = query();
      expect(loaded.within(x, y, radius, options)).toEqual(index.within(x, y, radius, options));
      for (let i = 0; i < 20; i++) change(index, loaded);
    }
    expect(loaded.save().join()).toBe(index.save().join());
    index.dispose();
    loaded.dispose();
  });
  fc.assert(property, { numRuns: 60 });
});

test("piles of thousands answer like the reference while they are built up and taken apart", () => {
  const property = fc.property(fc.noBias(fc.nat()), layouts, (seed, hex) => {
    const map = { width: 32, height: 16, wrap: "x", hex };
    const random = new Random(seed);
    const reference = new ReferenceUnits(map);
    using index = new UnitIndex(engine, map);
    const anywhere = () => ({ x: random.int(32), y: random.int(16) });
    const piles = [anywhere(), anywhere()];
    for (let round = 0; round < 30; round++) {
      for (let changes = round % 10 === 0 ? 3000 : random.int(20); changes > 0; changes--) {
        const id = random.int(4000);
        const { x, y } = random.chance(0.002) ? anywhere() : piles[+random.chance(0.1)];
        if (!index.has(id)) index.add(id, x, y, random.chance(0.01) ? 2 : id % 2);
        else if (round < 20) index.move(id, x, y);
        else index.remove(id);
        if (index.has(id)) reference.units.set(id, { x, y, kind: index.kind(id) });
        else reference.units.delete(id);
      }
      const { x, y } = anywhere();
      const [radius, kinds] = [random.pick([2, 5, 40]), random.pick([undefined, [1], [2], [3]])];
      const ranked = reference.ranked(x, y, { radius, kinds });
      expect(ascending(index.within(x, y, radius, { kinds })).join()).toBe(ascending(ranked).join());
      expect(index.nearestK(x, y, 9, { radius, kinds })).toEqual(ranked.slice(0, 9));
      expect(index.nearest(x, y, { radius, kinds, except: ranked[0] })).toBe(ranked[1] ?? -1);
    }
  });
  fc.assert(property, { numRuns: 8 });
});
