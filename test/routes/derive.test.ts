import { expect, test } from "vitest";
import { Lease } from "../../src/engine/lease.js";
import { createEngine, Grid } from "../../src/index.js";
import { failure } from "../helpers.js";
import { neighboursOf, type PlainGrid, pointOf } from "../reference/dijkstra.js";
import { editAtRandom, forRuledGrids, gridOf, randomQuery } from "./cases.js";

const engine = await createEngine();

/** The tiles under a unit, with -1 for each that is off the map. */
function footprint({ width, height, wrap }: PlainGrid, tile: number, size: number) {
  return Array.from({ length: size * size }, (_, offset) => {
    let [x, y] = [(tile % width) + (offset % size), Math.floor(tile / width) + Math.floor(offset / size)];
    if (wrap === "x" || wrap === "both") x %= width;
    if (wrap === "y" || wrap === "both") y %= height;
    return x < width && y < height ? y * width + x : -1;
  });
}

function derivedPlainly(plain: PlainGrid, size: number, costTable: Uint8Array): PlainGrid {
  const tiles = [...plain.costs.keys()];
  const under = tiles.map((tile) => footprint(plain, tile, size));
  const forbids = (from: number, to: number) => plain.links.get(from)?.get(to) === 0;
  const costs = Uint8Array.from(under, (covered) => {
    const paid = covered.map((tile) => (tile < 0 ? 0 : costTable[plain.costs[tile]]));
    const walled = (a: number, b: number) => forbids(covered[a], covered[b]) && forbids(covered[b], covered[a]);
    const astride = covered.some((_, at) => walled(at, at + size) || (at % size < size - 1 && walled(at, at + 1)));
    return astride || paid.includes(0) ? 0 : Math.max(...paid);
  });
  const links = new Map(tiles.map((tile) => [tile, new Map(plain.links.get(tile))]));
  for (const tile of tiles) {
    for (const { tile: next } of neighboursOf(plain, tile)) {
      if (next >= 0 && under[tile].some((covered, at) => forbids(covered, under[next][at]))) links.get(tile).set(next, 0);
    }
  }
  const occupied = new Set(tiles.filter((tile) => under[tile].some((covered) => plain.occupied.has(covered))));
  return { ...plain, costs, links, occupied };
}

test("a derived grid follows its parent's costs, links and units", () => {
  forRuledGrids(engine, 200, 16, (parent, plain, random) => {
    const size = plain.hex ? 1 : random.pick([1, 2, 2, 3, 5]);
    const costTable = Uint8Array.from({ length: 256 }, () => (random.chance(0.1) ? 0 : random.between(1, 255)));
    using derived = parent.derive({ size, costTable });
    for (let round = 0; round < 3; round++) {
      for (let edits = 3 * round; edits > 0; edits--) editAtRandom(parent, plain, random);
      const expected = derivedPlainly(plain, size, costTable);
      using same = gridOf(engine, expected);
      expect(derived.save().join()).toBe(same.save().join());
      const { from, to, options, check } = randomQuery(expected, random);
      check(derived.findRoute(from, to, options));
    }
  });
});

test("a large unit does not slide along a thin wall, astride it", () => {
  using ground = new Grid(engine, { width: 2, height: 5 });
  using tanks = ground.derive({ size: 2 });
  const passes = () => tanks.connected({ x: 0, y: 0 }, { x: 0, y: 3 });
  ground.setLink({ x: 0, y: 2 }, { x: 1, y: 2 }, 0);
  expect(passes()).toBe(true);
  ground.setLink({ x: 1, y: 2 }, { x: 0, y: 2 }, 0);
  expect(passes()).toBe(false);
});

test("the largest unit follows a unit and a wall", () => {
  using ground = new Grid(engine, { width: 200, height: 200 });
  using giants = ground.derive({ size: 64 });
  const empty = giants.save();
  for (let x = 100; x < 120; x++) {
    ground.setOccupied(x, 100, true);
    ground.setLink({ x, y: 100 }, { x, y: 101 }, 0);
    expect([x - 64, x - 63, x, x + 1].map((left) => giants.occupied(left, 37))).toEqual([false, true, true, false]);
    expect([36, 37].map((y) => giants.link({ x, y }, { x, y: y + 1 }))).toEqual([undefined, 0]);
    ground.setOccupied(x, 100, false);
    ground.removeLink({ x, y: 100 }, { x, y: 101 });
  }
  expect(giants.save()).toEqual(empty);
});

