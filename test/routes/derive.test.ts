import { expect, test } from "vitest";
import { createEngine, Grid } from "../../src/index.js";
import { failure } from "../helpers.js";
import { dijkstra, expectRoute, type PlainGrid, pointOf } from "../reference/dijkstra.js";
import { forRuledGrids } from "./cases.js";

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
  const under = [...plain.costs.keys()].map((tile) => footprint(plain, tile, size));
  const costs = Uint8Array.from(under, (tiles) => {
    const paid = tiles.map((tile) => (tile < 0 ? 0 : costTable[plain.costs[tile]]));
    return paid.includes(0) ? 0 : Math.max(...paid);
  });
  const occupied = new Set([...costs.keys()].filter((tile) => under[tile].some((covered) => plain.occupied.has(covered))));
  return { ...plain, costs, occupied };
}

test("a derived grid follows its parent's costs, links and units", () => {
  forRuledGrids(engine, 200, 24, (parent, plain, random) => {
    const size = plain.hex ? 1 : random.pick([1, 2, 2, 3, 5]);
    const costTable = Uint8Array.from({ length: 256 }, () => (random.chance(0.1) ? 0 : random.between(1, 255)));
    using derived = parent.derive({ size, costTable });
    for (let round = 0; round < 4; round++) {
      const tile = random.int(plain.costs.length);
      const { x, y } = pointOf(plain, tile);
      const area = { x, y, width: random.int(plain.width - x + 1), height: random.int(plain.height - y + 1) };
      if (random.chance(0.3)) parent.setCosts(area, random.pick([0, 1, 9]));
      else parent.setCost(x, y, random.int(4));
      plain.costs = parent.costs.slice();
      parent.setOccupied(x, y, !plain.occupied.has(tile));
      if (!plain.occupied.delete(tile)) plain.occupied.add(tile);

      const expected = derivedPlainly(plain, size, costTable);
      expect(derived.costs).toEqual(expected.costs);
      const occupied = [...plain.costs.keys()].filter((at) => derived.occupied(pointOf(plain, at).x, pointOf(plain, at).y));
      expect(occupied).toEqual([...expected.occupied]);
      if (size > 1 && plain.links.size > 0) continue;
      const goal = random.int(plain.costs.length);
      expectRoute(expected, derived.findRoute({ x, y }, pointOf(plain, goal)), tile, goal, dijkstra(expected, tile)[goal]);
    }
  });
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
