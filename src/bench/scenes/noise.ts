import { NoiseField } from "../../index.js";
import { type Scene, TIME_AND_MEMORY, type Workload } from "../scene.js";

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
    open(engine, { size, seed }) {
      const field = new NoiseField(engine, { width: size, height: size });
      const run = async (): Promise<number> => {
        await field.fill({ seed, featureSize: FEATURE_SIZE, octaves });
        return size * size;
      };
      return { field, octaves, run };
    },
  };
}

export const noise = noiseScene("noise", 1);
export const noiseOctaves = noiseScene("noise-octaves", 4);
