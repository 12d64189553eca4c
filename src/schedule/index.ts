export type { BatchListener } from "./batch.js";
export type { Effect, TickListener } from "./effects.js";
export { type ActorOptions, Scheduler, type SchedulerOptions } from "./scheduler.js";
