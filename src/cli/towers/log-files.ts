import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Log, type LogWarning, parseLog } from "../../games/towers/index.js";
import { readText, systemError } from "../../node/files.js";
import { fileError } from "../../support/errors.js";
import { formatCount } from "../../support/format.js";
import { printWarning } from "../shared/output.js";

const MAX_PRINTED_WARNINGS = 50;

/** A folder stands for its .log and .txt files, since not every shell expands a pattern. */
function filesAt(path: string): string[] {
  let names: string[];
  try {
    if (!statSync(path).isDirectory()) return [path];
    names = readdirSync(path).filter((name) => /^[^.].*\.(log|txt)$/i.test(name));
  } catch (error) {
    throw systemError("read", path, error);
  }
  if (names.length === 0) throw fileError(path, undefined, "this folder has no .log or .txt file. Name the logs themselves.");
  return names.sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => join(path, name));
}

export function listLogFiles(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap(filesAt))];
}

/** A file without a game is only a warning, unless no file has one. */
export function readLogs(files: readonly string[], onProgress?: (fraction: number) => void): Log {
  const logs = files.map((file, index): Log => {
    onProgress?.(index / files.length);
    const log = parseLog(readText(file, undefined, { mayBeCut: true }), { file });
    const isEmpty = log.games.length === 0 && log.warnings.length === 0;
    return isEmpty ? { games: [], warnings: [{ file, line: 1, message: "the file is empty." }] } : log;
  });
  const games = logs.flatMap((log) => log.games);
  const warnings = logs.flatMap((log) => log.warnings);
  if (games.length > 0) return { games, warnings };
  const [{ file, line, message }] = warnings;
  throw fileError(file, line, `${message} No game was found: a log begins with a line such as "ridge start; 11/05/2026 14:02:51;".`);
}

export function printLogWarnings(warnings: readonly LogWarning[]): void {
  for (const { file, line, message } of warnings.slice(0, MAX_PRINTED_WARNINGS)) printWarning(`${file}: line ${line}: ${message}`);
  const more = warnings.length - MAX_PRINTED_WARNINGS;
  if (more > 0) printWarning(`and ${formatCount(more)} more. --json lists them all.`);
}
