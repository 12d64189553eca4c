import type { WorkOptions } from "../../../index.js";
import { inBands } from "./bands.js";
import type { Ocean } from "./ocean.js";
import type { Regions } from "./regions.js";
import type { Waters } from "./waters.js";

/** By region. */
type Shores = (number[] | undefined)[];

/** Tiles come in rising order, so one that touches an island twice is the last in its list. */
function addTo(shores: Shores, island: number, tile: number): void {
  const shore = shores[island];
  if (shore === undefined) shores[island] = [tile];
  else if (shore[shore.length - 1] !== tile) shore.push(tile);
}

/** Walks a row with those above and below, in stretches over which none of the three changes. */
function addRow(shores: Shores, waters: Waters, regions: Regions, ocean: number, y: number): void {
  const { firstRuns, ends, land, labels } = regions;
  const row = y * waters.width;
  let above = firstRuns[waters.wrapY(y - 1)];
  let below = firstRuns[waters.wrapY(y + 1)];
  let west = firstRuns[y + 1] - 1;
  for (let run = firstRuns[y], x = 0; run < firstRuns[y + 1]; west = run++) {
    const isOcean = labels[run] === ocean;
    if (isOcean && land[west]) addTo(shores, labels[west], row + x);
    while (x < ends[run]) {
      const end = Math.min(ends[run], ends[above], ends[below]);
      for (; x < end && isOcean && land[above] | land[below]; x++) {
        if (land[above]) addTo(shores, labels[above], row + x);
        if (land[below]) addTo(shores, labels[below], row + x);
      }
      x = end;
      if (ends[above] === end) above++;
      if (ends[below] === end) below++;
    }
    const east = regions.after(run, y);
    if (isOcean && land[east]) addTo(shores, labels[east], row + x - 1);
  }
}

/** For each island on the ocean, the ocean tiles that share a side with it. */
export async function findShores(waters: Waters, regions: Regions, ocean: Ocean, work: WorkOptions): Promise<number[][]> {
  const shores: Shores = regions.waterTiles.map(() => undefined);
  await inBands(waters, work, (firstRow, endRow) => {
    for (let y = firstRow; y < endRow; y++) addRow(shores, waters, regions, ocean.region, y);
  });
  return shores.filter((shore) => shore !== undefined);
}
