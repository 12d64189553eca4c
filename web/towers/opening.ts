// Files that are opened or dropped, and the level of each game in them.
import { type Level, type Log, type LoggedGame, type LogWarning, parseLevel, parseLog } from "tilesim/towers";
import { readText } from "../shared/files.js";
import { levelOf } from "./levels.js";

const MAX_MEBIBYTES = 16;

/** Logged games to choose from. One without a level cannot be watched. */
export interface Programme {
  readonly games: readonly { logged: LoggedGame; level: Level | undefined }[];
  readonly warnings: readonly LogWarning[];
}

/** JSON is a level, and anything else a log. */
export async function readFiles(files: readonly File[]): Promise<{ levels: Level[]; logs: Log[] }> {
  const levels: Level[] = [];
  const logs: Log[] = [];
  for (const file of files) {
    const isJson = /\.json$/i.test(file.name);
    const text = await readText(file, MAX_MEBIBYTES, !isJson);
    if (isJson || /^\s*[{/]/.test(text)) levels.push(parseLevel(text, { file: file.name }));
    else logs.push(parseLog(text, { file: file.name }));
    if (logs.at(-1)?.games.length === 0) throw new Error(`${file.name} is neither a level (JSON) nor a log with a game in it.`);
  }
  return { levels, logs };
}

/** Refuses logs that have no game on a known level. */
export function programmeOf(logs: readonly Log[], withLogs?: Level): Programme {
  const games = logs.flatMap((log) => log.games).map((logged) => ({ logged, level: levelOf(logged, withLogs) }));
  if (games.some(({ level }) => level)) return { games, warnings: logs.flatMap((log) => log.warnings) };
  const { file, level, levelHash } = games[0].logged;
  const known = levelHash === null ? "that name" : "its hash";
  throw new Error(
    `${file} was played on "${level.slice(0, 100)}", and no level here has ${known}. Open it together with its level's file.`,
  );
}
