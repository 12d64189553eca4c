// The grids of a loaded map: one for each terrain of a Moving AI map, and one for any other.
import { type Engine, Grid } from "../../index.js";
import { GROUND, terrainOf } from "../../movingai/map.js";
import type { Terrains } from "../../movingai/run.js";
import { gridOptions } from "../costs.js";
import type { LoadedMap } from "./load.js";

export function terrainsOf(engine: Engine, { grid: options, map, letters, unitSize }: LoadedMap): Terrains {
  return {
    at: ({ x, y }) => (letters ? terrainOf(String.fromCharCode(letters[y * map.width + x])) : GROUND),
    open(terrain) {
      const table = [...terrain].map((letter) => `${letter}=1`).join();
      const { costs } = terrain === GROUND ? options : gridOptions(map, { costs: `${table},*=0` });
      const ground = new Grid(engine, { ...options, costs });
      const grid = unitSize > 1 ? ground.derive({ size: unitSize }) : ground;
      const dispose = (): void => {
        grid.dispose();
        ground.dispose();
      };
      return { grid, dispose };
    },
  };
}
