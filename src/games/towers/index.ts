export { TowersBot, type TowersBotOptions } from "./bot/bot.js";
export { type LevelResult, playLevel } from "./bot/play.js";
export { type CheckLevelOptions, checkLevel, type LevelCheck } from "./check/check.js";
export type { LeastMoney } from "./check/least-money.js";
export type { CheckScenes, WaveCheck, WaveScene } from "./check/waves.js";
export type { CommandResult, RefusalReason, TowersCommand, TowersEvent } from "./commands.js";
export { type CreepView, type GroupRoute, TowersGame, type TowerView } from "./game.js";
export { type GenerateLevelOptions, generateLevel } from "./generate.js";
export { adjustLevel, type CreepGroup, formatLevel, type Level, type LevelChanges, levelHash, parseLevel, type Wave } from "./level.js";
export { HEX_LEVELS, LEVELS } from "./levels.js";
export * from "./logs/index.js";
export {
  CREEP_TYPES,
  type CreepSettings,
  type CreepType,
  TICKS_PER_SECOND,
  TOWER_TYPES,
  type TowerSettings,
  type TowersSettings,
  type TowersSettingsChanges,
  type TowerType,
} from "./settings.js";
export type { TowersOutcome } from "./simulation.js";
