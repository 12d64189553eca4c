import { Grid } from "../../index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import { type ChangingWorld, changingCaves, playChange, type Stretch } from "../inputs/changing-caves.js";
import type { CostMap } from "../inputs/maps.js";
import { routesFor } from "../routes/courses.js";
import { costOf } from "../routes/workload.js";
import type { Scene, Workload } from "../scene.js";

export interface ChangeWorkload extends Workload {
  readonly track: readonly Stretch[];
  /** What each query cost in the last round. */
  readonly costs: readonly number[];
}

const QUERIES = 128;

export const cavesChanging: Scene<ChangeWorkload> = {
  name: "caves-changing",
  about: "routes with 8 moves while caves turn into other caves, three patches before each, edits included",
  item: "route",
  options: ["size", "seed", "routes"],
  measures: [...TIME_AND_MEMORY, "expansions"],
  onRequest: true,
  async setUp({ engine, ...job }) {
    const track = await changingCaves(job.size, routesFor(job, QUERIES), job.seed);
    let expansions = 0;
    const start = (map: CostMap): ChangingWorld => {
      const grid = new Grid(engine, { ...map, moves: 8 });
      return {
        write: (patch) => grid.setCosts(patch, patch.costs),
        routeCost: ({ from, to }) => costOf(grid.findRoute(from, to)),
        dispose() {
          expansions += grid.counters.expansions;
          grid.dispose();
        },
      };
    };
    const workload = {
      track,
      costs: [] as number[],
      items: track.flatMap(({ steps }) => steps).length,
      round: () => Object.assign(workload, playChange(track, start)),
      counters: () => ({ expansions }),
    };
    return workload;
  },
};
