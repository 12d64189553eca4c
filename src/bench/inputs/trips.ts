// Trips on any grid, whatever its rules.
import { type Grid, type Point, type Random, TilesimError } from "../../index.js";
import type { Trip } from "./maps.js";

const GOALS_TRIED = 64;
const STARTS_TRIED = 1000;

export function pointOf(tile: number, width: number): Point {
  return { x: tile % width, y: Math.floor(tile / width) };
}

/** Draws open tiles evenly. */
function openTileDrawer(costs: Uint8Array, random: Random): (() => number) | undefined {
  let count = 0;
  for (let tile = 0; tile < costs.length; tile++) if (costs[tile] > 0) count++;
  if (count === 0) return undefined;
  if (count * GOALS_TRIED < costs.length) {
    const open: number[] = [];
    for (let tile = 0; tile < costs.length; tile++) if (costs[tile] > 0) open.push(tile);
    return () => random.pick(open);
  }
  return () => {
    for (;;) {
      const tile = random.int(costs.length);
      if (costs[tile] > 0) return tile;
    }
  };
}

/** Each trip starts on an open tile drawn evenly, and ends on another, drawn evenly from those that it connects with. */
export function drawConnectedTrips(grid: Grid, count: number, random: Random): Trip[] {
  const drawTile = openTileDrawer(grid.costs, random);
  const drawTrip = (): Trip => {
    for (let starts = 0; drawTile && starts < STARTS_TRIED; starts++) {
      const start = drawTile();
      const from = pointOf(start, grid.width);
      for (let goals = 0; goals < GOALS_TRIED; goals++) {
        const goal = drawTile();
        if (goal !== start && grid.connected(from, pointOf(goal, grid.width))) return { from, to: pointOf(goal, grid.width) };
      }
      // The start's region is a small part of the map, so it is quick to list.
      const others = grid.reachable(from, Number.POSITIVE_INFINITY).tiles.filter((tile) => tile !== start);
      if (others.length > 0) return { from, to: pointOf(random.pick(others), grid.width) };
    }
    throw new TilesimError("INVALID_ARGUMENT", "The map has no two open tiles that connect. Check its costs: 0 blocks.");
  };
  return Array.from({ length: count }, drawTrip);
}
