import type { Engine } from "../../index.js";
import { formatBytes, formatDuration } from "../../support/format.js";
import { formatTable } from "../table.js";

export interface Phase {
  name: string;
  milliseconds: number;
  /** Engine memory in use as the phase ended. */
  usedBytes: number;
  /** The most engine memory in use at once, up to the end of the phase. */
  peakBytes: number;
  /** The resident memory of the whole process as the phase ended. */
  processBytes: number;
}

/** Times one phase after another. */
export class Phases {
  readonly finished: Phase[] = [];
  #running: { name: string; start: number } | undefined;

  constructor(readonly engine: Engine) {}

  begin(name: string): void {
    this.end();
    this.#running = { name, start: performance.now() };
  }

  end(): void {
    if (!this.#running) return;
    const milliseconds = performance.now() - this.#running.start;
    const { used, peak } = this.engine.memory;
    this.finished.push({
      name: this.#running.name,
      milliseconds,
      usedBytes: used,
      peakBytes: peak,
      processBytes: process.memoryUsage.rss(),
    });
    this.#running = undefined;
  }
}

export function formatPhases(phases: readonly Phase[]): string {
  const rows = phases.map(({ name, milliseconds, usedBytes, peakBytes, processBytes }) => [
    name,
    formatDuration(milliseconds),
    ...[usedBytes, peakBytes, processBytes].map(formatBytes),
  ]);
  return formatTable(["phase", "time", "engine memory", "engine peak", "process"], rows);
}
