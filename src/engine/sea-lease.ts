// The sea's kernels are inlined as a module of their own over the engine's memory, so that only "tilesim/sea" carries them.
import { type Engine, runtimeOf } from "./engine.js";
import { DEFLATED_WASM } from "./generated/inlined-sea.js";
import type { SeaKernels } from "./generated/kernels.js";
import { compileInlined } from "./instantiate.js";
import { Lease } from "./lease.js";
import type { Runtime } from "./runtime.js";

export type SeaLease = Lease<SeaKernels>;

let module: Promise<WebAssembly.Module> | undefined;
/** An engine's worlds share one instance, since V8 is quickest at a call that always reaches the same function. */
const instances = new WeakMap<Runtime, Promise<object>>();

async function instantiate({ kernels, memory }: Runtime): Promise<object> {
  // tilesim.wasm holds them already, as it may be given where compiling is forbidden.
  if (("setUpWaters" satisfies keyof SeaKernels) in kernels) return kernels;
  module ??= compileInlined(DEFLATED_WASM);
  return (await WebAssembly.instantiate(await module, { env: { memory } })).exports;
}

export async function leaseForSea(engine: Engine): Promise<SeaLease> {
  const runtime = runtimeOf(engine);
  if (!instances.has(runtime)) instances.set(runtime, instantiate(runtime));
  return new Lease(engine, "sea world", (await instances.get(runtime)) as SeaKernels);
}
