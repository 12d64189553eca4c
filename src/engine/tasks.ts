// What the calling thread and the workers have in common: the messages, and claiming a job's tasks.
import type { Kernels } from "./generated/kernels.js";

/** Work split into tasks that may run in any order, on any thread, as `kernel(task, thread, ...args)`. */
export interface Job {
  kernel: keyof Kernels;
  tasks: number;
  args: readonly number[];
  /** Use no more threads than this, the calling one included. Threads are numbered from 0. */
  threads?: number;
}

/** `counter` points at the number of the next unclaimed task. */
export interface Assignment extends Job {
  counter: number;
  thread: number;
}

export interface Welcome {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

export interface Reply {
  error?: string;
  /** A Web Lock that the worker holds for as long as it lives. */
  lock?: string;
}

/** Returns a function that claims and runs one task, and says whether there was one. */
export function taskRunner(
  kernels: Kernels,
  memory: WebAssembly.Memory,
  { kernel, tasks, args, counter, thread }: Assignment,
): () => boolean {
  const next = new Int32Array(memory.buffer, counter, 1);
  const run = kernels[kernel] as unknown as (...args: number[]) => void;
  return () => {
    const task = Atomics.add(next, 0, 1);
    if (task < tasks) run(task, thread, ...args);
    return task < tasks;
  };
}
