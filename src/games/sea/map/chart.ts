import type { SeaLease } from "../../../engine/sea-lease.js";
import { type Engine, Grid, type Point, type RouteCounters, Sight, UnitIndex, type WorkOptions } from "../../../index.js";
import type { SeaSettings } from "../settings/types.js";
import type { Lanes } from "./lanes.js";
import type { Port } from "./ports.js";
import type { TradeRoute } from "./routes.js";
import { landMask, type Relief } from "./terrain.js";
import type { Waters } from "./waters.js";

/** Everything about a world that is settled once it is built. */
export interface Chart extends Relief {
  readonly ports: Port[];
  readonly routes: TradeRoute[];
  readonly lanes: Lanes;
  readonly grounds: Point[];
  /** Routes for monsters and players: land and ports are blocked. */
  readonly grid: Grid;
  /** The searches of the build that the grid had no part in. */
  readonly piloted: RouteCounters;
  readonly portIndex: UnitIndex;
  /** Only where land blocks sight. */
  readonly sight: Sight | null;
}

/** The objects that hold a world's engine memory, so that one call returns it all, after a failed build too. */
export class Holdings {
  readonly engine: Engine;
  /** For what the sea's own kernels keep. */
  readonly lease: SeaLease;
  readonly #held: { dispose(): void }[] = [];

  constructor(engine: Engine, lease: SeaLease) {
    this.engine = engine;
    this.lease = lease;
  }

  hold<T extends { dispose(): void }>(object: T): T {
    this.#held.push(object);
    return object;
  }

  dispose(): void {
    for (const object of this.#held.splice(0)) object.dispose();
    this.lease.release();
  }
}

export function createGrid(holdings: Holdings, { width, height }: Waters, costs: Uint8Array): Grid {
  return holdings.hold(new Grid(holdings.engine, { width, height, costs, wrap: "both", moves: 8 }));
}

export function createIndex(holdings: Holdings, { width, height }: Waters): UnitIndex {
  return holdings.hold(new UnitIndex(holdings.engine, { width, height, wrap: "both" }));
}

export async function createSight(holdings: Holdings, relief: Relief, settings: SeaSettings, work: WorkOptions): Promise<Sight | null> {
  const { width, height, landBlocksSight } = settings;
  if (!landBlocksSight) return null;
  return holdings.hold(new Sight(holdings.engine, { width, height, wrap: "both", opaque: await landMask(holdings.lease, relief, work) }));
}

export function indexPorts(holdings: Holdings, waters: Waters, ports: Port[]): UnitIndex {
  const index = createIndex(holdings, waters);
  for (const [port, { x, y }] of ports.entries()) index.add(port, x, y);
  return index;
}
