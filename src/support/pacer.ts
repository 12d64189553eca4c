import { checkFunction, invalidArgument } from "./checks.js";

/** What every long piece of work accepts. */
export interface WorkOptions {
  /** Called now and then with the fraction done, which never falls and ends on 1. */
  onProgress?: (fraction: number) => void;
  /** Stops the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export const WORK_OPTIONS = ["onProgress", "signal"] as const;

/** Under one frame at 60 Hz. */
const SLICE_MILLISECONDS = 12;

function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") return void setImmediate(resolve);
    // A browser's setTimeout waits 4 ms when nested, and a second in a hidden tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** Shared, so that many short pieces of work in a row yield too. It decides when to pause, never a result. */
let lastPause = 0;

/** Reports the progress of long work, keeps the event loop alive during it, and stops it on request. */
export class Pacer {
  readonly #options: WorkOptions;

  constructor(options: WorkOptions) {
    const { onProgress, signal } = options;
    if (onProgress !== undefined) checkFunction("onProgress", onProgress);
    if (signal !== undefined && !signal?.throwIfAborted) throw invalidArgument("signal", "an AbortSignal", signal);
    signal?.throwIfAborted();
    this.#options = options;
  }

  /** Whether the event loop has waited long enough. Cheaper to ask than `report`. */
  get due(): boolean {
    return performance.now() - lastPause > SLICE_MILLISECONDS;
  }

  async report(fraction: number): Promise<void> {
    this.#options.onProgress?.(fraction);
    if (this.due) {
      await nextTask();
      lastPause = performance.now();
    }
    this.#options.signal?.throwIfAborted();
  }

  /** Options for a part of the work that spans this range of the whole. */
  part(from: number, to: number): WorkOptions {
    const { onProgress, signal } = this.#options;
    return { signal, onProgress: (fraction) => onProgress?.(fraction === 1 ? to : from + fraction * (to - from)) };
  }
}
