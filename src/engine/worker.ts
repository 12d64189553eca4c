// "tilesim/worker": the script of a worker thread. Importing it in a worker is all it takes.
import type { Kernels } from "./generated/kernels.js";
import { type Assignment, type Reply, taskRunner, type Welcome } from "./tasks.js";

const nodePort = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const port = (nodePort ?? globalThis) as unknown as MessagePort;

let memory: WebAssembly.Memory;
let kernels: Kernels;

function abort(): never {
  throw new Error("a kernel aborted");
}

/** A browser says nothing when a worker is killed, but it does release the worker's locks. */
function holdLockForLife(): Promise<string> {
  const name = `tilesim ${crypto.randomUUID()}`;
  return new Promise((held, refused) => navigator.locks.request(name, () => new Promise(() => held(name))).catch(refused));
}

async function handle(message: Welcome | Assignment): Promise<Reply> {
  if ("module" in message) {
    memory = message.memory;
    kernels = (await WebAssembly.instantiate(message.module, { env: { memory, abort } })).exports as unknown as Kernels;
    return { lock: nodePort ? undefined : await holdLockForLife().catch(() => undefined) };
  }
  // Growing by nothing makes this thread see what other threads have grown.
  memory.grow(0);
  const runTask = taskRunner(kernels, memory, message);
  while (runTask());
  return {};
}

port.addEventListener("message", async ({ data }) => {
  port.postMessage(await handle(data).catch((error: unknown) => ({ error: String(error) })));
});
