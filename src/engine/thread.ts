import { TilesimError } from "../support/errors.js";
import { WORKER_SOURCE } from "./generated/worker-source.js";
import type { Assignment, Reply, Welcome } from "./tasks.js";

/** A browser's `Worker` or Node's, running "tilesim/worker". */
export interface EngineWorker {
  postMessage(message: unknown): void;
  terminate(): unknown;
}

interface NodeWorker extends EngineWorker {
  on(event: string, listener: (detail: Reply) => void): void;
  ref(): void;
  unref(): void;
}

let workerUrl: string | undefined;

export function createDefaultWorker(): EngineWorker {
  const node = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  // The parent's flags, such as a TypeScript loader, would only slow the start.
  if (node) return new node.Worker(WORKER_SOURCE, { eval: true, execArgv: [] });
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return new Worker(workerUrl);
}

/** One worker, which answers requests in the order they were sent. */
export class Thread {
  readonly #worker: EngineWorker;
  readonly #node: NodeWorker | undefined;
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #causeOfDeath: string | undefined;

  constructor(worker: EngineWorker) {
    this.#worker = worker;
    if ("unref" in worker) {
      this.#node = worker as NodeWorker;
      this.#node.on("message", (reply) => this.#answer(reply));
      this.#node.on("error", (error) => this.stop(String(error)));
      this.#node.on("exit", () => this.stop("it exited"));
    } else {
      (worker as Worker).addEventListener("message", ({ data }) => this.#answer(data));
      (worker as Worker).addEventListener("error", ({ message }) => this.stop(message ?? "its script was refused or not found"));
    }
  }

  get alive(): boolean {
    return this.#causeOfDeath === undefined;
  }

  async request(message: Welcome | Assignment): Promise<void> {
    const { error, lock } = await new Promise<Reply>((resolve) => {
      if (!this.alive) return resolve({ error: this.#causeOfDeath });
      this.#worker.postMessage(message);
      this.#waiting.push(resolve);
      this.#node?.ref();
    });
    if (error) throw new TilesimError("WORKER_FAILED", `A worker thread failed: ${error}. Try again, or use threads: 1.`);
    if (lock) navigator.locks.request(lock, () => this.stop("it was terminated"));
  }

  stop(cause: string): void {
    this.#causeOfDeath ??= cause;
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve({ error: cause });
  }

  #answer(reply: Reply): void {
    this.#waiting.shift()?.(reply);
    if (this.#waiting.length === 0) this.#node?.unref();
  }
}
