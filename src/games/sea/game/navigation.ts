// A player's routes. With `secrets` they are planned under the freespace assumption: a tile is deep water until it has been seen.
// So neither a route nor a refusal depends on anything that the player has not explored.
import type { Grid, Point, Route, RouteOptions } from "../../../index.js";
import { type Refusal, refuse } from "../events.js";
import { type Player, positionOf, type Sea } from "../life/state.js";
import { BESIDE, DEEP, LAND, PORT, SHALLOW } from "../map/waters.js";

/** DEEP, SHALLOW, LAND or PORT, as far as the player knows. */
export function chartedKind({ settings, waters }: Sea, { fog }: Player, point: Point): number {
  return settings.secrets && !fog.isExplored(point) ? DEEP : waters.at(point.x, point.y);
}

/** Whether a step between neighbours enters open water and cuts no corner, as far as the player knows. */
export function looksPassable(sea: Sea, player: Player, tile: number, next: number): boolean {
  const from = sea.waters.pointOf(tile);
  const to = sea.waters.pointOf(next);
  return [to, { x: to.x, y: from.y }, { x: from.x, y: to.y }].every((point) => chartedKind(sea, player, point) < LAND);
}

export const tileOfShip = ({ units, waters }: Sea, { unit }: Player): number => units.y[unit] * waters.width + units.x[unit];

/** The tiles from the ship's own, straight on until something is in the way. */
export function routeAhead(sea: Sea, player: Player, heading: number, length: number): Uint32Array | Refusal {
  const tiles = [tileOfShip(sea, player)];
  while (tiles.length <= length) {
    const last = tiles[tiles.length - 1];
    const next = sea.waters.tileBeside(last, heading);
    if (next === last) return refuse("already-there", "The sea is one tile across that way, so your ship would stay where it is.");
    if (!looksPassable(sea, player, last, next)) break;
    tiles.push(next);
  }
  return tiles.length > 1 ? Uint32Array.from(tiles) : refuse("blocked", "Land or a port is in the way.");
}

/** Draws what one player knows on the blank grid that all share, for one search. That costs no memory per player. */
function searchCharted(sea: Sea, blank: Grid, player: Player, to: Point, options: RouteOptions): Route | null {
  const { deepCost, shallowCost } = sea.settings.routes;
  const from = positionOf(sea, player.unit);
  const shallows: Point[] = [];
  const blocked: number[] = [];
  player.fog.forEachExplored((x, y) => {
    const kind = sea.waters.at(x, y);
    if (kind === SHALLOW) shallows.push({ x, y });
    else if (kind !== DEEP) blocked.push(y * blank.width + x);
  });
  // A search toward a charted pond would cover the whole map, where one out of it ends at its banks.
  const isPond = chartedKind(sea, player, to) < LAND && sea.waters.isOpen(to.x, to.y) && !sea.grid.connected(from, to);
  if (isPond && !blank.findRoute(to, from, { blocked })) return null;
  try {
    for (const { x, y } of shallows) blank.setCost(x, y, shallowCost);
    return blank.findRoute(from, to, { ...options, blocked });
  } finally {
    for (const { x, y } of shallows) blank.setCost(x, y, deepCost);
  }
}

/** The tiles of a cheapest route, from the ship's own to a tile or to beside a port. */
export function routeTo(sea: Sea, player: Player, to: Point): Uint32Array | Refusal {
  const { width, height } = sea.waters;
  if (to.x < 0 || to.x >= width || to.y < 0 || to.y >= height) {
    return refuse("off-map", `(${to.x}, ${to.y}) is not on this ${width}×${height} map.`);
  }
  const kind = chartedKind(sea, player, to);
  if (kind === LAND) return refuse("blocked", "That tile is land.");
  const options = kind === PORT ? { range: BESIDE } : {};
  const route = sea.blankGrid
    ? searchCharted(sea, sea.blankGrid, player, to, options)
    : sea.grid.findRoute(positionOf(sea, player.unit), to, options);
  if (!route) return refuse("unreachable", "No water leads there.");
  return route.tiles.length > 1 ? route.tiles : refuse("already-there", "Your ship is there already.");
}

/** A route as an order keeps it. */
export const stepsOf = (tiles: Uint32Array): number[] => Array.from(tiles.subarray(1)).reverse();
