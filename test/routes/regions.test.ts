import { expect, test } from "vitest";
import { createEngine, labelRegions, labelRuns } from "../../src/index.js";
import { failure } from "../helpers.js";
import { neighboursOf, type PlainGrid, randomRuledGrid } from "../reference/dijkstra.js";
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
      for (const { tile: next } of neighboursOf({ ...plain, moves: diagonal ? 8 : 4 }, tile)) {
        if (!plain.costs[next] || labels[next]) continue;
        labels[next] = sizes.length;
        region.push(next);
      }
    }
    sizes.push(region.length);
  }
  return { labels: labels.join(), sizes: sizes.join(), count: sizes.length - 1 };
}

test("labels and runs match a flood fill, on squares and hexes", async () => {
  const random = seeded("regions");
  for (let i = 0; i < 600; i++) {
    const plain = randomRuledGrid(random, i % 30 === 0 ? 140 : 45);
    if (random.chance(0.5)) plain.costs = plain.costs.map((cost) => +!cost);
    const { width, height, wrap, hex, costs: mask } = plain;
    const diagonal = !hex && random.chance(0.5);
    const options = { width, height, wrap, hex, mask, diagonal };
    const { labels, sizes, count } = await labelRegions(engine, options);
    const { runs } = await labelRuns(engine, options);
    const painted = new Uint32Array(labels.length);
    for (let at = 0; at < runs.length; at += 3) painted.fill(runs[at + 2], runs[at], runs[at + 1]);
    expect(painted.join()).toBe(labels.join());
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
