import { existsSync, statSync } from "node:fs";
import { HEX_LEVELS, LEVELS, type Level, parseLevel } from "../../games/towers/index.js";
import { readText } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import { didYouMean } from "../../support/spelling.js";

const MAX_BYTES = 4 * 2 ** 20;
const SHIPPED = new Map<string, Level>(Object.entries({ ...LEVELS, ...HEX_LEVELS }));

export const SHIPPED_NAMES = [...SHIPPED.keys()].join(", ");

/** The level in this file or, where there is no such file, the shipped level of this name. */
export function loadLevel(nameOrPath: string): Level {
  const exists = existsSync(nameOrPath);
  const shipped = SHIPPED.get(nameOrPath.toLowerCase());
  if (shipped && (!exists || statSync(nameOrPath).isDirectory())) return shipped;
  if (!exists && /^\w+$/.test(nameOrPath)) {
    const hint = didYouMean(nameOrPath, SHIPPED.keys()) || ` The shipped levels are ${SHIPPED_NAMES}.`;
    throw fileError(nameOrPath, undefined, `there is no such file or shipped level.${hint}`);
  }
  return parseLevel(readText(nameOrPath, MAX_BYTES), { file: nameOrPath });
}
