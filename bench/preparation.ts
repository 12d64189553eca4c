// What `prepare()` costs: its time, how that grows, and the edits after it.
import { digAndBuild } from "../src/bench/inputs/edits.js";
import { caveMap, terrainMap } from "../src/bench/inputs/maps.js";
import { measureApart } from "../src/bench/measure.js";
import { createEngine, Grid } from "../src/index.js";
import { jobFor } from "./lineup.js";
import type { PublicMap } from "./public-maps.js";

const SMALL = 512;
const MEDIUM = 1024;
const LARGE = 2048;
/** Each opens five tiles and closes five. */
const BOUTS_OF_EDITS = 100;

async function millisecondsOf(scene: string, size: number, file?: string): Promise<number> {
  return (await measureApart({ job: jobFor(scene, size, { file, routes: 1 }), measures: [] })).phases[0].milliseconds;
}

export async function slowestPreparation(maps: readonly PublicMap[]): Promise<number> {
  const times: number[] = [];
  for (const scene of ["terrain-8-prepared", "terrain-4-prepared", "rooms-8", "caves-8"]) times.push(await millisecondsOf(scene, SMALL));
  for (const { file } of maps) times.push(await millisecondsOf("map-prepared", SMALL, file));
  return Math.max(...times);
}

export async function preparationGrowth(): Promise<number> {
  const perTile = async (side: number): Promise<number> => (await millisecondsOf("terrain-8-prepared", side)) / side ** 2;
  return (await perTile(LARGE)) / (await perTile(SMALL));
}

/** The mean milliseconds of an edit, on terrain or on caves, whichever is slower. */
export async function preparedEdit(): Promise<number> {
  using engine = await createEngine();
  let slowest = 0;
  for (const map of [await terrainMap(MEDIUM, 1), caveMap(MEDIUM, 1)]) {
    using grid = new Grid(engine, { ...map, moves: 8 });
    await grid.prepare();
    const edits = Array.from({ length: BOUTS_OF_EDITS }, (_, bout) => digAndBuild(map, bout)).flat();
    const start = performance.now();
    for (const { x, y, cost } of edits) grid.setCost(x, y, cost);
    slowest = Math.max(slowest, (performance.now() - start) / edits.length);
  }
  return slowest;
}
