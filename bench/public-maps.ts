// The maps that the rows for uniform costs run on: a folder of Moving AI maps, or seeded ones in their place.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { systemError } from "../src/node/files.js";
import { fileError } from "../src/support/errors.js";

export interface PublicMap {
  readonly name: string;
  /** The `.map` file. Its scenario file has the same name with `.scen` after it. */
  readonly file: string;
  /** The Moving AI sets of mazes and of random maps are known by their names. The rest are game, room and street maps. */
  readonly isArtificial: boolean;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    throw systemError("read", folder, error);
  }
}

export function publicMapsIn(folder: string): PublicMap[] {
  const names = namesIn(folder).filter((name) => name.endsWith(".map"));
  if (names.length === 0) throw fileError(folder, undefined, "it has no .map file. Give a folder of Moving AI maps with their scenarios.");
  return names.map((name) => ({ name: basename(name, ".map"), file: join(folder, name), isArtificial: /^(maze|random)\d+-/.test(name) }));
}
