// Finds one route on a map, and reports it.
import { type Engine, Grid, type Point, TilesimError } from "../../index.js";
import { gridOptions, parseMap } from "../../movingai/index.js";
import { checkWritable, writeFile } from "../../node/files.js";
import { counted } from "../../support/format.js";
import { EXIT_CHECK_FAILED, print, printJson, printWarning } from "../shared/output.js";
import { drawRoute } from "./picture.js";

interface SingleFlags {
  from: Point;
  to: Point;
  out?: string;
  json?: boolean;
}

export function showRoute(engine: Engine, file: string, text: string, { from, to, out, json }: SingleFlags): void {
  const map = parseMap(text, { file });
  const { width, height, letters } = map;
  for (const [flag, { x, y }] of Object.entries({ from, to })) {
    if (x < width && y < height) continue;
    throw new TilesimError(
      "INVALID_ARGUMENT",
      `--${flag} ${x},${y} is off ${file}, whose tiles run from 0,0 to ${width - 1},${height - 1}.`,
    );
  }
  if (out !== undefined) checkWritable(out, [file]);
  const letterAt = ({ x, y }: Point): string => letters[y * width + x];
  if ("T@O".includes(letterAt(from))) printWarning(`--from is on "${letterAt(from)}", so the search stays inside that obstacle.`);

  const route = new Grid(engine, gridOptions(map, from)).findRoute(from, to);
  const tiles = Array.from(route?.tiles ?? [], (tile) => ({ x: tile % width, y: Math.floor(tile / width) }));
  if (out !== undefined) writeFile(out, drawRoute(map, tiles, from, to));
  if (!route) process.exitCode = EXIT_CHECK_FAILED;

  if (json) {
    printJson({ from, to, cost: route?.cost ?? null, tiles });
    return;
  }
  if (route) print(`From ${from.x},${from.y} to ${to.x},${to.y}: cost ${route.cost.toFixed(3)}, ${counted(tiles.length - 1, "step")}`);
  else print(`No route from ${from.x},${from.y} ("${letterAt(from)}") to ${to.x},${to.y} ("${letterAt(to)}")`);
  if (out !== undefined) print(`Wrote ${out}`);
}
