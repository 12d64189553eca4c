// How much memory and work a hierarchy gets. Work is counted in edges looked at, never in time, so the result is the same everywhere.
import { MAX_CORE } from "../../engine/generated/kernels.js";

/** The bytes for edges and joins while the hierarchy is built, or 0 if the room is too small to be worth a try. */
export function arenaBytesFor(nodes: number, tiles: number, room: number): number {
  const least = 100 * nodes;
  // Few nodes can still have many edges, across wide open ground.
  const ample = 200 * nodes + 32 * tiles;
  // The rest of the room is for the packed copy of the graph.
  const available = 0.7 * room;
  return available > least ? Math.floor(Math.min(available, ample) / 8) * 8 : 0;
}

/** In nodes. Contraction aims for the one, and has failed if it stops short of the other. */
export interface CorePlan {
  wanted: number;
  largest: number;
}

/** A larger core shortens every climb, but its table takes 4 bytes for each pair of nodes. */
export function planCore(nodes: number, tiles: number, room: number): CorePlan {
  const withTableOf = (bytesPerTile: number): number => Math.min(MAX_CORE, Math.sqrt(Math.min(tiles * bytesPerTile, 0.4 * room) / 4));
  // Taking out the easiest 30% is quick, and halves the table.
  return { wanted: Math.floor(Math.min(withTableOf(144), 0.7 * nodes)), largest: withTableOf(256) };
}

/** How often a count must be halved to come down to another. */
const halvings = (from: number, to: number): number => 32 - Math.clz32(from / to / 2);

/** The work allowed until so few nodes remain. Each halving of them earns a share, so a hopeless case is given up early. */
export function workAllowed(tiles: number, nodes: number, remaining: number): number {
  const share = Math.min(2.7e6 + 67 * tiles, 150e6);
  return share * (1 + halvings(nodes, remaining));
}

/** A climb sets out from every node in sight, and pairs them with those of the other end. The factor is fitted to public game maps. */
export const climbEffortFor = (nodesInSight: number): number => 1.3 * nodesInSight * nodesInSight;
