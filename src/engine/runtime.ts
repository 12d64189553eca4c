import { Pacer, type WorkOptions } from "../support/pacer.js";
import { Allocator } from "./allocator.js";
import type { Kernels } from "./generated/kernels.js";
import { CANCELLED, type Job, taskRunner } from "./tasks.js";
import type { Thread } from "./thread.js";

/** What stands behind an Engine: the kernels, their memory and the threads that share it. */
export class Runtime {
  readonly allocator: Allocator;
  readonly leases = new Set<{ checkIdle(): void; release(): void }>();

  constructor(
    readonly kernels: Kernels,
    readonly memory: WebAssembly.Memory,
    readonly memoryLimit: number,
    readonly workers: Thread[],
  ) {
    this.allocator = new Allocator(memory, kernels.HEAP_BASE.value, memoryLimit, kernels.zeroBytes);
  }

  get threads(): number {
    return 1 + this.workers.filter((worker) => worker.alive).length;
  }

  /** Settles only once no thread touches the job's memory any more, however it ends. */
  async run(job: Job, options: WorkOptions): Promise<void> {
    const pacer = new Pacer(options);
    const counter = this.allocator.allocate(Int32Array.BYTES_PER_ELEMENT);
    const next = new Int32Array(this.memory.buffer, counter, 1);
    const failures: unknown[] = [];
    const cancel = (error: unknown): void => {
      failures.push(error);
      Atomics.store(next, 0, CANCELLED);
    };
    // The calling thread may have run out of tasks while a worker is still in a long one.
    const abort = (): void => cancel(options.signal?.reason);
    options.signal?.addEventListener("abort", abort);
    const helping = this.workers
      .filter((worker) => worker.alive)
      .slice(0, Math.max(0, Math.min(job.tasks, job.threads ?? job.tasks) - 1))
      .map((worker, index) => worker.request({ ...job, counter, thread: index + 1 }).catch(cancel));
    try {
      const runTask = taskRunner(this.kernels, this.memory, { ...job, counter, thread: 0 });
      while (runTask()) {
        if (pacer.due) await pacer.report((Math.min(Atomics.load(next, 0), job.tasks) - 1) / job.tasks);
      }
    } catch (error) {
      cancel(error);
    }
    await Promise.all(helping);
    options.signal?.removeEventListener("abort", abort);
    this.allocator.free(counter, next.byteLength);
    if (failures.length > 0) throw failures[0];
    await pacer.report(1);
  }
}
