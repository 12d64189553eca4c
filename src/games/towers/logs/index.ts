export type { GameActivity, Stretch, WaveActivity } from "./activity.js";
export {
  analyseLogs,
  type LevelActivity,
  type LogAnalysis,
  type LogAnalysisOptions,
  type PlayerActivity,
  type WaveSummary,
} from "./analyse.js";
export type { Log, LogEntry, LogEvent, LoggedGame, LogWarning } from "./events.js";
export { formatLog, type LogHeading } from "./format.js";
export { parseLog } from "./parse.js";
export type { ReplayDifference } from "./playback.js";
export { Replay, type ReplayOptions } from "./replay.js";
export type { WaveStart } from "./wave-starts.js";
