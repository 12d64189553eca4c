import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { joinStreams, splitStreams } from "../../src/engine/streams.js";
import { createEngine, Scheduler } from "../../src/index.js";
import { projectPath } from "../helpers.js";

test("any bytes come back from their streams", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 500, size: "max" }), (bytes) => {
      const { streams, starts } = splitStreams(bytes);
      expect(joinStreams(streams, starts)).toEqual(bytes);
    }),
  );
});

test("the kernels deflate over a kilobyte smaller as streams", () => {
  const wasm = readFileSync(projectPath("src/engine/generated/tilesim.wasm"));
  expect(deflateSync(splitStreams(wasm).streams).length).toBeLessThan(deflateSync(wasm).length - 1000);
});

test("the inlined kernels unpack without Node's modules, as in a browser", async () => {
  const { getBuiltinModule } = process;
  onTestFinished(() => void Object.assign(process, { getBuiltinModule }));
  Object.assign(process, { getBuiltinModule: undefined });
  const piped = vi.spyOn(ReadableStream.prototype, "pipeTo");
  using engine = await createEngine();
  expect(piped).toHaveBeenCalled();
  expect(new Scheduler(engine).next()).toBe(-1);
});
