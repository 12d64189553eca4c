import { mkdirSync } from "node:fs";
import { systemError } from "../../node/files.js";
import { fileError } from "../../support/errors.js";

/** Makes a folder for output, unless it is there already. */
export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") throw fileError(path, undefined, "it is a file, and a folder is needed.");
    throw systemError("write", path, error);
  }
}
