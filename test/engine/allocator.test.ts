import fc from "fast-check";
import { expect, test } from "vitest";
import { Allocator } from "../../src/engine/allocator.js";
import { instantiateKernels } from "../../src/engine/instantiate.js";

test("blocks are zeroed and apart, and freed ones join up again", async () => {
  const { memory, kernels, limit } = await instantiateKernels(undefined, 200 * 65536);
  const allocator = new Allocator(memory, kernels.HEAP_BASE.value, limit, kernels.zeroBytes);
  const first = allocator.allocate(1);
  allocator.free(first, 1);
  const release = ([block]) => {
    expect(block.every((byte) => byte === block[0] && byte > 0)).toBe(true);
    allocator.free(block.byteOffset, block.length);
  };
  const steps = fc.array(fc.record({ bytes: fc.nat(5000), free: fc.option(fc.nat(), { freq: 2 }) }), { maxLength: 60, size: "max" });
  const property = fc.property(steps, (steps) => {
    const blocks = [];
    steps.forEach(({ bytes, free }, index) => {
      if (free !== null && blocks.length > 0) release(blocks.splice(free % blocks.length, 1));
      const pointer = allocator.allocate(bytes);
      const block = new Uint8Array(memory.buffer, pointer, bytes);
      expect([pointer % 64, block.some(Boolean)]).toEqual([0, false]);
      blocks.push(block.fill(index + 1));
    });
    while (blocks.length > 0) release(blocks.splice(0, 1));
    expect([allocator.used, allocator.allocate(400_000)]).toEqual([0, first]);
    allocator.free(first, 400_000);
  });
  fc.assert(property, { numRuns: 40 });
});
