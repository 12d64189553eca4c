// A scene whose counters measure the awkward requests of a grid: as tiles of work where the size of the map must not matter,
// and otherwise as how many times as long they take as an ordinary one.
import { type Engine, Grid, type Point, Random, type RouteOptions } from "tilesim";
import type { SceneSetUp } from "tilesim/bench";
import { caveMap, drawTrips, type Trip, terrainMap } from "../../src/bench/inputs/maps.js";
import { slowdown, slowdownOfAll } from "./slowdown.js";

const LARGE = 2048;
const MEDIUM = 512;
const TRIPS = 12;
const DOOR_SWINGS = 100;
const FAR_UNITS = 10_000;
const CENTRE = { x: LARGE / 2, y: LARGE / 2 };

const east = ({ x, y }: Point, tiles: number): Point => ({ x: x + tiles, y });
const openField = (engine: Engine): Grid => new Grid(engine, { width: LARGE, height: LARGE, moves: 8 });

function workOf(grid: Grid, request: () => unknown): number {
  const before = grid.counters.expansions + grid.upkeep;
  request();
  return grid.counters.expansions + grid.upkeep - before;
}

/** A unit five tiles away is in `blocked`, or else the units all round it are. */
function chase(engine: Engine): number {
  using grid = openField(engine);
  const { geometry } = grid;
  const prey = east(CENTRE, 5);
  const work = (units: Point[]): number =>
    workOf(grid, () => grid.findRoute(CENTRE, prey, { nearest: true, blocked: units.map((unit) => geometry.tileOf(unit)) }));
  return Math.max(work([prey]), work(geometry.neighbours(prey)));
}

/** Weighted ground and a longer trip bring in the searches from both ends. Either end may be the ringed one. */
function weightedChase(engine: Engine, moves: 4 | 8): number {
  using grid = new Grid(engine, { width: LARGE, height: LARGE, moves });
  grid.setCosts({ x: 0, y: 1, width: LARGE, height: LARGE - 1 }, 2);
  const { geometry } = grid;
  const prey = east(CENTRE, 40);
  const options = { nearest: true, blocked: geometry.neighbours(prey).map((unit) => geometry.tileOf(unit)) };
  grid.connected(CENTRE, prey);
  const work = (from: Point, to: Point): number => workOf(grid, () => grid.findRoute(from, to, options));
  return Math.max(work(CENTRE, prey), work(prey, CENTRE));
}

/** With `connected`, one swing shows the grid that the tile is a door. Without, failed searches must first pay for labelling the map. */
function door(engine: Engine, { asksConnected }: { asksConnected: boolean }): number {
  using grid = openField(engine);
  grid.setCosts({ x: CENTRE.x, y: 0, width: 1, height: LARGE }, 0);
  const swing = (times: number): void => {
    for (let edit = 1; edit <= 2 * times; edit++) {
      grid.setCost(CENTRE.x, CENTRE.y, edit % 2);
      if (asksConnected) grid.connected(east(CENTRE, -3), east(CENTRE, 3));
      grid.findRoute(east(CENTRE, -3), east(CENTRE, 3));
    }
  };
  swing(asksConnected ? 1 : DOOR_SWINGS);
  return workOf(grid, () => swing(DOOR_SWINGS)) / DOOR_SWINGS;
}

function fromSmallRoom(engine: Engine): number {
  using grid = openField(engine);
  grid.setCosts({ x: 0, y: 0, width: 10, height: 10 }, 0);
  grid.setCosts({ x: 1, y: 1, width: 8, height: 8 }, 1);
  const ends = [
    { x: 2, y: 2 },
    { x: LARGE - 1, y: LARGE - 1 },
  ] as const;
  grid.connected(...ends);
  return workOf(grid, () => grid.findRoute(...ends, { nearest: true }));
}

function amongFarUnits(engine: Engine, seed: string): number {
  using empty = openField(engine);
  empty.setCost(CENTRE.x + 7, CENTRE.y, 0);
  using crowded = empty.clone();
  const random = new Random(seed);
  for (let unit = 0; unit < FAR_UNITS; unit++) crowded.setOccupied(random.int(LARGE), random.int(LARGE / 4), true);
  const [slow, ordinary] = [crowded, empty].map((grid) => () => grid.findRoute(CENTRE, east(CENTRE, 14)));
  return slowdown(slow, ordinary);
}

function slowdownBy(options: RouteOptions, grid: Grid, trips: Trip[]): number {
  return slowdownOfAll(trips.map(({ from, to }) => [() => grid.findRoute(from, to, options), () => grid.findRoute(from, to)]));
}

const scene: SceneSetUp = async ({ engine, seed }) => {
  const [caves, terrain] = [caveMap(MEDIUM, seed), await terrainMap(MEDIUM, seed)];
  const [caveTrips, terrainTrips] = [caves, terrain].map((map) => drawTrips(map, TRIPS, seed));
  const prepared = new Grid(engine, { ...caves, moves: 8 });
  await prepared.prepare();
  const weighted = new Grid(engine, terrain);
  return {
    round(): void {},
    counters: () => ({
      chaseWork: chase(engine),
      weightedChaseWork: Math.max(weightedChase(engine, 4), weightedChase(engine, 8)),
      doorWork: Math.max(door(engine, { asksConnected: true }), door(engine, { asksConnected: false })),
      smallRoomWork: fromSmallRoom(engine),
      rangePrepared: slowdownBy({ range: 1.5 }, prepared, caveTrips),
      rangeWeighted: Math.max(...[{ range: 1.5 }, { nearest: true }].map((options) => slowdownBy(options, weighted, terrainTrips))),
      farUnits: amongFarUnits(engine, seed),
    }),
  };
};

export default scene;
