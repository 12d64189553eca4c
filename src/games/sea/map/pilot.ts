// The sea's own search for trade routes, which assembly/sea/pilot.ts runs. It is several times faster than a Grid, as it serves only
// routes that cost a few hundred at most.
import { PILOT_BYTES, TRACK_BYTES } from "../../../engine/generated/kernels.js";
import type { SeaLease } from "../../../engine/sea-lease.js";
import type { Point, RouteCounters, RouteQuery, WorkOptions } from "../../../index.js";
import type { SeaSettings } from "../settings/types.js";
import { inRuns } from "./bands.js";

/** On a smaller sea, too many routes might as well go the other way round, which the pilot cannot tell. */
const LEAST_SIDE = 128;
const ROUTES_PER_RUN = 32;

export class Pilot {
  readonly #lease: SeaLease;
  readonly #pointer: number;
  readonly #track: Uint32Array;
  #routesFound = 0;

  /** `costs` is in engine memory: a byte per tile, 0 on land. */
  constructor(lease: SeaLease, costs: Uint8Array, { width, height, routes }: SeaSettings) {
    this.#lease = lease;
    this.#pointer = lease.allocate(PILOT_BYTES);
    this.#track = lease.array(Uint32Array, TRACK_BYTES / Uint32Array.BYTES_PER_ELEMENT);
    lease.kernels.setUpPilot(this.#pointer, costs.byteOffset, width, height, Math.min(routes.deepCost, routes.shallowCost));
  }

  /** A search that gives up is counted by the grid that takes it over. */
  get counters(): RouteCounters {
    return { searches: this.#routesFound, expansions: this.#lease.kernels.pilotedTiles(this.#pointer) };
  }

  /** The tiles of a cheapest route, or undefined if that is too dear for the pilot. */
  findRoute(from: Point, to: Point): Uint32Array | undefined {
    this.#lease.check();
    const length = this.#lease.kernels.pilotRoute(this.#pointer, from.x, from.y, to.x, to.y, this.#track.byteOffset);
    if (length === 0) return undefined;
    this.#routesFound++;
    return this.#track.slice(0, length);
  }

  dispose(): void {
    this.#lease.free(this.#pointer);
    this.#lease.free(this.#track.byteOffset);
  }
}

/** The tiles of each route, where the pilot finds it. */
export async function pilotRoutes(
  lease: SeaLease,
  costs: Uint8Array,
  ends: RouteQuery[],
  settings: SeaSettings,
  work: WorkOptions,
): Promise<{ found: (Uint32Array | undefined)[]; piloted: RouteCounters }> {
  const found = Array<Uint32Array | undefined>(ends.length).fill(undefined);
  if (Math.min(settings.width, settings.height) < LEAST_SIDE) return { found, piloted: { searches: 0, expansions: 0 } };
  const pilot = new Pilot(lease, costs, settings);
  try {
    await inRuns(ends.length, ROUTES_PER_RUN, work, (first, end) => {
      for (let link = first; link < end; link++) found[link] = pilot.findRoute(ends[link].from, ends[link].to);
    });
    return { found, piloted: pilot.counters };
  } finally {
    pilot.dispose();
  }
}
