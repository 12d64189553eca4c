import type { Random, WorkOptions } from "../../../index.js";
import type { SeaSettings } from "../settings/types.js";
import { forEachPaced } from "./bands.js";
import { DIRECTIONS } from "./plan.js";
import { LAND, LONGEST_APPROACH, PORT, type Waters } from "./waters.js";

/** An island's harbour, on a water tile at its shore. */
export interface Port {
  /** Its column. */
  readonly x: number;
  /** Its row. */
  readonly y: number;
  /** The number of ocean tiles that share a side with its island. */
  readonly size: number;
  /** Gold for one unit of cargo, bought or sold. */
  readonly price: number;
  /** Whether a monster is close by just now. */
  terrorised: boolean;
}

const SIDES = [0, 2, 4, 6];
const SIDE_BITS = 0b01010101;
/** How many shore tiles are compared for the shortest approach. */
const SITES_COMPARED = 12;
/** A way round that takes more tiles than this to find makes the tile a strait. */
const DETOUR_TILES = 2048;

function kindOf(waters: Waters, tile: number): number {
  return waters.at(tile % waters.width, Math.floor(tile / waters.width));
}

function isOpenTile(waters: Waters, tile: number): boolean {
  return waters.isOpen(tile % waters.width, Math.floor(tile / waters.width));
}

/** The open tiles that share a side with this one, but for `plugged`. */
function openSides(waters: Waters, tile: number, plugged: number): number[] {
  return SIDES.map((side) => waters.tileBeside(tile, side)).filter((side) => side !== plugged && isOpenTile(waters, side));
}

/** Whether the open water round a tile is one arc, so that nothing needs to pass through it, and no port is beside it. */
function isRoomy(waters: Waters, tile: number): boolean {
  let open = 0;
  for (let heading = 0; heading < DIRECTIONS.length; heading++) {
    const other = waters.tileBeside(tile, heading);
    const kind = kindOf(waters, other);
    if (other === tile || kind === PORT) return false;
    if (kind !== LAND) open |= 1 << heading;
  }
  const ring = open | (open << DIRECTIONS.length);
  const arcEnds = open & SIDE_BITS & ~((ring >> 1) & (ring >> 2));
  return arcEnds !== 0 && (arcEnds & (arcEnds - 1)) === 0;
}

/** The exact test, for cramped shores: the water on every side stays joined, and no port is walled in. */
function hasWayRound(waters: Waters, tile: number): boolean {
  const neighbours = SIDES.map((side) => waters.tileBeside(tile, side));
  if (neighbours.some((other) => kindOf(waters, other) === PORT && openSides(waters, other, tile).length === 0)) return false;
  const sides = openSides(waters, tile, tile);
  const reached = new Set(sides.slice(0, 1));
  for (const next of reached) {
    if (sides.every((side) => reached.has(side))) return true;
    if (reached.size > DETOUR_TILES) break;
    for (const side of openSides(waters, next, tile)) reached.add(side);
  }
  return false;
}

function chooseSite(waters: Waters, shore: Int32Array, random: Random): number | undefined {
  const isGood = (tile: number): boolean => isOpenTile(waters, tile) && isRoomy(waters, tile);
  let best: number | undefined;
  let shortest = LONGEST_APPROACH;
  for (let draws = Math.min(SITES_COMPARED, shore.length); draws > 0; draws--) {
    const tile = random.pick(shore);
    const approach = waters.approachOf(waters.pointOf(tile), shortest);
    if ((best !== undefined && approach >= shortest) || !isGood(tile)) continue;
    best = tile;
    shortest = approach;
  }
  return best ?? shore.find(isGood) ?? shore.find((tile) => isOpenTile(waters, tile) && hasWayRound(waters, tile));
}

/** Gives each shore a port, and marks it in the waters. A shore on which every tile is a strait gets none. */
export async function placePorts(
  waters: Waters,
  shores: Int32Array[],
  settings: SeaSettings,
  random: Random,
  work: WorkOptions,
): Promise<Port[]> {
  const { price } = settings.ports;
  // The smallest islands have the fewest sites, so they choose first.
  const order = shores.map((_, island) => island).sort((a, b) => shores[a].length - shores[b].length);
  const ports = Array<Port | undefined>(shores.length).fill(undefined);
  await forEachPaced(order.length, work, (rank) => {
    const shore = shores[order[rank]];
    const site = chooseSite(waters, shore, random);
    if (site === undefined) return;
    const { x, y } = waters.pointOf(site);
    waters.addPort(x, y);
    ports[order[rank]] = { x, y, size: shore.length, price: random.between(price.min, price.max), terrorised: false };
  });
  return ports.filter((port) => port !== undefined);
}
