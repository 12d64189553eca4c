// Times a workload in turns with a fixed loop. A slow or busy machine slows both, so their ratio travels where a time does not.
import { median } from "../support/statistics.js";
import type { Contender, Round } from "./scene.js";

const SLICE_MILLISECONDS = 30;
const SLICES = 7;
/** V8 goes on optimising a game's turn for about this long. */
const WARM_UP_MILLISECONDS = 300;
/** A long round is steady by itself, and is not repeated past this. */
const PATIENCE_MILLISECONDS = 2000;
const LONGEST_CALIBRATION_MILLISECONDS = 200;
const CALIBRATION_STEPS = 2 ** 16;
const CALIBRATION_WORDS = 2 ** 16;

export async function timeRound(contender: Contender): Promise<Round> {
  await contender.before?.();
  const start = performance.now();
  const running = contender.run();
  const done = running instanceof Promise ? await running : running;
  return typeof done === "number" ? { items: done, milliseconds: performance.now() - start } : done;
}

/** Nanoseconds per item, over whole rounds that last at least this long together. */
async function timeSlice(contender: Contender, atLeast: number): Promise<number> {
  let items = 0;
  let milliseconds = 0;
  do {
    const round = await timeRound(contender);
    items += round.items;
    milliseconds += round.milliseconds;
  } while (milliseconds < atLeast);
  return (milliseconds * 1e6) / Math.max(items, 1);
}

/**
 * One step is a xorshift, a read and a write at a random place in 256 KiB.
 * Stored budgets are multiples of this step, so it must never change.
 */
function calibrationLoop(): Contender {
  const table = new Int32Array(CALIBRATION_WORDS).fill(1);
  return {
    run() {
      let word = table[0] | 1;
      for (let step = 0; step < CALIBRATION_STEPS; step++) {
        word ^= word << 13;
        word ^= word >>> 17;
        word ^= word << 5;
        table[word & (CALIBRATION_WORDS - 1)] += word;
      }
      return CALIBRATION_STEPS;
    },
  };
}

/** The median time per item, in nanoseconds and in steps of the calibration loop. `alreadyRun` milliseconds count as warm-up. */
export async function timeCalibrated(contender: Contender, alreadyRun = 0): Promise<{ nanoseconds: number; relativeTime: number }> {
  if (alreadyRun < WARM_UP_MILLISECONDS) await timeSlice(contender, WARM_UP_MILLISECONDS - alreadyRun);
  const calibration = calibrationLoop();
  await timeSlice(calibration, SLICE_MILLISECONDS);
  const times: number[] = [];
  const ratios: number[] = [];
  const began = performance.now();
  while (times.length < SLICES && performance.now() - began < PATIENCE_MILLISECONDS) {
    const start = performance.now();
    const time = await timeSlice(contender, SLICE_MILLISECONDS);
    // Slices of like length lose a like share of their time to other processes.
    const step = await timeSlice(calibration, Math.min(performance.now() - start, LONGEST_CALIBRATION_MILLISECONDS));
    times.push(time);
    ratios.push(time / step);
  }
  return { nanoseconds: median(times), relativeTime: median(ratios) };
}
