import { createNoise2D, createNoise4D } from "simplex-noise";
import { type Point, Random } from "../../src/index.js";

export interface NoisePeer {
  readonly values: Float32Array;
  fill(): void;
}

/** Each octave has half the weight of the last, and all add up to 1. */
const weightOf = (octave: number, octaves: number): number => 2 ** -octave / (2 - 2 ** (1 - octaves));

/** Points round a circle that is `size / featureSize` lattice cells long. */
function circle(size: number, featureSize: number): { cosines: Float64Array; sines: Float64Array } {
  const radius = size / featureSize / (2 * Math.PI);
  const around = (wave: (angle: number) => number): Float64Array =>
    Float64Array.from({ length: size }, (_, i) => radius * wave((2 * Math.PI * i) / size));
  return { cosines: around(Math.cos), sines: around(Math.sin) };
}

/** 4D simplex noise on two circles, one per axis, with the sines worked out beforehand. */
export function simplexTorus(size: number, featureSize: number, octaves: number, seed: string): NoisePeer {
  const random = new Random(seed);
  const noise = createNoise4D(() => random.next());
  const values = new Float32Array(size * size);
  const layers = Array.from({ length: octaves }, (_, i) => ({ weight: weightOf(i, octaves), ...circle(size, featureSize / 2 ** i) }));
  const fill = (): void => {
    values.fill(0);
    for (const { weight, cosines, sines } of layers) {
      for (let y = 0; y < size; y++) {
        const [z, w] = [cosines[y], sines[y]];
        for (let x = 0; x < size; x++) values[y * size + x] += weight * noise(cosines[x], sines[x], z, w);
      }
    }
  };
  return { values, fill };
}

/** A window on a plane needs only two dimensions, which is far less work. */
export function simplexPlane(size: number, featureSize: number, octaves: number, seed: string, origin: Point): NoisePeer {
  const random = new Random(seed);
  const noise = createNoise2D(() => random.next());
  const values = new Float32Array(size * size);
  const fill = (): void => {
    values.fill(0);
    for (let octave = 0; octave < octaves; octave++) {
      const [weight, scale] = [weightOf(octave, octaves), 2 ** octave / featureSize];
      for (let y = 0; y < size; y++) {
        for (let x = 0; x < size; x++) values[y * size + x] += weight * noise((origin.x + x) * scale, (origin.y + y) * scale);
      }
    }
  };
  return { values, fill };
}
