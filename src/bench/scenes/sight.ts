import { type Point, Sight } from "../../index.js";
import { TIME_AND_MEMORY } from "../figures.js";
import { type CostMap, caveMap, roomMap } from "../inputs/maps.js";
import { type CourseMaker, mapFile, seeded } from "../routes/courses.js";
import type { Scene, Workload } from "../scene.js";

export const SIGHT_RADIUS = 20;
/** The square round a viewer, which holds all that it can see. */
export const MOST_SEEN = (2 * SIGHT_RADIUS + 1) ** 2;
const VIEWERS = 1000;

export interface SightWorkload extends Workload {
  readonly map: CostMap;
  readonly viewers: readonly Point[];
  readonly sight: Sight;
}

/** Blocked tiles are opaque, and the viewers stand where the course's trips start. */
function sightScene(name: string, about: string, { options, lay }: CourseMaker): Scene<SightWorkload> {
  return {
    name,
    about,
    item: "view",
    options: options.filter((option) => option !== "routes"),
    measures: TIME_AND_MEMORY,
    async setUp(context) {
      const { map, rules, trips } = await lay({ ...context, routes: VIEWERS }, context.onWarning);
      const { width, height, costs } = map;
      const sight = new Sight(context.engine, {
        width,
        height,
        opaque: costs.map((cost) => (cost === 0 ? 1 : 0)),
        wrap: rules.wrap,
        hex: rules.hex,
      });
      const viewers = trips.map(({ from }) => from);
      const seen = new Uint32Array(MOST_SEEN);
      const round = (): void => {
        for (const viewer of viewers) sight.fieldOfViewInto(viewer, SIGHT_RADIUS, seen);
      };
      return { map, viewers, sight, round, items: viewers.length };
    },
  };
}

export const SIGHT_SCENES = [
  sightScene("rooms-sight", `fields of view of radius ${SIGHT_RADIUS} in rooms`, seeded(roomMap, VIEWERS, {})),
  sightScene("caves-sight", "the same in caves", seeded(caveMap, VIEWERS, {})),
  sightScene("map-sight", "the same on a map file, whose blocked tiles are opaque", mapFile()),
];
