import { expect, test } from "vitest";
import { gridOptions, listLevels, readMap } from "../../src/maps/index.js";
import { failure } from "../helpers.js";
import { expectSurvivesMutations } from "../mutations.js";
import { intGrid, ldtk, valuesOf } from "./samples.js";

const hero = { __identifier: "Player", px: [24, 16], __pivot: [0.5, 1], width: 16, height: 16 };
const key = { __identifier: "Item", px: [0, 16], fieldInstances: [{ __identifier: "Name", __value: "key" }] };
const entities = intGrid("Things", [], { __type: "Entities", entityInstances: [hero, key] });
const CAVE = { identifier: "Cave", layerInstances: [entities, intGrid("Walls", [0, 1, 2, 0])] };
const defs = { layers: [{ identifier: "Walls", intGridValues: [{ value: 1, identifier: "rock" }] }] };
const PROJECT = ldtk([CAVE, { identifier: "Pit", externalRelPath: "game/Pit.ldtkl", layerInstances: null }], { defs });

test("a level gives its IntGrid layers, their values' names and its entities", () => {
  const map = readMap(PROJECT, { level: "Cave" });
  expect([...gridOptions(map, { costs: "rock=0,2=5,*=1" }).costs]).toEqual([1, 0, 5, 1]);
  expect(map.points).toEqual([
    { name: "Player", type: "Player", x: 1, y: 0 },
    { name: "key", type: "Item", x: 0, y: 1 },
  ]);
});

test("a layer of another type that is chosen is called what it is", () => {
  expect(() => readMap(PROJECT, { level: "Cave", layer: "things" })).toThrow(/only "Things" \(Entities\)\. Its IntGrid layers are "Walls"/);
});

test("a level in a file of its own, through the project or by itself", () => {
  const pit = JSON.stringify({ identifier: "Pit", layerInstances: [intGrid("Walls", [1, 1, 0, 0])] });
  const files = new Map([["levels/game/Pit.ldtkl", pit]]);
  expect(valuesOf(readMap(PROJECT, { file: "levels/game.ldtk", level: "pit", files }))).toEqual([1, 1, 0, 0]);
  expect(valuesOf(readMap(pit))).toEqual([1, 1, 0, 0]);
  expect(() => readMap(PROJECT, { level: "Pit" })).toThrow(failure("INVALID_FILE", /cannot find the level "game\/Pit.ldtkl"/));
});

test("a missing choice of level lists them", () => {
  expect(() => readMap(PROJECT)).toThrow(failure("INVALID_ARGUMENT", /choose one \(--level\): "Cave", "Pit"/));
  expect(() => readMap(PROJECT, { level: "Sky" })).toThrow(failure("INVALID_ARGUMENT", /no level "Sky". Its levels are "Cave", "Pit"/));
  expect(() => readMap("1,2", { level: "Sky" })).toThrow(failure("INVALID_ARGUMENT", /Only an LDtk project has levels/));
});

test("levels of several worlds are named by their world", () => {
  const worlds = ["Day", "Night"].map((identifier) => ({ identifier, levels: [CAVE] }));
  expect(listLevels(ldtk([], { worlds }))).toEqual(["Day/Cave", "Night/Cave"]);
});

test("layers come from the bottom up, on the finest grid", () => {
  const coarse = intGrid("Zones", [7], { __cWid: 1, __cHei: 1, __gridSize: 32 });
  const map = readMap(ldtk([{ identifier: "A", layerInstances: [intGrid("Walls", [0, 1, 0, 0]), coarse] }]));
  expect([valuesOf(map, 0), valuesOf(map, 1)]).toEqual([Array(4).fill(7), [0, 1, 0, 0]]);
});

test("in stacked layers, a name stands for the value of its own layer alone", () => {
  const layerInstances = [intGrid("Walls", [1, 0, 0, 0]), intGrid("Floor", [1, 1, 2, 0])];
  const layers = [...defs.layers, { identifier: "Floor", intGridValues: [{ value: 1, identifier: "mud" }] }];
  const map = readMap(ldtk([{ identifier: "A", layerInstances }], { defs: { layers } }));
  expect([...gridOptions(map, { layer: ["Floor", "Walls"], costs: "rock=0,mud=4,2=7,*=1" }).costs]).toEqual([0, 4, 7, 1]);
});

test("the sparse IntGrid of old projects", () => {
  const layer = intGrid("Walls", undefined, { intGrid: [{ coordId: 3, v: 0 }] });
  expect(valuesOf(readMap(ldtk([{ identifier: "A", layerInstances: [layer] }])))).toEqual([0, 0, 0, 1]);
});

test.each([
  [[entities], /no IntGrid layer. Its layers are "Things" \(Entities\)/],
  [[intGrid("Walls", [1])], /"Walls" has 1 values for its 2×2 tiles/],
])("refuses a level that is no map: %#", (layerInstances, message) => {
  expect(() => readMap(ldtk([{ identifier: "A", layerInstances }]))).toThrow(failure("INVALID_FILE", message));
});

test("survives mutations", async () => {
  expect((await expectSurvivesMutations(PROJECT, (text) => readMap(text, { level: "Cave" }))).refused).toBeGreaterThan(50);
});
