import { onTestFinished } from "vitest";
import { createSeaWorld, type SeaEvent, type SeaWorld } from "../../../src/games/sea/index.js";
import { createEngine, type Point } from "../../../src/index.js";

export const [DEEP, SHALLOW, LAND] = [0, 1, 2];
export const [SHIP, MONSTER, PLAYER] = [0, 1, 2];
export const NO_MONSTERS = { tilesEach: 1e9 };
export const OPEN_WATER = { land: 0, shallows: 0 };

export const engine = await createEngine();

/** A world that is disposed of when the test ends. */
export async function build(options: Parameters<typeof createSeaWorld>[1]) {
  const world = await createSeaWorld(engine, options);
  onTestFinished(() => world.dispose());
  return world;
}

export const range = (count: number) => Array.from({ length: count }, (_, i) => i);
export const idsOf = ({ units }: SeaWorld, kind: number) => range(units.count).filter((id) => units.kind[id] === kind);
export const pointOf = ({ units }: SeaWorld, id: number) => ({ x: units.x[id], y: units.y[id] });
export const tileOf = ({ width, height }: SeaWorld, { x, y }: Point) => ((y + height) % height) * width + ((x + width) % width);
export const pointAt = ({ width }: SeaWorld, tile: number) => ({ x: tile % width, y: Math.floor(tile / width) });
export const share = <T>(items: readonly T[], test: (item: T) => unknown) => items.filter(test).length / items.length;

const across = (a: number, b: number, size: number) => Math.min(Math.abs(a - b), size - Math.abs(a - b));
export const tilesApart = (world: SeaWorld, a: Point, b: Point) => Math.max(across(a.x, b.x, world.width), across(a.y, b.y, world.height));
export const distance = (world: SeaWorld, a: Point, b: Point) => Math.hypot(across(a.x, b.x, world.width), across(a.y, b.y, world.height));

export const run = (world: SeaWorld, turns: number) => range(turns).flatMap(() => world.step().events);
export const ofType = <Type extends SeaEvent["type"]>(events: SeaEvent[], type: Type) =>
  events.filter((event): event is Extract<SeaEvent, { type: Type }> => event.type === type);

/** Collects broken rules, which is far quicker than an `expect` for each unit in each turn. */
export function ruleBook() {
  const broken = new Set<string>();
  return { broken, check: (holds: unknown, rule: string) => void (holds || broken.add(rule)) };
}

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const CORNERS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

export function neighbours(world: SeaWorld, tile: number, withCorners = false) {
  const { x, y } = pointAt(world, tile);
  return (withCorners ? [...SIDES, ...CORNERS] : SIDES).map(([dx, dy]) => tileOf(world, { x: x + dx, y: y + dy }));
}

/** Connected regions by flood fill, largest first. */
export function regions(world: SeaWorld, isInside: (tile: number) => boolean, withCorners = false) {
  const found: Set<number>[] = [];
  const seen = new Uint8Array(world.terrain.length);
  for (let first = 0; first < seen.length; first++) {
    if (seen[first] || !isInside(first)) continue;
    const region = new Set([first]);
    for (const tile of region) {
      seen[tile] = 1;
      for (const next of neighbours(world, tile, withCorners)) if (isInside(next)) region.add(next);
    }
    found.push(region);
  }
  return found.sort((a, b) => b.size - a.size);
}
