/// <reference lib="esnext.disposable" preserve="true" />
export { createEngine, type Engine, type EngineOptions, type MemoryUsage } from "./engine/engine.js";
export type { EngineWorker } from "./engine/thread.js";
export * from "./flocks/index.js";
export * from "./geometry/index.js";
export * from "./neighbours/index.js";
export * from "./noise/index.js";
export { Random, type RandomState, type Seed } from "./random/random.js";
export * from "./routes/index.js";
export * from "./schedule/index.js";
export * from "./sight/index.js";
export { type ErrorCode, TilesimError } from "./support/errors.js";
export type { Point, Wrap } from "./support/map.js";
export type { WorkOptions } from "./support/pacer.js";
