// A scenario like those of the Grid-based Path Planning Competition's dynamic track: one cave map turns into another.
import { createEngine, Grid, type Point, Random, type Seed } from "../../index.js";
import { type CostMap, caveMap, type Trip } from "./maps.js";
import { drawConnectedTrips } from "./trips.js";

export interface Patch extends Point, CostMap {}

/** A part of the change: the map as it then stands, and the patches and the query of each step. */
export interface Stretch {
  readonly map: CostMap;
  readonly steps: readonly { readonly patches: readonly Patch[]; readonly trip: Trip }[];
}

/** A pathfinder on a map that changes. */
export interface ChangingWorld {
  write(patch: Patch): void;
  routeCost(trip: Trip): number;
  dispose?(): void;
}

const PATCH_SIDE = 16;
const PATCHES_PER_QUERY = 3;
/** The whole change at 1024² has 1,365 queries, which take a plain A* too long. These stretches of it are spread evenly. */
const STRETCHES = 4;

function cutIntoPatches({ width: side, costs }: CostMap): Patch[] {
  const patches: Patch[] = [];
  for (let y = 0; y < side; y += PATCH_SIDE) {
    for (let x = 0; x < side; x += PATCH_SIDE) {
      const [width, height] = [Math.min(PATCH_SIDE, side - x), Math.min(PATCH_SIDE, side - y)];
      const patch = { x, y, width, height, costs: new Uint8Array(width * height) };
      for (let row = 0; row < height; row++) patch.costs.set(costs.subarray((y + row) * side + x).subarray(0, width), row * width);
      patches.push(patch);
    }
  }
  return patches;
}

export function writeByTile({ x, y, width, costs }: Patch, world: { setCost(x: number, y: number, cost: number): void }): void {
  for (let tile = 0; tile < costs.length; tile++) world.setCost(x + (tile % width), y + ((tile / width) | 0), costs[tile]);
}

export async function changingCaves(side: number, queries: number, seed: Seed): Promise<Stretch[]> {
  const random = new Random(`${seed} change`);
  const patches = random.shuffle(cutIntoPatches(caveMap(side, `${seed} later`)));
  const map = caveMap(side, seed);
  using engine = await createEngine();
  let written = 0;
  const writeUpTo = (end: number): Patch[] => {
    const some = patches.slice(written, end);
    for (const patch of some) writeByTile(patch, { setCost: (x, y, cost) => map.costs.fill(cost, y * side + x, y * side + x + 1) });
    written += some.length;
    return some;
  };
  return Array.from({ length: Math.min(STRETCHES, queries) }, (_, stretch) => {
    writeUpTo(Math.floor((stretch * patches.length) / STRETCHES));
    const start = { ...map, costs: map.costs.slice() };
    using grid = new Grid(engine, { ...start, moves: 8 });
    const steps = Array.from({ length: Math.ceil((queries - stretch) / STRETCHES) }, () => {
      const some = writeUpTo(written + PATCHES_PER_QUERY);
      for (const patch of some) writeByTile(patch, grid);
      return { patches: some, trip: drawConnectedTrips(grid, 1, random)[0] };
    });
    return { map: start, steps };
  });
}

/** Times patches and queries together. Starting a stretch, and one query that lets the world settle, are not timed. */
export function playChange(track: readonly Stretch[], start: (map: CostMap) => ChangingWorld): { milliseconds: number; costs: number[] } {
  const costs: number[] = [];
  let milliseconds = 0;
  for (const { map, steps } of track) {
    const world = start(map);
    world.routeCost(steps[steps.length - 1].trip);
    const began = performance.now();
    for (const { patches, trip } of steps) {
      for (const patch of patches) world.write(patch);
      costs.push(world.routeCost(trip));
    }
    milliseconds += performance.now() - began;
    world.dispose?.();
  }
  return { milliseconds, costs };
}
