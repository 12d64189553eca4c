import { AXIS_GROUP_BYTES, NOISE_BLOCK_HEIGHT, NOISE_BLOCK_WIDTH, NOISE_SCRATCH_BYTES } from "../engine/generated/kernels.js";
import type { Lease } from "../engine/lease.js";
import type { Point } from "../support/map.js";
import type { WorkOptions } from "../support/pacer.js";
import { planOctaves, type Recipe } from "./octaves.js";

const TILES_PER_GROUP = 4;
/** Below this many tiles times octaves, waking a worker takes about as long as the work. */
const WORTH_A_THREAD = 2 ** 19;

/** The tiles to fill, and where they lie. */
interface Window {
  width: number;
  height: number;
  origin: Point;
  wrapX: boolean;
  wrapY: boolean;
}

export async function fillNoise(
  lease: Lease,
  values: Float32Array,
  { width, height, origin, wrapX, wrapY }: Window,
  recipe: Recipe,
  options: WorkOptions,
): Promise<void> {
  const { kernels } = lease;
  const [traceX, traceY] = [wrapX, wrapY].map((wraps) => (wraps ? kernels.traceNoiseCircle : kernels.traceNoiseLine));
  const octaves = planOctaves(recipe);
  const threads = values.length * octaves.length < WORTH_A_THREAD ? 1 : lease.threads;
  const columnBytes = Math.ceil(width / TILES_PER_GROUP) * AXIS_GROUP_BYTES;
  const octaveBytes = columnBytes + Math.ceil(height / TILES_PER_GROUP) * AXIS_GROUP_BYTES;
  const axes = lease.allocate(octaves.length * octaveBytes + threads * NOISE_SCRATCH_BYTES);
  try {
    octaves.forEach(({ featureSize, amplitude, columns, rows }, index) => {
      const axis = axes + index * octaveBytes;
      traceX(axis, width, origin.x, featureSize, columns.centreU, columns.centreV, columns.salt, 1);
      traceY(axis + columnBytes, height, origin.y, featureSize, rows.centreU, rows.centreV, rows.salt, amplitude);
    });
    const tasks = Math.ceil(width / NOISE_BLOCK_WIDTH) * Math.ceil(height / NOISE_BLOCK_HEIGHT);
    const args = [values.byteOffset, width, height, axes, octaves.length, axes + octaves.length * octaveBytes];
    await lease.run({ kernel: "fillNoiseBlock", tasks, args, threads }, options);
  } finally {
    lease.free(axes);
  }
}
