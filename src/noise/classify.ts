import { CLASSIFIER_BYTES } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import { checkNumber, invalidArgument } from "../support/checks.js";
import { Pacer, type WorkOptions } from "../support/pacer.js";

const MAX_CLASSES = 256;
/** Few enough that a first call soon runs optimised code, which V8 swaps in only between calls. */
const TILES_PER_TASK = 2 ** 16;
/** The kernel writes four classes at a time. */
const SPARE_TILES = 3;
const ROUNDING = 1e-6;

/** For each class, the rank at which the next one begins. The last class has no end. */
function cutRanks(shares: readonly number[], tiles: number): number[] {
  if (!Array.isArray(shares) || shares.length > MAX_CLASSES) throw invalidArgument("shares", `up to ${MAX_CLASSES} numbers`, shares);
  let total = 0;
  const cuts = Array.from(shares, (share) => {
    total += checkNumber("Each share", share, 0, 1);
    return Math.round(total * tiles);
  });
  if (Math.abs(total - 1) > ROUNDING) throw invalidArgument("The sum of the shares", "1", total);
  cuts[cuts.length - 1] = 2 ** 32 - 1;
  return cuts;
}

export async function classifyByShare(
  lease: Lease,
  values: Float32Array,
  shares: readonly number[],
  options: WorkOptions,
): Promise<Uint8Array> {
  const pacer = new Pacer(options);
  const ranks = cutRanks(shares, values.length);
  const classifierBytes = CLASSIFIER_BYTES;
  const classifier = lease.allocate(classifierBytes + MAX_CLASSES * Uint32Array.BYTES_PER_ELEMENT + values.length + SPARE_TILES);
  try {
    const cuts = lease.view(Uint32Array, classifier + classifierBytes, MAX_CLASSES);
    const classes = lease.view(Uint8Array, cuts.byteOffset + cuts.byteLength, values.length);
    cuts.set(ranks);
    const args = [classifier, values.byteOffset, values.length, TILES_PER_TASK, cuts.byteOffset, classes.byteOffset];
    const pass = { tasks: Math.ceil(values.length / TILES_PER_TASK), args, threads: 1 };
    await lease.run({ kernel: "measureRange", ...pass }, pacer.part(0, 0.2));
    await lease.run({ kernel: "countLevels", ...pass }, pacer.part(0.2, 0.5));
    lease.kernels.rankLevels(classifier, cuts.byteOffset);
    await lease.run({ kernel: "assignClasses", ...pass }, pacer.part(0.5, 1));
    return classes.slice();
  } finally {
    lease.free(classifier);
  }
}
