import { type Engine, labelRegions, type WorkOptions } from "../../../index.js";
import { Pacer } from "../../../support/pacer.js";
import { inBands } from "./bands.js";
import type { Ocean } from "./ocean.js";
import { landMask, type Relief } from "./terrain.js";

/** For each island on the ocean, the ocean tiles that share a side with it. */
export async function findShores(engine: Engine, relief: Relief, ocean: Ocean, work: WorkOptions): Promise<number[][]> {
  const { waters } = relief;
  const { width, height } = waters;
  const pacer = new Pacer(work);
  const land = await landMask(relief, pacer.part(0, 0.2));
  const { labels } = await labelRegions(engine, { width, height, tiles: land, wrap: "both", diagonal: true, ...pacer.part(0.2, 0.7) });
  const shores = new Map<number, number[]>();

  function addTo(island: number, tile: number): void {
    if (island === 0) return;
    const shore = shores.get(island);
    if (!shore) shores.set(island, [tile]);
    else if (shore[shore.length - 1] !== tile) shore.push(tile);
  }

  function visit(x: number, y: number): void {
    const tile = y * width + x;
    if (!ocean.has(tile)) return;
    addTo(labels[waters.wrapY(y - 1) * width + x], tile);
    addTo(labels[waters.wrapY(y + 1) * width + x], tile);
    addTo(labels[y * width + waters.wrapX(x - 1)], tile);
    addTo(labels[y * width + waters.wrapX(x + 1)], tile);
  }

  await inBands(waters, pacer.part(0.7, 1), (firstRow, endRow) => {
    for (let y = firstRow; y < endRow; y++) waters.forEachShoreTile(y, visit);
  });
  return [...shores.values()];
}
