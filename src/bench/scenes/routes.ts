import { TIME_AND_MEMORY } from "../figures.js";
import { digAndBuild, longWalls, PORTALS, TILES_DUG, WALL_LENGTH } from "../inputs/edits.js";
import { caveMap, roomMap, terrainMap, weightedMap } from "../inputs/maps.js";
import { type CourseMaker, mapFile, scenarioRows, seeded, withPortals } from "../routes/courses.js";
import { buildsAhead, type RouteWorkload, setUpRoutes, type Way } from "../routes/workload.js";
import type { Scene } from "../scene.js";

export type RouteScene = Scene<RouteWorkload>;

function routeScene(name: string, about: string, { options, lay }: CourseMaker, way: Way = {}): RouteScene {
  return {
    name,
    about,
    item: way.call === "flowField" ? "field" : "route",
    options,
    measures: [...TIME_AND_MEMORY, "expansions", ...(buildsAhead(way) ? ["preparedMemory"] : [])],
    setUp: async (context) => setUpRoutes(context.engine, await lay(context, context.onWarning), way),
  };
}

const onRequest = (scene: RouteScene): RouteScene => ({ ...scene, onRequest: true });

const FOUR = { moves: 4 } as const;
const EIGHT = { moves: 8 } as const;
const PREPARED = { prepared: true };
const APPROXIMATE = { approximate: true };
const AFTER_EDITS = `prepared, then ${TILES_DUG} tiles opened and ${TILES_DUG} closed`;

const weighted = seeded(weightedMap, 64, FOUR);
const torus = seeded(weightedMap, 64, { ...FOUR, wrap: "both" });
const terrain8 = seeded(terrainMap, 64, EIGHT);
const terrain4 = seeded(terrainMap, 64, FOUR);
const terrainHex = seeded(terrainMap, 64, { hex: "odd-r" });
const walled = seeded(terrainMap, 64, EIGHT, longWalls);
const [rooms, caves] = [roomMap, caveMap].map((generate) => ({
  eight: seeded(generate, 200, EIGHT),
  four: seeded(generate, 1000, FOUR),
  edited: seeded(generate, 200, EIGHT, digAndBuild),
}));

/** The scenes that `--map` compares. The first gives the exact answers. */
export const MAP_WAYS: Readonly<Record<string, Way>> = { map: {}, "map-approximate": APPROXIMATE, "map-prepared": PREPARED };

export const ROUTE_SCENES = {
  terrain8: routeScene("terrain-8", "routes with 8 moves on rolling terrain, 30% of it blocked, costs from 1 to 8", terrain8),
  terrain4: routeScene("terrain-4", "the same with 4 moves", terrain4),
  terrainHex: routeScene("terrain-hex", "the same on hexes", terrainHex),
  terrainPrepared8: onRequest(routeScene("terrain-8-prepared", "the same with 8 moves, after prepare()", terrain8, PREPARED)),
  terrainPrepared4: onRequest(routeScene("terrain-4-prepared", "the same with 4 moves, after prepare()", terrain4, PREPARED)),
  terrainApproximate: routeScene("terrain-approximate", "the same with 8 moves, approximate", terrain8, APPROXIMATE),
  terrainWalled: onRequest(routeScene("terrain-walled", `the same, then crossed by walls of ${WALL_LENGTH} tiles`, walled, APPROXIMATE)),
  terrainPortals: onRequest(routeScene("terrain-portals", `exact routes with 8 moves and ${PORTALS} portals`, withPortals(terrain8))),
  terrainField: routeScene("terrain-field", "flow fields over that terrain, 8 moves", seeded(terrainMap, 4, EIGHT), { call: "flowField" }),
  weighted: routeScene("routes", "routes with 4 moves on speckle: each tile blocks (30%) or costs 1 to 8 by itself", weighted),
  prepared: routeScene("routes-prepared", "the same after prepare()", weighted, PREPARED),
  approximate: onRequest(routeScene("routes-approximate", "the same, unprepared and approximate", weighted, APPROXIMATE)),
  torus: routeScene("routes-torus", "the same, exact, on a map that wraps both ways", torus),
  batch: routeScene("routes-batch", "the same, unprepared, in one findRoutes call", weighted, { call: "findRoutes" }),
  rooms: routeScene("rooms", "routes through rooms, 8 moves, unprepared", rooms.eight),
  roomsApproximate: onRequest(routeScene("rooms-approximate", "the same, approximate", rooms.eight, APPROXIMATE)),
  rooms8: routeScene("rooms-8", "the same, prepared", rooms.eight, PREPARED),
  rooms4: routeScene("rooms-4", "the same with 4 moves, prepared", rooms.four, PREPARED),
  roomsEdited: onRequest(routeScene("rooms-edited", `the same with 8 moves, ${AFTER_EDITS}`, rooms.edited, PREPARED)),
  caves: routeScene("caves", "routes through caves, 8 moves, unprepared", caves.eight),
  cavesApproximate: onRequest(routeScene("caves-approximate", "the same, approximate", caves.eight, APPROXIMATE)),
  caves8: routeScene("caves-8", "the same, prepared", caves.eight, PREPARED),
  caves4: routeScene("caves-4", "the same with 4 moves, prepared", caves.four, PREPARED),
  cavesEdited: onRequest(routeScene("caves-edited", `the same with 8 moves, ${AFTER_EDITS}`, caves.edited, PREPARED)),
  map: routeScene("map", "seeded trips on a map file of any format, unprepared", mapFile()),
  mapApproximate: routeScene("map-approximate", "the same, approximate", mapFile(), APPROXIMATE),
  mapPrepared: routeScene("map-prepared", "the same, prepared", mapFile(), PREPARED),
  mapEdited: routeScene("map-edited", `the same, ${AFTER_EDITS}`, mapFile(digAndBuild), PREPARED),
  scenario: routeScene("scenario", "the rows of a Moving AI scenario file, 8 moves, unprepared", scenarioRows(EIGHT)),
  scenario8: routeScene("scenario-8", "the same rows, 8 moves, prepared", scenarioRows(EIGHT), PREPARED),
  scenario4: routeScene("scenario-4", "the same rows, 4 moves, prepared", scenarioRows(FOUR), PREPARED),
};
