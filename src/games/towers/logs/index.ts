export type { Log, LogEntry, LogEvent, LoggedGame, LogWarning } from "./events.js";
export { parseLog } from "./parse.js";
