export { Flock, type FlockOptions, type FlockStepOptions } from "./flock.js";
export type { FlockSettings } from "./settings.js";
