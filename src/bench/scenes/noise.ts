import { NoiseField, type Point } from "../../index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import type { Scene, Workload } from "../scene.js";

export const FEATURE_SIZE = 32;
/** Where the window of endless noise lies. */
export const ORIGIN = { x: -1_000_003, y: 70_001 };

export interface NoiseWorkload extends Workload {
  readonly field: NoiseField;
  readonly octaves: number;
  readonly wraps: boolean;
}

function noiseScene(name: string, octaves: number, origin?: Point): Scene<NoiseWorkload> {
  const layers = octaves === 1 ? "1 octave" : `${octaves} octaves`;
  return {
    name,
    about: `fill a field with ${layers} of ${origin ? "endless" : "seamless"} noise, ${FEATURE_SIZE} tiles per feature`,
    item: "tile",
    options: ["size", "seed"],
    measures: TIME_AND_MEMORY,
    setUp({ engine, size, seed }) {
      const field = new NoiseField(engine, { width: size, height: size });
      return {
        field,
        octaves,
        wraps: !origin,
        items: size * size,
        round: () => field.fill({ seed, featureSize: FEATURE_SIZE, octaves, origin }),
      };
    },
  };
}

export const noise = noiseScene("noise", 1);
export const noiseOctaves = noiseScene("noise-octaves", 4);
export const endlessNoise = noiseScene("noise-endless", 1, ORIGIN);
export const endlessOctaves = noiseScene("noise-endless-octaves", 4, ORIGIN);
