import type { Command } from "commander";
import { createEngine, type Point, TilesimError } from "../../index.js";
import { readText } from "../../node/files.js";
import { checkScenarioFile } from "../route/check.js";
import { showRoute } from "../route/single.js";
import { examples, point, threadsOption } from "../shared/flags.js";

interface RouteFlags {
  from?: Point;
  to?: Point;
  out?: string;
  map?: string;
  prepare: boolean;
  threads: number;
  json?: boolean;
}

const badFlags = (problem: string): TilesimError => new TilesimError("INVALID_ARGUMENT", problem);

async function route(file: string, flags: RouteFlags): Promise<void> {
  const { from, to, out, map } = flags;
  const text = readText(file);
  const isMap = /^\s*(type|height|width)\b/i.test(text) || (/\.map$/i.test(file) && !/^\s*version\b/i.test(text));
  if (isMap && !(from && to)) throw badFlags(`${file} is a map, so give both --from x,y and --to x,y, or name its .scen file instead.`);
  if (isMap && map !== undefined) throw badFlags(`--map goes with a scenario file, and ${file} is a map itself.`);
  if (!isMap && (from || to || out !== undefined)) throw badFlags(`--from, --to and --out go with a .map file, and ${file} is not one.`);

  const engine = await createEngine({ threads: flags.threads });
  try {
    if (from && to) showRoute(engine, file, text, { ...flags, from, to });
    else await checkScenarioFile(engine, file, text, flags);
  } finally {
    engine.dispose();
  }
}

export function addRouteCommand(parent: Command): void {
  parent
    .command("route")
    .description("check every row of a Moving AI scenario file, or find and draw one route on a map")
    .argument("<file>", "a .scen file, or a .map file with --from and --to")
    .option("--from <x,y>", "where the route starts", point)
    .option("--to <x,y>", "where the route ends", point)
    .option("--out <file>", "draw the route as a PNG picture")
    .option("--map <file>", "the scenarios' map, if it is not where the rows say or beside them")
    .option("--no-prepare", "run the scenarios without preparing the map")
    .addOption(threadsOption())
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      `${examples(
        "tilesim route samples/movingai/harbour.map.scen",
        "tilesim route arena.map.scen --no-prepare --json",
        "tilesim route samples/movingai/harbour.map --from 2,2 --to 45,27 --out route.png",
      )}\n\nExits with 1 when a row does not match, or when there is no route.`,
    )
    .action(route);
}