test("an edit that a derived grid has no memory for changes neither grid", async () => {
  using small = await createEngine({ maxMemory: 2 ** 20 });
  const ground = new Grid(small, { width: 40, height: 40 });
  ground.setLink({ x: 0, y: 0 }, { x: 9, y: 9 }, 1);
  ground.removeLink({ x: 0, y: 0 }, { x: 9, y: 9 });
  const grids = [ground, ground.derive({ size: 5 })];
  const refuses = (edit: () => void) => {
    const lease = new Lease(small, "Ballast");
    expect(() => {
      for (;;) lease.allocate(1024);
    }).toThrow(failure("OUT_OF_MEMORY"));
    const before = grids.map((grid) => grid.save());
    expect(edit).toThrow(failure("OUT_OF_MEMORY"));
    expect(grids.map((grid) => grid.save())).toEqual(before);
    lease.release();
  };
  refuses(() => ground.setOccupied(20, 20, true));
  ground.setLink({ x: 0, y: 0 }, { x: 9, y: 9 }, 1);
  refuses(() => ground.setLink({ x: 20, y: 20 }, { x: 21, y: 20 }, 0));
});

test("a thin wall stops every tile of a large unit, and a portal takes it by its top left tile", () => {
  using ground = new Grid(engine, { width: 6, height: 2 });
  using tanks = ground.derive({ size: 2 });
  const cost = () => tanks.findRoute({ x: 0, y: 0 }, { x: 4, y: 0 })?.cost;
  ground.setLink({ x: 2, y: 1 }, { x: 3, y: 1 }, 0);
  expect(cost()).toBeUndefined();
  ground.setLink({ x: 0, y: 0 }, { x: 3, y: 0 }, 9);
  expect(cost()).toBe(10);
  ground.removeLink({ x: 2, y: 1 }, { x: 3, y: 1 });
  expect(cost()).toBe(4);
});

test("it refuses edits of its own, can be derived from, and outlives its parent", () => {
  const ground = new Grid(engine, { width: 5, height: 1, costs: [0, 0, 0, 1, 1] });
  using boats = ground.derive({ costTable: Array.from({ length: 256 }, (_, cost) => (cost === 0 ? 2 : 0)) });
  using copies = boats.derive();
  ground.setCost(3, 0, 0);
  expect([...copies.costs]).toEqual([2, 2, 2, 2, 0]);
  const ends = [pointOf(ground, 0), pointOf(ground, 2)] as const;
  const edits = [() => boats.setCost(0, 0, 1), () => boats.setLink(...ends, 1), () => boats.setOccupied(0, 0, true)];
  for (const edit of edits) expect(edit).toThrow(failure("INVALID_STATE", /Edit the parent/));
  ground.dispose();
  expect(boats.findRoute(...ends)?.cost).toBe(4);
});

test("a parent is not edited while a grid that follows it is busy", async () => {
  using ground = new Grid(engine, { width: 9, height: 9 });
  using tanks = ground.derive({ size: 2 });
  const batch = tanks.findRoutes([{ from: { x: 0, y: 0 }, to: { x: 7, y: 7 } }]);
  expect(() => ground.setCost(4, 4, 0)).toThrow(failure("BUSY"));
  expect([ground.cost(4, 4), tanks.cost(4, 4)]).toEqual([1, 1]);
  await batch;
});

test("bad options say why", () => {
  using hexes = new Grid(engine, { width: 4, height: 4, hex: "odd-r" });
  expect(() => hexes.derive({ size: 2 })).toThrow(failure("INVALID_ARGUMENT", /no meaning on hexes/));
  expect(() => hexes.derive({ costTable: [0, 1] })).toThrow(failure("INVALID_ARGUMENT", /costTable.length must be 256/));
});
