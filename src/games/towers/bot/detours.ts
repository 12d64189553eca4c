// Looking ahead costs a flow field for every tile of a route, and the same towers come up again and again:
// at each wave, in the planner's trials, and in the games of a level check. So the answers are kept, per board.
import type { Board } from "../board.js";

/** The route from each spawn's tile, or null when some spawn has none. */
export type Detour = ReadonlyMap<number, Uint16Array> | null;

/** About 20 MB. Past it everything is forgotten, which changes no answer. */
const MOST_TILES_KEPT = 4_000_000;
/** What an entry costs besides its routes, counted in tiles. */
const OVERHEAD = 100;

interface Memory {
  readonly byTowers: Map<string, Map<number, Detour>>;
  tilesKept: number;
}

const memories = new WeakMap<Board, Memory>();

function findDetour(board: Board, blocked: readonly number[]): Detour {
  const flow = board.flow(blocked);
  if (board.spawnTiles.some((spawn) => flow[spawn] === Infinity)) return null;
  return new Map(board.spawnTiles.map((spawn) => [spawn, new Uint16Array(board.walk(flow, spawn))]));
}

/** Gives the routes that one more tower, beside those on `towerTiles`, would leave. */
export function detoursFor(board: Board, towerTiles: readonly number[]): (tile: number) => Detour {
  const kept = memories.get(board);
  const memory = kept && kept.tilesKept < MOST_TILES_KEPT ? kept : { byTowers: new Map<string, Map<number, Detour>>(), tilesKept: 0 };
  memories.set(board, memory);
  const key = new Uint16Array(towerTiles).sort().join();
  const known = memory.byTowers.get(key) ?? new Map<number, Detour>();
  memory.byTowers.set(key, known);
  return (tile) => {
    let detour = known.get(tile);
    if (detour === undefined) {
      detour = findDetour(board, [...towerTiles, tile]);
      known.set(tile, detour);
      memory.tilesKept += OVERHEAD;
      for (const route of detour?.values() ?? []) memory.tilesKept += OVERHEAD + route.length;
    }
    return detour;
  };
}
