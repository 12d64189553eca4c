import { checkFunction, checkInteger, checkOptions, invalidArgument } from "../support/checks.js";
import { messageOf, TilesimError } from "../support/errors.js";
import { type Instance, instantiateKernels } from "./instantiate.js";
import { Runtime } from "./runtime.js";
import { createDefaultWorker, type EngineWorker, Thread } from "./thread.js";

const MAX_THREADS = 64;

// WebKit lacks this symbol, and compiled `using` looks for it here. Every disposable class imports this file before it is defined.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** How to start an engine. */
export interface EngineOptions {
  /** Threads to work on, the calling one included: 1 (the default) to 64. */
  threads?: number;
  /** The most bytes the engine may hold: 1 MiB to 4 GiB. By default, the most that the system accepts. */
  maxMemory?: number;
  /** "tilesim/tilesim.wasm", compiled, in place of the inlined copy. */
  module?: WebAssembly.Module;
  /** Starts a worker that imports "tilesim/worker", in place of the inlined script. */
  createWorker?: () => EngineWorker;
}

/** An engine's memory, in bytes. */
export interface MemoryUsage {
  /** Held by objects now. */
  used: number;
  /** The most that was ever held at once. */
  peak: number;
  /** The size of the WebAssembly memory, which never shrinks. */
  reserved: number;
  /** The most it can grow to. */
  limit: number;
}

/** One WebAssembly memory with its kernels and workers. One engine serves any number of objects. */
export interface Engine extends Disposable {
  /** Threads at work. It is 1 on a page that cannot share memory with workers, and falls when a worker dies. */
  readonly threads: number;
  /** How much memory is in use now. */
  readonly memory: MemoryUsage;
  /** Disposes of every object made on this engine, and stops its workers. */
  dispose(): void;
}

/** A disposed engine maps to null, so that its memory can be collected. */
const runtimes = new WeakMap<Engine, Runtime | null>();

export function runtimeOf(engine: Engine): Runtime {
  const runtime = runtimes.get(engine);
  if (runtime === undefined) throw invalidArgument("engine", "the result of await createEngine()", engine);
  if (runtime === null) throw new TilesimError("DISPOSED", "This engine was disposed. Make a new one with createEngine().");
  return runtime;
}

/** A page that is not isolated cannot send its memory to a worker, and in WebKitGTK an isolated one cannot either. */
function canShare(memory: WebAssembly.Memory): boolean {
  try {
    structuredClone(memory);
    return true;
  } catch {
    return false;
  }
}

async function startWorkers(count: number, createWorker: () => EngineWorker, { module, memory }: Instance): Promise<Thread[]> {
  const workers: Thread[] = [];
  try {
    while (workers.length < count) workers.push(new Thread(createWorker()));
    await Promise.all(workers.map((worker) => worker.request({ module, memory })));
    return workers;
  } catch (cause) {
    for (const worker of workers) worker.stop("the engine did not start");
    if (cause instanceof TilesimError) throw cause;
    throw new TilesimError("WORKER_FAILED", `A worker thread cannot start: ${messageOf(cause)}. Use threads: 1.`, { cause });
  }
}

function disposeEngine(engine: Engine): void {
  const runtime = runtimes.get(engine);
  if (!runtime) return;
  for (const lease of runtime.leases) lease.checkIdle();
  for (const lease of runtime.leases) lease.release();
  for (const worker of runtime.workers) worker.stop("the engine was disposed");
  runtimes.set(engine, null);
}

/** Made apart from `createEngine`, so that it closes over nothing that keeps the memory alive. */
function createHandle(): Engine {
  const engine: Engine = {
    get threads() {
      return runtimeOf(engine).threads;
    },
    get memory() {
      const { allocator, memory, memoryLimit } = runtimeOf(engine);
      return { used: allocator.used, peak: allocator.peak, reserved: memory.buffer.byteLength, limit: memoryLimit };
    },
    dispose: () => disposeEngine(engine),
    [Symbol.dispose]: () => disposeEngine(engine),
  };
  return engine;
}

/** Starts an engine. Make one and reuse it: browsers allow only so many memories. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  checkOptions("the engine's options", options, ["threads", "maxMemory", "module", "createWorker"]);
  const { threads = 1, maxMemory, module, createWorker = createDefaultWorker } = options;
  checkInteger("threads", threads, 1, MAX_THREADS);
  checkFunction("createWorker", createWorker);
  if (maxMemory !== undefined) checkInteger("maxMemory", maxMemory, 2 ** 20, 2 ** 32);
  if (module !== undefined && !(module instanceof WebAssembly.Module)) throw invalidArgument("module", "a WebAssembly.Module", module);

  const instance = await instantiateKernels(module, maxMemory);
  const workers = threads > 1 && canShare(instance.memory) ? await startWorkers(threads - 1, createWorker, instance) : [];
  const engine = createHandle();
  runtimes.set(engine, new Runtime(instance.kernels, instance.memory, instance.limit, workers));
  return engine;
}
