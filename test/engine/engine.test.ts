import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { describe, expect, test } from "vitest";
import { createEngine, NoiseField, Scheduler } from "../../src/index.js";
import { failure, projectPath } from "../helpers.js";

const LARGE = { width: 2048, height: 2048 };
const SLOW = { featureSize: 2, octaves: 8 };

describe("an engine", () => {
  test.each([[{ threads: 0 }], [{ threads: 1.5 }], [{ maxMemory: 5 }], [{ module: "tilesim.wasm" }], [{ thread: 2 }]])(
    "refuses %o",
    (options) => expect(createEngine(options)).rejects.toEqual(failure("INVALID_ARGUMENT", new RegExp(Object.keys(options)[0]))),
  );

  test("is asked for by name when its promise is given", () => {
    expect(() => new Scheduler(createEngine())).toThrow(failure("INVALID_ARGUMENT", /await createEngine/));
  });

  test("stays usable when its memory runs out, and clears what it reuses", async () => {
    using engine = await createEngine({ maxMemory: 2 ** 22 });
    const first = new NoiseField(engine, { width: 800, height: 800 });
    await first.fill();
    expect(() => new NoiseField(engine, { width: 800, height: 800 })).toThrow(failure("OUT_OF_MEMORY", /limit of 4.0 MiB/));
    first.dispose();
    expect(engine.memory.used).toBe(0);
    expect(new NoiseField(engine, { width: 800, height: 800 }).values.some(Boolean)).toBe(false);
  });

  test("disposes of its objects with itself", async () => {
    const engine = await createEngine();
    const field = new NoiseField(engine, { width: 1, height: 1 });
    engine.dispose();
    engine.dispose();
    field.dispose();
    expect(() => field.values).toThrow(failure("DISPOSED", /NoiseField/));
    await expect(field.fill()).rejects.toEqual(failure("DISPOSED"));
    expect(() => new Scheduler(engine)).toThrow(failure("DISPOSED", /engine/));
  });

  test("takes a compiled module, but only ours", async () => {
    using engine = await createEngine({ module: await WebAssembly.compile(readFileSync(projectPath("dist/tilesim.wasm"))) });
    expect(new Scheduler(engine).next()).toBe(-1);
    const empty = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
    await expect(createEngine({ module: empty })).rejects.toEqual(failure("UNAVAILABLE", /not tilesim.wasm/));
  });
});

describe.each([1, 2])("long work on %i threads", (threads) => {
  test("lets the event loop run, and reports rising progress", async () => {
    using engine = await createEngine({ threads });
    const seen = [];
    setImmediate(() => seen.push("event"));
    await new NoiseField(engine, LARGE).fill({ ...SLOW, onProgress: (fraction) => seen.push(fraction) });
    const fractions = seen.filter((entry) => entry !== "event");
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect([engine.threads, seen.includes("event"), seen.at(-1)]).toEqual([threads, true, 1]);
  });

  test("refuses other use meanwhile, and stops on a signal", async () => {
    using engine = await createEngine({ threads });
    const field = new NoiseField(engine, LARGE);
    const { used } = engine.memory;
    const controller = new AbortController();
    const filling = field.fill({ ...SLOW, signal: controller.signal });
    for (const use of [() => field.values, () => field.dispose(), () => engine.dispose()]) expect(use).toThrow(failure("BUSY", /fill/));
    controller.abort(new Error("enough"));
    await expect(filling).rejects.toThrow("enough");
    expect([field.values.at(-1), engine.memory.used]).toEqual([0, used]);
  });
});

describe("workers", () => {
  test("that die reject the call, and the engine goes on without them", async () => {
    const worker = new Worker(projectPath("dist/worker.js"));
    using engine = await createEngine({ threads: 2, createWorker: () => worker });
    const field = new NoiseField(engine, LARGE);
    const filling = field.fill(SLOW);
    worker.terminate();
    await expect(filling).rejects.toEqual(failure("WORKER_FAILED"));
    await field.fill();
    expect([engine.threads, field.values.at(-1) === 0]).toEqual([1, false]);
  });

  test("that cannot start reject createEngine", async () => {
    const createWorker = () => new Worker("throw new Error('no script')", { eval: true });
    await expect(createEngine({ threads: 2, createWorker })).rejects.toEqual(failure("WORKER_FAILED", /no script/));
  });

  test("keep Node alive while they work, and no longer", () => {
    const program = `
      import { createEngine, NoiseField } from "${pathToFileURL(projectPath("dist/index.js"))}";
      const engine = await createEngine({ threads: 3 });
      await new NoiseField(engine, { width: 2048, height: 2048 }).fill();
      console.log(engine.threads);`;
    const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8", timeout: 100_000 });
    expect([status, stdout]).toEqual([0, expect.stringContaining("3")]);
  });
});
