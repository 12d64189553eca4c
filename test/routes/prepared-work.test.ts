import { beforeAll, describe, expect, it } from "vitest";
import { caveMap, drawTrips, roomMap, terrainMap, weightedMap } from "../../src/bench/inputs/maps.js";
import { createEngine, type Engine, Grid, type GridOptions, Random } from "../../src/index.js";
import { failure } from "../helpers.js";
import { dijkstra, expectRoute, type PlainGrid } from "../reference/dijkstra.js";
import { lastMethod } from "./cases.js";

let engine: Engine;
beforeAll(async () => {
  engine = await createEngine();
  return () => engine.dispose();
});

const SIDE = 128;
const weighted: PlainGrid = { ...weightedMap(SIDE, 1), wrap: "none", moves: 4 };
const rooms: PlainGrid = { ...roomMap(SIDE, 1), wrap: "none", moves: 8 };
const tileOf = ({ x, y }: { x: number; y: number }) => y * SIDE + x;

function expansionsOf(grid: Grid, trips: ReturnType<typeof drawTrips>) {
  const before = grid.counters.expansions;
  for (const { from, to } of trips) grid.findRoute(from, to);
  return grid.counters.expansions - before;
}

describe("prepare", () => {
  it.each([
    { name: "weighted", plain: weighted, gain: 20 },
    { name: "weighted and wrapped", plain: { ...weighted, wrap: "both" }, gain: 20 },
    { name: "weighted with 8 moves", plain: { ...weighted, moves: 8 }, gain: 2 },
    { name: "rooms", plain: rooms, gain: 10 },
    { name: "wrapped caves with 4 moves", plain: { ...caveMap(SIDE, 1), wrap: "both", moves: 4 }, gain: 2 },
  ] as const)("cuts expansions $gain times or more: $name", async ({ plain, gain }) => {
    using grid = new Grid(engine, plain);
    const trips = drawTrips(plain, 40, 1);
    const unprepared = expansionsOf(grid, trips);
    await grid.prepare();
    expect(expansionsOf(grid, trips) * gain).toBeLessThan(unprepared);
  });

  it.each<[Partial<GridOptions>, boolean, number]>([
    [{ moves: 4 }, true, 4],
    [{ moves: 8 }, false, 2],
    [{ moves: 8, diagonalCost: 1, cutCorners: "one" }, false, 2],
    [{ hex: "odd-r" }, false, 2],
  ])("gains on terrain with %o, and reports how", async (rules, hierarchy, gain) => {
    const terrain = await terrainMap(256, 1);
    using grid = new Grid(engine, { ...terrain, ...rules });
    const trips = drawTrips(terrain, 40, 1);
    const unprepared = expansionsOf(grid, trips);
    expect(grid.preparation).toEqual({ hierarchy: false, landmarks: 0, bytes: 0, searches: 0, answered: 0, steered: 0 });
    const before = engine.memory.used;
    await grid.prepare();
    expect(grid.preparation.bytes / (engine.memory.used - before)).toBeCloseTo(1);
    expect(expansionsOf(grid, trips) * gain).toBeLessThan(unprepared);
    const report = grid.preparation;
    expect(report).toMatchObject({ hierarchy, landmarks: hierarchy ? 8 : 16 });
    expect(report.searches).toBeGreaterThan(30);
    expect(hierarchy ? report.answered : report.steered).toBeGreaterThan(0.9);
  });

  it("keeps nothing on a desert with single rocks", async () => {
    const random = new Random("desert");
    const costs = Uint8Array.from({ length: 200 * 200 }, () => +!random.chance(0.02));
    for (const moves of [4, 8] as const) {
      using grid = new Grid(engine, { width: 200, height: 200, costs, moves });
      const before = engine.memory.used;
      await grid.prepare();
      expect([grid.prepared, engine.memory.used]).toEqual([false, before]);
    }
  });

  it("answers searches with a range, among units, to a unit and in slices", async () => {
    using grid = new Grid(engine, rooms);
    await grid.prepare();
    const [from, to] = [
      { x: 5, y: 5 },
      { x: 120, y: 120 },
    ];
    grid.setOccupied(from.x, from.y, true);
    grid.setOccupied(to.x, to.y, true);
    for (const options of [{ range: 1.5 }, { range: 6 }, { nearest: true }]) {
      expect(grid.findRoute(from, to, options)).not.toBeNull();
      expect(lastMethod(grid)).toBe("PREPARED");
    }
    using search = grid.startRoute(from, to, { range: 1.5 });
    while (!search.advance(100));
    expect(search.result).toEqual(grid.findRoute(from, to, { range: 1.5 }));
    expect(grid.preparation).toMatchObject({ searches: 5, answered: 1 });
  });

  it("serves a grid with a one-way door, and rests while there is a portal", async () => {
    using grid = new Grid(engine, rooms);
    const [from, to] = [
      { x: 5, y: 5 },
      { x: 120, y: 120 },
    ];
    grid.setLink({ x: 120, y: 5 }, { x: 121, y: 5 }, 0);
    await grid.prepare();
    const overland = grid.findRoute(from, to);
    expect(lastMethod(grid)).toBe("PREPARED");
    grid.setLink(from, to, 3);
    expect(grid.findRoute(from, to)?.cost).toBe(3);
    grid.removeLink(from, to);
    expect([grid.findRoute(from, to), lastMethod(grid)]).toEqual([overland, "PREPARED"]);
  });

  it("shows in its report when edits have worn it down", async () => {
    using grid = new Grid(engine, rooms);
    const trips = drawTrips(rooms, 200, 1);
    await grid.prepare();
    expansionsOf(grid, trips);
    expect(grid.preparation).toMatchObject({ searches: 128, answered: 1 });
    grid.setCosts({ x: 1, y: 64, width: 126, height: 1 }, 1);
    expansionsOf(grid, trips);
    expect(grid.preparation.answered).toBeLessThan(0.6);
  });

  it("mends landmarks within an allowance for each edit", async () => {
    const terrain = await terrainMap(256, 1);
    using grid = new Grid(engine, { ...terrain, moves: 8 });
    await grid.prepare();
    const before = grid.upkeep;
    const open = drawTrips(terrain, 200, 1).map(({ from }) => from);
    for (const { x, y } of open) grid.setCost(x, y, 1);
    expect((grid.upkeep - before) / open.length).toBeLessThan(160);
  });

  it("keeps most of its gain beside a blocked tile, and regains all of it when edits are undone", async () => {
    using grid = new Grid(engine, weighted);
    const trips = drawTrips(weighted, 40, 1);
    const unprepared = expansionsOf(grid, trips);
    await grid.prepare();
    const prepared = expansionsOf(grid, trips);
    const { x, y } = trips[0].from;
    grid.setCost(x, y, 0);
    expect(expansionsOf(grid, trips) * 4).toBeLessThan(unprepared);
    grid.setCost(x, y, 1);
    grid.setCost(x, y, weighted.costs[tileOf({ x, y })]);
    expect(expansionsOf(grid, trips)).toBe(prepared);
  });

  it("stays exact when so many tiles get cheaper that the hierarchy goes", async () => {
    const plain = { ...weighted, costs: weighted.costs.slice() };
    using grid = new Grid(engine, plain);
    await grid.prepare();
    const before = engine.memory.used;
    for (let y = 60; y < 66; y++) for (let x = 0; x < SIDE; x++) grid.setCost(x, y, 1);
    plain.costs.fill(1, 60 * SIDE, 66 * SIDE);
    expect(engine.memory.used).toBeLessThan(before);
    const [{ from }, ...trips] = drawTrips(plain, 20, 1);
    const best = dijkstra(plain, tileOf(from));
    for (const { to } of trips) expectRoute(plain, grid.findRoute(from, to), tileOf(from), tileOf(to), best[tileOf(to)]);
  });

  it.each([weighted, rooms])("keeps within any budget, and stays exact ($moves moves)", async (plain) => {
    const [{ from }, ...trips] = drawTrips(plain, 10, 1);
    const best = dijkstra(plain, tileOf(from));
    const prepared = [];
    for (const maxMemory of [0, 2e5, 4e5, 6e5, 1e6, 2e6, 2.5e6, 3e6]) {
      using own = await createEngine();
      const grid = new Grid(own, plain);
      const before = own.memory.used;
      await grid.prepare({ maxMemory });
      expect(own.memory.peak - before).toBeLessThanOrEqual(maxMemory);
      prepared.push(grid.prepared);
      for (const { to } of trips) expectRoute(plain, grid.findRoute(from, to), tileOf(from), tileOf(to), best[tileOf(to)]);
    }
    expect([prepared[0], prepared.at(-1)]).toEqual([false, true]);
  });

  it("gives the same routes on two threads, one by one or in a batch", async () => {
    using threaded = await createEngine({ threads: 2 });
    for (const plain of [weighted, rooms, { ...weighted, moves: 8 } as const]) {
      using alone = new Grid(engine, plain);
      using together = new Grid(threaded, plain);
      await alone.prepare();
      await together.prepare();
      const trips = drawTrips(plain, 40, 2);
      expect(await together.findRoutes(trips)).toEqual(trips.map(({ from, to }) => alone.findRoute(from, to)));
    }
  });

  it("reports progress that never falls and ends on 1, and is busy until then", async () => {
    using grid = new Grid(engine, weighted);
    const fractions: number[] = [];
    const work = grid.prepare({ onProgress: (fraction) => fractions.push(fraction) });
    expect(() => grid.setCost(0, 0, 1)).toThrow(failure("BUSY", /prepare/));
    await work;
    expect(fractions).toEqual([...fractions].sort((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });

  it.each([0.01, 0.3, 0.6, 0.8])("frees everything when aborted at %d", async (share) => {
    using grid = new Grid(engine, weighted);
    const before = engine.memory.used;
    await grid.prepare();
    const controller = new AbortController();
    const onProgress = (fraction: number) => fraction >= share && controller.abort(new Error("stop"));
    await expect(grid.prepare({ signal: controller.signal, onProgress })).rejects.toThrow("stop");
    expect([grid.prepared, engine.memory.used]).toEqual([false, before]);
    const [{ from, to }] = drawTrips(weighted, 1, 1);
    expectRoute(weighted, grid.findRoute(from, to), tileOf(from), tileOf(to), dijkstra(weighted, tileOf(from))[tileOf(to)]);
  });

  it("is left unprepared by a signal that is already aborted", async () => {
    using grid = new Grid(engine, rooms);
    await grid.prepare();
    await expect(grid.prepare({ signal: AbortSignal.abort(new Error("stop")) })).rejects.toThrow("stop");
    expect(grid.prepared).toBe(false);
  });

  it("keeps the preparation when options are refused, and returns its memory on dispose", async () => {
    const before = engine.memory.used;
    const grid = new Grid(engine, rooms);
    await grid.prepare();
    await expect(grid.prepare({ maxMemory: -1 })).rejects.toThrow(failure("INVALID_ARGUMENT", /maxMemory/));
    await expect(grid.prepare({ memory: 1 } as never)).rejects.toThrow(failure("INVALID_ARGUMENT", /memory/));
    expect(grid.prepared).toBe(true);
    grid.dispose();
    expect(engine.memory.used).toBe(before);
  });
});
