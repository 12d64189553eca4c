// Times a workload in turns with a fixed loop. A slow or busy machine slows both, so their ratio travels where a time does not.
import { median } from "../support/statistics.js";
import type { Contender } from "./scene.js";

const SLICE_MILLISECONDS = 30;
const SLICES = 7;
/** With this many, one stall of the machine cannot set the median. */
const FEWEST_SLICES = 3;
/** V8 goes on optimising a game's turn for about this long. */
const WARM_UP_MILLISECONDS = 300;
/** A long round is steady by itself, and is not repeated past this. */
const PATIENCE_MILLISECONDS = 2000;
const LONGEST_CALIBRATION_MILLISECONDS = 200;
const CALIBRATION_STEPS = 2 ** 16;
const CALIBRATION_WORDS = 2 ** 16;

export interface Round {
  readonly items: number;
  readonly milliseconds: number;
}

export async function timeRound(contender: Contender): Promise<Round> {
  await contender.before?.();
  const start = performance.now();
  const running = contender.round();
  if (isPromised(running)) await running;
  const elapsed = performance.now() - start;
  return { items: contender.items ?? 1, milliseconds: contender.milliseconds ?? elapsed };
}

/** Nanoseconds per item, over whole rounds that last at least this long together. */
async function timeSlice(contender: Contender, atLeast: number, onRound?: () => void): Promise<number> {
  // A quick round after a slow `before` would otherwise be repeated for hours.
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  let items = 0;
  let milliseconds = 0;
  do {
    const round = await timeRound(contender);
    items += round.items;
    milliseconds += round.milliseconds;
    onRound?.();
  } while (milliseconds < atLeast && performance.now() < deadline);
  return (milliseconds * 1e6) / (items || 1);
}

/**
 * One step is a xorshift, a read and a write at a random place in 256 KiB.
 * Stored budgets are multiples of this step, so it must never change.
 */
function calibrationLoop(): Contender {
  const table = new Int32Array(CALIBRATION_WORDS).fill(1);
  return {
    items: CALIBRATION_STEPS,
    round() {
      let word = table[0] | 1;
      for (let step = 0; step < CALIBRATION_STEPS; step++) {
        word ^= word << 13;
        word ^= word >>> 17;
        word ^= word << 5;
        table[word & (CALIBRATION_WORDS - 1)] += word;
      }
    },
  };
}

/** The median time per item, in nanoseconds and in steps of the calibration loop. `alreadyRun` milliseconds count as warm-up. */
export async function timeCalibrated(
  contender: Contender,
  alreadyRun = 0,
  onRound?: () => void,
): Promise<{ nanoseconds: number; relativeTime: number }> {
  onRound?.();
  if (alreadyRun < WARM_UP_MILLISECONDS) await timeSlice(contender, WARM_UP_MILLISECONDS - alreadyRun, onRound);
  const calibration = calibrationLoop();
  await timeSlice(calibration, SLICE_MILLISECONDS);
  const times: number[] = [];
  const ratios: number[] = [];
  const began = performance.now();
  const fewest = FEWEST_SLICES * alreadyRun < PATIENCE_MILLISECONDS ? FEWEST_SLICES : 1;
  while (times.length < fewest || (times.length < SLICES && performance.now() - began < PATIENCE_MILLISECONDS)) {
    const start = performance.now();
    const time = await timeSlice(contender, SLICE_MILLISECONDS, onRound);
    // Slices of like length lose a like share of their time to other processes.
    const step = await timeSlice(calibration, Math.min(performance.now() - start, LONGEST_CALIBRATION_MILLISECONDS));
    times.push(time);
    ratios.push(time / step);
  }
  return { nanoseconds: median(times), relativeTime: median(ratios) };
}

/** Another library's promise counts too. */
export function isPromised(value: unknown): boolean {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}
