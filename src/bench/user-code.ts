// Loads a user's module, and words its failures so that they name it.
import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createEngine, TilesimError } from "../index.js";
import { systemError } from "../node/files.js";
import { describe } from "../support/checks.js";
import { describeThrown } from "./isolation.js";

/** The seconds that a user's code may take over one step. */
export const DEFAULT_TIMEOUT = 60;

/** An error that fails a check, where others are faults in a flag or a file. */
export function failure(subject: string, problem: string, cause?: unknown): TilesimError {
  return new TilesimError("WORKER_FAILED", `${subject} ${problem}`, { cause });
}

export function isFailure(error: unknown): error is TilesimError {
  return error instanceof TilesimError && error.code === "WORKER_FAILED";
}

/** Whatever the user's code throws inside `work` becomes a failure of `subject`. */
export async function blaming<Result>(subject: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw isFailure(error) && error.message.startsWith(subject) ? error : failure(subject, `threw: ${describeThrown(error)}`, error);
  }
}

/** Call before any work, so that a mistyped path is a bad flag or file. */
export function checkModuleExists(path: string): void {
  try {
    if (statSync(path).isDirectory()) throw new Error("it is a folder");
  } catch (error) {
    throw systemError("read", path, error);
  }
}

function adviceOnLoading(error: unknown): string {
  if (!(error instanceof Error)) return "";
  if ("code" in error && error.code === "ERR_UNKNOWN_FILE_EXTENSION")
    return ". Build it to JavaScript first, since this Node cannot load it.";
  // Node keeps the place of a module's syntax error from whoever imports it.
  return error instanceof SyntaxError ? ". Run the file with node to see where." : "";
}

export async function importDefault<Exported>(path: string, subject: string): Promise<Exported> {
  if (!existsSync(path)) throw failure(subject, "cannot be loaded: there is no such file.");
  const { default: outer } = await import(pathToFileURL(path).href).catch((error: unknown) => {
    throw failure(subject, `threw: ${describeThrown(error)}${adviceOnLoading(error)}`, error);
  });
  // A compiler that writes CommonJS puts the default export one level down.
  const exported = outer?.__esModule ? outer.default : outer;
  if (typeof exported !== "function") throw failure(subject, `must export a function as its default, but exports ${describe(exported)}.`);
  return exported;
}

/** An engine works only with classes from its own copy of the package, and a module may import another copy than this one. */
export async function engineMakerFor(path: string): Promise<typeof createEngine> {
  try {
    return (await import(pathToFileURL(createRequire(resolve(path)).resolve("tilesim")).href)).createEngine;
  } catch {
    return createEngine;
  }
}
