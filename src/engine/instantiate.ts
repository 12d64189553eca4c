import { instantiate } from "@assemblyscript/loader";
import { inflateSync, strToU8 } from "fflate";
import { messageOf, TilesimError } from "../support/errors.js";
import { PAGE_BYTES } from "./allocator.js";
import { DEFLATED_WASM } from "./generated/inlined.js";
import type { Kernels } from "./generated/kernels.js";

/** One page short of 4 GiB, so that the end of a block is still a 32-bit number. */
const MAX_PAGES = 65535;
const FEWEST_DEFAULT_PAGES = 2048;

let inlinedModule: Promise<WebAssembly.Module> | undefined;

export function compileInlined(deflated: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(inflateSync(strToU8(atob(deflated), true)));
}

/** Phones refuse to reserve gigabytes, so the default limit halves until it is accepted. */
function createMemory(maxMemory: number | undefined): { memory: WebAssembly.Memory; limit: number } {
  for (let pages = Math.min(MAX_PAGES, Math.floor((maxMemory ?? Infinity) / PAGE_BYTES)); ; pages >>= 1) {
    try {
      return { memory: new WebAssembly.Memory({ initial: 1, maximum: pages, shared: true }), limit: pages * PAGE_BYTES };
    } catch (cause) {
      if (maxMemory === undefined && pages > FEWEST_DEFAULT_PAGES) continue;
      const problem = `This system refuses a memory of ${pages * PAGE_BYTES} bytes. Lower maxMemory, or reuse one engine.`;
      throw new TilesimError("OUT_OF_MEMORY", problem, { cause });
    }
  }
}

export interface Instance {
  module: WebAssembly.Module;
  kernels: Kernels;
  memory: WebAssembly.Memory;
  limit: number;
}

export async function instantiateKernels(given: WebAssembly.Module | undefined, maxMemory: number | undefined): Promise<Instance> {
  const { memory, limit } = createMemory(maxMemory);
  try {
    if (!given) inlinedModule ??= compileInlined(DEFLATED_WASM);
    const module = given ?? ((await inlinedModule) as WebAssembly.Module);
    const { instance } = await instantiate(module, { env: { memory } });
    if (!instance.exports.HEAP_BASE) throw new Error("the module is not tilesim.wasm");
    return { module, kernels: instance.exports as unknown as Kernels, memory, limit };
  } catch (cause) {
    const needs = "They need WebAssembly with SIMD, and 'wasm-unsafe-eval' under a Content-Security-Policy.";
    throw new TilesimError("UNAVAILABLE", `The kernels cannot start: ${messageOf(cause)}. ${needs}`, { cause });
  }
}
