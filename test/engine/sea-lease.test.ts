import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { runtimeOf } from "../../src/engine/engine.js";
import { leaseForSea } from "../../src/engine/sea-lease.js";
import { createSeaWorld } from "../../src/games/sea/index.js";
import { createEngine } from "../../src/index.js";
import { projectPath } from "../helpers.js";

async function savedSea(options) {
  using engine = await createEngine(options);
  const world = await createSeaWorld(engine, { width: 96, height: 64, seed: 3 });
  for (let turn = 0; turn < 20; turn++) world.step();
  return world.save();
}

test("an engine lacks the sea's kernels, and its worlds share one instance of them", async () => {
  using engine = await createEngine();
  const [first, second] = await Promise.all([leaseForSea(engine), leaseForSea(engine)]);
  expect(first.kernels).toBe(second.kernels);
  expect(first.kernels).toHaveProperty("chartRows");
  expect(runtimeOf(engine).kernels).not.toHaveProperty("chartRows");
});

test("tilesim.wasm plays the same sea, with nothing more to compile", async () => {
  const module = new WebAssembly.Module(readFileSync(projectPath("src/engine/generated/tilesim.wasm")));
  const inlined = await savedSea({});
  using instantiate = vi.spyOn(WebAssembly, "instantiate");
  expect(await savedSea({ module })).toEqual(inlined);
  expect(instantiate.mock.calls.map(([given]) => given === module)).toEqual([true]);
});
