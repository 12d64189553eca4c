import { Random, type Seed } from "../random/random.js";

export interface Recipe {
  seed: Seed;
  featureSize: number;
  octaves: number;
  gain: number;
  lacunarity: number;
}

/** Where an axis's circle or line lies in its plane of the lattice, and what that plane's hashes are salted with. */
export interface Plane {
  centreU: number;
  centreV: number;
  salt: number;
}

export interface Octave {
  featureSize: number;
  amplitude: number;
  columns: Plane;
  rows: Plane;
}

/** With gradients of (±1, ±1, ±1, ±1), 4D Perlin noise peaks at 2, in the middle of a cell. */
const PERLIN_PEAK = 2;

/** The octaves of a recipe, with amplitudes that keep their sum within [-1, 1]. */
export function planOctaves({ seed, featureSize, octaves, gain, lacunarity }: Recipe): Octave[] {
  const random = new Random(seed);
  const drawPlane = (): Plane => ({ centreU: random.next(), centreV: random.next(), salt: random.int(2 ** 32) });
  const plan: Octave[] = [];
  let peak = 0;
  for (let amplitude = 1; plan.length < octaves; amplitude *= gain, featureSize /= lacunarity) {
    plan.push({ featureSize, amplitude, columns: drawPlane(), rows: drawPlane() });
    peak += amplitude * PERLIN_PEAK;
  }
  for (const octave of plan) octave.amplitude /= peak;
  return plan;
}
