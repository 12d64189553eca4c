// A query's `blocked` tiles. They are drawn on the bitboards only once a search needs them there, and rubbed out when the query ends.
import { Words } from "../../support/words";
import { Terrain } from "../terrain";
import { mendBitboards } from "./bitboards";

/** A longer list is not handed over. */
export const MOST_BLOCKED: i32 = 4096;
/** Drawing so many tiles takes about as long as jump points save on a step of the trip. */
const BLOCKED_PER_STEP: i32 = 2;

function mendBlocked(terrain: Terrain): void {
  for (let index = 0; index < terrain.blockedCount; index++) mendBitboards(terrain, terrain.spot(terrain.blocked.get(index)));
}

export function isWorthDrawing(terrain: Terrain, steps: i32): bool {
  return terrain.blockedCount > 0 && terrain.blockedCount <= BLOCKED_PER_STEP * steps;
}

/** Threads share the boards, so a batch calls this before they start. */
export function drawBlocked(terrain: Terrain): void {
  if (terrain.blockedDrawn || !terrain.blockedCount || !terrain.bitboards) return;
  mendBlocked(terrain);
  terrain.blockedDrawn = true;
}

export function listBlocked(terrain: Terrain, tiles: Words, count: i32): void {
  terrain.blocked = tiles;
  terrain.blockedCount = count;
}

/** Call it once the tiles have their costs back. */
export function forgetBlocked(terrain: Terrain): void {
  if (terrain.blockedDrawn) mendBlocked(terrain);
  terrain.blockedDrawn = false;
  terrain.blockedCount = 0;
}
