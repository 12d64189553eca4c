// The two uniform lines again, over a folder of Moving AI scenario files.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { systemError } from "../src/node/files.js";
import { fileError } from "../src/support/errors.js";
import { jobFor, type Line, UNIFORM_TARGETS } from "./lineup.js";

/** The targets are set on game and room maps. The street maps (Berlin_0_256), mazes and random maps are known by their names. */
const OTHER_SETS = /^(maze\d+-|random\d+-|[A-Za-z]+_\d_(256|512|1024)\.)/;
/** Jump point search takes milliseconds a route, so it gets fewer rows. */
const ROWS = { 8: 100, 4: 1000 };

function scenarioFiles(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /\.scen$/i.test(name));
    return names.sort().map((name) => join(folder, name));
  } catch (error) {
    throw systemError("read", folder, error);
  }
}

export function movingAiLines(folder: string): Line[] {
  const files = scenarioFiles(folder);
  if (files.length === 0) throw fileError(folder, undefined, "it has no .scen file. Give a folder of Moving AI maps with their scenarios.");
  const entriesFor = (moves: 4 | 8): Line["entries"] =>
    files.map((file) => ({
      label: basename(file).replace(/(\.map)?\.scen$/i, ""),
      aside: OTHER_SETS.test(basename(file)),
      job: jobFor(`scenario-${moves}`, undefined, { file, routes: ROWS[moves] }),
    }));
  return [
    { title: "Moving AI maps, 8 moves, prepared", rival: "jumpPoints", target: UNIFORM_TARGETS.eightMoves, entries: entriesFor(8) },
    { title: "Moving AI maps, 4 moves, prepared", rival: "l1", target: UNIFORM_TARGETS.fourMoves, entries: entriesFor(4) },
  ];
}
