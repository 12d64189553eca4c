import { type Engine, labelRegions, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { inBands } from "./bands.js";
import type { Ocean } from "./ocean.js";
import { byTerrain, type Relief } from "./terrain.js";

/** For each island on the ocean, the ocean tiles that share a side with it. */
export async function findShores(engine: Engine, relief: Relief, ocean: Ocean, work: WorkOptions): Promise<number[][]> {
  const { width, height } = relief.waters;
  const pacer = new Pacer(work);
  const land = await byTerrain(relief, [0, 0, 1], pacer.part(0, 0.2));
  const { labels } = await labelRegions(engine, { width, height, tiles: land, wrap: "both", diagonal: true, ...pacer.part(0.2, 0.7) });
  const shores = new Map<number, number[]>();

  function addTo(island: number, tile: number): void {
    if (island === 0) return;
    const shore = shores.get(island);
    if (!shore) shores.set(island, [tile]);
    else if (shore[shore.length - 1] !== tile) shore.push(tile);
  }

  function scanRow(y: number): void {
    const row = y * width;
    const above = ((y + height - 1) % height) * width;
    const below = ((y + 1) % height) * width;
    for (let x = 0; x < width; x++) {
      const left = row + (x === 0 ? width : x) - 1;
      const right = x === width - 1 ? row : row + x + 1;
      if ((land[above + x] | land[below + x] | land[left] | land[right]) <= land[row + x] || !ocean.has(row + x)) continue;
      for (const side of [above + x, below + x, left, right]) addTo(labels[side], row + x);
    }
  }

  await inBands(relief.waters, pacer.part(0.7, 1), (firstRow, endRow) => {
    for (let y = firstRow; y < endRow; y++) scanRow(y);
  });
  return [...shores.values()];
}
