import type { SeaLease } from "../../../engine/sea-lease.js";
import { type Grid, type Random, type RouteCounters, TilesimError, type UnitIndex, type WorkOptions } from "../../../index.js";
import { formatCount } from "../../../support/format.js";
import { Pacer } from "../../../support/pacer.js";
import type { SeaSettings } from "../settings/types.js";
import { forEachPaced } from "./bands.js";
import { pilotRoutes } from "./pilot.js";
import type { Port } from "./ports.js";
import type { Waters } from "./waters.js";

/** The way between two ports, sailed in both directions. */
export interface TradeRoute {
  /** The port at the first tile. */
  readonly from: number;
  /** The port at the last tile. */
  readonly to: number;
  /** Every tile from one port to the other, as y * width + x. */
  readonly tiles: Uint32Array;
}

const MAX_ROUTES = 1_000_000;

type Link = Omit<TradeRoute, "tiles">;

/** The ports, and what is needed to link them. */
interface Harbours {
  readonly ports: Port[];
  readonly portIndex: UnitIndex;
  readonly grid: Grid;
  /** The grid's costs, in engine memory. */
  readonly costs: Uint8Array;
  readonly lease: SeaLease;
  readonly waters: Waters;
}

/** By the kind of tile. Land stands for the way round it. */
const TOIL = [1, 3, 12, 3];
const SOUNDINGS = 16;

/** A guess at what a route would cost, from soundings along the straight line. */
function toilBetween(waters: Waters, from: Port, to: Port): number {
  const dx = waters.offsetX(from.x, to.x);
  const dy = waters.offsetY(from.y, to.y);
  let toil = 0;
  for (let sounding = 0.5; sounding < SOUNDINGS; sounding++) {
    const share = sounding / SOUNDINGS;
    toil += TOIL[waters.at(waters.wrapX(from.x + Math.round(share * dx)), waters.wrapY(from.y + Math.round(share * dy)))];
  }
  return toil * Math.sqrt(dx * dx + dy * dy);
}

/** Each port draws its partners from its nearest ports, and favours those with open water in between. */
async function chooseLinks(
  { ports, portIndex, waters }: Harbours,
  settings: SeaSettings,
  random: Random,
  work: WorkOptions,
): Promise<Link[]> {
  const { divisor, spareChoices } = settings.routes;
  const partners = ports.map(() => new Set<number>());
  const links: Link[] = [];

  function layUntil(from: number, wanted: number): void {
    if (partners[from].size >= wanted) return;
    const nearby = portIndex.nearestK(ports[from].x, ports[from].y, Math.min(ports.length, 1 + wanted + spareChoices));
    const strangers = nearby.filter((to) => to !== from && !partners[from].has(to));
    const drawn = strangers.map((to) => ({ to, toil: toilBetween(waters, ports[from], ports[to]) * (1 + random.next()) }));
    for (const { to } of drawn.sort((a, b) => a.toil - b.toil).slice(0, wanted - partners[from].size)) {
      partners[from].add(to);
      partners[to].add(from);
      links.push({ from, to });
    }
    if (links.length > MAX_ROUTES) {
      const problem = `This world would have more than ${formatCount(MAX_ROUTES)} routes, which is the limit.`;
      throw new TilesimError("LIMIT_EXCEEDED", `${problem} Raise routes.divisor or terrain.featureSize.`);
    }
  }

  await forEachPaced(ports.length, work, (port) => layUntil(port, Math.floor(Math.sqrt(ports[port].size) / divisor)));
  if (links.length === 0 && ports.length > 1) {
    layUntil(
      ports.reduce((largest, { size }, port) => (size > ports[largest].size ? port : largest), 0),
      1,
    );
  }
  return links;
}

/** The trade routes, and the searches for them that the grid had no part in. */
type Laid = { routes: TradeRoute[]; piloted: RouteCounters };

/** Links nearby ports, and searches each link once. The ports' tiles must still be open in the grid. */
export async function layRoutes(harbours: Harbours, settings: SeaSettings, random: Random, work: WorkOptions): Promise<Laid> {
  const pacer = new Pacer(work);
  const { lease, costs, grid, ports, waters } = harbours;
  const chosen = await chooseLinks(harbours, settings, random, pacer.part(0, 0.1));
  // Shallows at the goal mislead a search all the way there, and shallows at the start only until it is out of them.
  const approaches = ports.map((port) => waters.approachOf(port));
  const links = chosen.map(({ from, to }) => (approaches[from] >= approaches[to] ? { from, to } : { from: to, to: from }));
  const ends = links.map(({ from, to }) => ({ from: ports[from], to: ports[to] }));

  const { found, piloted } = await pilotRoutes(lease, costs, ends, settings, pacer.part(0.1, 0.8));
  const left = [...ends.keys()].filter((link) => !found[link]);
  if (left.length > 0) {
    const queries = left.map((link) => ends[link]);
    for (const [query, route] of (await grid.findRoutes(queries, pacer.part(0.8, 1))).entries()) found[left[query]] = route?.tiles;
  }
  return { routes: found.flatMap((tiles, link) => (tiles ? [{ ...links[link], tiles }] : [])), piloted };
}
