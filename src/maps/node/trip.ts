// One route on a loaded map, between tiles or named points.
import type { Engine, Point, RouteOptions } from "../../index.js";
import { describe } from "../../support/checks.js";
import { TilesimError } from "../../support/errors.js";
import { listOf, named, withUniqueNames } from "../choose.js";
import type { TileMap } from "../types.js";
import type { LoadedMap } from "./load.js";
import { terrainsOf } from "./terrains.js";

export interface Trip {
  from: Point;
  to: Point;
  /** Null for no route. */
  cost: number | null;
  tiles: Point[];
}

/** What a user needs in order to choose a route's ends. */
export function describePlaces({ width, height, origin, points }: TileMap): string {
  const corner = origin.x === 0 && origin.y === 0 ? "" : `, where 0,0 is the editor's ${origin.x},${origin.y}`;
  const names = listOf(withUniqueNames(points).map(({ name, x, y }) => `${describe(name)} (${x},${y})`));
  return `Its tiles run from 0,0 to ${width - 1},${height - 1}${corner}.${names && ` Its points are ${names}.`}`;
}

/** The tile of a flag's value, which is a tile or the name of a point. */
export function placeOn(map: TileMap, flag: string, place: Point | string): Point {
  const refuse = (problem: string): Error => new TilesimError("INVALID_ARGUMENT", `${flag} ${problem} ${map.file}. ${describePlaces(map)}`);
  const found = typeof place === "string" ? named(withUniqueNames(map.points), place) : [place];
  if (found.length === 0) throw refuse(`${describe(place)} is neither a tile such as 10,4 nor a point of`);
  if (found.length > 1) throw refuse(`${describe(place)} could be any of ${found.length} points of`);
  const [{ x, y }] = found;
  if (x < 0 || y < 0 || x >= map.width || y >= map.height) throw refuse(`${x},${y} is off`);
  return { x, y };
}

export function findTrip(engine: Engine, loaded: LoadedMap, from: Point, to: Point, options: RouteOptions): Trip {
  const terrains = terrainsOf(engine, loaded);
  const { grid, dispose } = terrains.open(terrains.at(from));
  try {
    const route = grid.findRoute(from, to, options);
    const tiles = Array.from(route?.tiles ?? [], (tile) => ({ x: tile % grid.width, y: Math.floor(tile / grid.width) }));
    return { from, to, cost: route?.cost ?? null, tiles };
  } finally {
    dispose();
  }
}
