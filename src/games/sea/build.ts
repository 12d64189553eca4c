import { Random, TilesimError, type WorkOptions } from "../../index.js";
import { Pacer } from "../../support/pacer.js";
import { createFlocks, stockFlocks } from "./life/flocks.js";
import { chooseGrounds, populate } from "./life/populate.js";
import { createSea, type Sea } from "./life/state.js";
import { createUnits } from "./life/units.js";
import { createGrid, createSight, type Holdings, indexPorts } from "./map/chart.js";
import { createLanes } from "./map/lanes.js";
import { Ocean } from "./map/ocean.js";
import { placePorts } from "./map/ports.js";
import { Regions } from "./map/regions.js";
import { layRoutes } from "./map/routes.js";
import { costsByTerrain, raiseHeights, reliefOf, withMask } from "./map/terrain.js";
import type { SeaSettings } from "./settings/types.js";
import { settle } from "./turn.js";

/** The parts of a world's build, in order. "flocks" comes only with that setting. */
export type BuildPhase = "terrain" | "ocean" | "ports" | "routes" | "units" | "flocks";

/** How to follow a build, or stop it. */
export interface BuildOptions extends WorkOptions {
  /** Called as each phase starts. */
  onPhase?: (phase: BuildPhase) => void;
}

/** Roughly the share of the work that is done when each phase starts and ends. */
const PHASE_SPANS: Record<BuildPhase, [number, number]> = {
  terrain: [0, 0.35],
  ocean: [0.35, 0.42],
  ports: [0.42, 0.48],
  routes: [0.48, 0.85],
  units: [0.85, 0.97],
  flocks: [0.97, 0.99],
};

export async function buildSea(holdings: Holdings, settings: SeaSettings, options: BuildOptions): Promise<Sea> {
  const { engine, lease } = holdings;
  const whole = new Pacer(options);
  const begin = (phase: BuildPhase): Pacer => {
    options.onPhase?.(phase);
    return new Pacer(whole.part(...PHASE_SPANS[phase]));
  };
  // The noise draws from the bare seed.
  const random = new Random(`sea ${settings.seed}`);

  let phase = begin("terrain");
  const heights = await raiseHeights(engine, settings, phase.part(0, 0.8));
  const relief = await reliefOf(lease, heights, settings, phase.part(0.8, 1));
  const { waters } = relief;

  phase = begin("ocean");
  const regions = await Regions.find(holdings, relief, phase.part(0, 0.9));
  const ocean = await Ocean.find(waters, regions, phase.part(0.9, 1));

  phase = begin("ports");
  const shores = await regions.shoresOf(ocean.region, phase.part(0, 0.5));
  const ports = await placePorts(waters, shores, settings, random, phase.part(0.5, 1));
  const hasRoom = ocean.size > ports.length;
  if (settings.players > 0 && !hasRoom) {
    throw new TilesimError("INVALID_ARGUMENT", "This world has no water for its players. Lower terrain.land, or enlarge the map.");
  }

  phase = begin("routes");
  const portIndex = indexPorts(holdings, waters, ports);
  const { grid, routes, piloted } = await withMask(lease, relief, costsByTerrain(settings), async (costs) => {
    const grid = createGrid(holdings, waters, costs);
    await phase.report(0.1);
    return { grid, ...(await layRoutes({ lease, costs, grid, ports, portIndex, waters }, settings, random, phase.part(0.1, 0.98))) };
  });
  const lanes = await createLanes(routes, waters, phase.part(0.98, 1));
  for (const { x, y } of ports) grid.setCost(x, y, 0);

  phase = begin("units");
  const monsters = hasRoom ? Math.floor(heights.length / settings.monsters.tilesEach) : 0;
  const units = createUnits(lease, routes.length, monsters, settings.players);
  const grounds = await chooseGrounds(relief, ocean, Math.ceil(monsters / settings.monsters.perGround), random, phase.part(0, 0.2));
  const sight = await createSight(holdings, relief, settings, phase.part(0.2, 0.25));
  const sea = createSea(holdings, settings, { ...relief, ports, routes, lanes, grounds, grid, piloted, portIndex, sight }, units, random);
  await phase.report(0.3);
  await populate(sea, ocean, phase.part(0.3, 0.8));
  await settle(sea, phase.part(0.8, 1));

  if (settings.flocks) {
    phase = begin("flocks");
    sea.flocks = await createFlocks(holdings, sea, phase.part(0, 0.5));
    if (hasRoom) await stockFlocks(sea, sea.flocks, ocean, phase.part(0.5, 1));
  }
  regions.dispose();
  await whole.report(1);
  return sea;
}
