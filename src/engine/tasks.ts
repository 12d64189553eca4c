// What the calling thread and the workers have in common: the messages, and claiming a job's tasks.
import type { Kernels } from "./generated/kernels.js";

/** Put in a job's counter, this ends it without waiting for tasks that have paused. */
export const CANCELLED = 2 ** 30;

/** Work split into tasks that may run in any order, on any thread, as `kernel(task, thread, ...args)`. */
export interface Job {
  kernel: keyof Kernels;
  tasks: number;
  args: readonly number[];
  /** Use no more threads than this, the calling one included. Threads are numbered from 0. */
  threads?: number;
  /** The kernel returns true to pause a long task, and the same thread then calls it again. */
  pauses?: boolean;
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

/** Returns a function that runs one task, up to its end or its next pause, and says whether there was one. */
export function taskRunner(
  kernels: Kernels,
  memory: WebAssembly.Memory,
  { kernel, tasks, args, pauses, counter, thread }: Assignment,
): () => boolean {
  const next = new Int32Array(memory.buffer, counter, 1);
  const run = kernels[kernel] as unknown as (...args: number[]) => number | undefined;
  let task = 0;
  let paused = false;
  return () => {
    if (!paused || Atomics.load(next, 0) >= CANCELLED) task = Atomics.add(next, 0, 1);
    if (task >= tasks) return false;
    paused = !!(run(task, thread, ...args) && pauses);
    return true;
  };
}
