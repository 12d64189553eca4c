// A Moving AI scenario file as a map and its trips.

import { groupScenarios } from "../../maps/node/scenario-files.js";
import type { Scenario } from "../../movingai/index.js";
import { readText } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import type { CostMap, Trip } from "./maps.js";

/** Up to `count` rows, spread evenly, since a file goes from its shortest routes to its longest. */
export function loadScenario(file: string, count: number): { map: CostMap; trips: Trip[] } {
  const groups = groupScenarios(file, readText(file));
  if (groups.length > 1) throw fileError(file, undefined, `its rows are on ${groups.length} maps. Split it into one file for each.`);
  const map = groups[0].load().grid;
  const hasRoute = ({ from, to, cost }: Scenario): boolean =>
    cost !== null && [from, to].every(({ x, y }) => map.costs[y * map.width + x] > 0);
  const rows = groups[0].scenarios.filter(hasRoute);
  if (rows.length === 0) throw fileError(file, undefined, "it has no row with a route over ground.");
  const length = Math.min(count, rows.length);
  const spread = Array.from({ length }, (_, i) => rows[Math.floor(((i + 0.5) * rows.length) / length)]);
  return { map, trips: spread.map(({ from, to }) => ({ from, to })) };
}
