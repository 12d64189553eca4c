// Reads a scenario file, and finds the maps that its rows are for.
import { statSync } from "node:fs";
import { dirname, join, win32 } from "node:path";
import { type MovingAiMap, parseMap, parseScenarios, type Scenario } from "../../movingai/index.js";
import { readText } from "../../node/files.js";
import { describe } from "../../support/checks.js";
import { fileError } from "../../support/errors.js";
import { printWarning } from "../shared/output.js";

/** The rows of a scenario file that share a map. */
export interface ScenarioGroup {
  scenarios: Scenario[];
  readMap(): MovingAiMap;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Published rows often name a folder that only their author had. */
function locateMap(file: string, scenario: Scenario, isOnlyMap: boolean): string {
  const path = scenario.map.replaceAll("\\", "/");
  const namesake = isOnlyMap && /\.scen$/i.test(file) ? [file.replace(/(\.map)?\.scen$/i, (_, ending) => ending ?? ".map")] : [];
  const candidates = [join(dirname(file), path), join(dirname(file), win32.basename(path)), ...namesake, path];
  const found = candidates.find(isFile);
  if (found) return found;
  throw fileError(file, scenario.line, `cannot find the map ${describe(scenario.map)}. Put it beside this file, or give --map.`);
}

function groupByMap(scenarios: Scenario[], mapFile?: string): Scenario[][] {
  const groups = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    const key = mapFile ?? scenario.map;
    if (!groups.get(key)?.push(scenario)) groups.set(key, [scenario]);
  }
  return [...groups.values()];
}

/** `mapFile` stands in for every map that the rows name. */
export function groupScenarios(file: string, text: string, mapFile?: string): ScenarioGroup[] {
  const groups = groupByMap(parseScenarios(text, { file }), mapFile);
  if (groups.length === 0) throw fileError(file, undefined, "it has no rows after its version line, so there is nothing to run.");
  return groups.map((scenarios) => {
    const path = mapFile ?? locateMap(file, scenarios[0], groups.length === 1);
    const readMap = (): MovingAiMap => {
      const map = parseMap(readText(path), { file: path });
      const odd = scenarios.find((row) => row.width !== map.width || row.height !== map.height);
      if (odd)
        printWarning(`${file}:${odd.line}: this row is for a ${odd.width}×${odd.height} map, but ${path} is ${map.width}×${map.height}.`);
      return map;
    };
    return { scenarios, readMap };
  });
}
