// The seeded maps that routes are measured on.
import { createEngine, NoiseField, type Point, Random, type Seed } from "../../index.js";

/** One cost per tile, row by row. 0 blocks. */
export interface CostMap {
  readonly width: number;
  readonly height: number;
  readonly costs: Uint8Array;
}

export interface Trip {
  readonly from: Point;
  readonly to: Point;
}

const BLOCKED_SHARE = 0.3;
const DEAREST_TILE = 8;
const TERRAIN_NOISE = { featureSize: 64, octaves: 4 };
const ROOM_SIDE = 16;
const DOOR_CHANCE = 0.8;
const CAVE_ROCK_SHARE = 0.45;
const CAVE_GRAIN = 4;

function mapOf(side: number, costAt: (x: number, y: number) => number): CostMap {
  const costs = new Uint8Array(side * side);
  for (let y = 0; y < side; y++) for (let x = 0; x < side; x++) costs[y * side + x] = costAt(x, y);
  return { width: side, height: side, costs };
}

/** 30% of the tiles block, and the rest cost 1 to 8, each drawn by itself. */
export function weightedMap(side: number, seed: Seed): CostMap {
  const random = new Random(`${seed} weighted`);
  return mapOf(side, () => (random.chance(BLOCKED_SHARE) ? 0 : 1 + random.int(DEAREST_TILE)));
}

/** Rolling ground cut from noise. The highest 30% blocks, and the rest costs 1 to 8 in equal shares by height. */
export async function terrainMap(side: number, seed: Seed): Promise<CostMap> {
  // On the scene's engine, the noise would count toward its peak memory.
  using engine = await createEngine();
  const field = new NoiseField(engine, { width: side, height: side });
  await field.fill({ seed: `${seed} terrain`, ...TERRAIN_NOISE });
  const bands = await field.classify([...Array<number>(DEAREST_TILE).fill((1 - BLOCKED_SHARE) / DEAREST_TILE), BLOCKED_SHARE]);
  return { width: side, height: side, costs: bands.map((band) => (band < DEAREST_TILE ? band + 1 : 0)) };
}

/** Square rooms, 16 tiles from wall to wall. Four walls in five have a door one tile wide. */
export function roomMap(side: number, seed: Seed): CostMap {
  const random = new Random(`${seed} rooms`);
  const map = mapOf(side, (x, y) => (x % ROOM_SIDE === 0 || y % ROOM_SIDE === 0 ? 0 : 1));
  const openDoor = (x: number, y: number): void => {
    if (random.chance(DOOR_CHANCE) && x > 0 && y > 0 && x < side && y < side) map.costs[y * side + x] = 1;
  };
  for (let top = 0; top < side; top += ROOM_SIDE) {
    for (let left = 0; left < side; left += ROOM_SIDE) {
      openDoor(left + random.between(1, ROOM_SIDE - 1), top);
      openDoor(left, top + random.between(1, ROOM_SIDE - 1));
    }
  }
  return map;
}

/** Each tile joins the majority of the nine around it. Beyond the edge is rock. */
function smooth(map: CostMap, rounds: number): CostMap {
  if (rounds === 0) return map;
  const { width: side, costs } = map;
  const openInRow = (x: number, y: number): number => {
    const tile = y * side + x;
    return y < 0 || y >= side ? 0 : (x > 0 ? costs[tile - 1] : 0) + costs[tile] + (x + 1 < side ? costs[tile + 1] : 0);
  };
  const smoother = mapOf(side, (x, y) => (openInRow(x, y - 1) + openInRow(x, y) + openInRow(x, y + 1) >= 5 ? 1 : 0));
  return smooth(smoother, rounds - 1);
}

/** Winding caves from a cellular automaton, grown four times and rounded off. */
export function caveMap(side: number, seed: Seed): CostMap {
  const random = new Random(`${seed} caves`);
  const rubble = mapOf(Math.ceil(side / CAVE_GRAIN), () => (random.chance(CAVE_ROCK_SHARE) ? 0 : 1));
  const { width, costs } = smooth(rubble, 4);
  const grown = mapOf(side, (x, y) => costs[Math.floor(y / CAVE_GRAIN) * width + Math.floor(x / CAVE_GRAIN)]);
  const caves = smooth(grown, 2);
  // A small map may close up altogether.
  return caves.costs.includes(1) ? caves : caveMap(side, `${seed} again`);
}

/** The tiles of the largest area that is connected by sides. */
function largestArea({ width, costs }: CostMap): Uint32Array {
  const unseen = costs.slice();
  const queue = new Uint32Array(costs.length);
  let largest = queue.subarray(0, 0);
  let end = 0;
  const visit = (tile: number): void => {
    if (tile < 0 || tile >= unseen.length || unseen[tile] === 0) return;
    unseen[tile] = 0;
    queue[end++] = tile;
  };
  for (let first = 0; first < costs.length; first++) {
    const start = end;
    visit(first);
    for (let next = start; next < end; next++) {
      const tile = queue[next];
      if (tile % width > 0) visit(tile - 1);
      if (tile % width < width - 1) visit(tile + 1);
      visit(tile - width);
      visit(tile + width);
    }
    if (end - start > largest.length) largest = queue.subarray(start, end);
  }
  return largest;
}

/** Trips between tiles drawn evenly from the map's largest area, so that each has a route. */
export function drawTrips(map: CostMap, count: number, seed: Seed): Trip[] {
  const random = new Random(`${seed} trips`);
  const area = largestArea(map);
  const draw = (): Point => {
    const tile = random.pick(area);
    return { x: tile % map.width, y: Math.floor(tile / map.width) };
  };
  return Array.from({ length: count }, () => ({ from: draw(), to: draw() }));
}
