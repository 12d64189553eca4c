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
  const { labels, count } = await labelRegions(engine, {
    width,
    height,
    mask: land,
    wrap: "both",
    diagonal: true,
    ...pacer.part(0.2, 0.7),
  });
  const shores = Array.from({ length: count + 1 }, (): number[] => []);

  function addTo(island: number, tile: number): void {
    const shore = shores[island];
    if (island > 0 && (shore.length === 0 || shore[shore.length - 1] !== tile)) shore.push(tile);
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
  return shores.filter((shore) => shore.length > 0);
}
