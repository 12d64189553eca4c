import type { Command } from "commander";
import { createEngine, type Engine, type Point, TilesimError } from "../../index.js";
import { checkScenarioFile } from "../../maps/node/check.js";
import { type LoadedMap, loadMap } from "../../maps/node/load.js";
import type { MapOptions } from "../../maps/node/options.js";
import { scenarioText } from "../../maps/node/scenario-files.js";
import { describePlaces, findTrip, placeOn, type Trip } from "../../maps/node/trip.js";
import { checkWritable, readBytes, writeFile } from "../../node/files.js";
import { drawRoute } from "../../reports/route/picture.js";
import { formatSummary } from "../../reports/route/summary.js";
import { counted } from "../../support/format.js";
import { addMapFlags, mapOptionsOf } from "../route/map-flags.js";
import { examples, point, threadsOption } from "../shared/flags.js";
import { EXIT_CHECK_FAILED, print, printJson, printWarning } from "../shared/output.js";
import { withProgress } from "../shared/progress.js";

interface RouteFlags extends MapOptions {
  from?: Point | string;
  to?: Point | string;
  out?: string;
  map?: string;
  prepare?: boolean;
  approximate?: boolean;
  threads: number;
  json?: boolean;
}

const badFlags = (problem: string): TilesimError => new TilesimError("INVALID_ARGUMENT", problem);

const place = (text: string): Point | string => (/^\s*\d[\d\s.]*,/.test(text) ? point(text) : text);

const letterAt = ({ letters, map }: LoadedMap, { x, y }: Point): string | undefined =>
  letters && String.fromCharCode(letters[y * map.width + x]);

const isBlocked = ({ grid }: LoadedMap, { x, y }: Point): boolean => grid.costs[y * grid.width + x] === 0;

function tripText(loaded: LoadedMap, { from, to, cost, tiles }: Trip): string {
  if (cost !== null) return `From ${from.x},${from.y} to ${to.x},${to.y}: cost ${cost.toFixed(3)}, ${counted(tiles.length - 1, "step")}`;
  const [start, goal] = [from, to].map((end) => {
    const letter = letterAt(loaded, end);
    const ground = isBlocked(loaded, end) ? "blocked" : "open";
    return `${end.x},${end.y} (${letter ? `"${letter}"` : ground})`;
  });
  const { unitSize } = loaded;
  const unit = unitSize > 1 ? ` for a unit of ${unitSize}×${unitSize}, which also covers tiles to the right and below` : "";
  return `No route from ${start} to ${goal}${unit}`;
}

function showRoute(engine: Engine, file: string, bytes: Uint8Array, flags: RouteFlags): void {
  const { out, json } = flags;
  if (flags.map !== undefined) throw badFlags(`--map goes with a scenario file, and ${file} is a map itself.`);
  const loaded = loadMap(file, mapOptionsOf(flags), bytes);
  const { map, grid, letters } = loaded;
  for (const warning of loaded.warnings) printWarning(warning);
  if (flags.from === undefined || flags.to === undefined) {
    throw badFlags(`${file} is a map, so give both --from x,y and --to x,y, or name a .scen file instead. ${describePlaces(map)}`);
  }
  const [from, to] = [placeOn(map, "--from", flags.from), placeOn(map, "--to", flags.to)];
  if (out !== undefined) checkWritable(out, [file]);
  const letter = letterAt(loaded, from) ?? "";
  if (/[T@O]/i.test(letter)) printWarning(`--from is on "${letter}", so the search stays inside that obstacle.`);
  else if (!letters && isBlocked(loaded, from)) printWarning("--from is on a blocked tile, which a route may leave but not enter.");
  const { origin } = map;
  if (origin.x !== 0 || origin.y !== 0) printWarning(`${file} is an infinite map, and 0,0 here is the editor's ${origin.x},${origin.y}.`);

  const trip = findTrip(engine, loaded, from, to, { approximate: flags.approximate });
  if (out !== undefined) writeFile(out, drawRoute({ ...grid, letters }, trip, loaded.unitSize));
  if (trip.cost === null) process.exitCode = EXIT_CHECK_FAILED;
  if (json) printJson(trip);
  else print(tripText(loaded, trip) + (out === undefined ? "" : `\nWrote ${out}`));
}

async function checkScenarios(engine: Engine, file: string, text: string, flags: RouteFlags): Promise<void> {
  const { from, to, out, prepare, approximate } = flags;
  if ((from ?? to ?? out) !== undefined) throw badFlags(`--from, --to and --out go with a map, and ${file} is a scenario file.`);
  const options = { mapFile: flags.map, map: mapOptionsOf(flags), prepare, approximate, onWarning: printWarning };
  const summary = await withProgress("Routing", (onProgress) => checkScenarioFile(engine, file, text, { ...options, onProgress }));
  if (flags.json) printJson(summary);
  else print(formatSummary(summary));
  if (summary.mismatches > 0) process.exitCode = EXIT_CHECK_FAILED;
}

async function route(file: string, flags: RouteFlags): Promise<void> {
  const bytes = readBytes(file);
  const scenarios = scenarioText(file, bytes);
  const engine = await createEngine({ threads: flags.threads });
  try {
    if (scenarios === undefined) showRoute(engine, file, bytes, flags);
    else await checkScenarios(engine, file, scenarios, flags);
  } finally {
    engine.dispose();
  }
}

export function addRouteCommand(parent: Command): void {
  const command = parent
    .command("route")
    .description("find and draw one route on a map, or check every row of a scenario file")
    .argument("<file>", "a Tiled, LDtk, PNG, CSV or Moving AI map with --from and --to, or a .scen file")
    .option("--from <x,y>", "where the route starts: a tile, or the name of an object", place)
    .option("--to <x,y>", "where the route ends, likewise", place)
    .option("--out <file>", "draw the route as a PNG picture");
  addMapFlags(command)
    .option("--approximate", "accept routes near the cheapest, which are faster to find")
    .option("--map <file>", "the scenarios' map, if it is not where the rows say or beside them")
    .option("--prepare", "prepare the map for a dynamic scenario too")
    .option("--no-prepare", "run the scenarios without preparing the map")
    .addOption(threadsOption())
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      `${examples(
        "tilesim route samples/maps/island.tmx --from camp --to tower --out route.png",
        'tilesim route heights.png --costs "30%=0,50%=1,20%=5" --from 10,10 --to 900,700',
        "tilesim route samples/movingai/harbour.map --from 2,2 --to 45,27 --moves 4",
        "tilesim route samples/movingai/harbour.map.scen",
      )}\n\nExits with 1 when a row does not match, or when there is no route.`,
    )
    .action(route);
}
