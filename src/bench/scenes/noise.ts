import { NoiseField } from "../../index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import type { Scene, Workload } from "../scene.js";

export const FEATURE_SIZE = 32;

export interface NoiseWorkload extends Workload {
  readonly field: NoiseField;
  readonly octaves: number;
}

function noiseScene(name: string, octaves: number): Scene<NoiseWorkload> {
  return {
    name,
    about: `fill a field with ${octaves === 1 ? "1 octave" : `${octaves} octaves`} of seamless noise, ${FEATURE_SIZE} tiles per feature`,
    item: "tile",
    options: ["size", "seed"],
    measures: TIME_AND_MEMORY,
    setUp({ engine, size, seed }) {
      const field = new NoiseField(engine, { width: size, height: size });
      return { field, octaves, items: size * size, round: () => field.fill({ seed, featureSize: FEATURE_SIZE, octaves }) };
    },
  };
}

export const noise = noiseScene("noise", 1);
export const noiseOctaves = noiseScene("noise-octaves", 4);
