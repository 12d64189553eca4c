// The seeded changes that routes are measured after.
import { type Point, Random, type Seed } from "../../index.js";
import { type CostMap, drawTrips, type Trip } from "./maps.js";
import { pointOf } from "./trips.js";

export interface Edit extends Point {
  readonly cost: number;
}

export interface Link extends Trip {
  readonly cost: number;
}

export const PORTALS = 100;
export const TILES_DUG = 5;
export const WALL_LENGTH = 30;
/** A 1024² map gets 1,000 walls. */
const TILES_PER_WALL = 1024 ** 2 / 1000;
const DRAWS = 100_000;

/** Opens five walls that border open ground, at that ground's cost, and closes five open tiles. No trip's end is closed. */
export function digAndBuild({ width, costs }: CostMap, seed: Seed, trips: readonly Trip[] = []): Edit[] {
  const random = new Random(`${seed} edits`);
  const taken = new Set(trips.flatMap(({ from, to }) => [from, to].map(({ x, y }) => y * width + x)));
  const costBeside = (tile: number): number =>
    (tile % width > 0 && costs[tile - 1]) || (tile % width < width - 1 && costs[tile + 1]) || costs[tile - width] || costs[tile + width];
  const dug: Edit[] = [];
  const built: Edit[] = [];
  for (let draw = 0; draw < DRAWS && dug.length + built.length < 2 * TILES_DUG; draw++) {
    const tile = random.int(costs.length);
    const [edits, cost] = costs[tile] === 0 ? [dug, costBeside(tile)] : [built, 0];
    if (taken.has(tile) || edits.length === TILES_DUG || (edits === dug && !cost)) continue;
    edits.push({ ...pointOf(tile, width), cost });
    taken.add(tile);
  }
  return [...dug, ...built];
}

/** Straight walls, half of them upright, anywhere on the map. */
export function longWalls({ width, height }: CostMap, seed: Seed): Edit[] {
  const random = new Random(`${seed} walls`);
  return Array.from({ length: Math.round((width * height) / TILES_PER_WALL) }, (_, wall) => {
    const [dx, dy] = wall % 2 === 0 ? [1, 0] : [0, 1];
    const [x, y] = [random.int(width - dx * WALL_LENGTH), random.int(height - dy * WALL_LENGTH)];
    return Array.from({ length: WALL_LENGTH }, (_, along) => ({ x: x + dx * along, y: y + dy * along, cost: 0 }));
  }).flat();
}

/** Each joins two tiles anywhere in the map's largest area, both ways, for the cost of the cheapest step. */
export function portals(map: CostMap, seed: Seed): Link[] {
  return drawTrips(map, PORTALS, `${seed} portals`)
    .filter(({ from, to }) => from.x !== to.x || from.y !== to.y)
    .flatMap(({ from, to }) => [
      { from, to, cost: 1 },
      { from: to, to: from, cost: 1 },
    ]);
}

export function edited({ width, height, costs }: CostMap, edits: readonly Edit[]): CostMap {
  const copy = costs.slice();
  for (const { x, y, cost } of edits) copy[y * width + x] = cost;
  return { width, height, costs: copy };
}
