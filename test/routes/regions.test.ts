import { expect, test } from "vitest";
import { createEngine, labelRegions } from "../../src/index.js";
import { failure } from "../helpers.js";
import { type PlainGrid, pointOf, randomGrid, tileAt } from "../reference/dijkstra.js";
import { seeded } from "./cases.js";

const engine = await createEngine();

function floodFill(plain: PlainGrid, diagonal: boolean) {
  const labels = new Uint32Array(plain.costs.length);
  const sizes = [0];
  for (let first = 0; first < labels.length; first++) {
    if (!plain.costs[first] || labels[first]) continue;
    const region = [first];
    labels[first] = sizes.length;
    for (const tile of region) {
      const { x, y } = pointOf(plain, tile);
      for (let i = 0; i < 9; i++) {
        const next = tileAt(plain, x + (i % 3) - 1, y + Math.floor(i / 3) - 1);
        if (!(diagonal || i % 2) || !plain.costs[next] || labels[next]) continue;
        labels[next] = sizes.length;
        region.push(next);
      }
    }
    sizes.push(region.length);
  }
  return { labels: labels.join(), sizes: sizes.join(), count: sizes.length - 1 };
}

test("labels match a flood fill", async () => {
  const random = seeded("regions");
  for (let i = 0; i < 600; i++) {
    const plain = randomGrid(random, 45);
    if (random.chance(0.5)) plain.costs = plain.costs.map((cost) => +!cost);
    const diagonal = random.chance(0.5);
    const { labels, sizes, count } = await labelRegions(engine, {
      width: plain.width,
      height: plain.height,
      wrap: plain.wrap,
      mask: plain.costs,
      diagonal,
    });
    expect({ labels: labels.join(), sizes: sizes.join(), count }).toEqual(floodFill(plain, diagonal));
  }
  expect(engine.memory.used).toBe(0);
});

test("a large map reports progress, and can be stopped", async () => {
  const map = { width: 1000, height: 1000, mask: new Uint8Array(1e6).fill(1) };
  const seen: number[] = [];
  const { sizes } = await labelRegions(engine, { ...map, onProgress: (fraction) => seen.push(fraction) });
  expect([...sizes]).toEqual([0, 1e6]);
  expect(seen).toEqual([...seen].sort());
  expect(seen.at(-1)).toBe(1);
  const stop = new AbortController();
  await expect(labelRegions(engine, { ...map, signal: stop.signal, onProgress: () => stop.abort("enough") })).rejects.toBe("enough");
  await expect(labelRegions(engine, { ...map, width: 999 })).rejects.toThrow(failure("INVALID_ARGUMENT", /mask.length must be 999000/));
  expect(engine.memory.used).toBe(0);
});
